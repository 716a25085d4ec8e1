import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sessionFor } from "@ancalagon/session";
import { call, scriptedModel } from "@ancalagon/testing";
import { expect, onTestFinished, test } from "vitest";
import { ReadsFirst } from "./index.ts";

function session(model, tools = ["read_file"]) {
  const dir = mkdtempSync(join(tmpdir(), "reads-first-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const role = { profile: ReadsFirst, tools, budget: { turns: 3 } };
  return sessionFor({ role, goal: "Which port?", model, dir, readRoots: [import.meta.dirname] });
}

const guess = call("submit_answer", { text: "80" });
const read = call("read_file", { path: join(import.meta.dirname, "service.ini") });

test("an answer from memory is refused, and one after reading is taken", async () => {
  const model = scriptedModel([guess, read, call("submit_answer", { text: "8443" })]);
  expect(await session(model).run()).toMatchObject({ kind: "completed", value: { text: "8443" } });
});

test("an agent that never reads fails, and is not forced to guess", async () => {
  const model = scriptedModel(() => guess);
  expect(await session(model).run()).toMatchObject({ kind: "failed", summary: expect.stringContaining("nothing") });
  expect(model.requests).toHaveLength(3);
});

test("a role that cannot read is refused before it starts", () => {
  expect(() => session(scriptedModel([]), [])).toThrow('ReadsFirst needs "read_file"');
});
