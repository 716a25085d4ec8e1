const PARTS = [
  "store",
  "transcript",
  "llm",
  "sandbox",
  "tools",
  "profiles",
  "session",
  "bus",
  "spawner",
  "supervisor",
  "config",
];
const ADD_ONS = [
  "graph",
  "mainframe",
  "views",
  "tools-code",
  "pages",
  "map",
  "mcp",
  "mcp-server",
  "traversal",
  "inspect",
  "rerun",
  "spawner-bullmq",
];

/** What each package may import, beside `fs` and `contracts`. */
const LAYERS = {
  contracts: [],
  store: [],
  transcript: ["store"],
  llm: ["store"],
  sandbox: [],
  tools: ["store", "sandbox", "transcript"],
  profiles: ["tools"],
  session: ["store", "transcript", "llm", "sandbox", "tools", "profiles"],
  bus: [],
  spawner: [],
  supervisor: ["store"],
  config: [],
  runtime: PARTS,
  testing: [],
  ...Object.fromEntries(
    ADD_ONS.map((name) => [name, [...PARTS, "runtime", "graph", "mainframe", "views", "tools-code"]]),
  ),
  graph: [],
  pages: [],
  mainframe: ["graph"],
  views: ["graph", "sandbox"],
  map: [...PARTS, "runtime", "graph", "views", "tools-code", "traversal", "pages"],
  inspect: [...PARTS, "runtime", "traversal", "pages"],
  worker: ["store", "runtime", ...ADD_ONS],
  cli: ["store", "runtime", "worker", "spawner", ...ADD_ONS],
};

const packageNamed = (...names) => `^(packages|apps)/(${names.join("|")})/`;
const library = (...names) => `(^|/)node_modules/(${names.join("|")})/`;

function forbid(name, from, to) {
  return { name, severity: "error", from, to };
}

module.exports = {
  forbidden: [
    forbid(
      "fs-imports-nothing",
      { path: packageNamed("fs") },
      { path: packageNamed("[^/]+"), pathNot: packageNamed("fs") },
    ),
    ...Object.entries(LAYERS).map(([name, allowed]) =>
      forbid(
        `${name}-keeps-to-its-layer`,
        { path: packageNamed(name) },
        { path: packageNamed("[^/]+"), pathNot: packageNamed(name, "fs", "contracts", ...allowed) },
      ),
    ),
    forbid(
      "the-core-names-no-add-on",
      { path: packageNamed("contracts", ...PARTS, "runtime") },
      { path: packageNamed(...ADD_ONS) },
    ),
    forbid("only-fs-touches-the-disk", { path: "/src/", pathNot: packageNamed("fs") }, { path: "^(node:)?fs(/|$)" }),
    forbid(
      "only-bus-speaks-sql",
      { pathNot: packageNamed("bus") },
      { path: library("kysely", "better-sqlite3", "pg") },
    ),
    forbid(
      "only-llm-knows-a-wire-format",
      { pathNot: packageNamed("llm") },
      { path: library("openai", "@anthropic-ai/sdk") },
    ),
    forbid("no-cycles", {}, { circular: true }),
    forbid("no-missing-import", {}, { couldNotResolve: true }),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules|/dist/" },
    exclude: { path: "\\.test\\.ts$|/fixtures/|/tsup\\.config\\.ts$" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
