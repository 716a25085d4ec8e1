import { createHash, type Hash } from "node:crypto";
import { counted, Ordinal, Refusal } from "@ancalagon/contracts";
import * as v from "valibot";
import { defineTool } from "../core/tool.ts";
import type { Place } from "../workspace/workspace.ts";
import { MOST_BYTES, mtimeOf, omittable, Path, piecesOf } from "./file-content.ts";
import { checkPieces, codecOf, Encoding } from "./codec.ts";
import { excerpt, type Excerpt } from "./excerpt.ts";

/** The most text that one call takes from a file. */
const MAX_LENGTH = 2_000_000;

async function* hashed(pieces: AsyncIterable<Buffer>, hash: Hash | undefined): AsyncIterable<Buffer> {
  for await (const bytes of pieces) {
    hash?.update(bytes);
    yield bytes;
  }
}

/** A file, and how it was read. */
interface Reading {
  readonly place: Place;
  readonly encoding: string;
  readonly isValid: boolean;
}

function footnotes({ lines, total, next }: Excerpt, first: number, { place, encoding, isValid }: Reading): string[] {
  const last = first + lines.length - 1;
  const whole = total ?? `a file of ${counted(place.stat.size, "byte")}`;
  const isGarbled = !isValid && lines.some((line) => line.includes("\uFFFD"));
  return [
    ...(isGarbled ? [`[\uFFFD stands for bytes that are not ${encoding}. Give an encoding, such as latin1.]`] : []),
    ...(total === 1 && lines[0]?.includes("\r")
      ? ["[Its lines end in CR alone, so all tools count them as line 1.]"]
      : []),
    ...(next ? [`[Cut here. Go on with start_line ${next.line} and start_column ${next.column}.]`] : []),
    ...(first > 1 || last !== total ? [`[Lines ${first}-${last} of ${whole}.]`] : []),
  ];
}

function render(found: Excerpt, first: number, reading: Reading): string {
  const { place, encoding } = reading;
  if (found.total === 0) return `[${place.shown} is empty.]`;
  if (found.lines.length === 0) throw new Refusal(`${place.shown} has only ${counted(found.total ?? 0, "line")}.`);
  if (found.lines.some((line) => line.includes("\0"))) {
    throw new Refusal(
      `${place.shown} holds NUL bytes, so it is binary or not ${encoding} text. ` +
        "Give an encoding, such as utf-16le, or use read_bytes or extract_strings if you have them.",
    );
  }
  const numbered = found.lines.map((line, index) => `${first + index}\t${line}`);
  return [...numbered, ...footnotes(found, first, reading)].join("\n");
}

/** Reads back the numbers that `render` puts before the lines. */
function findLines(shown: string): [number, number] | undefined {
  const numbers = [...shown.matchAll(/(?:^|\n)([1-9]\d{0,14})\t/g)].map((match) => Number(match[1]));
  const [first, last] = [numbers[0], numbers.at(-1)];
  return first && last ? [first, last] : undefined;
}

export const readFile = defineTool({
  name: "read_file",
  description: "Read a text file, or some of its lines. Each line comes back after its number and a tab.",
  effect: "none",
  findLines,
  whenCut: "Simpler, if whole lines are shown: read the same file again, from the last line number above.",
  input: v.object({
    path: Path,
    start_line: omittable(Ordinal, "The first line to read, counting from 1"),
    line_count: omittable(Ordinal, "How many lines to read; the default is all"),
    start_column: omittable(Ordinal, "Where in the first line to begin, to go on within a very long line"),
    encoding: Encoding,
  }),
  async run(args, { workspace }) {
    const place = workspace.existing(args.path, "file");
    const codec = await codecOf(workspace, place, args.encoding);
    // A huge file is read only as far as the window, so it has no hash and no count of lines.
    const hash = place.stat.size <= MOST_BYTES ? createHash("sha256") : undefined;
    const first = args.start_line ?? 1;
    let isValid = true;
    const pieces = checkPieces(codec, hashed(piecesOf(workspace, place), hash), () => (isValid = false));
    const found = await excerpt(codec.decodeAll(pieces), {
      line: first,
      column: args.start_column ?? 1,
      count: args.line_count ?? Infinity,
      maxLength: MAX_LENGTH,
      toEnd: hash !== undefined,
    });
    const lines: [number, number] = [first, first + found.lines.length - 1];
    workspace.record({ kind: "read", path: place.shown, mtime: mtimeOf(place), sha256: hash?.digest("hex"), lines });
    return render(found, first, { place, encoding: codec.name, isValid });
  },
});
