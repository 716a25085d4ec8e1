// `pnpm bench:inspect [--keep FOLDER] [--only answer|tasks]`: makes real runs, then times looking at them.
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs, promisify } from "node:util";
import { scriptedServer } from "../../packages/testing/dist/index.js";
import { CHROMIUM, launchChromium } from "../../tests/support/chromium.ts";
import { writeCatalogue } from "./catalogue.mjs";
import { script, writeProject } from "./project.mjs";

const ROUNDS = 5;
const BIN = join(import.meta.dirname, "../../apps/cli/bin/ancalagon.js");

const { keep, only } = parseArgs({ options: { keep: { type: "string" }, only: { type: "string" } } }).values;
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
async function measure(title, target, work) {
  const seconds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const start = performance.now();
    await work();
    seconds.push((performance.now() - start) / 1000);
  }
  const median = seconds.slice(1).toSorted((a, b) => a - b)[Math.floor(ROUNDS / 2)];
  console.log(`| ${title} | ${median.toFixed(2)} s | ${target} s | ${median < target ? "met" : "missed"} |`);
}

async function measureOpening(title, dir) {
  if (!CHROMIUM) return console.error("There is no Chromium, so opening the report was not measured.");
  const file = join(dir, "run.html");
  await ancalagon(dir, "report");
  const browser = await launchChromium();
  await measure(`Opening a report of ${title}, ${(statSync(file).size / 1e6).toFixed(1)} MB`, 2, async () => {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(file).href);
    await page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))");
    await page.close();
  }).finally(() => browser.close());
}

async function measureAnswer() {
  const [dir, title] = [join(home, "catalogue"), "5,000 records and 300 nodes"];
  if (!existsSync(dir)) {
    writeCatalogue(dir, { records: 5000, nodes: 300, edges: 777 });
    await ancalagon(dir, "run");
  }
  await measure(`\`report\`, ${title}`, 5, () => ancalagon(dir, "report"));
  const page = readFileSync(join(dir, "run.html"), "utf8");
  const [cited, drawn] = [/class="badge good">intact/g, /class="node"/g].map((pattern) => page.match(pattern)?.length);
  if (cited !== 5000 || drawn !== 300) throw new Error(`The report has ${cited} intact citations and ${drawn} nodes.`);
  await measureOpening(title, dir);
}

async function measureTasks() {
  const [large, small] = [await finished(5000), await finished(1000)];
  for (const name of ["status", "cost", "report"])
    await measure(`\`${name}\`, 5,000 tasks`, 2, () => ancalagon(large, name));
  await measureOpening("1,000 tasks", small);
}

try {
  console.log(`| Work | Median of ${ROUNDS} | Target | |\n| --- | --- | --- | --- |`);
  if (only !== "tasks") await measureAnswer();
  if (only !== "answer") await measureTasks();
  console.log(`\n${cpus().length} × ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`);
} finally {
  if (!keep) rmSync(home, { recursive: true });
}
