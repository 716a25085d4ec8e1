import { DISK } from "@ancalagon/fs";
import { describe, expect, it } from "vitest";
import { newFolder } from "../test/folder.ts";
import { rewind } from "./index.ts";

const at = (second) => `2030-01-01T00:00:0${second}.000Z`;

/** Rewinds `source` into a new folder. By default the cut falls at second 5, and nothing had happened by then. */
function rewindTo(source, { calls = {}, attempts = [], turns = [], collected = [], ...rest } = {}) {
  const target = newFolder();
  const sets = { calls: new Map(Object.entries(calls)), attempts: new Map(attempts), turns: new Set(turns) };
  const blank = { purpose: "fork", moment: at(5), lastMessageAt: at(5), messages: 0, notes: 0, keys: [] };
  rewind(source, target, { ...blank, ...sets, collected: new Set(collected), ...rest });
  return target;
}

const listNames = (folder) => DISK.list(folder).map(({ name }) => name);

describe("the ledger", () => {
  function withEntries(entries) {
    const folder = newFolder();
    const ledger = folder.ledger.open();
    for (const entry of entries) ledger.append({ effect: "t-1", tool: "send", arguments: {}, ts: at(1), ...entry });
    return folder;
  }

  it.each([
    ["settled", ["approval_asked", "approved", "intent"], ["approval_asked", "approved", "intent"]],
    ["made later", ["intent"], []],
    ["open", ["intent"], ["intent"]],
    ["open", ["approval_asked"], ["approval_asked"]],
    ["open", ["approval_asked", "approved"], []],
    ["open", ["intent", "not_happened"], []],
    ["settled later", ["intent"], ["intent", "happened"]],
    ["settled later", ["approval_asked", "denied"], ["approval_asked", "denied"]],
  ])("of a fork has, for a call that is %s after %j, the entries %j", (state, kinds, expected) => {
    const fork = rewindTo(withEntries(kinds.map((kind) => ({ kind }))), { calls: { "t-1": state } });
    expect(fork.ledger.read().map(({ kind }) => kind)).toEqual(expected);
  });

  it.each([
    ["the turns that had their replies, in a fork", { turns: ["a"] }, ["a"]],
    ["the turn under which a function started children, in a fork", { keys: ["b-123"] }, ["b"]],
    ["every turn, in a replay", { purpose: "replay", moment: at(0) }, ["a", "b"]],
  ])("keeps %s", (_, cut, expected) => {
    const source = withEntries(["a", "b"].map((id, index) => ({ kind: "turn", id, number: index + 1 })));
    expect(
      rewindTo(source, cut)
        .ledger.read()
        .map(({ id }) => id),
    ).toEqual(expected);
  });

  it("of a replay has the entries up to its moment", () => {
    const source = withEntries([
      { kind: "intent", ts: at(5) },
      { kind: "happened", ts: at(6) },
    ]);
    expect(rewindTo(source, { purpose: "replay" }).ledger.read()).toMatchObject([{ kind: "intent" }]);
  });
});

it.each([
  [{}, undefined],
  [{ a: "settled" }, "[1]"],
  [{ a: "settled", b: "open" }, "[1, 2]"],
  [{ a: "settled", b: "settled later", c: "made later" }, "[1, 2]"],
  [{ a: "settled", b: "settled", c: "settled" }, "[3, 2]"],
])("the answer file after the calls %j holds %s", (calls, expected) => {
  const source = newFolder();
  const log = source.answer.openLog();
  for (const [effect, text] of Object.entries({ a: "[1]", b: "[1, 2]", c: "[3, 2]" })) {
    DISK.write(source.answer.path, text);
    log(effect);
  }
  const { answer } = rewindTo(source, { calls });
  expect(answer.exists() ? DISK.readText(answer.path) : undefined).toBe(expected);
});

describe("the watches", () => {
  it.each([
    [{ calls: { a: "open", b: "made later", c: "made later" } }, []],
    [{ calls: { a: "settled", b: "settled later", c: "made later" } }, ["one"]],
    [{ calls: { a: "settled", b: "settled", c: "made later" } }, ["one", "two"]],
    [{ calls: { a: "settled", b: "settled", c: "settled" } }, ["two"]],
    // A function's calls are in no transcript, so their times decide.
    [{ moment: at(2) }, ["one"]],
  ])("at the cut %j are %j", (cut, expected) => {
    const source = newFolder();
    source.watches.set(source.dir, "one", true, { effect: "a", ts: at(1) });
    source.watches.set(source.dir, "two", true, { effect: "b", ts: at(2) });
    source.watches.set(source.dir, "one", false, { effect: "c", ts: at(3) });
    expect(
      rewindTo(source, cut)
        .watches.read()
        .map(({ path }) => path),
    ).toEqual(expected);
  });

  it.each([
    [0, /^missing/],
    [1, /^file/],
  ])("show a change only once its note has been read (%i read)", (notes, stamp) => {
    const source = newFolder();
    source.watches.set(source.dir, "one", true, { effect: "a", ts: at(1) });
    DISK.write(source.dir.join("one"), "new");
    source.watches.noteChanges(source.dir, at(2));
    expect(rewindTo(source, { notes }).watches.read()[0].stamp).toMatch(stamp);
  });
});

it.each([
  ["collected", { collected: ["a"] }, ["a.json"]],
  ["collected", {}, []],
  ["collected", { purpose: "replay" }, ["a.json", "b.json"]],
  ["notes", { notes: 1 }, ["0001.json"]],
  ["notes", { notes: 2 }, ["0001.json", "0002.json"]],
  ["outputs", { messages: 4 }, ["0003-look.txt"]],
  ["outputs", { messages: 5 }, ["0003-look.txt", "0005-look.txt"]],
])("the folder of %s at the cut %j holds %j", (folder, cut, expected) => {
  const source = newFolder();
  for (const id of ["a", "b"]) source.saveCollected(id, Buffer.from("{}"));
  for (const text of ["first", "second"]) source.notes.post({ origin: "operator", text });
  for (const seq of [3, 5]) source.saveOutput(seq, "look", "seen", true);
  expect(listNames(rewindTo(source, cut).paths[folder]).toSorted()).toEqual(expected);
});

it.each([
  [[[1, "live"]], []],
  [
    [
      [1, "ended"],
      [12, "live"],
    ],
    ["outcome-1.json", "stderr-1.log"],
  ],
  [
    [
      [1, "ended"],
      [12, "ended"],
    ],
    ["outcome-1.json", "outcome-12.json", "stderr-1.log", "stderr-12.log"],
  ],
])("the attempts %j have left %j", (attempts, expected) => {
  const source = newFolder();
  for (const agent of [1, 12]) {
    source.outcome(agent).write({ kind: "idling", summary: "" });
    DISK.write(source.paths.stderr(agent), "log");
  }
  expect(listNames(rewindTo(source, { attempts }).dir).toSorted()).toEqual(expected);
});

it("copies a file that nobody declared, and leaves the scraps of a crash behind", () => {
  const source = newFolder();
  for (const name of ["own.txt", "ledger.jsonl.torn"]) DISK.write(source.dir.join(name), "text");
  expect(listNames(rewindTo(source).dir)).toEqual(["own.txt"]);
});
