import { defineConfig } from "vitest/config";
import plain from "../../vitest.config.ts";
import { MISSING } from "./servers.ts";

/** The tests that need Postgres and Redis, and the bus's own suite again over Postgres. */
export default defineConfig({
  ...plain,
  test: {
    ...plain.test,
    include: ["packages/bus/src/{bus,leases}.test.ts", "tests/servers/*.test.ts"],
    exclude: [],
    globalSetup: "tests/servers/setup.ts",
    // No test has an empty name, so without the servers each one is reported as skipped.
    testNamePattern: MISSING.length > 0 ? /^$/ : undefined,
  },
});
