import { expect, test } from "vitest";
import { launch } from "../support/cli.ts";

test.runIf(process.platform === "linux")("a short chaos run loses nothing", { timeout: 280_000 }, async () => {
  const args = [`${import.meta.dirname}/chaos.ts`, "--kills", "8", "--seed", "1"];
  const { code, stdout, stderr } = await launch(process.execPath, args, {}).ended;
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/^Seed 1: 8 kills/);
});
