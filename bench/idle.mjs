// The processor time of `ancalagon serve` while it has nothing to do. It reads /proc, so it needs Linux.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openBus } from "../packages/bus/dist/index.js";
import { PurePath } from "../packages/fs/dist/index.js";
import { call, scriptedServer } from "../packages/testing/dist/index.js";

const BIN = join(import.meta.dirname, "../apps/cli/bin/ancalagon.js");
const CONFIG = `[model]
name = "bench"
[roles.root]
profile = "Standing"
tools = ["watch_file"]
budget = { tool_calls = "infinite" }
wake_after_s = 3600`;
const [SETTLE_S, MEASURE_S, TICKS_PER_S] = [15, 30, 100];

function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_S;
}

/** Dispatched tasks that stay queued, since the dispatcher is off. */
async function enqueue(dir, count) {
  const bus = openBus(PurePath.of(dir).join("run/bus.db"));
  for (let index = 0; index < count; index++) {
    const task = { name: `job+${index}`, role: "root", awaited: false, dispatched: true };
    await bus.create(task, { source: "operator", summary: "" });
  }
  await bus.close();
}

async function measure({ watches, queued }) {
  const dir = mkdtempSync(join(tmpdir(), "idle-"));
  writeFileSync(join(dir, "ancalagon.toml"), CONFIG);
  const calls = Array.from({ length: watches }, (_, index) => call("watch_file", { path: `${index}.txt` }));
  for (const index of calls.keys()) writeFileSync(join(dir, `${index}.txt`), "");
  const server = await scriptedServer([[...calls, call("idle")]]);
  const env = { PATH: process.env.PATH, OPENAI_BASE_URL: server.url, XDG_STATE_HOME: join(dir, "state") };
  const args = [BIN, "serve", "--config", "ancalagon.toml", "--run-dir", "run", "--goal", "Wait."];
  const child = spawn(process.execPath, args, { cwd: dir, env });
  const ended = once(child, "close");
  try {
    const asleep = new Promise((resolve) => child.stderr.on("data", (text) => text.includes("idling") && resolve()));
    await Promise.race([asleep, ended.then(() => Promise.reject(new Error("serve ended early")))]);
    await enqueue(dir, queued);
    await sleep(SETTLE_S * 1000);
    const before = cpuSeconds(child.pid);
    await sleep(MEASURE_S * 1000);
    const share = (cpuSeconds(child.pid) - before) / MEASURE_S;
    return `${watches} watched files, ${queued} queued tasks: ${(share * 100).toFixed(2)}% of a core`;
  } finally {
    child.kill("SIGINT");
    await Promise.all([ended, server.close()]);
    rmSync(dir, { recursive: true });
  }
}

const cases = [
  { watches: 0, queued: 0 },
  { watches: 100, queued: 2000 },
];
for (const line of await Promise.all(cases.map(measure))) console.log(line);
console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
