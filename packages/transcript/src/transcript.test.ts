import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { joinText, SYSTEM_CLOCK } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";
import { openTaskFolder } from "@ancalagon/store";
import * as fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { listOpenCalls, readTranscript } from "./index.ts";

const said = (text) => ({ role: "user", origin: "operator", blocks: [{ kind: "text", text }] }) as const;

function newTask() {
  const dir = PurePath.of(mkdtempSync(`${tmpdir()}/transcript-`));
  onTestFinished(() => rmSync(dir.text, { recursive: true }));
  const file = dir.join("transcript.jsonl").text;
  const open = (fs = DISK) => openTaskFolder(fs, dir).transcript.open({ agent: 1, clock: SYSTEM_CLOCK });
  const save = (texts) => {
    writeFileSync(file, "");
    const transcript = open();
    for (const text of texts) transcript.append(said(text));
    return readFileSync(file);
  };
  return { file, open, save, texts: () => readTranscript(DISK, dir).map(joinText) };
}

/** Cuts the file after `length` bytes, goes on writing, and checks that only the torn line moved. */
function expectRepair(task, texts, bytes, length) {
  const kept = bytes.subarray(0, length);
  writeFileSync(task.file, kept);
  writeFileSync(`${task.file}.torn`, "");
  // A record that lacks only its newline is whole.
  const whole = bytes.subarray(0, length + 1).filter((byte) => byte === 0x0a).length;
  expect(task.texts()).toEqual(texts.slice(0, whole));
  expect(readFileSync(task.file).equals(kept)).toBe(true);

  task.open().append(said("next"));
  expect(task.texts()).toEqual([...texts.slice(0, whole), "next"]);
  const torn = bytes[length] === 0x0a ? Buffer.of() : kept.subarray(kept.lastIndexOf(0x0a) + 1);
  expect(readFileSync(`${task.file}.torn`).subarray(0, -1).equals(torn)).toBe(true);
}

it("repairs a transcript cut at each of its bytes", () => {
  const task = newTask();
  const texts = ["a\n}", "é🐉"];
  const bytes = task.save(texts);
  for (let length = 0; length <= bytes.length; length++) expectRepair(task, texts, bytes, length);
});

it("repairs any transcript cut at any byte", () => {
  const task = newTask();
  const conversations = fc.array(fc.string({ unit: "binary" }), { minLength: 1, maxLength: 5 });
  const property = fc.property(conversations, fc.nat(), (texts, cut) => {
    const bytes = task.save(texts);
    expectRepair(task, texts, bytes, cut % (bytes.length + 1));
  });
  fc.assert(property, { seed: 4, numRuns: 150 });
});

it.each([
  ["a garbled line", (lines) => lines.with(1, lines[1].slice(0, 20))],
  ["a missing line", (lines) => lines.toSpliced(1, 1)],
  ["a repeated line", (lines) => lines.toSpliced(1, 0, lines[0])],
])("names the file and line of %s in the middle, and discards nothing", (_, damage) => {
  const task = newTask();
  const damaged = damage(task.save(["a", "b", "c"]).toString().split("\n")).join("\n");
  writeFileSync(task.file, damaged);
  expect(() => task.open()).toThrow(`${task.file}, line 2, is damaged`);
  expect(readFileSync(task.file, "utf8")).toBe(damaged);
});

it("reads a transcript that an editor saved with a byte order mark and CRLF", () => {
  const task = newTask();
  writeFileSync(task.file, `\uFEFF${task.save(["a", "b"]).toString().replaceAll("\n", "\r\n")}`);
  expect(task.texts()).toEqual(["a", "b"]);
});

it("writes nothing after an append that failed half way", () => {
  const task = newTask();
  task.save(["a"]);
  const transcript = task.open({
    ...DISK,
    append(path, data) {
      DISK.append(path, data.slice(0, 10));
      throw new Error("disk full");
    },
  });
  expect(() => transcript.append(said("b"))).toThrow("disk full");
  const after = readFileSync(task.file, "utf8");
  expect(() => transcript.append(said("c"))).toThrow("disk full");
  expect(readFileSync(task.file, "utf8")).toBe(after);
  task.open().append(said("d"));
  expect(task.texts()).toEqual(["a", "d"]);
});

it("finds the calls of the last reply that have no result", () => {
  const transcript = newTask().open();
  const blocks = ["a", "b", "c"].map((id) => ({ kind: "tool_call", id, name: "t", arguments: "{}" }) as const);
  transcript.append({ role: "assistant", origin: "data", turn: "1", blocks });
  const result = { kind: "tool_result", call: "a", name: "t", text: "", status: "ok" } as const;
  transcript.append({ role: "tool", origin: "data", blocks: [result] });
  expect(listOpenCalls(transcript.messages).map(({ call, effect }) => [call.id, effect])).toEqual([
    ["b", "1-2"],
    ["c", "1-3"],
  ]);
});
