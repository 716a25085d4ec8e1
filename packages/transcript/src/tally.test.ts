import * as fc from "fast-check";
import { expect, it } from "vitest";
import {
  countRepeats,
  countTokensSent,
  countTokensShown,
  findDueCut,
  findFailingLoop,
  lastReply,
  viewOf,
} from "./index.ts";
import { tally } from "./tally.ts";

it("adds each message once while a transcript grows, and starts afresh for one that differs anywhere", () => {
  let added = 0;
  const join = tally(
    () => [],
    (texts, { text }) => (added++, texts.push(text)),
  );
  const [a, b, c, other] = ["a", "b", "c", "x"].map((text) => ({ text }));
  expect([join([a]).join(""), join([a, b]).join(""), join([a, b, c]).join(""), added]).toEqual(["a", "ab", "abc", 3]);
  expect([join([a, other, c]).join(""), join([a]).join("")]).toEqual(["axc", "a"]);
});

const call = (which) => ({ kind: "tool_call", id: "c", name: "read", arguments: `{"path":${which}}` });
const Turn = fc.record({ which: fc.nat(1), size: fc.nat(3000), fails: fc.boolean(), next: fc.nat(9) });

function writeHistory(turns) {
  const messages = [];
  const add = (message) => messages.push({ origin: "data", agent: 1, ts: "", ...message, seq: messages.length + 1 });
  add({ role: "user", blocks: [{ kind: "text", text: "goal" }] });
  for (const [index, { which, size, fails, next }] of turns.entries()) {
    const through = messages.length;
    const result = { kind: "tool_result", call: "c", name: "read", text: "x".repeat(size), saved: "s" };
    add({ role: "assistant", turn: `t${index}`, blocks: [{ kind: "text", text: "y".repeat(size) }, call(which)] });
    add({ role: "tool", blocks: [{ ...result, status: fails ? "failed" : "ok" }] });
    if (next === 0) add({ role: "user", origin: "operator", blocks: [{ kind: "text", text: "note" }] });
    if (next === 1)
      add({
        role: "checkpoint",
        through,
        blocks: [{ kind: "checkpoint", established: ["e"], open: [], ruled_out: [] }],
      });
  }
  return messages;
}

const derive = (messages, room) => [
  viewOf(messages, room),
  findDueCut(messages, room.tokens),
  countRepeats(messages, call(0), true),
  findFailingLoop(messages, 1),
];

it("gives a growing transcript just what a fresh copy of it gets", () => {
  const check = (turns) => {
    const [history, room] = [writeHistory(turns), { tokens: 1500, resultLength: Infinity }];
    for (let length = 2; length <= history.length; length++) {
      const [messages, copy] = [history.slice(0, length), structuredClone(history.slice(0, length))];
      expect(derive(messages, room)).toEqual(derive(copy, { ...room }));
      expect(countTokensSent(messages, 1500)).toBe(countTokensShown(copy.slice(0, lastReply(copy).seq - 1), 1500));
    }
  };
  fc.assert(fc.property(fc.array(Turn, { maxLength: 25, size: "max" }), check), { seed: 1, numRuns: 30 });
});
