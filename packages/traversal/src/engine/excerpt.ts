import { formatCount, Refusal } from "@ancalagon/contracts";
import { dumpBytes } from "@ancalagon/tools";
import type { Selection } from "../program/protocol.ts";
import type { ShownBytes, ShownLines } from "../stored/schemas.ts";
import type { TextFile, TraversalFiles } from "./traversal-files.ts";

/** `lines` are as the file has them, and `trimmed` as a model is shown them if that differs. */
export interface LineExcerpt {
  readonly kind: "lines";
  readonly file: TextFile;
  readonly range: ShownLines;
  readonly encoding?: string;
  readonly lines: readonly string[];
  readonly trimmed?: readonly string[];
}

/** This is what one selection comes to. A note stands in for a file that has nothing to show. */
export type Excerpt =
  | LineExcerpt
  | { readonly kind: "bytes"; readonly range: ShownBytes; readonly encoding?: string; readonly text: string }
  | { readonly kind: "note"; readonly text: string };

/** No ask has room for more bytes than this, so no more are read. */
const MOST_BYTES = 2 ** 20;

const SHORTEST_CUT_TEXT = 16;

const trimmedFiles = new WeakMap<TextFile, readonly string[] | undefined>();

/** Returns a file's lines without the padding of a mainframe's cards, if it is such a file. */
export async function trimLines(file: TextFile): Promise<readonly string[] | undefined> {
  if (!trimmedFiles.has(file))
    trimmedFiles.set(file, (await import("@ancalagon/mainframe")).dropPadding(file.path, file.lines));
  return trimmedFiles.get(file);
}

async function readLines(files: TraversalFiles, selection: Selection): Promise<Excerpt> {
  const { path, start_line = 1, end_line, encoding } = selection;
  const file = await files.readLines(path, encoding);
  const lines = file.lines.slice(start_line - 1, end_line);
  if (file.lines.length === 0) return { kind: "note", text: `${file.path} is empty.` };
  if (lines.length === 0) {
    const total = formatCount(file.lines.length, "line");
    throw new Refusal(`${path} has ${total}, and none from ${start_line} to ${end_line ?? "its end"}.`);
  }
  const range = { path: file.path, start_line, end_line: start_line + lines.length - 1 };
  const trimmed = (await trimLines(file))?.slice(start_line - 1, end_line);
  return { kind: "lines", file, range, encoding, lines, trimmed };
}

/** Bytes are shown as text if they are text, and otherwise as `read_bytes` shows them. */
async function readBytes(files: TraversalFiles, selection: Selection): Promise<Excerpt> {
  const { path, offset = 0, length = Infinity, encoding } = selection;
  const { place, codec, bytes } = await files.readBytes(
    path,
    { offset, length: Math.min(length, MOST_BYTES) },
    encoding,
  );
  if (bytes.length === 0)
    throw new Refusal(`${path} has ${formatCount(place.stat.size, "byte")}, and none from ${offset}.`);
  const decoded = codec.decode(bytes);
  // A range of text may cut a character in two at either end.
  const inner = decoded.length > SHORTEST_CUT_TEXT ? decoded.replaceAll(/^\uFFFD{1,3}|\uFFFD$/g, "") : decoded;
  const isText = !/[^\P{Cc}\t\r\n]|\uFFFD/u.test(inner);
  const text = isText ? files.workspace.mask(decoded) : await dumpBytes(bytes, offset, codec);
  return { kind: "bytes", range: { path: place.shown, offset, length: bytes.length }, encoding, text };
}

/** Throws a `Refusal` for a selection that cannot be read. */
export async function readExcerpt(files: TraversalFiles, selection: Selection): Promise<Excerpt> {
  const { path, offset, length } = selection;
  if (files.noteIfExcluded(path)) return { kind: "note", text: `${path} is excluded, so it is not shown.` };
  return ((offset ?? length) === undefined ? readLines : readBytes)(files, selection);
}

export function writeHeading(path: string, encoding: string | undefined, span: string): string {
  return `${path}${encoding ? ` (encoding ${encoding})` : ""}, ${span}:`;
}

/** Returns an excerpt under its heading. `form` says whether its lines have their padding. */
export function writeExcerpt(excerpt: Excerpt, form: "trimmed" | "lines" = "trimmed"): string {
  if (excerpt.kind === "note") return excerpt.text;
  const { encoding } = excerpt;
  if (excerpt.kind === "bytes") {
    const { path, offset, length } = excerpt.range;
    return `${writeHeading(path, encoding, `${formatCount(length, "byte")} from offset ${offset}`)}\n${excerpt.text}`;
  }
  const { path, start_line, end_line } = excerpt.range;
  const numbered = (excerpt[form] ?? excerpt.lines).map((line, index) => `${start_line + index}\t${line}`);
  return [writeHeading(path, encoding, `lines ${start_line}-${end_line}`), ...numbered].join("\n");
}
