import { Readable } from "node:stream";
import { crc32, inflateRawSync } from "node:zlib";
import { DISK, errorMessage, type PurePath } from "@ancalagon/fs";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import type { Part, Source } from "../converter.ts";
import { describeTooMany, MOST_FILES } from "../limits.ts";

const FILE_TYPE = 0o170000;
const LINK = 0o120000;
const HAS_UTF8_NAME = 0x800;

const PIECE = 2 ** 16;

/** This reads without waiting. With many small members, a wait for each read would take most of the time. */
class FileReader extends yauzl.RandomAccessReader {
  readonly slice: (offset: number, length: number) => Buffer;

  constructor(file: PurePath) {
    super();
    this.slice = (offset, length) => DISK.readBytes(file, { offset, length });
  }

  // oxlint-disable-next-line max-params -- The library sets these.
  override read(
    buffer: Buffer,
    at: number,
    length: number,
    position: number,
    done: (error: null, count: number) => void,
  ) {
    const count = this.slice(position, length).copy(buffer, at);
    queueMicrotask(() => done(null, count));
  }

  override _readStreamForRange(start: number, end: number): Readable {
    const { slice } = this;
    function* read(): Iterable<Buffer> {
      for (let at = start; at < end; at += PIECE) yield slice(at, Math.min(PIECE, end - at));
    }
    return Readable.from(read(), { objectMode: false });
  }
}

/** A small member is unpacked in one step, for the same reason. */
async function openMember(zip: ZipFile, reader: FileReader, entry: Entry): Promise<AsyncIterable<Buffer> | Buffer[]> {
  const { compressedSize, uncompressedSize, compressionMethod } = entry;
  if (Math.max(compressedSize, uncompressedSize) > PIECE) return zip.openReadStreamPromise(entry);
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  const packed = reader.slice(fileDataStart, compressedSize);
  const bytes =
    compressionMethod === 0 || packed.length === 0 ? packed : inflateRawSync(packed, { maxOutputLength: PIECE });
  if (bytes.length !== uncompressedSize) throw new Error("its size is wrong");
  return [bytes];
}

async function* readMember(zip: ZipFile, reader: FileReader, entry: Entry): AsyncIterable<Buffer> {
  let checksum = 0;
  try {
    for await (const piece of await openMember(zip, reader, entry)) {
      checksum = crc32(piece, checksum);
      yield piece;
    }
  } catch (error) {
    throw new Error(`it is damaged (${errorMessage(error)})`, { cause: error });
  }
  if (checksum !== entry.crc32) throw new Error("it is damaged (its checksum is wrong)");
}

/** The zip programs of Linux and macOS write UTF-8 without saying so. */
function readName({ generalPurposeBitFlag: flags, versionMadeBy, fileNameRaw, extraFields }: Entry): string {
  const isFromUnix = versionMadeBy >> 8 === 3;
  return yauzl.getFileNameLowLevel(isFromUnix ? flags | HAS_UTF8_NAME : flags, fileNameRaw, extraFields, false);
}

function findObstacle(entry: Entry): string | undefined {
  if (entry.isEncrypted()) return "it is encrypted";
  return entry.canDecodeFileData()
    ? undefined
    : `it is packed by method ${entry.compressionMethod}, and not by deflate`;
}

export async function* convert({ path: file, size }: Source): AsyncIterable<Exclude<Part, { kind: "note" }>> {
  const reader = new FileReader(file);
  // The library would refuse the whole archive for one bad name, so the names are read here.
  const zip = await yauzl
    .fromRandomAccessReaderPromise(reader, size, { autoClose: false, decodeStrings: false })
    .catch((error: unknown) => {
      throw new Error("it is cut off or damaged (the list of members at the end of a zip is missing)", {
        cause: error,
      });
    });
  try {
    if (zip.entryCount > MOST_FILES) throw new Error(describeTooMany());
    for await (const entry of zip.eachEntry()) {
      const [path, why] = [readName(entry), findObstacle(entry)];
      if (path.endsWith("/")) continue;
      const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE) === LINK;
      if (isLink) yield { kind: "left out", path, why: "it is a link", link: "" };
      else if (why === undefined)
        yield { kind: "file", path, size: entry.uncompressedSize, read: () => readMember(zip, reader, entry) };
      else yield { kind: "left out", path, why };
    }
  } finally {
    zip.close();
  }
}
