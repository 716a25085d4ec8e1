// These are for what can be made again. Nothing here is synced, and nothing goes through the `FileSystem` port.
import { closeSync, mkdirSync, mkdtempSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { PurePath } from "./pure-path.ts";

export interface ScratchFolder extends Disposable {
  readonly path: PurePath;
}

export function removeTree(path: PurePath): void {
  rmSync(path.text, { recursive: true, force: true });
}

/** Makes a private temporary folder in `parent`. Disposing of it removes it. */
export function makeScratchFolder(parent = PurePath.of(tmpdir()), prefix = "ancalagon-"): ScratchFolder {
  mkdirSync(parent.text, { recursive: true, mode: 0o700 });
  const path = PurePath.of(mkdtempSync(parent.join(prefix).text));
  return { path, [Symbol.dispose]: () => removeTree(path) };
}

/** Lends `use` a private temporary folder, and removes it as soon as `use` returns. */
export function withScratchFolder<T>(use: (folder: PurePath) => T): T {
  using folder = makeScratchFolder();
  return use(folder.path);
}

/** Writes a file piece by piece, and returns its size. The file appears only once it is whole. */
export async function writePieces(
  path: PurePath,
  pieces: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
): Promise<number> {
  mkdirSync(path.parent.text, { recursive: true });
  const staged = `${path.text}.${process.pid}.tmp`;
  const descriptor = openSync(staged, "w");
  try {
    let size = 0;
    for await (const piece of pieces) {
      writeFileSync(descriptor, piece);
      size += Buffer.byteLength(piece);
    }
    renameSync(staged, path.text);
    return size;
  } catch (error) {
    rmSync(staged, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}
