import { utimesSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { toContract } from "@ancalagon/contracts";
import { DISK } from "@ancalagon/fs";
import {
  checkEvidence,
  defineSubmitAnswer,
  defineSubmitAnswerAsFile,
  evidenceResolves,
  openWorkspace,
} from "@ancalagon/tools";
import * as fc from "fast-check";
import * as v from "valibot";
import { expect, test } from "vitest";
import { workbench } from "../../test/workbench.ts";
import { acceptEvidence } from "./accept-evidence.ts";
import { keepRanges, LinedText } from "./lined-text.ts";

const LINES = [
  "RATE = 1.5",
  "total = add(",
  "\tleft,  right",
  ")",
  "if not able: größe = 15",
  "利率を計算する",
  "key = 'sk-0123456789abcdef' # real",
  "total = 0",
  "MOVE WS-NOT-FOUND TO X, 1,000,000 .5 1e-5 un\u00ADsafe",
];
const anything = toContract(v.looseObject({}));
const setUp = () =>
  workbench({ a: LINES.join("\r\n") }, { tools: [defineSubmitAnswer(anything), defineSubmitAnswerAsFile(anything)] });
const quoting = (quote, start_line, end_line = start_line, path = "a") => ({ path, start_line, end_line, quote });

test.each([
  [quoting("e", 1, 8), "inside a word"],
  [quoting("RATE = 1", 1), "inside a word or a number"],
  [quoting("ße = 15", 5), "inside a word"],
  [quoting("total", 1, 8), "in line 2, and again in line 8"],
  [quoting(",", 1, 8), "no word"],
  [quoting("if notable", 5), "occurs nowhere"],
  [quoting("= 1 5", 5), "occurs nowhere"],
  [quoting("key = '[key withheld]'", 7), "occurs nowhere"],
  ...["FOUND TO X", "MOVE WS", "X, 1", "5 1e-5", ".5 1e", "safe"].map((quote) => [quoting(quote, 9), "inside a word"]),
])("the gate refuses %j", async (evidence, why) => {
  expect(await setUp().refusal("submit_answer", { evidence }, [evidenceResolves])).toContain(why);
});

test.each([
  [quoting("total", 1, 7), "total"],
  [quoting(")", 4), ")"],
  [quoting("率を計", 6), "率を計"],
  [{ path: "a", offset: 0, length: 10, quote: "AT" }, "AT"],
  [quoting("total = add( left, right )", 2, 4), "total = add(\n\tleft,  right\n)"],
  [quoting("add(left,right)", 1, 8), "add(\n\tleft,  right\n)"],
  [quoting("  left, right", 3), "left,  right"],
])("the gate accepts %j, and it is stored as the file has it", async (evidence, quote) => {
  const { call, workspace } = setUp();
  expect(await call("submit_answer", { evidence }, [evidenceResolves])).toContain("accepted");
  const answer = { evidence: { ...evidence } };
  await acceptEvidence(answer, workspace);
  expect(answer.evidence.quote).toBe(quote);
});

test("a quote may have a mask just where the model was shown one", async () => {
  const { boundary, taskDir } = setUp().workspace;
  const workspace = openWorkspace({ fs: DISK, boundary, taskDir, secrets: ["sk-0123456789abcdef"] });
  const cited = [quoting("key = '[key withheld]'  # real", 7), quoting("MOVE [key withheld] TO X", 9)];
  expect(await checkEvidence(cited, workspace)).toMatchObject([
    { status: "intact", mended: "key = '[key withheld]' # real" },
    { status: "changed" },
  ]);
});

test("a quote in an answer file is mended in the copy that is kept, and no number is rounded", async () => {
  const { call, write, workspace } = setUp();
  write("out/answer.json", `{ "id": 9007199254740993, "evidence": ${JSON.stringify(quoting("left, right", 3))} }`);
  await call("submit_answer_as_file", { status: "complete", summary: "", path: "out/answer.json" }, [evidenceResolves]);
  expect(DISK.readText(workspace.taskDir.join("answer.json"))).toMatch(/9007199254740993[^]*"left, {2}right"/);
});

test("a file that changed under a write root is no evidence, even when it is dated back", async () => {
  const { at, write, workspace } = workbench({ "out/old": "old text", "src/live": "" });
  const boundary = { ...workspace.boundary, began: Date.now() };
  await sleep(30);
  for (const path of ["out/new", "src/live"]) write(path, "new text");
  utimesSync(at("out/new"), 0, 0);
  const cited = ["out/old", "out/new", "src/live"].map((path) => quoting("text", 1, 1, path));
  const checked = await checkEvidence(cited, openWorkspace({ fs: DISK, boundary, taskDir: workspace.taskDir }));
  expect(checked.map(({ fault }) => fault)).toEqual([undefined, expect.stringContaining("write root"), undefined]);
});

test("400 quotes in a 4 MB file read it once", async () => {
  const lineOf = (index) => `value_${index} = ${"x".repeat(90)}`;
  const { workspace } = workbench({ big: Array.from({ length: 40_000 }, (_, index) => lineOf(index + 1)).join("\n") });
  let read = 0;
  const count = (bytes) => ((read += bytes.length), bytes);
  const fs = {
    ...workspace.fs,
    readBytes: (path, range) => count(workspace.fs.readBytes(path, range)),
    async *stream(path) {
      for await (const bytes of workspace.fs.stream(path)) yield count(bytes);
    },
  };
  // Every fourth one is a line off, and the path is spelt in two ways.
  const cited = Array.from({ length: 400 }, (_, index) =>
    quoting(lineOf(index * 100 + (index % 4 === 0 ? 2 : 1)), index * 100 + 1, undefined, index % 2 ? "big" : "./big"),
  );
  const checked = await checkEvidence(cited, { ...workspace, fs });
  expect(checked.map(({ status }) => status)).toEqual(cited.map((_, index) => (index % 4 === 0 ? "moved" : "intact")));
  expect(read).toBeLessThan(4_500_000);
});

test("a U+FFFD that is really in a file can be cited", async () => {
  const { call } = workbench({ a: 'REPLACEMENT = "\uFFFD"\n' });
  expect(JSON.parse(await call("cite", { path: "a", start_line: 1, note: "" })).quote).toContain("\uFFFD");
});

test("a UTF-16 file is quoted as its byte order mark says", async () => {
  const { workspace } = workbench({ a: Buffer.from("\uFEFFone\r\ntwo é\r\n", "utf16le") });
  expect(await checkEvidence(quoting("two é", 2), workspace)).toMatchObject([{ status: "intact" }]);
});

test("the lines kept of a huge text are those of the whole text, however it arrives", async () => {
  const pieces = fc.array(fc.string({ unit: fc.constantFrom("a", "b", "\n", "\r\n"), maxLength: 6 }));
  const range = fc.tuple(fc.nat(8), fc.nat(3)).map(([at, more]) => ({ start_line: at + 1, end_line: at + 1 + more }));
  const property = fc.asyncProperty(pieces, fc.array(range, { maxLength: 3 }), async (parts, ranges) => {
    const whole = new LinedText(parts.join(""));
    const kept = new LinedText(await keepRanges(ReadableStream.from(parts), ranges, Infinity));
    const read = (text) => ranges.map((one) => (one.end_line > text.lineCount ? undefined : text.slice(one)));
    expect(read(kept)).toEqual(read(whole));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
