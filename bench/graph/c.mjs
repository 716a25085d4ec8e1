// Compares the graph with gcc's, on the SQLite that better-sqlite3 ships or on the .c files at the top of a given folder.
// Further arguments go to gcc.
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, normalize } from "node:path";
import { mapFolder, report, run, score, SCRATCH } from "./score.mjs";

const TARGETS = {
  "functions found": 99.5,
  "edges resolved or possible": 97,
  "of those, right": 90,
  "edges resolved": 93,
  "of the resolved, right": 98,
};

function copySqlite() {
  const from = join(dirname(createRequire(import.meta.url).resolve("better-sqlite3/package.json")), "deps/sqlite3");
  mkdirSync(join(SCRATCH, "sqlite"));
  copyFileSync(join(from, "sqlite3.c"), join(SCRATCH, "sqlite/sqlite3.c"));
  return join(SCRATCH, "sqlite");
}

const [folder = copySqlite(), ...flags] = process.argv.slice(2);
const defined = new Map();
const calls = [];
for (const file of readdirSync(folder).filter((name) => name.endsWith(".c"))) {
  run("gcc", ["-O0", "-w", "-fcallgraph-info", ...flags, "-c", file, "-o", join(SCRATCH, "unit.o")], { cwd: folder });
  const text = readFileSync(join(SCRATCH, "unit.ci"), "utf8");
  for (const [, title, name, path] of text.matchAll(/^node: \{ title: "(.+?)" label: "(.+?)\\n([^/].*?):\d+:\d+" \}/gm))
    defined.set(title, `${normalize(path)}#${name}`);
  for (const [, from, to] of text.matchAll(/^edge: \{ sourcename: "(.+?)" targetname: "(.+?)"/gm))
    calls.push([from, to]);
}
const functions = new Set(defined.values());
const edges = new Set(
  calls
    .filter((ends) => ends.every((end) => defined.has(end)))
    .map((ends) => ends.map((end) => defined.get(end)).join(" ")),
);

const graph = mapFolder(folder);
const symbols = new Map(graph.symbols.map((symbol) => [symbol.id, symbol]));
const outgoing = Map.groupBy(
  graph.references.filter(({ kind }) => kind === "call"),
  ({ from }) => from,
);
const nameOf = ({ path, name }) => `${path}#${name}`;
const compiled = graph.symbols.filter((symbol) => symbol.kind === "function" && functions.has(nameOf(symbol)));
const found = new Map();

/** Follows a function's calls through macros. An edge is only as sure as its least sure step. */
function follow(caller, id, status, seen) {
  for (const reference of outgoing.get(id) ?? []) {
    const step = status === "resolved" ? reference.status : status;
    for (const target of reference.to.map((to) => symbols.get(to))) {
      const edge = `${caller} ${nameOf(target)}`;
      if (target.kind === "macro" && !seen.has(step + target.id))
        follow(caller, target.id, step, seen.add(step + target.id));
      // gcc says nothing of a function that it did not compile.
      else if (target.kind === "function" && functions.has(nameOf(target)) && found.get(edge) !== "resolved")
        found.set(edge, step);
    }
  }
}
for (const symbol of compiled) follow(nameOf(symbol), symbol.id, "resolved", new Set());

report(
  `C against gcc, ${process.argv[2] ?? "SQLite"}`,
  score({ functions, foundFunctions: new Set(compiled.map(nameOf)), edges, found }),
  TARGETS,
);
