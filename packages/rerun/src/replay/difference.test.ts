import { expect, test } from "vitest";
import { reply, result, time, user } from "../../fixtures/records.ts";
import { compareAsJson, compareMessages } from "./difference.ts";

const called = reply("t1", ["tool"]);
const ending = (summary) => result("same", "ok", { ending: { kind: "idling", summary } });

test.for([
  ["tool is now refused", result("a"), result("b", "refused")],
  ["tool is now refused", result("a"), result("b", "not_run")],
  ["tool now fails", result("a"), result("Refused: by the tool itself", "failed")],
  ["tool is now accepted", result("a", "refused"), result("a")],
  ["tool gives another result", result("a"), result("b")],
  ["tool ends the attempt otherwise", ending("a"), ending("b")],
  ["tool is given other arguments", called, { ...called, blocks: [{ ...called.blocks[0], arguments: '{"a":1}' }] }],
  ["other tools are offered", called, { ...called, offered: ["tool"] }],
  ["other tools are offered", called, { ...called, forced: "tool" }],
  ["the attempt takes another step", called, user("nudge")],
  ["the attempt takes another step", called, { ...called, origin: "harness" }],
  ["the model is told something else", user("a"), user("b")],
])("%s (%#)", ([what, recorded, now]) => {
  expect(compareMessages(recorded, now)?.what).toBe(what);
});

test.for([
  ["times", user("a", { ts: time(1) }), user("a", { ts: time(2) })],
  ["ids and token counts", called, reply("t2", ["tool"], { usage: { input: 9 } })],
  ["two ways to fail in the same words", result("no", "refused"), result("no", "failed")],
])("%s are no difference", ([, recorded, now]) => {
  expect(compareMessages(recorded, now)).toBeUndefined();
});

test.for([
  [{ a: 1, b: 2 }, { b: 2, a: 1 }, undefined],
  [{ a: undefined }, {}, undefined],
  [undefined, undefined, undefined],
  [undefined, null, { what: "w", recorded: "", now: "null" }],
  [1, "1", { what: "w", recorded: "1", now: '"1"' }],
])("%j and %j are compared as JSON", ([recorded, now, mismatch]) => {
  expect(compareAsJson("w", recorded, now)).toEqual(mismatch);
});
