// `pnpm bench [--rounds N] [ROW…]`: Ancalagon and its peers, interleaved, against one loopback model. Linux only.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startTrial } from "../traversal/trial.mjs";
import { buildRelease, RELEASE } from "./released.mjs";
import { BARE_NODE, ours, peer, PEERS, trial } from "./trial.mjs";

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "5" } },
  allowPositionals: true,
});
const rounds = Number(values.rounds);

const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
const figure = (number) => String(Number(number.toPrecision(3)));

function line(work, measured, { value, most, unit }) {
  const verdict = most === undefined ? "none |" : `${most}${unit} | ${value <= most ? "met" : "missed"}`;
  console.log(`| ${work} | ${measured} | ${figure(value)}${unit} | ${verdict} |`);
}

/** Medians of each subject's seconds, taking turns, after one round that only warms the caches. */
async function race(subjects, options, times = rounds) {
  const results = subjects.map(() => []);
  for (let round = 0; round <= times; round++) {
    for (const [index, subject] of subjects.entries()) results[index].push(await trial(subject, options));
  }
  return results.map((seconds) => median(seconds.slice(1)));
}

async function against(rival, title, work, { most, times, ...options }) {
  const [mine, theirs] = await race([ours(work), peer(rival.toLowerCase(), work)], options, times);
  line(title, `${figure(mine)} s; ${rival} ${figure(theirs)} s`, { value: mine / theirs, most, unit: "×" });
}

function megabytesIn(folder) {
  const sizes = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
  return sizes.reduce((sum, stat) => sum + (stat.isFile() ? stat.size : 0), 0) / 1e6;
}

function cpuSecondsOf(pid) {
  const threads = readdirSync(`/proc/${pid}/task`);
  return (
    threads.reduce(
      (sum, id) => sum + Number(readFileSync(`/proc/${pid}/task/${id}/schedstat`, "utf8").split(" ")[0]),
      0,
    ) / 1e9
  );
}

const CHILDREN = { agents: 100, reads: 2 };

const ROWS = {
  short: () => against("Vercel", "One tool turn and an answer", { reads: 1 }, { most: 1, times: rounds * 3 }),

  async long() {
    await against("Vercel", "500 turns of 2 KB, whole history sent", { reads: 500 }, { most: 0.8 });
    const measure = ({ peakMb, dir }) => [peakMb, megabytesIn(join(dir, "run"))];
    const [memory, disk] = await trial(ours({ reads: 500 }), { weigh: true, measure });
    line("The same: largest process", "", { value: memory, most: 200, unit: " MB" });
    line("The same: file bytes", "", { value: disk, most: 5, unit: " MB" });
  },

  children: () => against("LangGraph", "100 children × 3 turns, 8 at once, a process each", CHILDREN, {}),
  slow: () =>
    against("Vercel", "The same, at 500 ms a model call", CHILDREN, {
      most: 1.1,
      latencyMs: 500,
      times: Math.ceil(rounds / 2),
    }),
  inline: () =>
    against("Vercel", "100 children × 3 turns, in-process spawner", { ...CHILDREN, inProcess: true }, { most: 2 }),

  async asks() {
    const released = buildRelease();
    await using ourTrial = await startTrial(5000, true);
    await using theirTrial = await startTrial(5000, true, released);
    const seconds = [];
    for (const each of [ourTrial, theirTrial]) {
      seconds.push((await each.run("run")).seconds);
      each.requireComplete("run/tasks/all");
    }
    const [mine, theirs] = seconds;
    const measured = `${figure(mine)} s; ${RELEASE} ${figure(theirs)} s`;
    line("5,000 traversal asks, in-process", measured, { value: mine / theirs, most: 0.5, unit: "×" });
  },

  async growth() {
    const subjects = [5000, 500].map((reads) => ours({ reads, compacts: true }));
    const [many, few] = await race(subjects, { measure: ({ cpuSeconds }) => cpuSeconds }, Math.ceil(rounds / 2));
    const measured = `${figure(many)} s of CPU; ${figure(few)} s`;
    line("5,000 turns against 500, default settings", measured, { value: many / few, most: 11, unit: "×" });
  },

  async wake() {
    const measure = ({ dir, requests }) =>
      requests
        .filter(({ verb }) => verb === "delegates")
        .slice(1)
        .map(({ at }, index) => {
          const task = join(dir, "run/tasks", `t${index}`);
          return (
            at -
            statSync(
              join(
                task,
                readdirSync(task).find((name) => name.startsWith("outcome-")),
              ),
            ).mtimeMs
          );
        });
    const delay = median(await trial(ours({ wakes: 21 }), { measure, latencyMs: 300 }));
    const [bare] = await race([BARE_NODE], {}, 21);
    const measured = `${figure(delay)} ms; \`node -e 0\` ${figure(bare * 1000)} ms`;
    line("A child's outcome to its parent's next request", measured, {
      value: delay / 1000 / bare,
      most: 1.5,
      unit: "×",
    });
  },

  async scale() {
    const weighed = (agents) => trial(ours({ agents, inProcess: true }), { weigh: true, measure: (result) => result });
    const [few, many] = [await weighed(1000), await weighed(10_000)];
    const measured = `${figure(many.seconds)} s; ${figure(few.seconds)} s`;
    line("10,000 tasks against 1,000, in-process spawner", measured, {
      value: many.seconds / few.seconds,
      most: 12,
      unit: "×",
    });
    line("The same: the supervisor at 10,000", "", { value: many.peakMb, most: 300, unit: " MB" });
  },

  async rest() {
    async function during({ pid }) {
      await sleep(15_000);
      const before = cpuSecondsOf(pid);
      await sleep(10_000);
      return (cpuSecondsOf(pid) - before) / 10;
    }
    const share = await trial(ours({}), { latencyMs: 26_000, during, measure: ({ seen }) => seen });
    line("A supervisor with nothing to do", "share of a core, over 10 s", { value: share * 100, most: 1, unit: "%" });
  },
};

const unknown = positionals.filter((name) => !Object.hasOwn(ROWS, name));
if (unknown.length > 0) throw new Error(`No row is called ${unknown[0]}. The rows: ${Object.keys(ROWS).join(", ")}`);
if (!existsSync(join(PEERS, "node_modules")))
  execFileSync("npm", ["ci", "--ignore-scripts"], { cwd: PEERS, stdio: ["ignore", 2, 2] });

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}\n`);
console.log("| Work | Measured | Result | Target: at most | |\n| --- | --- | --- | --- | --- |");
for (const name of positionals.length > 0 ? positionals : Object.keys(ROWS)) await ROWS[name]();
