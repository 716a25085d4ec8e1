// ripgrep opens no file. It is piped the text of them all, so that every byte comes through the workspace.
import { setImmediate } from "node:timers/promises";
import { isRefusal } from "@ancalagon/contracts";
import { codeOf } from "@ancalagon/fs";
import type { Place, Workspace } from "../../workspace/workspace.ts";
import { MOST_BYTES } from "../file-content.ts";
import { checkPieces, codecOfBytes, findMarkedCodec, UTF8, type Codec } from "../codec.ts";
import type { Skipped, Survey } from "./select-files.ts";
import type { Misread } from "../text.ts";

/** ripgrep holds a whole line in memory. A longer one would end the search of the other files too. */
const LONGEST_LINE = 256 * 2 ** 20;
const SAMPLE = 2 ** 16;
const PIECE = 2 ** 20;
const UNREADABLE = ["EACCES", "EPERM", "ENOENT", "ENOTDIR", "EISDIR", "ELOOP", "EIO"];
const NEWLINE = Buffer.from("\n");

/** Where one file lies in the piped text. */
export interface Span {
  readonly file: Place;
  readonly survey: Survey;
  readonly linesBefore: number;
  readonly bytesBefore: number;
  /** Whether its bytes were piped as they are, so that an offset in the span is one in the file. */
  readonly isVerbatim: boolean;
}

const holdsNul = (codec: Codec, bytes: Buffer) =>
  codec === UTF8 ? bytes.includes(0) : codec.decode(bytes).includes("\0");

/** The pieces of a stream are so small that passing them on would take several times as long as the search. */
function* readPieces({ fs }: Workspace, { real, stat }: Place): Iterable<Buffer> {
  for (let offset = 0; offset < stat.size; offset += PIECE) yield fs.readBytes(real, { offset, length: PIECE });
}

/** A file is judged by `start`, which is all of it unless it is too large to hold. */
function openFile(workspace: Workspace, file: Place) {
  const isHuge = file.stat.size > MOST_BYTES;
  const start = workspace.fs.readBytes(file.real, isHuge ? { offset: 0, length: SAMPLE } : undefined);
  return { start, pieces: isHuge ? readPieces(workspace, file) : [start] };
}

async function* transcode(codec: Codec, pieces: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  for await (const text of codec.decodeAll(pieces)) yield Buffer.from(text);
}

/** The files of a search as one UTF-8 text, and what was learnt of them while that was read. */
export class SearchInput {
  readonly skipped: Skipped[] = [];
  readonly misread: Misread[] = [];
  /** The files that were searched though they hold NUL bytes, because the call named them. */
  readonly binary: string[] = [];
  readonly #spans: Span[] = [];
  readonly #workspace: Workspace;
  readonly #encoding: string | undefined;
  #lines = 0;
  #bytes = 0;
  /** The bytes since the last line ended. */
  #column = 0;

  constructor(workspace: Workspace, encoding: string | undefined) {
    this.#workspace = workspace;
    this.#encoding = encoding;
  }

  /** Gives the text in pieces. Each file starts on a line of its own. */
  async *read(surveys: readonly Survey[], stop: AbortSignal): AsyncIterable<Buffer> {
    for (const survey of surveys) {
      for (const file of survey.files) {
        // Reading is synchronous, and a run of skipped files would keep the search's deadline from being noticed.
        await setImmediate();
        if (stop.aborted) return;
        try {
          yield* this.#readFile(file, survey);
        } catch (error) {
          if (!isRefusal(error) && !UNREADABLE.includes(codeOf(error))) throw error;
          this.skipped.push({ path: file.shown, why: "unreadable" });
        }
        if (this.#column > 0) yield this.#count(NEWLINE);
      }
    }
  }

  /** The span that holds a line of the piped text. */
  findSpan(line: number): Span | undefined {
    let [low, high] = [0, this.#spans.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#spans[middle]?.linesBefore ?? line) < line) low = middle + 1;
      else high = middle;
    }
    return this.#spans[low - 1];
  }

  async *#readFile(file: Place, survey: Survey): AsyncIterable<Buffer> {
    const path = file.shown;
    const { start, pieces } = openFile(this.#workspace, file);
    const codec = await codecOfBytes(start, this.#encoding ?? file.encoding);
    const isBinary = holdsNul(codec, start);
    if (isBinary && survey.place.stat.kind !== "file") {
      return void this.skipped.push({ path, why: "binary, unless named in `paths`" });
    }
    if (isBinary) this.binary.push(path);

    const isVerbatim = codec === UTF8 && !findMarkedCodec(start);
    this.#spans.push({ file, survey, linesBefore: this.#lines, bytesBefore: this.#bytes, isVerbatim });
    const onInvalid = () => isBinary || this.misread.push({ path, encoding: codec.name });
    const checked = checkPieces(codec, pieces, onInvalid);
    for await (const piece of isVerbatim ? checked : transcode(codec, checked)) {
      if (this.#column > LONGEST_LINE)
        return void this.skipped.push({ path, why: "from a line too long to hold in memory" });
      yield this.#count(piece);
    }
  }

  #count(piece: Buffer): Buffer {
    // A string is searched in less than half the time of a buffer.
    const text = piece.toString("latin1");
    let lineStart = 0;
    for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", lineStart)) {
      this.#lines++;
      lineStart = end + 1;
    }
    this.#column = piece.length - lineStart + (lineStart === 0 ? this.#column : 0);
    this.#bytes += piece.length;
    return piece;
  }
}
