// Runs one harness once, as a whole process in a fresh folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { childrenCpuSeconds } from "../cpu.mjs";
import { startModel } from "./model.mjs";

const BIN = join(import.meta.dirname, "../../apps/cli/bin/ancalagon.js");
export const PEERS = join(import.meta.dirname, "../peers");

const FAN_OUT = `import { defineRun } from "@ancalagon/profiles";
import * as v from "valibot";
export const fanOut = defineRun({
  input: v.object({ text: v.string() }),
  answer: v.number(),
  async run({ text }, ctx) {
    const [agents, goal] = text.split(" × ");
    for (let index = 0; index < Number(agents); index++) await ctx.delegate("reader", { task_id: "t" + index, goal });
    await ctx.idle();
    return (await ctx.collect()).length;
  },
});`;

const ROOTS = {
  reader: "",
  lead: '[roles.lead]\nprofile = "Answering"\ntools = ["delegate_reader", "collect_task"]',
  fan: '[roles.fan]\nprofile = "Deterministic"\nrun = { module = "./fan.ts", name = "fanOut" }\ntools = ["delegate_reader"]',
};

/** Ancalagon, with its ledger on as it always is. Unless it `compacts`, as it does by default, it sends the whole history. */
export function ours({ agents = 1, reads = 0, wakes, inProcess, compacts }) {
  const [role, goal] = wakes
    ? ["lead", `delegates ${wakes}`]
    : agents > 1
      ? ["fan", `${agents} × reads ${reads}`]
      : ["reader", `reads ${reads}`];
  const config = `[model]\nname = "bench"\n[workspace]\nread_roots = ["data"]
[limits]\nmax_concurrent_agents = 8\n${compacts ? "" : "compact_above_tokens = 0"}\nmax_model_calls = 100000\nmax_total_tokens = 1000000000
[run]\nrole = "${role}"\ngoal = "${goal}"
[roles.reader]\nprofile = "Answering"\nbehaviour = "You read files."\ntools = ["read_file"]
budget = { turns = 10000, tool_calls = 10000 }
${ROOTS[role]}
${inProcess ? '[spawner]\nname = "inProcessSpawner"' : ""}`;
  return {
    args: [BIN, "run", "--run-dir", "run"],
    files: { "ancalagon.toml": config, "fan.ts": FAN_OUT },
    requests: wakes ? 2 * wakes + 1 : agents * (reads + 1),
  };
}

export function peer(name, { agents = 1, reads = 0 }) {
  return { args: [join(PEERS, `${name}.mjs`), String(agents), String(reads)], requests: agents * (reads + 1) };
}

export const BARE_NODE = { args: ["-e", "0"], requests: 0 };

// Every trial's folder is kept to the end, because ext4 is slow to make files where others have just been deleted.
const SCRATCH = mkdtempSync(join(tmpdir(), "bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

/**
 * Gives the seconds taken, or what `measure` makes of the trial. A harness that fails, or that makes more or fewer
 * requests than the work needs, stops the benchmark. With `weigh`, `peakMb` is that of the largest process.
 */
export async function trial(
  { args, files = {}, requests },
  { latencyMs, weigh, during, measure = ({ seconds }) => seconds } = {},
) {
  const dir = mkdtempSync(join(SCRATCH, "trial-"));
  mkdirSync(join(dir, "data"));
  const page = `${"x".repeat(63)}\n`.repeat(32);
  for (const [name, text] of Object.entries({ ...files, "data/page.txt": page })) writeFileSync(join(dir, name), text);
  using model = await startModel(latencyMs);
  const env = {
    PATH: process.env.PATH,
    OPENAI_BASE_URL: model.url,
    XDG_STATE_HOME: join(dir, "state"),
    LANGSMITH_TRACING: "false",
    ...(weigh && {
      PEAK_FILE: join(dir, "peaks"),
      NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "peak.cjs"))}`,
    }),
  };
  const [started, cpuBefore] = [performance.now(), childrenCpuSeconds()];
  const child = spawn(process.execPath, args, { cwd: dir, env, stdio: ["ignore", "ignore", "pipe"] });
  let said = "";
  child.stderr.on("data", (text) => (said = (said + text).slice(-2000)));
  const [[code], seen] = await Promise.all([once(child, "close"), during?.(child, model)]);
  const seconds = (performance.now() - started) / 1000;
  if (code !== 0 || model.requests.length !== requests) {
    throw new Error(
      `${args.join(" ")} exited ${code} after ${model.requests.length} of ${requests} requests:\n${said}`,
    );
  }
  const peakMb = weigh && (Math.max(...readFileSync(env.PEAK_FILE, "utf8").split("\n").map(Number)) * 1024) / 1e6;
  const cpuSeconds = childrenCpuSeconds() - cpuBefore;
  return measure({ seconds, cpuSeconds, dir, peakMb, seen, requests: model.requests });
}
