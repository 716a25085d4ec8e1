// Measures the views of stripped programs against binutils. Usage: programs.mjs [--quick] [SYSTEM_PROGRAM…]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram } from "../../tests/support/programs.ts";
import { compareWithBinutils, compareWithTwin } from "../../tests/views/twins.ts";
import { NO_TABLES, OWN_PROGRAM, TOOLCHAINS } from "../../tests/views/twins.ts";

const SQLITE = join(import.meta.dirname, "../../node_modules/better-sqlite3/deps/sqlite3/sqlite3.c");

const words = process.argv.slice(2);
const named = words.filter((word) => !word.startsWith("--"));
const folder = mkdtempSync(join(tmpdir(), "ancalagon-bench-"));
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;

for (const path of named.length > 0 ? named : ["/usr/bin/ls", "/usr/bin/bash", "/usr/bin/git"]) {
  console.log(path, JSON.stringify(compareWithBinutils(path, folder)));
}

const programs = [["own", [OWN_PROGRAM]], ...(words.includes("--quick") ? [] : [["SQLite", [OWN_PROGRAM, SQLITE]]])];
for (const [program, sources] of programs) {
  for (const [name, { compiler, objdump, build }] of Object.entries(TOOLCHAINS)) {
    if (!findProgram(compiler) || (program === "SQLite" && name === "PE ARM64")) {
      console.log(`${program}, ${name}: not built`);
      continue;
    }
    for (const flags of [...(program === "own" ? [["-O0"]] : []), ["-O2"], ["-O2", ...NO_TABLES]]) {
      const twin = join(folder, "twin.exe");
      build(sources, flags, twin);
      const { calls, found, placed, wrong } = await compareWithTwin(objdump, twin, folder);
      const setting = flags[0] + (flags.length > 1 ? " with no unwind tables" : "");
      console.log(
        `${program}, ${name}, ${setting}: ${calls} calls, ${percent(found, calls)} found, ${percent(placed, calls)} in the right caller`,
      );
      if (words.includes("--misses")) for (const line of wrong.slice(0, 8)) console.log(`    ${line}`);
    }
  }
}
rmSync(folder, { recursive: true });
