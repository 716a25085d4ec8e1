import { createHash, type Hash } from "node:crypto";
import { formatCount, Ordinal, Refusal } from "@ancalagon/contracts";
import * as v from "valibot";
import { Encoding, omittable, Path } from "../core/argument-schemas.ts";
import { defineTool } from "../core/define-tool.ts";
import type { ResolvedPath } from "../workspace/workspace.ts";
import { describeAccess, digestFindings } from "./access-records.ts";
import { checkPieces, chooseCodec, chooseCodecByStart } from "./codec.ts";
import { takeExcerpt, type Excerpt } from "./excerpt.ts";
import { MOST_BYTES, streamFile } from "./file-content.ts";
import { pointToView } from "./search/view-hints.ts";

/** One call takes no more characters than this from a file. */
const MAX_LENGTH = 2_000_000;
const SMALL_BYTES = 2 ** 16;

async function* hashPieces(
  pieces: AsyncIterable<Buffer> | Iterable<Buffer>,
  hash: Hash | undefined,
): AsyncIterable<Buffer> {
  for await (const bytes of pieces) {
    hash?.update(bytes);
    yield bytes;
  }
}

/** Says what the model needs to know of an excerpt that starts at line `first`, beside its text. */
function describeExcerpt({ lines, total, next }: Excerpt, first: number, size: number): string[] {
  const last = first + lines.length - 1;
  const whole = total ?? `a file of ${formatCount(size, "byte")}`;
  const remarks: string[] = [];
  if (total === 1 && lines[0]?.includes("\r"))
    remarks.push("[Its lines end in CR alone, so all tools count them as line 1.]");
  if (next) remarks.push(`[Cut here. Go on with start_line ${next.line} and start_column ${next.column}.]`);
  if (first > 1 || last !== total) remarks.push(`[Lines ${first}-${last} of ${whole}.]`);
  return remarks;
}

/** `view` leads to the file's view, if it has one. */
interface Reading {
  readonly encoding: string;
  readonly isValid: boolean;
  readonly view: string | undefined;
}

function render(found: Excerpt, first: number, place: ResolvedPath, read: Reading) {
  const { encoding, isValid, view } = read;
  if (found.total === 0) return `[${place.shown} is empty.]`;
  if (found.lines.length === 0) throw new Refusal(`${place.shown} has only ${formatCount(found.total ?? 0, "line")}.`);
  if (found.lines.some((line) => line.includes("\0"))) {
    throw new Refusal(
      `${place.shown} holds NUL bytes, so it is binary or not ${encoding} text. ` +
        (view ?? "Give an encoding, such as utf-16le, or use read_bytes or extract_strings if you have them."),
    );
  }
  const shown = found.lines.map((line, index) => `${first + index}\t${line}`);
  if (!isValid && shown.some((line) => line.includes("\uFFFD"))) {
    shown.push(`[\uFFFD stands for bytes that are not ${encoding}. Give an encoding, such as latin1.]`);
  }
  return [...(view ? [`[${view}]`] : []), ...shown, ...describeExcerpt(found, first, place.stat.size)].join("\n");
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
    // Most files are small, and one read then serves for their encoding, their text and their format.
    const whole = place.stat.size <= SMALL_BYTES ? workspace.fs.readBytes(place.real) : undefined;
    const codec = await (whole
      ? chooseCodecByStart(whole, args.encoding ?? place.encoding)
      : chooseCodec(workspace, place, args.encoding));
    // A huge file is read only as far as the window, so it has no hash and no count of lines.
    const hash = place.stat.size <= MOST_BYTES ? createHash("sha256") : undefined;
    const first = args.start_line ?? 1;
    let isValid = true;
    const pieces = checkPieces(
      codec,
      hashPieces(whole ? [whole] : streamFile(workspace, place), hash),
      () => (isValid = false),
    );
    const found = await takeExcerpt(codec.decodeAll(pieces), {
      line: first,
      column: args.start_column ?? 1,
      count: args.line_count ?? Infinity,
      maxLength: MAX_LENGTH,
      toEnd: hash !== undefined,
    });
    const lines: [number, number] = [first, first + found.lines.length - 1];
    const findings = digestFindings(workspace, place, found.lines);
    workspace.record({ ...describeAccess("read", place), sha256: hash?.digest("hex"), findings, lines });
    return render(found, first, place, { encoding: codec.name, isValid, view: pointToView(workspace, place, whole) });
  },
});
