// These read the tables that a PE file's data directories point to.
import type { Cursor } from "./cursor.ts";
import type { Image } from "./image.ts";
import { BY_UNWIND_TABLE } from "./unwind-table.ts";

/** A table has `size` bytes at `address`. The addresses inside it count from `base`. */
export interface Directory {
  readonly base: bigint;
  readonly address: bigint;
  readonly size: number;
}

/** The lists of a hostile file may share their entries, and so have no end that its size would set. */
const MOST_IMPORTS = 100_000;

/** In x86-64 unwinding, this flag marks a further part of a function. */
const CHAINED = 0x20;

function readImportsFrom(
  image: Image,
  base: bigint,
  { name, names, slots }: Record<"name" | "names" | "slots", bigint>,
) {
  const library = image.at(base + name).text();
  const list = image.at(base + (names || slots));
  const { wordSize } = list.layout;
  for (let slot = base + slots, entry = list.word(); entry !== 0n; slot += BigInt(wordSize), entry = list.word()) {
    if (image.imports.length >= MOST_IMPORTS) throw new RangeError("There are too many imports.");
    const isByNumber = BigInt.asIntN(8 * wordSize, entry) < 0n;
    const imported = isByNumber
      ? `${library.replace(/\.dll$/i, "")}_ordinal_${entry & 0xffffn}`
      : image.at(base + entry + 2n).text();
    image.imports.push({ name: imported, library });
    image.slots.set(slot, imported);
  }
}

export function readImports(image: Image, { base, address }: Directory): void {
  const table = image.at(address);
  for (;;) {
    const [names, name, slots] = [table.word(4), table.skip(8).word(4), table.word(4)];
    if (name === 0n) return;
    readImportsFrom(image, base, { name, names, slots });
  }
}

/** These libraries are loaded at the first call. */
export function readDelayedImports(image: Image, { base, address }: Directory): void {
  const table = image.at(address);
  for (; ; table.skip(12)) {
    const [name, slots, names] = [table.skip(4).word(4), table.skip(4).word(4), table.word(4)];
    if (name === 0n) return;
    readImportsFrom(image, base, { name, names, slots });
  }
}

export function readExports(image: Image, { base, address, size }: Directory): void {
  const header = image.at(address).skip(16);
  const [first, count, namedCount] = [header.int(4), header.int(4), header.int(4)];
  function readList<T>(length: number, entrySize: number, read: (entry: Cursor) => T): T[] {
    const start = base + header.word(4);
    return length === 0 ? [] : image.at(start).table(length, entrySize, read);
  }
  const targets = readList(count, 4, (entry) => base + entry.word(4));
  const names = readList(namedCount, 4, (entry) => image.at(base + entry.word(4)).text());
  const numbers = readList(namedCount, 2, (entry) => entry.int(2));
  const namesByNumber = Map.groupBy(names, (_, index) => numbers[index]);
  for (const [number, target] of targets.entries()) {
    if (target === base) continue;
    // A target inside the table is the name of another library's export.
    const isForwarded = target >= address && target < address + BigInt(size);
    for (const name of namesByNumber.get(number) ?? [`ordinal_${first + number}`]) {
      image.exports.push({ name, target: isForwarded ? image.at(target).text() : target });
      if (!isForwarded) image.starts.push({ address: target, name, basis: "its export" });
    }
  }
}

function readArmFunctions(image: Image, { base, address, size }: Directory): void {
  image.at(address).table(size / 8, 8, (entry) => {
    const [start, data] = [base + entry.word(4), entry.int(4)];
    const instructions = data & 3 ? (data >>> 2) & 0x7ff : image.at(base + BigInt(data)).int(4) & 0x3ffff;
    image.starts.push({ address: start, size: 4 * instructions, basis: BY_UNWIND_TABLE });
  });
}

/** Reads the table of the functions that use the stack, which 32-bit x86 does not have. */
export function readFunctionTable(image: Image, directory: Directory): void {
  if (image.machine === "ARM64") return readArmFunctions(image, directory);
  if (image.machine !== "x86-64") return;
  const { base, address, size } = directory;
  const entries = image
    .at(address)
    .table(size / 12, 12, (entry) => [entry.word(4), entry.word(4), entry.word(4)] as const);
  let last: { address: bigint; size: number; basis: string } | undefined;
  for (const [start, end, data] of entries.filter(([from, to]) => to > from)) {
    const isFurtherPart = (data & 1n) === 1n || (image.at(base + data).int(1) & CHAINED) !== 0;
    if (last && isFurtherPart && last.address + BigInt(last.size) === base + start) last.size += Number(end - start);
    else image.starts.push((last = { address: base + start, size: Number(end - start), basis: BY_UNWIND_TABLE }));
  }
}

/** These functions run before the entry does. */
export function readThreadCallbacks(image: Image, { address }: Directory): void {
  const table = image.at(address);
  const start = table.skip(3 * table.layout.wordSize).word();
  const list = image.findRegion(start) && image.at(start);
  for (let callback = list?.word(); callback; callback = list?.word())
    image.starts.push({ address: callback, basis: "the TLS callbacks, which run before the entry" });
}
