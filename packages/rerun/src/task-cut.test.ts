import { pairCalls } from "@ancalagon/transcript";
import { expect, test } from "vitest";
import { log, reply, result, time, transcript, user } from "../fixtures/records.ts";
import { describeCut } from "./task-cut.ts";

const messages = transcript(
  user("goal"),
  reply("t1", ["a", "b"]),
  result("a"),
  result("b"),
  user("note", { note: 1 }),
  reply("t2", ["c"]),
);
const cutAt = (kept, more = {}) =>
  describeCut({ purpose: "fork", moment: time(9), messages, kept, attempts: [], childEvents: [], ...more });

test.for([
  [1, ["made later", "made later", "made later"], [], 0],
  [2, ["settled later", "settled later", "made later"], ["t1"], 0],
  [3, ["settled", "settled later", "made later"], ["t1"], 0],
  [5, ["settled", "settled", "made later"], ["t1"], 1],
  [6, ["settled", "settled", "open"], ["t1", "t2"], 1],
])("a cut after message %i leaves the calls %j", ([kept, calls, turns, notes]) => {
  const cut = cutAt(kept);
  expect(pairCalls(messages).map(({ effect }) => cut.calls.get(effect))).toEqual(calls);
  expect(cut).toMatchObject({ messages: kept, lastMessageAt: time(kept), turns: new Set(turns), notes });
});

test("a cut before the first message has no last time", () => {
  expect(cutAt(0)).toMatchObject({ messages: 0, lastMessageAt: "" });
});

test("a cut says which attempts had ended, and what the task had done to its children", () => {
  const childEvents = log(
    ["a", 2, "queued", 1, "k1"],
    ["b", 3, "queued", 1, "k2"],
    ["a", 2, "completed", 2],
    ["a", 2, "collected", 3, "k3"],
    ["b", 3, "needs_input", 4],
    ["b", 3, "collected", 5, "k4"],
  );
  const cut = cutAt(6, { attempts: [{ agent: 1, ended: { status: "idling" } }, { agent: 4 }], childEvents });
  expect(Object.fromEntries(cut.attempts)).toEqual({ 1: "ended", 4: "live" });
  expect([cut.keys, [...cut.collected]]).toEqual([["k1", "k2", "k3", "k4"], ["a"]]);
});
