// ripgrep opens no file. It is piped the text of them all, so that every byte comes through the workspace.
import { setImmediate } from "node:timers/promises";
import { isRefusal } from "@ancalagon/contracts";
import { errorCode } from "@ancalagon/fs";
import type { ResolvedPath, Workspace } from "../../workspace/workspace.ts";
import { checkPieces, chooseCodecByStart, findMarkedCodec, UTF8, type Codec } from "../codec.ts";
import { countBelow } from "../count-below.ts";
import { MOST_BYTES, type Misread } from "../file-content.ts";
import { explainUnread, type Skipped } from "./gaps.ts";
import type { FileSelection } from "./select-files.ts";

/** ripgrep holds a whole line in memory. A longer one would end the search of the other files too. */
const LONGEST_LINE = 256 * 2 ** 20;
const SAMPLE = 2 ** 16;
const PIECE = 2 ** 20;
const UNREADABLE = ["EACCES", "EPERM", "ENOENT", "ENOTDIR", "EISDIR", "ELOOP", "EIO"];
const NEWLINE = Buffer.from("\n");

/** This says where one file lies in the piped text. */
export interface FileSpan {
  readonly file: ResolvedPath;
  readonly selection: FileSelection;
  readonly linesBefore: number;
  readonly bytesBefore: number;
  /** This is true if its bytes were piped as they are, so that an offset in the span is one in the file. */
  readonly isVerbatim: boolean;
}

const holdsNul = (codec: Codec, bytes: Buffer) =>
  codec === UTF8 ? bytes.includes(0) : codec.decode(bytes).includes("\0");

/** The pieces of a stream are so small that passing them on would take several times as long as the search. */
function* readPieces({ fs }: Workspace, { real, stat }: ResolvedPath): Iterable<Buffer> {
  for (let offset = 0; offset < stat.size; offset += PIECE) yield fs.readBytes(real, { offset, length: PIECE });
}

async function* transcode(codec: Codec, pieces: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  for await (const text of codec.decodeAll(pieces)) yield Buffer.from(text);
}

/** This joins the files of a search into one UTF-8 text, and keeps what it learns of them on the way. */
export class SearchInput {
  readonly skipped: Skipped[] = [];
  readonly misread: Misread[] = [];
  /** These files were searched though they hold NUL bytes, because the call named them. */
  readonly binary: string[] = [];
  /** These files have views, which were not searched. */
  readonly viewed: string[] = [];
  readonly #spans: FileSpan[] = [];
  readonly #linesBefore: number[] = [];
  readonly #workspace: Workspace;
  readonly #encoding: string | undefined;
  #lines = 0;
  #bytes = 0;
  /** This counts the bytes since the last line ended. */
  #column = 0;

  constructor(workspace: Workspace, encoding: string | undefined) {
    this.#workspace = workspace;
    this.#encoding = encoding;
  }

  /** Yields the text in pieces. Each file starts on a line of its own. */
  async *read(selections: readonly FileSelection[], stop: AbortSignal): AsyncIterable<Buffer> {
    for (const selection of selections) {
      for (const file of selection.files) {
        // Reading is synchronous, and a run of skipped files would keep the search's deadline from being noticed.
        await setImmediate();
        if (stop.aborted) return;
        try {
          yield* this.#readFile(file, selection);
        } catch (error) {
          if (!isRefusal(error) && !UNREADABLE.includes(errorCode(error))) throw error;
          this.skipped.push({ kind: "unread", path: file.shown, why: explainUnread(error) });
        }
        if (this.#column > 0) yield this.#count(NEWLINE);
      }
    }
  }

  /** Finds the span that holds a line of the piped text. */
  findSpan(line: number): FileSpan | undefined {
    return this.#spans[countBelow(this.#linesBefore, line) - 1];
  }

  async *#readFile(file: ResolvedPath, selection: FileSelection): AsyncIterable<Buffer> {
    const path = file.shown;
    // A file is judged by `start`, which is all of it unless it is too large to hold.
    const isHuge = file.stat.size > MOST_BYTES;
    const start = this.#workspace.fs.readBytes(file.real, isHuge ? { offset: 0, length: SAMPLE } : undefined);
    const codec = await chooseCodecByStart(start, this.#encoding ?? file.encoding);
    // A walk in a view has tried the file's own view already.
    const { fs } = this.#workspace;
    if (fs.describeView(file.real, start) && (file === selection.place || !fs.findSource(file.real)))
      this.viewed.push(path);
    const isBinary = holdsNul(codec, start);
    if (isBinary && selection.place.stat.kind !== "file") {
      return void this.skipped.push({ kind: "passed over", path, why: "binary, unless named in `paths`" });
    }
    if (isBinary) this.binary.push(path);

    const isVerbatim = codec === UTF8 && !findMarkedCodec(start);
    this.#spans.push({ file, selection, linesBefore: this.#lines, bytesBefore: this.#bytes, isVerbatim });
    this.#linesBefore.push(this.#lines);
    const onInvalid = () => isBinary || this.misread.push({ path, encoding: codec.name });
    const checked = checkPieces(codec, isHuge ? readPieces(this.#workspace, file) : [start], onInvalid);
    for await (const piece of isVerbatim ? checked : transcode(codec, checked)) {
      if (this.#column > LONGEST_LINE)
        return void this.skipped.push({ kind: "unread", path, why: "from a line too long to hold in memory" });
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
