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

/** Puts zeros in a journal, from inside the line at `index` to the end of a sector, or `short` of it. */
function putZeros({ fs }, { path }, index, short = 0) {
  const bytes = fs.readBytes(path);
  const start = bytes.toString().split("\n").slice(0, index).join("\n").length + 5;
  fs.write(path, bytes.fill(0, start, start + 512 - (start % 512) - short));
}

function withZeros(roles, index, short?) {
  const folder = newFolder();
  const transcript = folder.transcript.open({ agent: 1, clock: SYSTEM_CLOCK });
  const blocks = [{ kind: "text", text: "x".repeat(600) }];
  for (const role of roles) transcript.append({ role, origin: "data", turn: "t", blocks });
  putZeros(folder, folder.transcript, index, short);
  return folder;
}

it("sets aside the unsynced end of a transcript from where a loss of power left zeros", () => {
  const { transcript, fs, dir } = withZeros(["user", "assistant", "user", "user", "assistant"], 2);
  expect(transcript.open({ agent: 2, clock: SYSTEM_CLOCK }).messages).toHaveLength(2);
  expect(fs.readText(dir.join("transcript.jsonl.torn"))).toMatch(/\0[^]*"seq":5/);
});

it.each([
  ["a reply after them had been acted on", ["user", "user", "assistant", "user"], 0],
  ["they do not end with a sector", ["user", "assistant", "user"], 1],
])("takes zeros for damage when %s", (_, roles, short) => {
  expect(() => withZeros(roles, 1, short).transcript.read()).toThrow("line 2, is damaged");
});

it("keeps an intent that follows zeros in the ledger, since its call may have run", () => {
  const folder = newFolder();
  const journal = folder.ledger.open();
  for (let number = 1; number <= 20; number++) journal.append({ kind: "turn", id: "t", number, ts: "" });
  const intent = { kind: "intent", effect: "t-1", tool: "send", arguments: {}, ts: "" };
  journal.append(intent);
  putZeros(folder, folder.ledger, 1);
  const kept = [expect.objectContaining({ number: 1 }), intent];
  expect([folder.ledger.read(), folder.ledger.open().records, folder.ledger.read()]).toEqual([kept, kept, kept]);
});
