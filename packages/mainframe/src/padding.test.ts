import { expect, test } from "vitest";
import { dropPadding } from "./padding.ts";

const card = (text, tag = "00010000") => text.padEnd(72) + tag;

test("a card loses its numbers and half of its indent, and keeps every word", () => {
  const lines = [
    card("000100 PROGRAM-ID. PAY."),
    card("000200 PROCEDURE DIVISION."),
    card("000300*    A comment."),
    card("000400         MOVE 'A   B' TO X."),
    card("FIX001     GOBACK."),
  ];
  expect(dropPadding("pay.cbl", lines)).toEqual([
    "PROGRAM-ID. PAY.",
    "PROCEDURE DIVISION.",
    "*    A comment.",
    "    MOVE 'A   B' TO X.",
    "FIX001     GOBACK.",
  ]);
});

test("a job's statements lose their tags, and its data does not", () => {
  const lines = [card("//NIGHT JOB 1"), card("//RUN EXEC PGM=PAY"), "//IN DD *", card("DATA")];
  expect(dropPadding("NIGHT", lines)).toEqual(["//NIGHT JOB 1", "//RUN EXEC PGM=PAY", "//IN DD *", card("DATA")]);
});

test("another file has no padding", () => {
  expect(dropPadding("a.py", ["def f():", "        return 1"])).toBeUndefined();
});
