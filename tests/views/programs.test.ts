import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findProgram } from "../support/programs.ts";
import { makeFolder, viewBench } from "./bench.ts";
import { compareWithBinutils, compareWithTwin, NO_TABLES, OWN_PROGRAM, TOOLCHAINS } from "./twins.ts";

const hasGcc = findProgram("x86_64-linux-gnu-gcc") !== undefined;

function compile(compiler, ...flags) {
  const output = join(makeFolder(), "a.exe");
  execFileSync(compiler, ["-O2", "-o", output, OWN_PROGRAM, ...flags]);
  return readFileSync(output);
}

test.skipIf(!hasGcc)("the functions and instructions of ls are those of readelf and objdump", () => {
  const { functions, started, instructions, agreed, strays } = compareWithBinutils(findProgram("ls"), makeFolder());
  expect(functions).toBeGreaterThan(100);
  expect({ started, agreed, strays }).toEqual({ started: functions, agreed: instructions, strays: 0 });
});

describe.for(Object.entries(TOOLCHAINS))("%s", ([, { compiler, objdump, build }]) => {
  test.skipIf(!findProgram(compiler)).for([["-O0"], ["-O2"], ["-O2", ...NO_TABLES]])(
    "the direct calls of a stripped program are those of its twin, with %s %s",
    async (flags) => {
      const twin = join(makeFolder(), "twin.exe");
      build([OWN_PROGRAM], flags, twin);
      const { calls, found, placed } = await compareWithTwin(objdump, twin, makeFolder());
      expect(calls).toBeGreaterThan(30);
      expect(found).toBe(calls);
      expect(placed / calls).toBeGreaterThan(0.95);
    },
  );

  test.skipIf(!findProgram(compiler))("strings, imports and a table of handlers are named", async () => {
    const twin = join(makeFolder(), "twin.exe");
    build([OWN_PROGRAM], ["-O2"], twin);
    const b = viewBench({ calc: readFileSync(`${twin}.stripped`) });
    const [, name] = /functions\/(\w+)\.disasm.*"maintenance-door"/.exec(await b.search("maintenance", "calc!"));
    expect(await b.call("find_references", { name: "strcmp", paths: ["calc!"] })).toContain(
      `${name} calls strcmp [external]`,
    );
    expect(b.text("calc!/imports.txt")).toMatch(/^qsort\b/m);
    const [, handler] = /"sort"\n\w+ {2}<(\w+)>/.exec(b.text("calc!/pointers.disasm"));
    expect(b.text(`calc!/functions/${handler}.disasm`)).toContain("<import qsort>");
    expect(await b.call("find_references", { name: handler, paths: ["calc!"] })).toContain(`the file uses ${handler}`);
  });
});

test.skipIf(!hasGcc).for([["-pie"], ["-no-pie"], ["-fno-plt"]])(
  "main is found with %s, and with no sections",
  ([flag]) => {
    const bytes = compile("gcc", "-s", flag, ...(flag === "-no-pie" ? ["-fno-pie"] : []));
    const b = viewBench({ whole: bytes, bare: Buffer.from(bytes).fill(0, 0x3c, 0x40) });
    for (const name of ["whole", "bare"])
      expect(b.text(`${name}!/functions/main.disasm`)).toContain('"usage: calc KEY');
  },
);

test.skipIf(!hasGcc)("main is found in a static program", () => {
  const b = viewBench({ calc: compile("gcc", "-s", "-static") });
  expect(b.text("calc!/functions/main.disasm")).toContain('"usage: calc KEY');
});

test.skipIf(!hasGcc).for([["-pie"], ["-no-pie", "-fno-pie"]])(
  "a line says which branch or case leads to it, with %s",
  async (flags) => {
    const b = viewBench({ calc: compile("gcc", ...flags) });
    const text = b.text("calc!/functions/run_letter.disasm");
    // The fourth letter repeats the top of the stack.
    expect(text).toMatch(/call \w+ <pop> {2}; from 0x\w+ \(case 3\)\n/);
    const [, from, to] = /^(\w+) {2}jle (\w+)/m.exec(b.text("calc!/functions/main.disasm"));
    expect(b.text("calc!/functions/main.disasm")).toMatch(new RegExp(`^${to} .*usage.*; from ${from}$`, "m"));
  },
);

test.skipIf(!findProgram("x86_64-w64-mingw32-gcc"))("a library's exports name its functions", () => {
  const b = viewBench({
    dll: compile("x86_64-w64-mingw32-gcc", "-s", "-shared"),
    so: compile("gcc", "-s", "-shared", "-fPIC"),
  });
  for (const name of ["dll", "so"]) {
    const [, address] = /^dump_stack {2}at (\w+)$/m.exec(b.text(`${name}!/exports.txt`));
    expect(b.text(`${name}!/functions/dump_stack.disasm`)).toContain(`\n${address}  `);
  }
});

test.skipIf(!hasGcc)("bytes in no function are counted, and code that is not disassembled is said to be", async () => {
  const source = join(makeFolder(), "data.s");
  writeFileSync(source, ".text\n.fill 40,1,6\n.section .note.GNU-stack\n");
  const b = viewBench({
    calc: compile("gcc", "-s", source),
    "calc.o": compile("gcc", "-c"),
    cut: compile("gcc").subarray(0, 5000),
  });
  expect(await b.list("calc!")).toMatch(/and 40 in no known function.\]\n\[Skipped, in part, as some of its code/);
  expect(b.text("calc!/unclaimed.txt")).toMatch(/^0x\w+ {2}40 bytes at offset/);
  expect(await b.list("calc.o!")).toContain("[Skipped, as it is not linked");
  expect(await b.refusal("list_dir", { path: "cut!" })).toContain("cut off");
});
