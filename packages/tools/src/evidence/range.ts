import { counted, Refusal, type ByteEvidence, type LineEvidence } from "@ancalagon/contracts";
import { MOST_BYTES, piecesOf } from "../files/common.ts";
import { codecFor, type Codec } from "../files/encoding.ts";
import { excerpt } from "../files/lines.ts";
import { TASK_PREFIX, type Place, type Workspace } from "../workspace.ts";

export type LineRange = Pick<LineEvidence, "start_line" | "end_line">;
export type ByteRange = Pick<ByteEvidence, "offset" | "length">;
export type Range = LineRange | ByteRange;

/** A file that may be cited. */
export interface Source {
  readonly workspace: Workspace;
  readonly place: Place;
  readonly codec: Codec;
  /** Its text, in pieces. A small file is read once, however often this is called. */
  text(): AsyncIterable<string> | Iterable<string>;
}

/** What a range holds, or why the file has no such range. */
export type Content =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "fault"; readonly fault: string };

/** "line 3", "lines 3-5" or "bytes 16-31". */
export function describeRange(range: Range): string {
  if ("offset" in range) return `bytes ${range.offset}-${range.offset + range.length - 1}`;
  return range.start_line === range.end_line
    ? `line ${range.start_line}`
    : `lines ${range.start_line}-${range.end_line}`;
}

const MOST_KEPT = 2 ** 20;

/** Opens a file inside the roots. A task's own files hold what the model wrote or was told, and prove nothing. */
export async function openSource(workspace: Workspace, path: string, encoding?: string): Promise<Source> {
  if (workspace.readable(path).shown.startsWith(TASK_PREFIX)) {
    throw new Refusal(`${path} is this task's own output. Cite the file that the text came from.`);
  }
  const place = workspace.existing(path, "file");
  const codec = await codecFor(encoding ?? place.encoding);
  let whole: string | undefined;
  const text = () =>
    place.stat.size > MOST_KEPT
      ? codec.decodeAll(piecesOf(workspace, place))
      : [(whole ??= codec.decode(workspace.fs.readBytes(place.real)))];
  return { workspace, place, codec, text };
}

const fault = (text: string): Content => ({ kind: "fault", fault: text });

const TOO_LONG = fault("the range is longer than 64 MiB");

function bytesAt({ workspace, place, codec }: Source, range: ByteRange): Content {
  const { size } = place.stat;
  if (range.offset + range.length > size) return fault(`the file has only ${counted(size, "byte")}`);
  if (range.length > MOST_BYTES) return TOO_LONG;
  return { kind: "text", text: codec.decode(workspace.fs.readBytes(place.real, range)) };
}

async function linesAt(source: Source, range: LineRange): Promise<Content> {
  const count = range.end_line - range.start_line + 1;
  if (count < 1) return fault("end_line comes before start_line");
  const window = { line: range.start_line, column: 1, count, maxLength: MOST_BYTES, toEnd: false };
  const { lines, total = 0, next } = await excerpt(source.text(), window);
  if (next) return TOO_LONG;
  if (lines.length < count) return fault(`the file has only ${counted(total, "line")}`);
  return { kind: "text", text: lines.join("\n") };
}

/** Reads one range. The whole of it must lie inside the file. */
export async function contentAt(source: Source, range: Range): Promise<Content> {
  return "offset" in range ? bytesAt(source, range) : linesAt(source, range);
}

/** `text` without what a quote may differ in: line endings, and blanks at the end of a line or of the whole. */
export function comparable(text: string): string {
  // The look-behinds keep a long run of blanks from being scanned once for each blank in it.
  return text.replaceAll(/(?<![ \t\r])[ \t\r]+(?=\n)/g, "").replace(/(?<![ \t\r\n])[ \t\r\n]+$/, "");
}
