import { SYSTEM_CLOCK } from "@ancalagon/contracts";
import { expect, it } from "vitest";
import { newFolder } from "../test/folder.ts";
import { KEY_MASK } from "./index.ts";

const KEY = "made-up-key-123";

it("leaves a list of messages as it was when more are appended", () => {
  const transcript = newFolder().transcript.open({ agent: 1, clock: SYSTEM_CLOCK });
  const before = transcript.messages;
  transcript.append({ role: "user", origin: "operator", blocks: [] });
  expect([before.length, transcript.messages.length]).toEqual([0, 1]);
});

it("masks a key in the reason for a decision", () => {
  const { ledger } = newFolder([KEY]);
  ledger.open().append({ kind: "denied", effect: "t-1", reason: `not with ${KEY}`, ts: "" });
  expect(ledger.read()).toMatchObject([{ reason: `not with ${KEY_MASK}` }]);
});

it("masks a key in a question", () => {
  const file = newFolder([KEY]).outcome(1);
  file.write({ kind: "needs_input", summary: KEY, question: KEY });
  expect(file.read()).toEqual({ kind: "needs_input", summary: KEY_MASK, question: KEY_MASK });
});
