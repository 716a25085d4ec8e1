import { counted, Refusal, TASK_PREFIX } from "@ancalagon/contracts";
import { MOST_BYTES, piecesOf, sha256 } from "../files/file-content.ts";
import { codecFor, codecOf, type Codec } from "../files/codec.ts";
import type { Place, Workspace } from "../workspace/workspace.ts";
import { keepOnly, LinedText } from "./lined-text.ts";
import { QuoteFinder } from "./quote-finder.ts";
import { comparable, type ByteRange, type LineRange, type Range } from "./range.ts";

/** A file that may be cited. It is read and indexed once, however many quotes are checked against it. */
export interface Source {
  readonly place: Place;
  readonly codec: Codec;
  /** All of its bytes, unless it is too large to hold. */
  readonly bytes: Buffer | undefined;
  /** Of a file that is too large to hold, these know only the lines that it was opened for. */
  lines(): Promise<LinedText>;
  /** Finds quotes in the text as a model is shown it, with a mask in place of each key. */
  finder(): Promise<QuoteFinder>;
  readonly mask: (text: string) => string;
  /** Returns a digest of what a range holds. That of lines is blind to their endings, and to blanks before those. */
  digest(range: Range): Promise<string>;
  /** Reads one range. The whole of it must lie inside the file. */
  read(range: Range): Promise<Content>;
}

/** What a range holds, or why the file has no such range. */
export type Content =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "fault"; readonly fault: string };

const fault = (text: string): Content => ({ kind: "fault", fault: text });

/** What an agent wrote, or may have, proves nothing. The change time is used because no program can set it back. */
function findCitable(workspace: Workspace, path: string): Place {
  if (workspace.readable(path).shown.startsWith(TASK_PREFIX)) {
    throw new Refusal(`${path} is this task's own output. Cite the file that the text came from.`);
  }
  const place = workspace.existing(path, "file");
  const { began = Infinity } = workspace.boundary;
  const hasChanged = began < Infinity && place.stat.ctimeMs >= began + 1;
  if (hasChanged && workspace.standingOf(place.real) === "writable") {
    workspace.record({ kind: "written", path: place.shown });
    throw new Refusal(
      `${path} is under a write root and has changed since the run began, so it may hold an agent's own words. ` +
        "Cite a file that was there before.",
    );
  }
  return place;
}

/** Opens a file inside the roots, to read the `wanted` lines and any bytes. */
export async function openSource(
  workspace: Workspace,
  { path, encoding }: { readonly path: string; readonly encoding?: string },
  wanted: readonly LineRange[],
): Promise<Source> {
  const place = findCitable(workspace, path);
  const codec = await codecOf(workspace, place, encoding);
  const { size } = place.stat;
  const bytes = size > MOST_BYTES ? undefined : workspace.fs.readBytes(place.real);
  let lined: Promise<LinedText> | undefined;
  let raw: Promise<LinedText> | undefined;
  let isValid: boolean | undefined;
  let finder: QuoteFinder | undefined;

  async function loadLines(decoder: Codec): Promise<LinedText> {
    const text = bytes
      ? decoder.decode(bytes)
      : await keepOnly(decoder.decodeAll(piecesOf(workspace, place)), wanted, MOST_BYTES);
    if (text === undefined) throw new Refusal(`The lines cited from ${path} come to more than 64 MiB. Cite fewer.`);
    return new LinedText(text);
  }
  const lines = () => (lined ??= loadLines(codec));
  const bytesAt = (range: ByteRange) =>
    bytes?.subarray(range.offset, range.offset + range.length) ?? workspace.fs.readBytes(place.real, range);
  const mask = (text: string) => workspace.mask(text);

  async function loadFinder(): Promise<QuoteFinder> {
    const real = await lines();
    const masked = mask(real.text);
    return new QuoteFinder(masked === real.text ? real : new LinedText(masked));
  }

  async function digest(range: Range): Promise<string> {
    if ("offset" in range) return sha256(bytesAt(range));
    const text = comparable((await lines()).slice(range));
    if (!text.includes("\uFFFD") || (isValid ??= bytes !== undefined && codec.isValid(bytes))) return sha256(text);
    // Every invalid byte reads as U+FFFD, so a change among them shows only in the bytes themselves.
    raw ??= codecFor("latin1").then(loadLines);
    return sha256(comparable((await raw).slice(range)).replace(/^\u00EF\u00BB\u00BF/, ""));
  }

  function readBytes(range: ByteRange): Content {
    if (range.offset + range.length > size) return fault(`the file has only ${counted(size, "byte")}`);
    if (range.length > MOST_BYTES) return fault("the range is longer than 64 MiB");
    return { kind: "text", text: codec.decode(bytesAt(range)) };
  }

  async function readLines(range: LineRange): Promise<Content> {
    if (range.end_line < range.start_line) return fault("end_line comes before start_line");
    const text = await lines();
    if (range.end_line > text.lineCount) return fault(`the file has only ${counted(text.lineCount, "line")}`);
    return { kind: "text", text: text.slice(range) };
  }

  return {
    place,
    codec,
    bytes,
    lines,
    mask,
    digest,
    finder: async () => (finder ??= await loadFinder()),
    read: async (range) => ("offset" in range ? readBytes(range) : readLines(range)),
  };
}
