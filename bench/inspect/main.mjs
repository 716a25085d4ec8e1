// `pnpm bench:inspect [--keep FOLDER]`: makes two real runs against a loopback model, then times looking at them.
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs, promisify } from "node:util";
import { scriptedServer } from "../../packages/testing/dist/index.js";
import { CHROMIUM, launchChromium } from "../../tests/support/chromium.ts";
import { script, writeProject } from "./project.mjs";

const [ROUNDS, MOST_SECONDS] = [5, 2];
const BIN = join(import.meta.dirname, "../../apps/cli/bin/ancalagon.js");

const { keep } = parseArgs({ options: { keep: { type: "string" } } }).values;
const home = keep ? resolve(keep) : mkdtempSync(join(tmpdir(), "ancalagon-bench-"));

const env = { ...process.env, XDG_STATE_HOME: join(home, "state") };
const ancalagon = (cwd, ...words) =>
  promisify(execFile)(process.execPath, [BIN, ...words, "--run-dir", "run"], { cwd, env, maxBuffer: 2 ** 30 });

/** The folder of a project with a finished run of `tasks` tasks. */
async function finished(tasks) {
  const dir = join(home, String(tasks));
  if (!existsSync(dir)) {
    console.error(`Making a run of ${tasks} tasks.`);
    const server = await scriptedServer(script);
    writeProject(dir, tasks, server.url);
    await ancalagon(dir, "run").finally(() => server.close());
  }
  const status = JSON.parse((await ancalagon(dir, "status", "--json")).stdout);
  const done = status.tasks.filter((task) => task.status === "completed").length;
  if (done !== tasks) throw new Error(`${dir} has ${done} completed tasks, not ${tasks}.`);
  return dir;
}

/** Prints the median time of `work`, after one round that only warms the caches. */
async function measure(title, work) {
  const seconds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const start = performance.now();
    await work();
    seconds.push((performance.now() - start) / 1000);
  }
  const median = seconds.slice(1).toSorted((a, b) => a - b)[Math.floor(ROUNDS / 2)];
  console.log(`| ${title} | ${median.toFixed(2)} s | ${median < MOST_SECONDS ? "met" : "missed"} |`);
}

async function measureOpening(dir) {
  const file = join(dir, "run.html");
  await ancalagon(dir, "report");
  const browser = await launchChromium();
  await measure(`Opening a report of 1,000 tasks, ${(statSync(file).size / 1e6).toFixed(1)} MB`, async () => {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(file).href);
    await page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))");
    await page.close();
  }).finally(() => browser.close());
}

try {
  const [large, small] = [await finished(5000), await finished(1000)];
  console.log(`| Work | Median of ${ROUNDS} | Under ${MOST_SECONDS} s |\n| --- | --- | --- |`);
  for (const name of ["status", "cost", "report"])
    await measure(`\`${name}\`, 5,000 tasks`, () => ancalagon(large, name));
  if (CHROMIUM) await measureOpening(small);
  else console.error("There is no Chromium, so opening the report was not measured.");
  console.log(`\n${cpus().length} × ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`);
} finally {
  if (!keep) rmSync(home, { recursive: true });
}
