// Times `ancalagon map` beside CodeGraph on 400,000 lines of the standard library of the python3 on PATH: all its modules, and
// as many of its tests as that takes. It reads memory from /proc, so it needs Linux.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, globSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { BIN, run, SCRATCH } from "./score.mjs";

const LINES = 400_000;
const RUNS = 3;
const PEER = "@colbymchenry/codegraph@1.6.1";
const QUIET = { DO_NOT_TRACK: "1", CODEGRAPH_TELEMETRY: "0", CODEGRAPH_NO_UPDATE_CHECK: "1", CODEGRAPH_NO_DAEMON: "1" };

/** Copies the library's first `most` lines, in whole files. Returns how many that came to. */
function copyLibrary(to, most) {
  const from = run("python3", ["-c", "import sysconfig; print(sysconfig.get_path('stdlib'))"]).trim();
  const isTest = (path) => Number(/(^|\/)(idle_)?tests?\//.test(path));
  const paths = globSync("**/*.py", { cwd: from, exclude: ["site-packages"] })
    .toSorted()
    .toSorted((a, b) => isTest(a) - isTest(b));
  let lines = 0;
  for (const path of paths) {
    if (lines >= most) break;
    lines += readFileSync(join(from, path), "latin1").split("\n").length - 1;
    cpSync(join(from, path), join(to, path));
  }
  return lines;
}

/** Returns the resident memory of a process and all below it, in MB. */
function measureTree(pid) {
  try {
    const own = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1000;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    return children.reduce((sum, child) => sum + measureTree(child), own);
  } catch (error) {
    if (error.code === "ENOENT" || error.code === "ESRCH") return 0;
    throw error;
  }
}

async function time(args, cwd = SCRATCH) {
  const env = { PATH: process.env.PATH, HOME: SCRATCH, XDG_CACHE_HOME: join(SCRATCH, "cache"), ...QUIET };
  const start = performance.now();
  const child = spawn(process.execPath, args, { cwd, env, stdio: ["ignore", "ignore", "inherit"] });
  let megabytes = 0;
  const timer = setInterval(() => (megabytes = Math.max(megabytes, measureTree(child.pid))), 50);
  const [code] = await once(child, "exit");
  clearInterval(timer);
  if (code !== 0) throw new Error(`${args.join(" ")} exited with ${code}.`);
  return { seconds: (performance.now() - start) / 1000, megabytes };
}

const map = (folder) => time([BIN, "map", folder]);

function mapAfresh(folder) {
  rmSync(join(SCRATCH, "cache"), { recursive: true, force: true });
  return map(folder);
}

const [library, small, tenfold] = ["library", "small", "tenfold"].map((name) => join(SCRATCH, name));
const lines = copyLibrary(library, LINES);
const fewLines = copyLibrary(small, LINES / 4);
// Each copy's files differ by a comment, or the cache would have nine of every ten.
for (let copy = 0; copy < 10; copy++) {
  cpSync(small, join(tenfold, `copy${copy}`), { recursive: true });
  for (const path of globSync(`${tenfold}/copy${copy}/**/*.py`)) appendFileSync(path, `\n# ${copy}\n`);
}
run("npm", ["install", "--prefix", join(SCRATCH, "peer"), "--ignore-scripts", PEER]);

const results = { peer: [], first: [], again: [], small: [], large: [] };
for (let count = 0; count < RUNS; count++) {
  results.peer.push(await time([join(SCRATCH, "peer/node_modules/.bin/codegraph"), "init"], library));
  rmSync(join(library, ".codegraph"), { recursive: true });
  results.first.push(await mapAfresh(library));
  appendFileSync(join(library, "argparse.py"), `\ndef added_${count}():\n    return ArgumentParser()\n`);
  results.again.push(await map(library));
  results.small.push(await mapAfresh(small));
  results.large.push(await mapAfresh(tenfold));
}

const median = (name, key = "seconds") => results[name].map((one) => one[key]).toSorted((a, b) => a - b)[RUNS >> 1];
const TITLES = {
  peer: `CodeGraph, ${lines} lines`,
  first: `map, ${lines} lines`,
  again: "map, after one file changes",
  small: `map, ${fewLines} lines`,
  large: "map, ten copies of those",
};
console.log(`\nMedians of ${RUNS} runs, with the memory of all processes together`);
for (const [name, title] of Object.entries(TITLES))
  console.log(
    `  ${title.padEnd(30)}${median(name).toFixed(1).padStart(6)} s${median(name, "megabytes").toFixed(0).padStart(6)} MB`,
  );

for (const [title, value, most] of [
  ["time against CodeGraph's", median("first") / median("peer"), 2],
  ["memory in GB", median("first", "megabytes") / 1000, 1],
  ["time after one change", median("again") / median("first"), 0.2],
  ["time for ten times the input", median("large") / median("small"), 12],
]) {
  console.log(
    `  ${title.padEnd(30)}${value.toFixed(2).padStart(6)}  (target ${most}${value > most ? ", MISSED" : ""})`,
  );
  if (value > most) process.exitCode = 1;
}
