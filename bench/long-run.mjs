// 2,000 turns against a server that refuses more than 32,000 tokens, with every process killed halfway.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { peekBus } from "../packages/bus/dist/index.js";
import { PurePath } from "../packages/fs/dist/index.js";
import { call, httpError, scriptedServer } from "../packages/testing/dist/index.js";

const BIN = join(import.meta.dirname, "../apps/cli/bin/ancalagon.js");
const [TURNS, WINDOW] = [2000, 32_000];
const CONFIG = `[model]
name = "bench"
context_window = ${WINDOW}
[limits]
max_total_tokens = 100_000_000
[roles.root]
profile = "Answering"
tools = ["read_file"]
budget = { turns = "infinite", tool_calls = "infinite" }`;

const dir = mkdtempSync(join(tmpdir(), "long-run-"));
writeFileSync(join(dir, "ancalagon.toml"), CONFIG);
writeFileSync(join(dir, "a.txt"), `${"x".repeat(63)}\n`.repeat(32));

const seen = { turns: 0, checkpoints: 0, overflows: 0, largest: 0, kills: 0, last: "" };
let supervisor;

async function killAll() {
  const bus = peekBus(PurePath.of(dir).join("run/bus.db"));
  const { handle } = await bus.task("root");
  await bus.close();
  seen.kills++;
  process.kill(handle.pid, "SIGKILL");
  supervisor.kill("SIGKILL");
  return [];
}

const server = await scriptedServer(({ body, force, messages }) => {
  server.requests.length = 0;
  const tokens = Math.ceil(JSON.stringify(body).length / 4);
  seen.largest = Math.max(seen.largest, tokens);
  if (tokens > WINDOW) {
    seen.overflows++;
    return httpError(400, { error: { code: "context_length_exceeded", message: "Too long." } });
  }
  if (force === "write_checkpoint") return call(force, { established: [`fact ${++seen.checkpoints}.`] });
  if (seen.turns === TURNS / 2 && seen.kills === 0) return killAll();
  seen.last = messages[0].text;
  return ++seen.turns < TURNS ? call("read_file", { path: "a.txt" }) : call("submit_answer", { text: "done" });
});

function run() {
  const env = { PATH: process.env.PATH, OPENAI_BASE_URL: server.url, XDG_STATE_HOME: join(dir, "state") };
  const args = [BIN, "run", "--config", "ancalagon.toml", "--run-dir", "run", "--goal", "Read."];
  supervisor = spawn(process.execPath, args, { cwd: dir, env, stdio: "ignore" });
  return once(supervisor, "close");
}

await run();
const [code] = await run();
await server.close();
const saved = readFileSync(join(dir, "run/tasks/root/transcript.jsonl"), "utf8").match(
  /^\{"role":"assistant"/gm,
).length;
rmSync(dir, { recursive: true });

const { last, ...counts } = seen;
const hasFirstFact = last.includes("fact 1.");
console.log({ code, saved, ...counts, hasFirstFact });
console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
if (code !== 0 || saved !== TURNS || seen.overflows > 0 || !hasFirstFact) process.exitCode = 1;
