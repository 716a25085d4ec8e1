import { toContract } from "@ancalagon/contracts";
import { checkEvidence, defineSubmitAnswer, defineSubmitAnswerAsFile, evidenceResolves } from "@ancalagon/tools";
import * as fc from "fast-check";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { workbench } from "../../test/workbench.ts";

const COBOL = ["MOVE A TO B.    ", "EXIT.", "ADD 1 TO N.  ", "  DISPLAY N.\t", "", "GOBACK.", "EXIT.", "STOP RUN."];
const HELLO_IN_EBCDIC = Buffer.from("c8c5d3d3d640e6d6d9d3c4", "hex");
const anything = toContract(v.looseObject({}));

const setUp = () =>
  workbench(
    { "a.cbl": `\uFEFF${COBOL.join("\r\n")}\r\n`, "rec.dat": HELLO_IN_EBCDIC, ".env": "KEY=1", "../secret": "KEY=1" },
    { tools: [defineSubmitAnswer(anything), defineSubmitAnswerAsFile(anything)] },
  );

const lines = (start_line, end_line, quote, path = "a.cbl") => ({ path, start_line, end_line, quote });
const bytes = (offset, length, quote) => ({ path: "rec.dat", offset, length, encoding: "cp037", quote });

describe("checking evidence", () => {
  test.each([
    ["a whole line after a byte order mark", lines(1, 1, "MOVE A TO B."), "intact"],
    ["part of a wider range", lines(1, 4, "1 TO N"), "intact"],
    ["lines without their padding and CRLF", lines(3, 4, "ADD 1 TO N.\n  DISPLAY N.\n"), "intact"],
    ["lines with other padding", lines(3, 4, "ADD 1 TO N.     \r\n  DISPLAY N. "), "intact"],
    ["a null encoding", { ...lines(2, 2, "EXIT."), encoding: null }, "intact"],
    ["EBCDIC bytes", bytes(6, 5, "WORLD"), "intact"],
    ["other indentation", lines(3, 4, "ADD 1 TO N.\nDISPLAY N."), "intact"],
    ["other letter case", lines(2, 2, "exit."), "changed"],
    ["a line number in the quote", lines(2, 2, "2\tEXIT."), "changed"],
    ["a range that is one line off", lines(2, 2, "ADD 1 TO N."), "moved"],
    ["a quote that runs out of its range", lines(3, 3, "ADD 1 TO N.\n  DISPLAY N."), "moved"],
    ["a range past the end", lines(1, 9, "EXIT."), "moved"],
    ["a range that runs backwards", lines(3, 1, "EXIT."), "moved"],
    ["bytes that are one off", bytes(5, 5, "WORLD"), "moved"],
    ["bytes past the end", bytes(6, 6, "WORLD"), "moved"],
    ["an empty quote", lines(5, 5, ""), "missing"],
    ["a blank quote", lines(1, 1, " \n"), "missing"],
    ["line 0", lines(0, 1, "MOVE"), "missing"],
    ["no range", { path: "a.cbl", quote: "MOVE" }, "missing"],
    ["a file that is not there", lines(1, 1, "MOVE", "b.cbl"), "missing"],
    ["a file outside the roots", lines(1, 1, "KEY", "../secret"), "missing"],
    ["an excluded file", lines(1, 1, "KEY", ".env"), "missing"],
  ])("%s", async (_, evidence, status) => {
    expect(await checkEvidence({ evidence }, setUp().workspace)).toMatchObject([{ at: "evidence", status }]);
  });

  test("names the nearest of several places", async () => {
    const cited = [
      lines(6, 6, "EXIT."),
      lines(3, 3, "EXIT."),
      lines(2 ** 32 + 1, 2 ** 32 + 1, "EXIT."),
      bytes(7, 1, "L"),
    ];
    const checked = await checkEvidence(cited, setUp().workspace);
    const [seventh, second] = [7, 2].map((line) => ({ start_line: line, end_line: line }));
    expect(checked.map(({ nearest }) => nearest)).toEqual([seventh, second, seventh, { offset: 9, length: 1 }]);
  });

  test("finds a short quote in an enormous, padded line", async () => {
    const { workspace } = workbench({ "min.js": `${" ".repeat(3_000_000)}needle();` });
    expect(await checkEvidence(lines(1, 1, "needle()", "min.js"), workspace)).toMatchObject([{ status: "intact" }]);
  });
});

describe("evidenceResolves", () => {
  const answer = { claims: [{ proof: [lines(1, 1, "MOVE"), lines(6, 6, "EXIT.")] }], "a b": lines(2, 2, "PERFORM") };

  test("lists every fault with its place, the real text and the nearest match", async () => {
    expect(await setUp().refusal("submit_answer", answer, [evidenceResolves])).toMatchInlineSnapshot(`
      "Refused: 2 of 3 quotes did not match. Copy each exactly, without line numbers, or drop the claim; then submit again.
      - claims[0].proof[1] (a.cbl, line 6): The quote is not in that range. The nearest place where it occurs is line 7.
        The range holds:
        |GOBACK.
      - ["a b"] (a.cbl, line 2): The quote is not in that range. The quote occurs nowhere in the file.
        The range holds:
        |EXIT."
    `);
  });

  test("checks an answer that comes as a file", async () => {
    const { call, refusal, write } = setUp();
    const submission = { status: "complete", summary: "s", path: "out/answer.json" };
    write("out/answer.json", JSON.stringify(answer));
    expect(await refusal("submit_answer_as_file", submission, [evidenceResolves])).toContain("2 of 3 quotes");
    write("out/answer.json", JSON.stringify({ proof: lines(1, 1, "MOVE") }));
    expect(await call("submit_answer_as_file", submission, [evidenceResolves])).toContain("accepted");
  });

  test("does not let a task cite its own words", async () => {
    const { call, refusal } = setUp();
    await call("write_file", { path: ".task/answer.json", content: "made up" });
    const own = lines(1, 1, "made up", ".task/answer.json");
    expect(await refusal("submit_answer", own, [evidenceResolves])).toContain("this task's own output");
  });
});

describe("cite", () => {
  test("fills in the quote, and records the note and its data", async () => {
    const { call, citations } = setUp();
    const output = await call("cite", { path: "./a.cbl", start_line: 3, end_line: 4, note: "counts", data: { n: 1 } });
    const evidence = lines(3, 4, "ADD 1 TO N.\n  DISPLAY N.");
    expect(JSON.parse(output)).toEqual(evidence);
    expect(citations).toEqual([{ evidence, note: "counts", data: { n: 1 } }]);
  });

  test.each([
    ["cp037", "HELLO"],
    ["hex", "c8c5d3d3d6"],
  ])("quotes bytes as %s", async (encoding, quote) => {
    const { call, workspace } = setUp();
    const evidence = JSON.parse(await call("cite", { path: "rec.dat", offset: 0, length: 5, encoding, note: "" }));
    expect(evidence).toEqual({ path: "rec.dat", offset: 0, length: 5, encoding, quote });
    expect(await checkEvidence(evidence, workspace)).toMatchObject([{ status: "intact" }]);
  });

  test.each([
    [{ start_line: 5 }, "it is blank"],
    [{ start_line: 8, end_line: 9 }, "only 8 lines"],
    [{}, "Give one range"],
    [{ start_line: 1, offset: 0, length: 1 }, "Give one range"],
    [{ path: "rec.dat", offset: 0, length: 5 }, "not all of it is text"],
    [{ start_line: 1, encoding: "klingon" }, "not a known encoding"],
  ])("refuses %j", async (args, why) => {
    expect(await setUp().refusal("cite", { path: "a.cbl", note: "", ...args })).toContain(why);
  });

  test("gives only what the gate accepts", async () => {
    const { call, write, workspace } = setUp();
    const line = fc.string({ unit: fc.constantFrom("a", "é", "😀", " ", "\t", "\r"), maxLength: 5 });
    const file = fc.tuple(fc.array(line), fc.array(line), fc.array(line), fc.constantFrom("\n", "\r\n"));
    const property = fc.asyncProperty(file, async ([before, inside, after, ending]) => {
      write("f", [...before, ...inside, "x", ...after].join(ending));
      const range = { start_line: before.length + 1, end_line: before.length + inside.length + 1 };
      const evidence = JSON.parse(await call("cite", { path: "f", ...range, note: "" }));
      expect(await checkEvidence(evidence, workspace)).toMatchObject([{ status: "intact" }]);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
