// Compares a graph's call edges with a compiler's. An edge is a string that names a caller and a callee.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../../apps/cli/bin/ancalagon.js", import.meta.url));

export const SCRATCH = mkdtempSync(join(tmpdir(), "ancalagon-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

export const run = (program, args, options) =>
  execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30, stdio: "pipe", ...options });

/** Returns what `ancalagon map` makes of a folder. */
export function mapFolder(folder) {
  const env = { PATH: process.env.PATH, XDG_CACHE_HOME: join(SCRATCH, "cache") };
  run(process.execPath, [BIN, "map", folder, "--output", join(SCRATCH, "map")], { env });
  return JSON.parse(readFileSync(join(SCRATCH, "map/map.json"), "utf8"));
}

const percent = (part, whole) => (100 * part) / whole;

/** Returns the figures for `found`, which has the best status of each edge. With SHOW set, it lists what differs. */
export function score({ functions, foundFunctions, edges, found }) {
  const all = [...found.keys()];
  const resolved = all.filter((edge) => found.get(edge) === "resolved");
  const countRight = (list) => list.filter((edge) => edges.has(edge)).length;
  if (process.env.SHOW) {
    for (const name of functions) if (!foundFunctions.has(name)) console.error(`lost ${name}`);
    for (const edge of edges)
      if (found.get(edge) !== "resolved") console.error(`${found.get(edge) ?? "missed"} ${edge}`);
    for (const edge of all) if (!edges.has(edge)) console.error(`wrong-${found.get(edge)} ${edge}`);
  }
  return {
    counts: `${functions.size} functions, ${edges.size} edges`,
    "functions found": percent([...functions].filter((name) => foundFunctions.has(name)).length, functions.size),
    "edges resolved or possible": percent(countRight(all), edges.size),
    "of those, right": percent(countRight(all), all.length),
    "edges resolved": percent(countRight(resolved), edges.size),
    "of the resolved, right": percent(countRight(resolved), resolved.length),
  };
}

/** Prints figures beside their targets, and makes the process fail if one is missed. */
export function report(title, { counts, ...figures }, targets) {
  console.log(`\n${title}: ${counts}`);
  for (const [name, value] of Object.entries(figures)) {
    const isMissed = value < targets[name];
    const target = name in targets ? `  (target ${targets[name]}%${isMissed ? ", MISSED" : ""})` : "";
    console.log(`  ${name.padEnd(28)}${value.toFixed(1).padStart(6)}%${target}`);
    if (isMissed) process.exitCode = 1;
  }
}
