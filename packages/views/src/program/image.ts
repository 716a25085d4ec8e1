import type { Cursor } from "./cursor.ts";

/** A region is a section or a segment. `size` counts only the bytes that the file has of it. */
export interface Region {
  readonly name: string;
  readonly address: bigint;
  readonly offset: number;
  readonly size: number;
  /** This has "r", "w" and "x" as they apply. It is empty for what is not loaded. */
  readonly access: string;
}

/** A function starts here. `basis` says how that is known. */
export interface Start {
  readonly address: bigint;
  readonly size?: number;
  readonly name?: string;
  readonly basis: string;
}

export interface Import {
  readonly name: string;
  readonly library?: string;
}

export type MachineName = "x86" | "x86-64" | "ARM64";

/** An image is what an ELF or a PE file says of itself. Its reader fills the lists. */
export class Image {
  readonly bytes: Buffer;
  readonly cursor: Cursor;
  /** If this is not set, `undecoded` says why the code cannot be disassembled. */
  machine: MachineName | undefined;
  undecoded = "";
  entry: bigint | undefined;
  /** This is true if the code holds whole addresses, and not only distances. */
  hasFixedAddresses = false;
  /** 32-bit x86 code that can lie anywhere finds its data from this address. */
  dataBase: bigint | undefined;
  readonly headers: string[] = [];
  readonly sections: Region[] = [];
  readonly imports: Import[] = [];
  readonly exports: { readonly name: string; readonly target: bigint | string }[] = [];
  readonly starts: Start[] = [];
  readonly dataNames = new Map<bigint, string>();
  /** The loader puts an import, or an address in this program, at each of these addresses. */
  readonly slots = new Map<bigint, string | bigint>();
  /** This names each table that could not be read to its end. */
  readonly damaged: string[] = [];
  #memory: readonly Region[] = [];

  constructor(bytes: Buffer, cursor: Cursor) {
    this.bytes = bytes;
    this.cursor = cursor;
  }

  /** These regions are loaded. They are in order, and do not overlap. */
  get memory(): readonly Region[] {
    return this.#memory;
  }

  /** Sets `memory`. A region that overlaps an earlier one is dropped, so that no byte of a hostile file is worked on twice. */
  load(regions: readonly Region[]): void {
    const loaded = regions.filter(({ size, access }) => size > 0 && access !== "");
    const memory = dropOverlaps(
      dropOverlaps(loaded, ({ offset }) => BigInt(offset)),
      ({ address }) => address,
    );
    if (memory.length < loaded.length) this.damaged.push("sections, some of which overlap");
    this.#memory = memory;
  }

  findRegion(address: bigint): Region | undefined {
    return findHolder(this.#memory, address);
  }

  /** Returns the bytes from an address on, as far as its region goes and at most `length`. */
  slice(address: bigint, length: number): Buffer {
    const region = this.findRegion(address);
    if (!region) return Buffer.alloc(0);
    const start = region.offset + Number(address - region.address);
    return this.bytes.subarray(start, Math.min(start + length, region.offset + region.size));
  }

  /** Returns a cursor at an address, and throws a `RangeError` if the file has nothing there. */
  at(address: bigint): Cursor {
    const region = this.findRegion(address);
    if (!region) throw new RangeError("An address lies outside the file.");
    return this.cursor.from(region.offset + Number(address - region.address));
  }

  /** Reads one table that the rest can do without. If it is damaged, what was read of it is kept. */
  read(table: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.damaged.push(table);
    }
  }
}

export interface Extent {
  readonly address: bigint;
  readonly size: number;
}

export const findEnd = ({ address, size }: Extent) => address + BigInt(size);

export const compareAddresses = (a: { address: bigint }, b: { address: bigint }) => Number(a.address - b.address);

export const hex = (value: bigint | number) => `0x${value.toString(16)}`;

function dropOverlaps(regions: readonly Region[], findStart: (region: Region) => bigint): Region[] {
  const kept: Region[] = [];
  let end = 0n;
  for (const region of regions.toSorted((a, b) => Number(findStart(a) - findStart(b)))) {
    if (findStart(region) < end) continue;
    kept.push(region);
    end = findStart(region) + BigInt(region.size);
  }
  return kept;
}

/** Finds the extent that holds an address, among some that are in order and do not overlap. */
export function findHolder<T extends Extent>(extents: readonly T[], address: bigint): T | undefined {
  let [low, high] = [0, extents.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((extents[middle]?.address ?? address) <= address) low = middle + 1;
    else high = middle;
  }
  const last = extents[low - 1];
  return last && address < findEnd(last) ? last : undefined;
}

/** Reads the headers of a program, without which nothing else can be found. */
export function readEssentials<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new Error("it is cut off or damaged (its headers lead outside the file)", { cause: error });
  }
}
