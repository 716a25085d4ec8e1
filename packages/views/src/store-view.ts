import { toOneLine } from "@ancalagon/contracts";
import { DISK, errorMessage, PurePath, removeTree, tryTo, writePieces } from "@ancalagon/fs";
import type { Converter, Part, Pieces } from "./converter.ts";
import { BYTES_FOR_EACH_FILE, describeBomb, describeTooMany, findMostBytes, MOST_FILES } from "./limits.ts";
import { MemberNames, tidyPath } from "./member-names.ts";
import { FORMATS, recognise, SAMPLE_BYTES } from "./recognise.ts";
import { findIndex, isStored, locateStored, type Index, type Job } from "./stored.ts";

type FilePart = Extract<Part, { kind: "file" }>;

/** A file takes whole blocks of this size on disk. */
const BLOCK = 4096;

/** The files in these views may have views of their own. Those of any other are text that its converter wrote. */
const HOLD_FILES = new Set(["zip", "tar", "gzip"]);

async function readStart(part: FilePart): Promise<Buffer> {
  let start = Buffer.alloc(0);
  for await (const piece of await part.read()) {
    start = Buffer.concat([start, Buffer.from(piece)]);
    if (start.length >= SAMPLE_BYTES) break;
  }
  return start;
}

/** Returns what an error says of the source. A fault of the machine, such as a full disk, is passed on and so not kept. */
function explain(error: unknown): string {
  for (let cause = error; cause instanceof Error; cause = cause.cause)
    if ("syscall" in cause || /allocation failed|out of memory|disk (is full|I\/O)/i.test(cause.message)) throw error;
  return toOneLine(errorMessage(error), 500).replace(/\.$/, "");
}

/** This puts the parts of one view into its folder, within the limits. */
class ViewWriter {
  readonly index: Index = { files: [], leftOut: [], notes: [] };
  /** The folder has grown by so many bytes. */
  written = 0;
  readonly #job: Job;
  /** This is true if the view is listed already, and only some members are wanted. */
  readonly isListed: boolean;
  readonly #stored: ReturnType<typeof locateStored>;
  readonly #names = new MemberNames();
  readonly #mostBytes: number;
  #bytes = 0;

  constructor(job: Job) {
    this.#job = job;
    this.#stored = locateStored(PurePath.of(job.folder));
    this.isListed = findIndex(PurePath.of(job.folder)) !== undefined;
    this.#mostBytes = findMostBytes(job.size);
  }

  async add(part: Part): Promise<void> {
    const { files, leftOut, notes } = this.index;
    if (files.length + leftOut.length >= MOST_FILES) throw new Error(describeTooMany());
    if (part.kind === "note") return void notes.push(part.text);
    if (part.kind === "left out")
      return void leftOut.push({ path: tidyPath(part.path), why: part.why, link: part.link });
    const { path, why } = this.#names.claim(part.path);
    if (why !== undefined) return void leftOut.push({ path, why });
    if (this.#bytes + (part.size ?? 0) > this.#mostBytes)
      return void leftOut.push({ path, why: describeBomb(this.#mostBytes) });
    const isRead = part.size === undefined || (await this.#unpack(path, part.size, part));
    const size = part.size ?? (await this.#write(path, part));
    this.#bytes += size + BYTES_FOR_EACH_FILE;
    files.push([path, size, await this.#findFormat(path, isRead ? undefined : part)]);
  }

  /** The format of each member is kept, so that a listing need unpack none. One that was not read is given as `unread`. */
  async #findFormat(path: string, unread: FilePart | undefined): Promise<string | null> {
    const { converter } = this.#job;
    if (this.isListed || (typeof converter === "string" && !HOLD_FILES.has(converter))) return null;
    // Whoever reads a damaged member is told of that.
    const start = unread
      ? await readStart(unread).catch((error: unknown) => void explain(error))
      : tryTo(() => DISK.readBytes(this.#stored.content(path), { offset: 0, length: SAMPLE_BYTES }));
    const name = path.slice(path.lastIndexOf("/") + 1);
    return (start && recognise(FORMATS, name, (length) => start.subarray(0, length))?.name) ?? null;
  }

  /** Unpacks a member if it is wanted or there is room, and returns whether it tried. One that is damaged does not spoil the others. */
  async #unpack(path: string, size: number, part: FilePart): Promise<boolean> {
    const isWanted = path === this.#job.wanted || this.written + size <= this.#job.room;
    if (!isWanted || isStored(this.#stored.content(path), size)) return false;
    try {
      await this.#write(path, part);
    } catch (error) {
      await writePieces(this.#stored.fault(path), [explain(error)]);
    }
    return true;
  }

  async #write(path: string, part: FilePart): Promise<number> {
    const size = await writePieces(this.#stored.content(path), this.#limit(await part.read()));
    this.written += Math.ceil(size / BLOCK) * BLOCK;
    return size;
  }

  async *#limit(pieces: Pieces): Pieces {
    let bytes = this.#bytes;
    for await (const piece of pieces) {
      if ((bytes += Buffer.byteLength(piece)) > this.#mostBytes) throw new Error(describeBomb(this.#mostBytes));
      yield piece;
    }
  }
}

/** Runs a converter, and leaves the view or its fault in the job's folder. Returns how many bytes it wrote. */
export async function storeView(job: Job, convert: Converter): Promise<number> {
  const writer = new ViewWriter(job);
  const stored = locateStored(PurePath.of(job.folder));
  const source = {
    name: job.name,
    path: PurePath.of(job.path),
    size: job.size,
    companions: new Map(job.companions.map(([name, path]) => [name, PurePath.of(path)])),
    scratch: PurePath.of(job.scratch),
    mostBytes: findMostBytes(job.size),
  };
  let { index } = writer;
  try {
    for await (const part of convert(source)) await writer.add(part);
    const reasons = [...new Set(index.leftOut.map(({ why }) => why))];
    if (index.files.length === 0 && reasons.length > 0)
      throw new Error(`each of its parts is left out, as ${reasons.join(", or ")}`);
  } catch (error) {
    removeTree(PurePath.of(job.folder));
    // A command may fail for a reason that passes, such as a program that is not installed yet.
    if (typeof job.converter === "object") throw error;
    index = { files: [], leftOut: [], notes: [], fault: explain(error) };
  }
  const before = Number(tryTo(() => DISK.readText(stored.size))) || 0;
  await writePieces(stored.size, [String(Math.max(before, 3 * BLOCK) + (index.fault ? 0 : writer.written))]);
  if (index.fault || !writer.isListed) await writePieces(stored.index, [JSON.stringify(index)]);
  return writer.written;
}
