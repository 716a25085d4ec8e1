// Streams a file of 1 GB through a walk's `readRecords`, and gives the time and the peak memory of each process of the run.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const BIN = join(import.meta.dirname, "../apps/cli/bin/ancalagon.js");
const [BATCH, BATCHES] = [10_000, 1000];

/** This is one record of 100 bytes, in EBCDIC, whose amount is 1.25. */
const RECORD = Buffer.from(`${"f7".repeat(11)}${"c1".repeat(30)}000000125c0000002a${"c2".repeat(50)}`, "hex");

const FILES = {
  "SALE.cpy":
    "01 SALE. 05 ID PIC 9(11). 05 NAME PIC X(30). 05 AMOUNT PIC S9(7)V99 COMP-3. 05 UNITS PIC 9(9) COMP. 05 NOTE PIC X(50).",
  "ancalagon.toml": '[roles.root]\nprofile = "Deterministic"\nrun = { module = "./walk.ts", name = "default" }',
  "walk.ts": `import { defineTraversal } from "@ancalagon/traversal";
import * as v from "valibot";
export default defineTraversal({
  input: v.object({}),
  answer: v.number(),
  async walk(_, { readRecords }) {
    let sum = 0;
    for await (const { fields } of readRecords("sales", "SALE.cpy", { encoding: "cp037" })) sum += Number(fields.AMOUNT.value);
    return sum;
  },
});`,
};

const dir = mkdtempSync(join(tmpdir(), "bench-"));
try {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(dir, name), text);
  for (let batch = 0; batch < BATCHES; batch++)
    appendFileSync(join(dir, "sales"), Buffer.alloc(BATCH * RECORD.length, RECORD));
  const env = {
    PATH: process.env.PATH,
    OPENAI_BASE_URL: "http://127.0.0.1:9/v1",
    XDG_STATE_HOME: join(dir, "state"),
    PEAK_FILE: join(dir, "peaks"),
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "speed/peak.cjs"))}`,
  };
  const started = performance.now();
  const printed = execFileSync(process.execPath, [BIN, "run", "--config", "ancalagon.toml", "--json"], {
    cwd: dir,
    env,
  });
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  if (JSON.parse(printed).value.answer !== BATCH * BATCHES * 1.25) throw new Error(`The sum is wrong: ${printed}`);
  const peaks = readFileSync(env.PEAK_FILE, "utf8")
    .trim()
    .split("\n")
    .map((kib) => Math.round((kib * 1024) / 1e6));
  console.log(`${BATCH * BATCHES} records in ${seconds} s. Peak memory by process: ${peaks.join(", ")} MB.`);
} finally {
  rmSync(dir, { recursive: true });
}
