// Compares the view of a stripped program with what binutils says of it, or of its twin that has symbols.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DISK, PurePath } from "@ancalagon/fs";
import { graphTexts } from "@ancalagon/graph";
import { createViews } from "@ancalagon/views";
import { DISASSEMBLY } from "@ancalagon/views/language";

export const OWN_PROGRAM = join(import.meta.dirname, "licence.c");

const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30 });

function withGcc(prefix) {
  return {
    compiler: `${prefix}gcc`,
    objdump: `${prefix}objdump`,
    build: (sources, flags, output) => {
      run(`${prefix}gcc`, ...flags, "-w", "-o", output, ...sources, "-lm");
      run(`${prefix}strip`, "-o", `${output}.stripped`, output);
    },
  };
}

/** Debian has no C library for Windows on ARM64, so this links against a list of names. */
const CLANG_FOR_WINDOWS = {
  compiler: "lld-link",
  objdump: "llvm-objdump",
  build: (sources, flags, output) => {
    writeFileSync(`${output}.def`, "LIBRARY msvcrt.dll\nEXPORTS\nputs\nprintf\nstrcmp\natoi\nexit\nqsort\n");
    run("llvm-dlltool", "-m", "arm64", "-d", `${output}.def`, "-l", `${output}.lib`);
    run(
      "clang",
      "--target=aarch64-pc-windows-msvc",
      "-DFREESTANDING",
      ...flags,
      "-w",
      "-c",
      "-o",
      `${output}.obj`,
      ...sources,
    );
    const link = ["/entry:main", "/subsystem:console", "/opt:noref,noicf", `${output}.obj`, `${output}.lib`];
    run("lld-link", ...link, "/debug:symtab", `/out:${output}`);
    run("llvm-strip", "-o", `${output}.stripped`, output);
  },
};

export const TOOLCHAINS = {
  "ELF x86-64": withGcc("x86_64-linux-gnu-"),
  "ELF x86": withGcc("i686-linux-gnu-"),
  "ELF ARM64": withGcc("aarch64-linux-gnu-"),
  "PE x86-64": withGcc("x86_64-w64-mingw32-"),
  "PE x86": withGcc("i686-w64-mingw32-"),
  "PE ARM64": CLANG_FOR_WINDOWS,
};

export const NO_TABLES = ["-fno-asynchronous-unwind-tables", "-fno-unwind-tables"];

/** Returns the text of each function in a program's view, by its path. */
export function readFunctions(path, cacheDir) {
  const fs = createViews({ cacheDir }).mount(DISK);
  const folder = fs.realPath(PurePath.of(`${path}!/functions`));
  return new Map(fs.list(folder).map(({ name }) => [name, fs.readText(folder.join(name))]));
}

export const listAddresses = (text) =>
  [...text.matchAll(/^0x([\da-f]+) /gm)].map(([, digits]) => BigInt(`0x${digits}`));

/** Returns objdump's instructions, each with the symbol that it lies under. */
export function disassemble(objdump, path) {
  const instructions = [];
  let [section, holder] = [];
  for (const line of run(objdump, "-d", "-z", "--no-show-raw-insn", path).split("\n")) {
    section = /^Disassembly of section (.*):/.exec(line)?.[1] ?? section;
    const [, start, name] = /^([\da-f]+) <(.*)>:$/.exec(line) ?? [];
    if (name && !/^(\$|\.L|\.l_)/.test(name)) holder = BigInt(`0x${start}`);
    const [, address, text] = /^ *([\da-f]+):\s+(.*)/.exec(line) ?? [];
    if (address) instructions.push({ address: BigInt(`0x${address}`), text, holder, section });
  }
  return instructions;
}

/** Returns the extents of the functions that readelf finds in the unwind table. */
export function listUnwound(path) {
  const found = run("readelf", "--debug-dump=no-follow-links", "--debug-dump=frames", path).matchAll(
    / FDE .*pc=(\w+)\.\.(\w+)/g,
  );
  return [...found].map(([, from, to]) => ({ from: BigInt(`0x${from}`), to: BigInt(`0x${to}`) }));
}

/** Counts the functions and the instructions of a stripped ELF program on which the view agrees with readelf and objdump. */
export function compareWithBinutils(path, cacheDir) {
  const ours = new Map([...readFunctions(path, cacheDir).values()].map(listAddresses).map((all) => [all[0], all]));
  const theirs = disassemble("objdump", path).filter(({ section }) => !section.startsWith(".plt"));
  const indexes = new Map(theirs.map(({ address }, index) => [address, index]));
  const unwound = listUnwound(path).filter(({ from }) => indexes.has(from));
  const counts = { functions: unwound.length, started: 0, instructions: 0, agreed: 0 };
  for (const { from, to } of unwound) {
    const own = new Set(ours.get(from));
    counts.started += Number(own.size > 0);
    for (let index = indexes.get(from); theirs[index]?.address < to; index++) {
      counts.instructions++;
      counts.agreed += Number(own.has(theirs[index].address));
    }
  }
  const strays = [...ours.values()].flat().filter((address) => !indexes.has(address)).length;
  return { ...counts, others: ours.size - counts.started, strays };
}

/**
 * Counts the twin's direct calls that the graph of the stripped program has. One is `found` if it is at the same address and
 * leads to the same function or import, and `placed` if its caller starts where the twin's does too.
 */
export async function compareWithTwin(objdump, twin, cacheDir) {
  const texts = readFunctions(`${twin}.stripped`, cacheDir);
  const addresses = new Map([...texts].map(([path, text]) => [path, listAddresses(text)]));
  const graph = await graphTexts(Object.fromEntries(texts), { languages: [DISASSEMBLY] });
  const calls = graph.references.filter(({ kind, status }) => kind === "call" && status !== "unresolved");
  const bySite = new Map(calls.map((call) => [addresses.get(call.path)[call.line - 2], call]));
  const findStart = (id) => addresses.get(id.split("#")[0])[0];

  const counts = { calls: 0, found: 0, placed: 0, wrong: [] };
  const all = disassemble(objdump, twin);
  for (const [index, { address, text, holder }] of all.entries()) {
    const [, digits, name] = /^(?:call|bl)\s+(?:0x)?([\da-f]+) <([^+]*)>/.exec(text) ?? [];
    if (!digits || BigInt(`0x${digits}`) === all[index + 1]?.address) continue;
    const call = bySite.get(address);
    const isImport = call?.status === "external" && name.replace(/@.*|^_+/g, "") === call.name.replace(/^_+/, "");
    const isFound = isImport || (call?.status === "resolved" && findStart(call.to[0]) === BigInt(`0x${digits}`));
    const isPlaced = isFound && findStart(call.from) === holder;
    counts.calls++;
    counts.found += Number(isFound);
    counts.placed += Number(isPlaced);
    if (!isPlaced)
      counts.wrong.push(`${address.toString(16)} ${text} in ${holder.toString(16)}: ${call?.from} ${call?.name}`);
  }
  return counts;
}
