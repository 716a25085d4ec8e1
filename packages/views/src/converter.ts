import type { LeftOut } from "@ancalagon/contracts";
import { DISK, errorMessage, type PurePath } from "@ancalagon/fs";
import { formatMib, MOST_HELD_BYTES } from "./limits.ts";

/** A converter is given this. It runs in the helper process, and its files are not to be changed. */
export interface Source {
  /** This is the file's own name. `path` leads to its bytes, under any name. */
  readonly name: string;
  readonly path: PurePath;
  readonly size: number;
  /** These are the files beside it that its format asked for, by their own names. */
  readonly companions: ReadonlyMap<string, PurePath>;
  /** The converter may write in this empty folder, which is removed afterwards. */
  readonly scratch: PurePath;
  /** The whole view may hold so many bytes. */
  readonly mostBytes: number;
}

export type Pieces = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** A converter yields these, in the same order each time. A `path` starts at the top of the view. */
export type Part =
  /** A file that gives its `size` is read only once it is wanted. `read` is called before the next part is asked for. */
  | { readonly kind: "file"; readonly path: string; readonly size?: number; read(): Pieces | Promise<Pieces> }
  /** This is missing from the view, or from a file of it. */
  | ({ readonly kind: "left out" } & LeftOut)
  /** This sentence is shown with the view's listing. */
  | { readonly kind: "note"; readonly text: string };

/** Derives a view from a file. To refuse the file, it throws an error whose message is a clause: "it is cut off". */
export type Converter = (source: Source) => Iterable<Part> | AsyncIterable<Part>;

export const textFile = (path: string, text: string): Part => ({ kind: "file", path, read: () => [text] });

export function readWhole({ path, size }: Source): Buffer {
  if (size <= MOST_HELD_BYTES) return DISK.readBytes(path);
  throw new Error(`it is larger than the limit of ${formatMib(MOST_HELD_BYTES)} for its format`);
}

/** Returns a file of these lines. They are written many at a time, and need not all be in memory. */
export function linesFile(path: string, lines: Iterable<string>): Part {
  function* read(): Iterable<string> {
    let piece = "";
    for (const line of lines) {
      piece += `${line}\n`;
      if (piece.length < 2 ** 16) continue;
      yield piece;
      piece = "";
    }
    yield piece;
  }
  return { kind: "file", path, read };
}

/** Returns the refusal of a file on which a library failed. */
export const refuseDamaged = (cause: unknown) =>
  new Error(`it is cut off or damaged (${errorMessage(cause)})`, { cause });
