import { DISK } from "@ancalagon/fs";
import { call } from "@ancalagon/testing";
import * as v from "valibot";
import { expect, it, vi } from "vitest";
import { newTask, submit, tool } from "../test/rig.ts";
import { defineRun } from "./index.ts";

/** A disk that logs what is synced, and calls `onSync` with each name. */
function watchDisk(log, onSync = (_name) => {}) {
  async function sync(paths) {
    for (const { name } of paths.filter(({ suffix }) => [".jsonl", ".txt"].includes(suffix))) {
      log.push(name);
      onSync(name);
    }
  }
  return { ...DISK, sync };
}

it("syncs a turn once, and also the intent and the result of an unsafe call", async () => {
  const log = [];
  const tools = [tool("think", () => void log.push("think"), "none"), tool("send", () => void log.push("send"))];
  await newTask({ tools }, [call("think"), call("send"), submit()]).run({ fs: watchDisk(log) });
  const [transcript, ledger] = ["transcript.jsonl", "ledger.jsonl"];
  expect(log).toEqual([transcript, "think", transcript, ledger, "send", transcript, transcript, transcript]);
});

it("does not begin an unsafe call if it is stopped while the intent is synced, and runs it when it goes on", async () => {
  const [send, stop] = [vi.fn(), new AbortController()];
  const task = newTask({ tools: [tool("send", send)] }, [call("send"), submit()]);
  const fs = watchDisk([], (name) => name === "ledger.jsonl" && stop.abort());
  expect([(await task.run({ fs, signal: stop.signal })).kind, send.mock.calls.length]).toEqual(["paused", 0]);
  expect([(await task.run()).kind, send.mock.calls.length]).toEqual(["completed", 1]);
});

it("syncs an output that was cut before the result that points to it is written", async () => {
  const task = newTask({ tools: [tool("dump", () => "x".repeat(30_000), "none")] }, [call("dump"), submit()]);
  const results = [];
  await task.run({ fs: watchDisk([], (name) => name.endsWith(".txt") && results.push([name, task.results()])) });
  expect(results).toEqual([["0003-dump.txt", []]]);
});

it("syncs the key of a function's call before the call, and its step after it", async () => {
  const log = [];
  const tools = [tool("put", () => void log.push("put"), "repeatable")];
  const run = defineRun({ input: v.unknown(), answer: v.string(), run: (_, ctx) => ctx.call("put", {}) });
  await newTask({ profile: "Deterministic", tools, run }, []).run({ fs: watchDisk(log), input: {} });
  expect(log.slice(0, 4)).toEqual(["transcript.jsonl", "ledger.jsonl", "put", "steps.jsonl"]);
});
