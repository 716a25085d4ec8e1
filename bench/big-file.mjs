// The peak memory of whole runs in which read_file is called on a file of 1 GiB.
import { execFile } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { call, scriptedServer } from "../packages/testing/dist/index.js";

const BIN = join(import.meta.dirname, "../apps/cli/bin/ancalagon.js");
const CONFIG = '[model]\nname = "bench"\n[roles.root]\nprofile = "Answering"\ntools = ["read_file"]';
const LINE = `${"x".repeat(63)}\n`;
const LAST = 2 ** 30 / LINE.length;

/** Each has what the file repeats, the call's arguments, and text that the result must hold. */
const CASES = [
  ["the first 3 lines", LINE, { line_count: 3 }, "[Lines 1-3 "],
  ["the last 3 lines", LINE, { start_line: LAST - 2 }, `\n${LAST}\tx`],
  ["no range given", LINE, {}, "[Output cut"],
  ["the file is one line", "x", { line_count: 3 }, "[Output cut"],
];

async function weigh(dir, args, expected) {
  const server = await scriptedServer([
    call("read_file", { path: "big", ...args }),
    call("submit_answer", { text: "." }),
  ]);
  const env = {
    PATH: process.env.PATH,
    OPENAI_BASE_URL: server.url,
    XDG_STATE_HOME: join(dir, "state"),
    PEAK_FILE: join(dir, "peaks"),
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "speed/peak.cjs"))}`,
  };
  writeFileSync(env.PEAK_FILE, "");
  const started = performance.now();
  await promisify(execFile)(process.execPath, [BIN, "run", "--config", "ancalagon.toml", "--goal", "Read."], {
    cwd: dir,
    env,
  }).finally(() => server.close());
  const result = server.requests[1].body.messages.find(({ role }) => role === "tool").content;
  const peaks = readFileSync(env.PEAK_FILE, "utf8").trim().split("\n").map(Number);
  if (!result.includes(expected) || peaks.length < 2)
    throw new Error(`Not read, or not weighed: ${result.slice(-300)}`);
  return {
    "peak MB": Math.round((Math.max(...peaks) * 1024) / 1e6),
    seconds: Number(((performance.now() - started) / 1000).toFixed(1)),
    "characters shown": result.length,
  };
}

const dir = mkdtempSync(join(tmpdir(), "bench-"));
const figures = {};
try {
  writeFileSync(join(dir, "ancalagon.toml"), CONFIG);
  for (const [unit, cases] of Map.groupBy(CASES, (each) => each[1])) {
    writeFileSync(join(dir, "big"), "");
    for (let mib = 0; mib < 1024; mib++) appendFileSync(join(dir, "big"), unit.repeat(2 ** 20 / unit.length));
    for (const [name, , args, expected] of cases) figures[name] = await weigh(dir, args, expected);
  }
} finally {
  rmSync(dir, { recursive: true });
}
console.table(figures);
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
