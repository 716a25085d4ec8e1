import { pairCalls } from "@ancalagon/transcript";
import { expect, test } from "vitest";
import { log, reply, result, time, transcript, user } from "../../fixtures/records.ts";
import { countWritten, findRunCut } from "./run-cut.ts";

const root = transcript(
  user("goal"),
  reply("t1", ["delegate", "idle"]),
  result("delegated"),
  result("idling"),
  user("a has completed", { agent: 3, ts: time(7), news_through: 6 }),
);
const [{ effect }] = pairCalls(root);
const events = log(
  ["root", 1, "queued", 0],
  ["root", 1, "running", 0],
  ["a", 2, "queued", 2, effect],
  ["root", 1, "idling", 5],
  ["a", 2, "running", 5],
  ["a", 2, "completed", 6],
  ["root", 3, "queued", 6],
  ["root", 3, "running", 7],
  ["root", 3, "completed", 8],
);

test.for([
  ["before the first reply keeps only the root's start", 1, 2, 2],
  ["inside a call leaves out what the call did, though that came before its result", 2, 2, 2],
  ["after a call keeps what the call did", 3, 3, 4],
  ["after an idle keeps all that happened before the next message", 4, 7, 7],
  ["at the last message leaves out the root's answer", 5, 8, 8],
])("a cut %s", ([, seq, count, second]) => {
  expect(findRunCut(root, seq, events, time(9))).toEqual({ events: count, moment: time(second) });
});

test.for([
  [1, 2],
  [2, 2],
  [3, 3],
  [5, 8],
])("when all times tie, a cut at message %i keeps the %i events that its messages rest on", ([seq, count]) => {
  const [tiedRoot, tiedEvents] = [root, events].map((list) => list.map((item) => ({ ...item, ts: time(0) })));
  expect(findRunCut(tiedRoot, seq, tiedEvents, time(0)).events).toBe(count);
});

test("a cut at the end of a live run keeps every event", () => {
  expect(findRunCut(root, 5, events.slice(0, 8), time(9))).toEqual({ events: 8, moment: time(9) });
});

test.for([
  ["a live attempt keeps what it wrote before the moment", undefined, 3, 2],
  ["an attempt that had ended keeps a result whose time ties", { agent: 1 }, 3, 3],
  ["an answer that came before the moment is kept", { agent: 1 }, 5, 4],
  ["a task that had not started keeps nothing", undefined, 1, 0],
])("%s", ([, ended, second, count]) => {
  const messages = transcript(user("goal"), reply("t1", ["need_input"]), result("asked"), user("the answer"));
  expect(countWritten(messages, [{ agent: 1, ended }], time(second))).toBe(count);
});
