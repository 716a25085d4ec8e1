/** No name in a program is read beyond this. */
const LONGEST_NAME = 1024;

export interface Layout {
  readonly isLittleEndian: boolean;
  readonly wordSize: 4 | 8;
}

/** This reads a file's numbers one after another. It throws a `RangeError` for whatever lies outside the file. */
export class Cursor {
  at: number;
  readonly layout: Layout;
  readonly #bytes: Buffer;

  constructor(bytes: Buffer, layout: Layout, at: number | bigint = 0) {
    this.#bytes = bytes;
    this.layout = layout;
    this.at = Number(at);
  }

  /** Returns another cursor on the same file. */
  from(at: number | bigint): Cursor {
    return new Cursor(this.#bytes, this.layout, at);
  }

  skip(count: number): this {
    this.at += count;
    return this;
  }

  int(size: 1 | 2 | 4): number {
    const at = this.skip(size).at - size;
    return this.layout.isLittleEndian ? this.#bytes.readUIntLE(at, size) : this.#bytes.readUIntBE(at, size);
  }

  /** Reads an address, or another number of that size. */
  word(size: 2 | 4 | 8 = this.layout.wordSize): bigint {
    if (size !== 8) return BigInt(this.int(size));
    const at = this.skip(size).at - size;
    return this.layout.isLittleEndian ? this.#bytes.readBigUInt64LE(at) : this.#bytes.readBigUInt64BE(at);
  }

  /** Reads an unsigned LEB128, which has seven bits in each byte. */
  varying(): number {
    let value = 0;
    for (let shift = 0; shift < 70; shift += 7) {
      const byte = this.int(1);
      value += (byte & 0x7f) * 2 ** shift;
      if (byte < 0x80) return value;
    }
    throw new RangeError("A number has no end.");
  }

  /** Reads up to a NUL, and moves past that. */
  text(longest = LONGEST_NAME): string {
    this.require(1);
    const bytes = this.#bytes.subarray(this.at, this.at + longest);
    const length = bytes.includes(0) ? bytes.indexOf(0) : bytes.length;
    this.skip(length + 1);
    return bytes.toString("utf8", 0, length);
  }

  require(size: number): void {
    if (!(this.at >= 0 && size >= 0 && this.at + size <= this.#bytes.length))
      throw new RangeError("A table lies outside the file.");
  }

  /** Reads `count` entries that lie `size` bytes apart. */
  table<T>(count: number, size: number, read: (entry: Cursor) => T): T[] {
    if (count < 1) return [];
    this.require(size > 0 ? Math.floor(count) * size : -1);
    return Array.from({ length: count }, (_, index) => read(this.from(this.at + index * size)));
  }
}
