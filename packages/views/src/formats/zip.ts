import { crc32 } from "node:zlib";
import { formatNumber } from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import type { Part, Source } from "../converter.ts";
import { MOST_FILES } from "../limits.ts";

const FILE_TYPE = 0o170000;
const LINK = 0o120000;
const HAS_UTF8_NAME = 0x800;

async function* readMember(zip: ZipFile, entry: Entry): AsyncIterable<Buffer> {
  let checksum = 0;
  try {
    const pieces: AsyncIterable<Buffer> = await zip.openReadStreamPromise(entry);
    for await (const piece of pieces) {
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

export async function* convert({ path: file }: Source): AsyncIterable<Exclude<Part, { kind: "note" }>> {
  // The library would refuse the whole archive for one bad name, so the names are read here.
  const zip = await yauzl.openPromise(file.text, { autoClose: false, decodeStrings: false }).catch((error: unknown) => {
    throw new Error("it is cut off or damaged (the list of members at the end of a zip is missing)", { cause: error });
  });
  try {
    if (zip.entryCount > MOST_FILES)
      throw new Error(`it has more than the limit of ${formatNumber(MOST_FILES)} members`);
    for await (const entry of zip.eachEntry()) {
      const [path, why] = [readName(entry), findObstacle(entry)];
      if (path.endsWith("/")) continue;
      const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE) === LINK;
      if (isLink) yield { kind: "left out", path, why: "it is a link", link: "" };
      else if (why === undefined)
        yield { kind: "file", path, size: entry.uncompressedSize, read: () => readMember(zip, entry) };
      else yield { kind: "left out", path, why };
    }
  } finally {
    zip.close();
  }
}
