import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DISK, PurePath } from "@ancalagon/fs";
import { expect, it, onTestFinished } from "vitest";
import { recordedModel } from "./index.ts";

it("plays back a task's replies by turn, and says where the recording runs out or is damaged", async () => {
  const dir = mkdtempSync(join(tmpdir(), "recording-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const line = (role, text) =>
    `${JSON.stringify({ role, origin: "data", blocks: [{ kind: "text", text }], turn: "t", seq: 1, agent: 1, ts: "" })}\n`;
  const tasks = { root: line("user", "Go.") + line("assistant", "One.") + line("assistant", "Two."), bad: "{\n" };
  for (const [task, text] of Object.entries(tasks)) {
    mkdirSync(join(dir, "tasks", task), { recursive: true });
    writeFileSync(join(dir, "tasks", task, "transcript.jsonl"), text);
  }
  const model = recordedModel(DISK, PurePath.of(dir));
  const ask = (task, turn) => model.complete({ task, turn, signal: new AbortController().signal });

  expect((await ask("root", 2)).blocks).toEqual([{ kind: "text", text: "Two." }]);
  expect(await ask("root", 3)).toMatchObject({ kind: "failed", reason: expect.stringContaining("no reply 3") });
  expect((await ask("other", 1)).kind).toBe("failed");
  expect(await ask("bad", 1)).toMatchObject({ kind: "failed", reason: expect.stringContaining("line 1") });
});
