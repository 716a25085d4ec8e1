import { readWhole, type Source } from "../converter.ts";
import { Cursor } from "../program/cursor.ts";
import { addSymbols, measureSymbol, readDynamic, readSymbol } from "../program/elf-linking.ts";
import { hex, Image, readEssentials, type MachineName, type Region } from "../program/image.ts";
import { readPointer, readUnwindTable } from "../program/unwind-table.ts";
import { viewProgram } from "../program/view-program.ts";

const MACHINES: Readonly<Record<number, MachineName>> = { 3: "x86", 62: "x86-64", 183: "ARM64" };
const OTHER_MACHINES: Readonly<Record<number, string>> = {
  8: "MIPS",
  20: "PowerPC",
  21: "PowerPC 64",
  22: "IBM Z",
  40: "32-bit ARM",
  243: "RISC-V",
};

const KINDS = ["", "object file", "program", "library or position-independent program", "core dump"];
const [OBJECT_FILE, FIXED_PROGRAM] = [1, 2];
const SEGMENTS = { load: 1, dynamic: 2, interpreter: 3, unwindIndex: 0x6474e550 };
const SECTIONS = { symbols: 2, zeros: 8 };

const describeAccess = (isRead: unknown, isWritten: unknown, isRun: unknown) =>
  (isRead ? "r" : "") + (isWritten ? "w" : "") + (isRun ? "x" : "");

function readSegment(entry: Cursor): Region & { readonly type: number } {
  const type = entry.int(4);
  const early = entry.layout.wordSize === 8 ? entry.int(4) : undefined;
  const [offset, address, , size] = [entry.word(), entry.word(), entry.word(), entry.word(), entry.word()];
  const flags = early ?? entry.int(4);
  const access = describeAccess(flags & 4, flags & 2, flags & 1);
  return { type, name: "(segment)", address, offset: Number(offset), size: Number(size), access };
}

function readSection(entry: Cursor) {
  const [name, type, flags, address] = [entry.int(4), entry.int(4), entry.word(), entry.word()];
  const [offset, size, link] = [Number(entry.word()), Number(entry.word()), entry.int(4)];
  const access = flags & 2n ? describeAccess(true, flags & 1n, flags & 4n) : "";
  return { name, type, address, offset, size: type === SECTIONS.zeros ? 0 : size, link, access };
}

function readHeader(bytes: Buffer) {
  const file = new Cursor(bytes, { wordSize: bytes[4] === 2 ? 8 : 4, isLittleEndian: bytes[5] !== 2 }, 16);
  const [kind, machine, entry] = [file.int(2), file.int(2), file.skip(4).word()];
  const [segmentTable, sectionTable] = [file.from(file.word()), file.from(file.word())];
  const [segmentSize, segmentCount] = [file.skip(6).int(2), file.int(2)];
  const sections = { table: sectionTable, size: file.int(2), count: file.int(2), namesIndex: file.int(2) };
  const segments = segmentTable.table(segmentCount, segmentSize, readSegment);
  const loaded = segments.filter(({ type }) => type === SEGMENTS.load);
  for (const { offset, size } of loaded) if (size > 0) file.from(offset).require(size);
  if (loaded.length === 0) sectionTable.require(Math.max(1, sections.count) * sections.size || -1);
  return { file, kind, machine, entry, segments, loaded, sections };
}

/** The loader needs no sections, so a program runs with none or with false ones. */
function readSections(image: Image, { table, count, size, namesIndex }: ReturnType<typeof readHeader>["sections"]) {
  const sections = table.table(count, size, readSection);
  for (const section of sections) if (section.size > 0) table.from(section.offset).require(section.size);
  const names = sections[namesIndex]?.offset ?? -1;
  const named = sections.slice(1).map((section) => ({ ...section, name: table.from(names + section.name).text() }));
  for (const section of named) image.sections.push(section);

  const symbols = sections.find(({ type }) => type === SECTIONS.symbols);
  image.headers.push(`symbols: ${symbols ? "present" : "stripped"}`);
  if (!symbols) return;
  const [entrySize, symbolNames] = [measureSymbol(table), table.from(sections[symbols.link]?.offset ?? -1)];
  image.read("symbols", () => {
    const all = table
      .from(symbols.offset)
      .table(symbols.size / entrySize, entrySize, (at) => readSymbol(at, symbolNames));
    addSymbols(image, all);
  });
}

function readUnwinding(image: Image, index: Region | undefined): void {
  const section = image.memory.find(({ name }) => name === ".eh_frame");
  if (section) return readUnwindTable(image, section.address);
  if (!index || index.size === 0) return;
  const header = image.cursor.from(index.offset + 1);
  const encoding = header.int(1);
  readUnwindTable(image, readPointer(header.skip(2), encoding, index.address - BigInt(index.offset)));
}

export function readElf(bytes: Buffer): Image {
  const { file, kind, machine, entry, segments, loaded, sections } = readEssentials(() => readHeader(bytes));
  const { wordSize, isLittleEndian } = file.layout;
  const image = new Image(bytes, file);
  const machineName = MACHINES[machine] ?? OTHER_MACHINES[machine] ?? `machine ${machine}`;
  image.machine = kind === OBJECT_FILE ? undefined : MACHINES[machine];
  image.undecoded =
    kind === OBJECT_FILE ? "it is not linked, so its calls lead nowhere yet" : `${machineName} is not disassembled`;
  image.entry = entry || undefined;
  image.hasFixedAddresses = kind === FIXED_PROGRAM;
  image.headers.push(
    `format: ELF, ${8 * wordSize}-bit, ${isLittleEndian ? "little" : "big"}-endian`,
    `kind: ${KINDS[kind] || "unknown"}`,
    `machine: ${machineName}`,
    `entry: ${entry ? hex(entry) : "none"}`,
  );

  image.read("sections", () => readSections(image, sections));
  if (!image.sections.some(({ access }) => access !== "")) for (const segment of loaded) image.sections.push(segment);
  if (kind === OBJECT_FILE) return image;
  image.load(image.sections);

  const find = (wanted: number) => segments.find(({ type, size }) => type === wanted && size > 0);
  const [interpreter, dynamic] = [find(SEGMENTS.interpreter), find(SEGMENTS.dynamic)];
  if (interpreter)
    image.read("loader's name", () => image.headers.push(`loader: ${file.from(interpreter.offset).text()}`));
  if (dynamic) image.read("imports and exports", () => readDynamic(image, file.from(dynamic.offset), dynamic.size));
  image.read("unwind table", () => readUnwinding(image, find(SEGMENTS.unwindIndex)));
  return image;
}

export const convert = (source: Source) => viewProgram(readElf(readWhole(source)));
