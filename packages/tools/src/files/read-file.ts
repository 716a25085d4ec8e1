import { createHash, type Hash } from "node:crypto";
import { counted, Ordinal, Refusal } from "@ancalagon/contracts";
import * as v from "valibot";
import { defineTool } from "../tool.ts";
import type { Place, Workspace } from "../workspace.ts";
import { mtimeOf, omittable, Path } from "./common.ts";
import { excerpt, type Excerpt } from "./lines.ts";

/** The most text that one call takes from a file. */
const MAX_LENGTH = 2_000_000;

async function* decoded(workspace: Workspace, place: Place, hash: Hash): AsyncIterable<string> {
  const decoder = new TextDecoder();
  for await (const bytes of workspace.fs.stream(place.real)) {
    if (bytes.includes(0)) throw new Refusal(`${place.shown} holds NUL bytes, so it is binary or not UTF-8 text.`);
    hash.update(bytes);
    yield decoder.decode(bytes, { stream: true });
  }
  yield decoder.decode();
}

function footnotes({ lines, total, next }: Excerpt, first: number): string[] {
  const last = first + lines.length - 1;
  return [
    ...(lines.some((line) => line.includes("\uFFFD")) ? ["[\uFFFD may stand for bytes that are not UTF-8.]"] : []),
    ...(next ? [`[Cut here. Go on with start_line ${next.line} and start_column ${next.column}.]`] : []),
    ...(first > 1 || last < total ? [`[Lines ${first}-${last} of ${total}.]`] : []),
  ];
}

export const readFile = defineTool({
  name: "read_file",
  description: "Read a text file, or some of its lines. Each line comes back after its number and a tab.",
  effect: "none",
  whenCut: "Simpler: read the same file again, from the last line number that you see above.",
  input: v.object({
    path: Path,
    start_line: omittable(Ordinal, "The first line to read, counting from 1"),
    line_count: omittable(Ordinal, "How many lines to read; the default is all"),
    start_column: omittable(Ordinal, "Where in the first line to begin, to go on within a very long line"),
  }),
  async run(args, { workspace }) {
    const place = workspace.existing(args.path, "file");
    const hash = createHash("sha256");
    const first = args.start_line ?? 1;
    const found = await excerpt(decoded(workspace, place, hash), {
      line: first,
      column: args.start_column ?? 1,
      count: args.line_count ?? Infinity,
      maxLength: MAX_LENGTH,
    });
    const lines: [number, number] = [first, first + found.lines.length - 1];
    workspace.record({ kind: "read", path: place.shown, mtime: mtimeOf(place), sha256: hash.digest("hex"), lines });
    if (found.total === 0) return `[${place.shown} is empty.]`;
    if (first > found.total) throw new Refusal(`${place.shown} has only ${counted(found.total, "line")}.`);
    return [...found.lines.map((line, index) => `${first + index}\t${line}`), ...footnotes(found, first)].join("\n");
  },
});
