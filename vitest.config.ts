import { defineConfig } from "vitest/config";
import { MISSING } from "./tests/servers/servers.ts";

/** They need the npm registry and a minute or two, so they have a command of their own: `npm run test:install`. */
const INSTALL = {
  include: ["tests/install/*.test.ts"],
  exclude: [],
  globalSetup: "tests/install/registry.ts",
  testTimeout: 900_000,
};

/** They need Postgres and Redis, over which the bus's own suite runs again: `npm run test:servers`. */
const SERVERS = {
  include: ["packages/bus/src/{bus,leases}.test.ts", "tests/servers/*.test.ts"],
  exclude: [],
  globalSetup: "tests/servers/setup.ts",
  testTimeout: 300_000,
  // No test has an empty name, so without the servers each one is reported as skipped.
  testNamePattern: MISSING.length > 0 ? /^$/ : undefined,
};

/** They drive a browser, a terminal, a model server or compilers, or start very many processes: `npm run test:slow`. */
const SLOW = {
  include: [
    "tests/browser/*.test.ts",
    "tests/daily/*.test.ts",
    "tests/defaults/partial.test.ts",
    "tests/llama.test.ts",
    "tests/map/model.test.ts",
    "tests/recovery/{sweep,power-loss,chaos,stopping}.test.ts",
    "tests/views/{cache,fuzz,hostile,programs,runs}.test.ts",
  ],
  exclude: [],
  isolate: false,
};

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: [
      { find: "@ancalagon/worker", replacement: `${import.meta.dirname}/apps/worker/src/index.ts` },
      {
        find: "@ancalagon/views/language",
        replacement: `${import.meta.dirname}/packages/views/src/program/language.ts`,
      },
      { find: "@ancalagon/views/sqlite", replacement: `${import.meta.dirname}/packages/views/src/sqlite/index.ts` },
      { find: /^@ancalagon\/([\w-]+)$/, replacement: `${import.meta.dirname}/packages/$1/src/index.ts` },
      { find: /^@ancalagon\/([\w-]+)\/add-on$/, replacement: `${import.meta.dirname}/packages/$1/src/add-on.ts` },
    ],
  },
  test: {
    include: ["{packages,apps,examples,tests}/**/*.test.ts"],
    exclude: ["**/node_modules/**", "tests/{install,servers}/**", ...SLOW.include],
    // Nothing listens here, so a test that forgets its own model server cannot reach a real one.
    env: {
      OPENAI_BASE_URL: "http://127.0.0.1:9/v1",
      OPENAI_API_KEY: "",
      XDG_STATE_HOME: `${import.meta.dirname}/node_modules/.cache/state`,
    },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    // Test files share their worker's modules, which saves loading the packages for each. So no test may use `vi.mock`.
    isolate: mode !== "test",
    ...(mode === "slow" && SLOW),
    ...(mode === "install" && INSTALL),
    ...(mode === "servers" && SERVERS),
  },
}));
