import { formatCount, Refusal, TASK_PREFIX } from "@ancalagon/contracts";
import { sha256 } from "../files/access-records.ts";
import { chooseCodec, chooseCodecByStart, loadCodec, type Codec } from "../files/codec.ts";
import { MOST_BYTES, streamFile } from "../files/file-content.ts";
import type { ResolvedPath, Workspace } from "../workspace/workspace.ts";
import { keepRanges, LinedText } from "./lined-text.ts";
import { QuoteFinder } from "./quote-finder.ts";
import { normaliseQuote, type CitedBytes, type CitedLines, type CitedRange } from "./range.ts";

/** A cited file is read and indexed once, however many quotes are checked against it. */
export interface CitedFile {
  readonly place: ResolvedPath;
  readonly codec: Codec;
  /** This holds all of its bytes, unless it is too large. */
  readonly bytes: Buffer | undefined;
  /** Returns its lines. Of a file that is too large to hold, it has only those that the file was opened for. */
  lines(): Promise<LinedText>;
  /** Returns a finder for the text as a model is shown it, with a mask in place of each key. */
  finder(): Promise<QuoteFinder>;
  readonly mask: (text: string) => string;
  /** Returns a digest of what a range holds. That of lines ignores their endings, and blanks before those. */
  digest(range: CitedRange): Promise<string>;
  /** Reads one range. The whole of it must lie inside the file. */
  read(range: CitedRange): Promise<RangeContent>;
}

/** This is what a range holds, or why the file has no such range. */
export type RangeContent =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "fault"; readonly fault: string };

const fault = (text: string): RangeContent => ({ kind: "fault", fault: text });

/** Refuses a file that an agent may have written. It goes by the change time, which no program can set back. */
function requireCitable(workspace: Workspace, path: string): ResolvedPath {
  const { base } = workspace.boundary;
  if (base.join(path).relativeTo(base).startsWith(TASK_PREFIX)) {
    throw new Refusal(`${path} is this task's own output. Cite the file that the text came from.`);
  }
  const place = workspace.existing(path, "file");
  const { began = Infinity } = workspace.boundary;
  const hasChanged = began < Infinity && place.stat.ctimeMs >= began + 1;
  if (hasChanged && workspace.judgePath(workspace.fs.findSource(place.real) ?? place.real) === "writable") {
    workspace.record({ kind: "written", path: place.shown });
    throw new Refusal(
      `${path} is under a write root and has changed since the run began, so it may hold an agent's own words. ` +
        "Cite a file that was there before.",
    );
  }
  return place;
}

/** Opens a file inside the roots, to read the `wanted` lines and any bytes. */
export async function openCitedFile(
  workspace: Workspace,
  { path, encoding }: { readonly path: string; readonly encoding?: string },
  wanted: readonly CitedLines[],
): Promise<CitedFile> {
  const place = requireCitable(workspace, path);
  const { size } = place.stat;
  const bytes = size > MOST_BYTES ? undefined : workspace.fs.readBytes(place.real);
  const codec = await (bytes
    ? chooseCodecByStart(bytes, encoding ?? place.encoding)
    : chooseCodec(workspace, place, encoding));
  let lined: Promise<LinedText> | undefined;
  let raw: Promise<LinedText> | undefined;
  let isValid: boolean | undefined;
  let finder: QuoteFinder | undefined;

  async function loadLines(decoder: Codec): Promise<LinedText> {
    const text = bytes
      ? decoder.decode(bytes)
      : await keepRanges(decoder.decodeAll(streamFile(workspace, place)), wanted, MOST_BYTES);
    if (text === undefined) throw new Refusal(`The lines cited from ${path} come to more than 64 MiB. Cite fewer.`);
    return new LinedText(text);
  }
  const lines = () => (lined ??= loadLines(codec));
  const sliceBytes = (range: CitedBytes) =>
    bytes?.subarray(range.offset, range.offset + range.length) ?? workspace.fs.readBytes(place.real, range);
  const mask = (text: string) => workspace.mask(text);

  async function loadFinder(): Promise<QuoteFinder> {
    const real = await lines();
    const masked = mask(real.text);
    return new QuoteFinder(masked === real.text ? real : new LinedText(masked));
  }

  async function digest(range: CitedRange): Promise<string> {
    if ("offset" in range) return sha256(sliceBytes(range));
    const text = normaliseQuote((await lines()).slice(range));
    if (!text.includes("\uFFFD") || (isValid ??= bytes !== undefined && codec.isValid(bytes))) return sha256(text);
    // Every invalid byte reads as U+FFFD, so a change among them shows only in the bytes themselves.
    raw ??= loadCodec("latin1").then(loadLines);
    return sha256(normaliseQuote((await raw).slice(range)).replace(/^\u00EF\u00BB\u00BF/, ""));
  }

  function readBytes(range: CitedBytes): RangeContent {
    if (range.offset + range.length > size) return fault(`the file has only ${formatCount(size, "byte")}`);
    if (range.length > MOST_BYTES) return fault("the range is longer than 64 MiB");
    return { kind: "text", text: codec.decode(sliceBytes(range)) };
  }

  async function readLines(range: CitedLines): Promise<RangeContent> {
    if (range.end_line < range.start_line) return fault("end_line comes before start_line");
    const text = await lines();
    if (range.end_line > text.lineCount) return fault(`the file has only ${formatCount(text.lineCount, "line")}`);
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
