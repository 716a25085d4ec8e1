import { DISK, guardWrites } from "@ancalagon/fs";
import { expect, it, vi } from "vitest";
import { newTask, submit } from "../test/rig.ts";

const fullDisk = guardWrites(DISK, ({ name }) => {
  if (name === "ledger.jsonl") throw Object.assign(new Error("no space"), { code: "ENOSPC" });
});

it.each([
  ["limit", { limits: { max_model_calls: 0 } }],
  ["stopped", { signal: AbortSignal.abort() }],
  ["model", { model: { name: "down", complete: async () => ({ kind: "unavailable", reason: "It is down." }) } }],
  ["machine", { fs: fullDisk }],
])("a pause has the cause %s", async (cause, options) => {
  expect(await newTask({}, [submit()]).run(options)).toMatchObject({ kind: "paused", cause });
});

it("a model call that is aborted is closed in the meter", async () => {
  const stop = new AbortController();
  const meter = { open: vi.fn(async () => undefined), close: vi.fn(async () => undefined) };
  const hang = () => new Promise(() => setImmediate(() => stop.abort()));
  expect(await newTask({}, hang).run({ meter, signal: stop.signal })).toMatchObject({ kind: "paused" });
  expect(meter.close.mock.calls).toEqual([[meter.open.mock.calls[0][0], undefined]]);
});
