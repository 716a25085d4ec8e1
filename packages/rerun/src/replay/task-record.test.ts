import { expect, test } from "vitest";
import { reply, result, time, transcript, user } from "../../fixtures/records.ts";
import { findSpan } from "./task-record.ts";

const first = [user("goal", { origin: "operator" }), reply("t1", ["idle"]), result("idling")];
const second = reply("t2", ["idle"], { agent: 2 });
const checkpoint = { role: "checkpoint", origin: "harness" };

test.for([
  ["the first attempt's span starts with the goal", [second], { agent: 1 }, [0, 3]],
  ["a later one's starts after the earlier messages", [second], { agent: 2 }, [3, 4]],
  ["an attempt that wrote nothing has an empty span", [], { agent: 2 }, [3, 3]],
  [
    "a timer's message lies before the span",
    [user("woken", { agent: 2, wake: "timer" }), second],
    { agent: 2 },
    [4, 5],
  ],
  [
    "a note that woke the task lies in it",
    [user("n", { agent: 2, wake: "files", note: 1 }), second],
    { agent: 2 },
    [3, 5],
  ],
  ["the harness's own words lie in it", [user("nudge")], { agent: 1 }, [0, 4]],
  ["an operator's answer lies after it", [user("yes", { origin: "operator" })], { agent: 1 }, [0, 3]],
  ["a checkpoint that comes last lies after it", [checkpoint], { agent: 1 }, [0, 3]],
  [
    "whatever came after the attempt ended lies after it",
    [result("closed")],
    { agent: 1, ended: { ts: time(3) } },
    [0, 3],
  ],
])("%s", ([, later, attempt, [start, end]]) => {
  expect(findSpan(transcript(...[first, later].flat()), attempt)).toMatchObject({ start, end });
});
