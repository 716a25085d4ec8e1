// The memory that a whole run takes to read the last member of an archive of 1 GB. It needs `zip` and `tar`, and Linux.
import { execFile, execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { call, scriptedServer } from "../../packages/testing/dist/index.js";

const BIN = join(import.meta.dirname, "../../apps/cli/bin/ancalagon.js");
const CONFIG = '[model]\nname = "bench"\n[roles.root]\nprofile = "Answering"\ntools = ["read_file"]';

const PACKERS = {
  "big.zip": ["zip", "-q", "-0", "-r", "big.zip", "data", "last.txt"],
  "big.tar": ["tar", "cf", "big.tar", "data", "last.txt"],
  "big.tar.gz": ["tar", "-I", "gzip -1", "-cf", "big.tar.gz", "data", "last.txt"],
};

function readProcess(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** Notes the peak so far of a process and of all below it. A helper inherits no variables, so it cannot report its own. */
function notePeaks(pid, peaks) {
  const [, peak] = /VmHWM:\s*(\d+)/.exec(readProcess(pid, "status")) ?? [];
  const role = /view-helper|worker|ancalagon\.js/.exec(readProcess(pid, "cmdline"))?.[0];
  if (peak && role) peaks[role] = Math.max(peaks[role] ?? 0, Math.round((peak * 1024) / 1e6));
  for (const child of readProcess(pid, `task/${pid}/children`).match(/\d+/g) ?? []) notePeaks(child, peaks);
}

async function weigh(dir, name) {
  const script = [call("read_file", { path: `${name}!/last.txt` }), call("submit_answer", { text: "." })];
  const server = await scriptedServer(script);
  const cache = `${dir}.cache`;
  const env = { PATH: process.env.PATH, OPENAI_BASE_URL: server.url, XDG_STATE_HOME: cache, XDG_CACHE_HOME: cache };
  const [started, peaks] = [performance.now(), {}];
  const words = [BIN, "run", "--config", "ancalagon.toml", "--goal", "Read."];
  const running = promisify(execFile)(process.execPath, words, { cwd: dir, env });
  const timer = setInterval(notePeaks, 5, running.child.pid, peaks);
  await running.finally(() => (clearInterval(timer), server.close()));
  const seconds = Number(((performance.now() - started) / 1000).toFixed(1));
  const result = server.requests[1].body.messages.find(({ role }) => role === "tool").content;
  if (!result.includes("the last member") || !peaks["view-helper"])
    throw new Error(`Not read, or not weighed: ${result}`);
  const cached = readdirSync(cache, { recursive: true }).reduce(
    (sum, path) => sum + statSync(join(cache, path)).size,
    0,
  );
  rmSync(cache, { recursive: true });
  return { ...peaks, "cache MB": Math.round(cached / 1e6), seconds };
}

const dir = mkdtempSync(join(tmpdir(), "bench-"));
const figures = {};
try {
  writeFileSync(join(dir, "ancalagon.toml"), CONFIG);
  writeFileSync(join(dir, "last.txt"), "the last member\n");
  mkdirSync(join(dir, "data"));
  for (let index = 0; index < 1000; index++) writeFileSync(join(dir, `data/${index}`), randomBytes(2 ** 20));
  for (const [name, [program, ...words]] of Object.entries(PACKERS)) {
    execFileSync(program, words, { cwd: dir });
    figures[name] = await weigh(dir, name);
    rmSync(join(dir, name));
  }
} finally {
  rmSync(dir, { recursive: true });
}
console.log("Peak resident MB of each process:");
console.table(figures);
