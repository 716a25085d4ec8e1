// A folder of small files, and a scripted model that writes one traversal of it and answers that traversal's asks.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { call, scriptedServer } from "../../packages/testing/dist/index.js";
import { childrenCpuSeconds } from "../cpu.mjs";

const BIN = join(import.meta.dirname, "../../apps/cli/bin/ancalagon.js");

const CONFIG = `model.name = "bench"
workspace.read_roots = ["data"]
limits = { max_concurrent_agents = 8, max_model_calls = 1_000_000 }
run = { role = "lead", goal = "Name the function in every file." }
traversal = { role = "reader", max_asks = 1_000_000 }
roles.lead = { profile = "Answering", tools = ["check_traversal", "run_traversal", "collect_task", "retry_task"] }
[roles.reader]
profile = "Answering"
before.submit_answer = [{ module = "@ancalagon/tools", name = "evidenceResolves" }]`;

const PROGRAM = `import { defineTraversal, Evidence } from "@ancalagon/traversal";
import * as v from "valibot";
export default defineTraversal({
  input: v.object({}),
  answer: v.record(v.string(), v.string()),
  touchpoints: {
    name: { input: v.string(), answer: Evidence, instructions: "Quote its name.", show: (path) => [{ path }] },
  },
  async walk(_, { files, askAll }) {
    const paths = await files("data");
    const replies = await askAll("name", paths);
    return Object.fromEntries(replies.map((reply, i) => [paths[i], reply.answer?.quote ?? reply.reason]));
  },
});`;

/** In process, the kill may take the walk's own attempt along, and whether to retry that is its parent's decision. */
function lead({ turn, messages }) {
  if (turn === 1) return [call("run_traversal", { task_id: "all", program: PROGRAM }), call("idle")];
  const news = messages.at(-1).text;
  if (news.includes("crashed")) return [call("retry_task", { task: "all" }), call("idle")];
  assert.match(news, /has completed/);
  return [call("collect_task"), call("submit_answer", { text: "Done." })];
}

const pathOf = (index) => `data/${index}.js`;

export async function startTrial(count, isInProcess, bin = BIN) {
  const dir = mkdtempSync(join(tmpdir(), "bench-"));
  const readJson = (...parts) => JSON.parse(readFileSync(join(dir, ...parts), "utf8"));
  const names = {};
  const write = (path, name) => writeFileSync(join(dir, path), `function ${(names[path] = name)}() {}\n`);
  mkdirSync(join(dir, "data"));
  writeFileSync(join(dir, "ancalagon.toml"), CONFIG + (isInProcess ? '\n[spawner]\nname = "inProcessSpawner"' : ""));
  for (let index = 0; index < count; index++) write(pathOf(index), `f${index}`);

  const asked = [];
  let onAsk;
  const server = await scriptedServer((request) => {
    if (request.tools.includes("run_traversal")) return lead(request);
    const [, path, quote] = /^(\S+), lines 1-1:\n1\tfunction (\w+)/m.exec(request.messages[0].text);
    onAsk(asked.push(path));
    return call("submit_answer", { path, start_line: 1, end_line: 1, quote });
  });

  return {
    /** The file of each ask that has reached the model. */
    asked,

    async run(folder, { args = [], killAfter } = {}) {
      const [started, cpu] = [performance.now(), childrenCpuSeconds()];
      const env = { PATH: process.env.PATH, OPENAI_BASE_URL: server.url, XDG_STATE_HOME: join(dir, "state") };
      const command = [bin, "run", "--run-dir", folder, ...args];
      const child = spawn(process.execPath, command, { cwd: dir, env, stdio: ["ignore", "ignore", "pipe"] });
      onAsk = (number) => number === killAfter && child.kill("SIGKILL");
      let said = "";
      child.stderr.on("data", (text) => (said = (said + text).slice(-2000)));
      const [code, signal] = await once(child, "exit");
      assert.equal(signal ?? code, killAfter ? "SIGKILL" : 0, said);
      return { seconds: (performance.now() - started) / 1000, cpuSeconds: childrenCpuSeconds() - cpu };
    },

    /** The files whose asks have an answer on disk. */
    answered(folder) {
      const outcomes = globSync(`${folder}/tasks/all.*/outcome-*.json`, { cwd: dir }).map((file) => readJson(file));
      return new Set(outcomes.flatMap(({ value }) => value?.path ?? []));
    },

    requireComplete(task) {
      const { complete, summary, answer } = readJson(task, "answer.json");
      assert(complete, summary);
      assert.deepEqual(answer, names);
    },

    changeOneFile() {
      write(pathOf(7), "renamed");
      return pathOf(7);
    },

    async [Symbol.asyncDispose]() {
      await server.close();
      rmSync(dir, { recursive: true });
    },
  };
}
