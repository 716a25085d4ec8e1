import { formatCount } from "@ancalagon/contracts";
import { readWhole, type Source } from "../converter.ts";
import { Cursor } from "../program/cursor.ts";
import { hex, Image, readEssentials, type MachineName, type Region } from "../program/image.ts";
import { readDelayedImports, readExports, readFunctionTable, readImports } from "../program/pe-tables.ts";
import { readThreadCallbacks } from "../program/pe-tables.ts";
import { readUnwindTable } from "../program/unwind-table.ts";
import { viewProgram } from "../program/view-program.ts";

const MACHINES: Readonly<Record<number, MachineName>> = { 0x14c: "x86", 0x8664: "x86-64", 0xaa64: "ARM64" };
const SUBSYSTEMS: Readonly<Record<number, string>> = { 1: "driver", 2: "windows", 3: "console", 10: "EFI" };

const IS_64_BIT = 0x20b;
const IS_LIBRARY = 0x2000;
const SYMBOL_SIZE = 18;
const FUNCTION_TYPE = 0x20;
const DOT_NET_DIRECTORY = 14;

/** Each table is read from the data directory of this number. */
const TABLES = [
  [0, "exports", readExports],
  [1, "imports", readImports],
  [13, "delayed imports", readDelayedImports],
  [3, "unwind table", readFunctionTable],
  [9, "TLS callbacks", readThreadCallbacks],
] as const;

function readSection(entry: Cursor, base: bigint): Region {
  const name = entry.from(entry.at).text(8);
  const [memorySize, address, fileSize, offset] = [entry.skip(8).int(4), entry.word(4), entry.int(4), entry.int(4)];
  const flags = entry.skip(12).int(4);
  const size = offset === 0 ? 0 : Math.min(fileSize, memorySize || fileSize);
  if (size > 0) entry.from(offset).require(size);
  const access = `r${flags & 0x80000000 ? "w" : ""}${flags & 0x20000000 ? "x" : ""}`;
  return { name, address: base + address, offset, size, access };
}

function readHeader(bytes: Buffer) {
  const start = bytes.readUInt32LE(0x3c) + 4;
  const wordSize = bytes.readUInt16LE(start + 20) === IS_64_BIT ? 8 : 4;
  const file = new Cursor(bytes, { wordSize, isLittleEndian: true }, start);
  const [machine, sectionCount, time] = [file.int(2), file.int(2), file.int(4)];
  const symbols = { offset: file.int(4), count: file.int(4) };
  const [optionalSize, flags, optional] = [file.int(2), file.int(2), file.at];
  const [entry, base] = [file.from(optional + 16).word(4), file.from(optional + 32 - wordSize).word()];
  const subsystem = file.from(optional + 68).int(2);
  const list = file.from(optional + 76 + 4 * wordSize);
  const directories = list.table(Math.min(list.int(4), 16), 8, (one) => {
    const [offset, size] = [one.word(4), one.int(4)];
    return offset === 0n ? undefined : { base, address: base + offset, size };
  });
  const sections = file.from(optional + optionalSize).table(sectionCount, 40, (one) => readSection(one, base));
  return { file, machine, time, symbols, flags, entry, base, subsystem, directories, sections };
}

/** MinGW leaves a table of symbols, and after it the names of more than eight letters. */
function readSymbols(image: Image, { offset, count }: ReturnType<typeof readHeader>["symbols"]): void {
  const { cursor, sections } = image;
  const names = offset + count * SYMBOL_SIZE;
  for (const [index, section] of sections.entries()) {
    if (/^\/\d+$/.test(section.name))
      sections[index] = { ...section, name: cursor.from(names + Number(section.name.slice(1))).text() };
  }
  for (const entry = cursor.from(offset); entry.at < names; entry.skip(entry.int(1) * SYMBOL_SIZE)) {
    const [inPlace, isShort, nameOffset] = [entry.from(entry.at), entry.int(4) !== 0, entry.int(4)];
    const [value, section, type] = [entry.word(4), sections[entry.int(2) - 1], entry.int(2)];
    entry.skip(1);
    if (!section || type !== FUNCTION_TYPE) continue;
    const name = isShort ? inPlace.text(8) : cursor.from(names + nameOffset).text();
    image.starts.push({ address: section.address + value, name, basis: "its symbol" });
  }
}

export function readPe(bytes: Buffer): Image {
  const header = readEssentials(() => readHeader(bytes));
  const { file, machine, time, symbols, flags, entry, base, subsystem, directories, sections } = header;
  const image = new Image(bytes, file);
  const machineName = MACHINES[machine] ?? `machine ${hex(machine)}`;
  const isDotNet = directories[DOT_NET_DIRECTORY] !== undefined;
  image.machine = isDotNet ? undefined : MACHINES[machine];
  image.undecoded = `${isDotNet ? "the code of a .NET assembly" : machineName} is not disassembled`;
  image.entry = entry === 0n ? undefined : base + entry;
  image.hasFixedAddresses = true;
  const end = sections.reduce((most, { offset, size }) => Math.max(most, offset + size), 0);
  image.headers.push(
    `format: PE, ${8 * file.layout.wordSize}-bit${isDotNet ? ", .NET" : ""}`,
    `kind: ${flags & IS_LIBRARY ? "library" : "program"}, ${SUBSYSTEMS[subsystem] ?? `subsystem ${subsystem}`}`,
    `machine: ${machineName}`,
    `image base: ${hex(base)}`,
    `entry: ${image.entry === undefined ? "none" : hex(image.entry)}`,
    `time stamp: ${new Date(time * 1000).toISOString()}`,
    `symbols: ${symbols.count > 0 ? "present" : "stripped"}`,
    `after the sections: ${formatCount(bytes.length - end, "byte")}, from offset ${hex(end)}`,
  );

  for (const section of sections) image.sections.push(section);
  if (symbols.offset !== 0) image.read("symbols", () => readSymbols(image, symbols));
  image.load(image.sections);
  for (const [number, name, read] of TABLES) {
    const directory = directories[number];
    if (directory) image.read(name, () => read(image, directory));
  }
  const unwinding = image.memory.find(({ name }) => name.startsWith(".eh_fram"));
  if (unwinding) image.read("unwind table", () => readUnwindTable(image, unwinding.address));
  return image;
}

export const convert = (source: Source) => viewProgram(readPe(readWhole(source)));
