// These are the symbols and relocations of an ELF file. The dynamic ones are found as the loader finds them, with no sections.
import type { Cursor } from "./cursor.ts";
import type { Image } from "./image.ts";

const TAGS = {
  needed: 1n,
  callRelocationBytes: 2n,
  slotTable: 3n,
  hash: 4n,
  names: 5n,
  symbols: 6n,
  relocationsWithAddends: 7n,
  relocationsWithAddendsBytes: 8n,
  init: 12n,
  fini: 13n,
  ownName: 14n,
  searchPath: 15n,
  relocations: 17n,
  relocationBytes: 18n,
  callRelocationKind: 20n,
  callRelocations: 23n,
  runPath: 29n,
  gnuHash: 0x6ffffef5n,
};

const SHOWN_TAGS = new Map([
  [TAGS.needed, "needs"],
  [TAGS.ownName, "library name"],
  [TAGS.searchPath, "library path"],
  [TAGS.runPath, "library path"],
]);

/** These relocations put a plain address in a slot: that of a symbol, or else one in this program. */
const SLOT_RELOCATIONS = { x86: [1, 6, 7, 8], "x86-64": [1, 6, 7, 8], ARM64: [257, 1025, 1026, 1027] };

const [OBJECT, FUNCTION, CHOSEN_FUNCTION] = [1, 2, 10];

export interface ElfSymbol {
  readonly name: string;
  readonly address: bigint;
  readonly size: number;
  readonly type: number;
  readonly isLocal: boolean;
  readonly isDefined: boolean;
}

export const measureSymbol = ({ layout }: Cursor) => (layout.wordSize === 8 ? 24 : 16);

/** Reads the symbol at `entry`. Its name is in the table that starts at `names`. */
export function readSymbol(entry: Cursor, names: Cursor): ElfSymbol {
  const name = names.from(names.at + entry.int(4)).text();
  const readPlace = () => ({ address: entry.word(), size: Number(entry.word()) });
  const early = entry.layout.wordSize === 4 ? readPlace() : undefined;
  const [info, section] = [entry.int(1), entry.skip(1).int(2)];
  return { name, ...(early ?? readPlace()), type: info & 15, isLocal: info >> 4 === 0, isDefined: section !== 0 };
}

export function addSymbols(image: Image, symbols: readonly ElfSymbol[]): void {
  for (const { name, address, size, type } of symbols.filter(({ isDefined }) => isDefined)) {
    if (type === FUNCTION || type === CHOSEN_FUNCTION) image.starts.push({ address, size, name, basis: "its symbol" });
    else if (type === OBJECT) image.dataNames.set(address, name);
  }
}

/** Nothing states the count of symbols. In a GNU hash table, the last is at the end of the chain that starts last. */
function countSymbols(image: Image, tags: ReadonlyMap<bigint, bigint>): number {
  const [plain, gnu] = [tags.get(TAGS.hash), tags.get(TAGS.gnuHash)];
  if (plain !== undefined) return image.at(plain).skip(4).int(4);
  if (gnu === undefined) return 0;
  const table = image.at(gnu);
  const [buckets, first, filterWords] = [table.int(4), table.int(4), table.int(4)];
  const starts = table.skip(4 + filterWords * table.layout.wordSize).table(buckets, 4, (bucket) => bucket.int(4));
  let last = starts.reduce((most, start) => Math.max(most, start), 0);
  if (last < first) return first;
  const chain = table.skip(4 * (buckets + last - first));
  while ((chain.int(4) & 1) === 0) last++;
  return last + 1;
}

function readRelocations(image: Image, tags: ReadonlyMap<bigint, bigint>) {
  const { wordSize } = image.cursor.layout;
  const tables = [
    [TAGS.relocationsWithAddends, TAGS.relocationsWithAddendsBytes, true],
    [TAGS.relocations, TAGS.relocationBytes, false],
    [TAGS.callRelocations, TAGS.callRelocationBytes, tags.get(TAGS.callRelocationKind) === TAGS.relocationsWithAddends],
  ] as const;
  const typeBits = wordSize === 8 ? 32 : 8;
  return tables.flatMap(([tag, sizeTag, hasAddends]) => {
    const [address, size] = [tags.get(tag), (hasAddends ? 3 : 2) * wordSize];
    const count = Number(tags.get(sizeTag) ?? 0) / size;
    if (address === undefined || count < 1) return [];
    return image.at(address).table(count, size, (entry) => {
      const [slot, info] = [entry.word(), entry.word()];
      const [symbol, type] = [Number(info >> BigInt(typeBits)), Number(BigInt.asUintN(typeBits, info))];
      return { slot, symbol, type, addend: hasAddends ? entry.word() : undefined };
    });
  });
}

function readLinks(image: Image, tags: ReadonlyMap<bigint, bigint>, names: Cursor, table: Cursor): void {
  const relocations = readRelocations(image, tags);
  // A hash table may leave out the imports.
  const count = relocations.reduce((most, { symbol }) => Math.max(most, symbol + 1), countSymbols(image, tags));
  const symbols = table.table(count, measureSymbol(table), (entry) => readSymbol(entry, names));
  addSymbols(image, symbols);
  for (const { name, address, isDefined } of symbols.filter((symbol) => symbol.name !== "" && !symbol.isLocal)) {
    if (isDefined) image.exports.push({ name, target: address });
    else image.imports.push({ name });
  }
  const wanted = image.machine ? SLOT_RELOCATIONS[image.machine] : [];
  for (const { slot, symbol: index, addend } of relocations.filter(({ type }) => wanted.includes(type))) {
    const symbol = index === 0 ? undefined : symbols[index];
    if (symbol) image.slots.set(slot, symbol.isDefined ? symbol.address + (addend ?? 0n) : symbol.name);
    else if (addend !== undefined) image.slots.set(slot, addend);
  }
}

/** Reads the dynamic segment, which has `size` bytes at `start`. */
export function readDynamic(image: Image, start: Cursor, size: number): void {
  const entrySize = 2 * start.layout.wordSize;
  const all = start.table(size / entrySize, entrySize, (entry) => [entry.word(), entry.word()] as const);
  const end = all.findIndex(([tag]) => tag === 0n);
  const entries = end === -1 ? all : all.slice(0, end);
  const tags = new Map(entries);
  image.dataBase = tags.get(TAGS.slotTable);
  for (const address of [tags.get(TAGS.init), tags.get(TAGS.fini)])
    if (address) image.starts.push({ address, basis: "the loader's tables" });

  const [names, symbols] = [tags.get(TAGS.names), tags.get(TAGS.symbols)];
  if (names === undefined || symbols === undefined) return;
  for (const [tag, value] of entries.filter(([one]) => SHOWN_TAGS.has(one)))
    image.headers.push(`${SHOWN_TAGS.get(tag)}: ${image.at(names + value).text()}`);
  readLinks(image, tags, image.at(names), image.at(symbols));
}
