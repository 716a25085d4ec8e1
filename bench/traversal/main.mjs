// `pnpm bench:traversal [--asks N] [--in-process]`: a generated traversal of N/10 files, then one of N whose supervisor
// is killed half-way, then a rerun of that after one file has changed. The loopback model answers at once. Linux only.
import assert from "node:assert/strict";
import { loadavg } from "node:os";
import { parseArgs } from "node:util";
import { startTrial } from "./trial.mjs";

const MOST_TIMES = 12;
const { values } = parseArgs({
  options: { asks: { type: "string", default: "5000" }, "in-process": { type: "boolean" } },
});
const large = Number(values.asks);
assert(large >= 100 && large % 10 === 0, "--asks must be a multiple of 10, from 100");

function line(work, { seconds, cpuSeconds }, requests) {
  const cells = [work, `${seconds.toFixed(1)} s`, `${cpuSeconds.toFixed(1)} s`, requests, loadavg()[1].toFixed(1)];
  console.log(`| ${cells.join(" | ")} |`);
}

console.log("| Work | Time | CPU | Asks that reached the model | Load, 5 min |\n| --- | --- | --- | --- | --- |");

await using few = await startTrial(large / 10, values["in-process"]);
const small = await few.run("run");
few.requireComplete("run/tasks/all");
line(`${large / 10} asks`, small, few.asked.length);

await using many = await startTrial(large, values["in-process"]);
const before = await many.run("run", { killAfter: large / 2 });
const [answered, askedBefore] = [many.answered("run"), many.asked.length];
const after = await many.run("run");
many.requireComplete("run/tasks/all");
const whole = { seconds: before.seconds + after.seconds, cpuSeconds: before.cpuSeconds + after.cpuSeconds };
const askedAfter = many.asked.splice(0).slice(askedBefore);
line(`${large} asks, across a SIGKILL`, whole, askedBefore + askedAfter.length);

const changed = many.changeOneFile();
const rerun = await many.run("rerun", { args: ["--reuse", "run"] });
many.requireComplete("rerun/tasks/root");
line("The same with --reuse, one file changed", rerun, many.asked.length);
assert.deepEqual(many.asked, [changed]);

const again = askedAfter.filter((path) => answered.has(path)).length;
const times = whole.seconds / small.seconds;
console.log(`\nOf ${answered.size} asks answered before the kill, ${again} were asked again.`);
console.log(`Ten times the asks took ${times.toFixed(1)} times as long; the most allowed is ${MOST_TIMES}.`);
if (answered.size === 0 || again > 0 || times > MOST_TIMES) process.exitCode = 1;
