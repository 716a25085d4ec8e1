// Measures a run under a rate limit, and a run's use of Anthropic's cache, against the mocks in tests/support/hosted.ts.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { call, scriptedServer } from "../packages/testing/dist/index.js";
import { keepAnthropicCache, limitTokens } from "../tests/support/hosted.ts";

const BIN = join(import.meta.dirname, "../apps/cli/bin/ancalagon.js");
const [AGENTS, ASKS, TURNS, REPLY_MS] = [32, 500, 50, 200];
const PRICE = { input: 3, output: 15, cached: 0.3, cache_write: 3.75 };

const percent = (share) => `${(share * 100).toFixed(1)}%`;

/** Runs the config among `files` against `script`, and returns the answer and the cost. A run that pauses throws. */
async function runWith(files, script) {
  const cwd = mkdtempSync(join(tmpdir(), "bench-"));
  mkdirSync(join(cwd, "data"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const server = await scriptedServer(script);
  const env = { PATH: process.env.PATH, OPENAI_BASE_URL: server.url, XDG_STATE_HOME: join(cwd, "state") };
  async function command(name) {
    const args = [BIN, name, "--run-dir", "run", "--json"];
    return JSON.parse((await promisify(execFile)(process.execPath, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout);
  }
  try {
    return { answer: (await command("run")).value, cost: (await command("cost")).total.cost };
  } finally {
    await server.close();
    rmSync(cwd, { recursive: true });
  }
}

const writeFiles = (count, countLines) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, file) => [
      `data/${file}.js`,
      `total += compute(${file}, "a line of code");\n`.repeat(countLines(file)),
    ]),
  );

const WALK = `import { defineTraversal } from "@ancalagon/traversal";
import * as v from "valibot";
export const walk = defineTraversal({
  input: v.object({}),
  answer: v.number(),
  touchpoints: { purpose: { input: v.string(), answer: v.string(), instructions: "Say what it does.", show: (path) => [{ path }] } },
  walk: async (_, { files, askAll }) => (await askAll("purpose", await files("data"))).filter((reply) => reply.answer).length,
});`;

async function measureLimit({ spawner, perMinute, burstSeconds }) {
  const config = `model.name = "bench"
workspace.read_roots = ["data"]
limits.max_concurrent_agents = ${AGENTS}
spawner.name = "${spawner}"
run = { role = "walk", goal = "Describe every file." }
traversal = { role = "reader", max_asks = ${ASKS} }
roles.walk = { profile = "Deterministic", run = { module = "./walk.ts", name = "walk" } }
roles.reader = { profile = "Answering" }`;
  const limit = limitTokens(perMinute, burstSeconds);
  const files = { "ancalagon.toml": config, "walk.ts": WALK, ...writeFiles(ASKS, (file) => 10 + ((file * 37) % 130)) };
  const { answer } = await runWith(
    files,
    (request) => limit.check(request) ?? setTimeout(REPLY_MS, call("submit_answer", { value: "It adds." })),
  );
  assert.equal(answer.answer, ASKS);
  const { passed, refused, first, last } = limit.seen;
  const [use, refusedShare] = [limit.measureUse(), refused / (passed + refused)];
  if (use < 0.85 || refusedShare >= 0.1) process.exitCode = 1;
  return {
    spawner,
    perMinute,
    burstSeconds,
    seconds: Math.round((last - first) / 1000),
    "of the limit": percent(use),
    refused: percent(refusedShare),
  };
}

async function measureCache(lines) {
  const config = `model = { name = "bench", api = "messages", price = { ${Object.entries(PRICE)
    .map((entry) => entry.join(" = "))
    .join(", ")} } }
run = { role = "reader", goal = "Read every file." }
roles.reader = { profile = "Answering", tools = ["list_dir", "ripgrep", "read_file"], budget = { turns = 60, tool_calls = 60 } }`;
  const cache = keepAnthropicCache(PRICE);
  const choose = (turn) =>
    turn < TURNS ? call("read_file", { path: `data/${turn}.js` }) : call("submit_answer", { text: "Read." });
  const { cost } = await runWith({ "ancalagon.toml": config, ...writeFiles(TURNS, () => lines) }, (request) =>
    cache.answer(request, choose(request.turn)),
  );
  const { input, cached, cache_write, output } = cache.bill;
  const [share, bill] = [cache.measureCachedShare(), cache.addUpBill()];
  if (share < 0.85 || Math.abs(cost - bill) > 1e-9) process.exitCode = 1;
  const uncached = ((input + cached + cache_write) * PRICE.input + output * PRICE.output) / 1e6;
  return {
    "lines a turn": lines,
    "from the cache": percent(share),
    cost: cost.toFixed(6),
    bill: bill.toFixed(6),
    "with no cache": uncached.toFixed(6),
  };
}

console.log(`${TURNS} turns, each of which reads a file:`);
console.table([await measureCache(50), await measureCache(200), await measureCache(350)]);

console.log(`${ASKS} asks by ${AGENTS} agents, with replies that take ${REPLY_MS} ms:`);
console.table([
  await measureLimit({ spawner: "inProcessSpawner", perMinute: 600_000, burstSeconds: 1 }),
  await measureLimit({ spawner: "inProcessSpawner", perMinute: 300_000, burstSeconds: 60 }),
  await measureLimit({ spawner: "subprocessSpawner", perMinute: 200_000, burstSeconds: 5 }),
]);
