import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { DISK, type PurePath } from "@ancalagon/fs";
import { refuseDamaged, type Part, type Source } from "../converter.ts";
import { describeBomb } from "../limits.ts";
import { isTar } from "../recognise.ts";
import { readTar } from "./tar.ts";

async function* unpack(path: PurePath, mostBytes: number): AsyncGenerator<Buffer, void> {
  // A failure reaches the loop below.
  const pieces: AsyncIterable<Buffer> = pipeline(
    DISK.stream(path),
    createGunzip({ chunkSize: 2 ** 16 }),
    () => undefined,
  );
  let bytes = 0;
  try {
    for await (const piece of pieces) {
      if ((bytes += piece.length) > mostBytes) break;
      yield piece;
    }
  } catch (error) {
    throw refuseDamaged(error);
  }
  if (bytes > mostBytes) throw new Error(describeBomb(mostBytes));
}

/** The view of a packed tar is that of the tar. */
export async function* convert({ name, path, mostBytes }: Source): AsyncIterable<Part> {
  const rest = unpack(path, mostBytes);
  const start = (await rest.next()).value ?? Buffer.alloc(0);
  async function* read(): AsyncIterable<Buffer> {
    yield start;
    yield* rest;
  }
  if (isTar(start.toString("latin1", 0, 512), name)) yield* readTar(read(), mostBytes);
  else yield { kind: "file", path: name.replace(/(?<=.)\.gz$/is, ""), read };
}
