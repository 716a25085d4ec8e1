// An .eh_frame table says how to unwind the stack through each function. Stripping keeps it, so it gives their extents.
import type { Cursor } from "./cursor.ts";
import type { Image } from "./image.ts";

export const BY_UNWIND_TABLE = "the unwind table";

const RELATIVE = 0x10;
const SIGNED = 0x08;
const SIZES = [undefined, undefined, 2, 4, 8] as const;

/** Reads a pointer in one of DWARF's encodings. `shift` turns the cursor's offsets into addresses. */
export function readPointer(cursor: Cursor, encoding: number, shift: bigint): bigint {
  const here = BigInt(cursor.at) + shift;
  const size = (encoding & 7) === 0 ? cursor.layout.wordSize : SIZES[encoding & 7];
  if (size === undefined) throw new RangeError("A pointer has an encoding that compilers do not use.");
  const word = cursor.word(size);
  const value = encoding & SIGNED ? BigInt.asIntN(8 * size, word) : word;
  return BigInt.asUintN(8 * cursor.layout.wordSize, (encoding & 0x70) === RELATIVE ? here + value : value);
}

/** Reads a record that several functions share, and returns the encoding of their addresses. */
function readEncoding(record: Cursor): number {
  const [version, letters] = [record.int(1), record.text(16)];
  if (!letters.startsWith("z")) return 0;
  // The alignments of code and data, the return register and a length come before what the letters announce.
  record.varying();
  record.varying();
  if (version === 1) record.skip(1);
  else record.varying();
  record.varying();
  for (const letter of letters) {
    if (letter === "R") return record.int(1);
    if (letter === "L") record.skip(1);
    if (letter === "P") readPointer(record, record.int(1), 0n);
  }
  return 0;
}

/** Adds the functions of the table at `address` to the image's starts. */
export function readUnwindTable(image: Image, address: bigint): void {
  const cursor = image.at(address);
  const [shift, end] = [address - BigInt(cursor.at), cursor.at + image.slice(address, Infinity).length];
  const encodings = new Map<number, number>();
  while (cursor.at + 4 <= end) {
    const [start, length] = [cursor.at, cursor.int(4)];
    if (length === 0) return;
    const record = cursor.from(cursor.at);
    cursor.skip(length);
    const back = record.int(4);
    const encoding = back === 0 ? readEncoding(record) : encodings.get(start + 4 - back);
    if (encoding === undefined) throw new RangeError("A function's record has no shared one.");
    if (back === 0) encodings.set(start, encoding);
    else {
      const [from, size] = [readPointer(record, encoding, shift), readPointer(record, encoding & 7, 0n)];
      image.starts.push({ address: from, size: Number(size), basis: BY_UNWIND_TABLE });
    }
  }
}
