import { pipeline, Readable } from "node:stream";
import { DISK } from "@ancalagon/fs";
import tar from "tar-stream";
import { refuseDamaged, type Part, type Source } from "../converter.ts";
import { describeBomb } from "../limits.ts";

const BLOCK = 512;

/** The oldest format has no mark. */
const OPTIONS = { allowUnknownFormat: true, highWaterMark: 2 ** 16 };

/** An archive ends in blocks of zeros. Without them, it may have been cut off between two members. */
async function* requireEnd(pieces: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let end: Buffer = Buffer.alloc(0);
  for await (const piece of pieces) {
    end = Buffer.concat([end, piece.subarray(-BLOCK)]).subarray(-BLOCK);
    yield piece;
  }
  if (end.some((byte) => byte !== 0)) throw new Error("its end is missing");
}

/** Yields the members of a tar. A member is passed by reading through it, so one that is too large ends the whole. */
export async function* readTar(archive: AsyncIterable<Buffer>, mostBytes: number): AsyncIterable<Part> {
  const members = tar.extract(OPTIONS);
  // A failure reaches the loop below.
  pipeline(Readable.from(requireEnd(archive)), members, () => undefined);
  let bytes = 0;
  try {
    for await (const member of members) {
      const { name: path, type, size, linkname, pax } = member.header;
      if ((bytes += size) > mostBytes) break;
      // A reader may stop early, which must not end the whole archive.
      const pieces = Readable.from(member)[Symbol.asyncIterator]();
      const content = { [Symbol.asyncIterator]: () => ({ next: () => pieces.next() }) };
      const isSparse = Object.keys(pax ?? {}).some((key) => key.startsWith("GNU.sparse"));
      if (type === "link" || type === "symlink")
        yield { kind: "left out", path, why: "it is a link", link: linkname ?? "" };
      else if (type === "file" && !isSparse && !path.endsWith("/"))
        yield { kind: "file", path, size, read: () => content };
      else if (type !== "directory") yield { kind: "left out", path, why: "it is a device, a pipe or a sparse file" };
      while (!(await pieces.next()).done);
    }
  } catch (error) {
    throw refuseDamaged(error);
  }
  if (bytes > mostBytes) throw new Error(describeBomb(mostBytes));
}

export const convert = ({ path, mostBytes }: Source) => readTar(DISK.stream(path), mostBytes);
