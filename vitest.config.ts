import { defineConfig } from "vitest/config";

/** They need the npm registry and a minute or two, so they have a command of their own: `npm run test:install`. */
const INSTALL = {
  include: ["tests/install/*.test.ts"],
  exclude: [],
  globalSetup: "tests/install/registry.ts",
  testTimeout: 900_000,
};

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: [
      { find: "@ancalagon/worker", replacement: `${import.meta.dirname}/apps/worker/src/index.ts` },
      { find: /^@ancalagon\/([\w-]+)$/, replacement: `${import.meta.dirname}/packages/$1/src/index.ts` },
    ],
  },
  test: {
    include: ["{packages,apps,examples,tests}/**/*.test.ts"],
    exclude: ["**/node_modules/**", "tests/servers/**", "tests/install/**"],
    // Nothing listens here, so a test that forgets its own model server cannot reach a real one.
    env: { OPENAI_BASE_URL: "http://127.0.0.1:9/v1", OPENAI_API_KEY: "" },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    ...(mode === "install" && INSTALL),
  },
}));
