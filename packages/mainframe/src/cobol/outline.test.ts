import { recogniseLanguage } from "@ancalagon/graph";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fixed, link } from "../../test/estate.ts";
import { COBOL, MAINFRAME } from "../index.ts";

function summarize(text) {
  const { definitions, gaps } = COBOL.outline(text);
  return [
    ...definitions.map(({ start_line, end_line, kind, name }) => `${start_line}-${end_line} ${kind} ${name}`),
    ...gaps.map(({ start_line }) => `gap ${start_line}`),
  ];
}

const PAY = [
  " IDENTIFICATION DIVISION.",
  " PROGRAM-ID.",
  "     PAY.",
  " AUTHOR. IT'S A CALL 'NOBODY' MADE.",
  " DATA DIVISION.",
  " WORKING-STORAGE SECTION.",
  " 01  REC.",
  "     05 FLAG PIC X.",
  "        88 DONE VALUE",
  "           1 THRU 5.",
  "     05 FILLER PIC X.",
  " PROCEDURE DIVISION.",
  "     PERFORM 100-MAIN.",
  " 100-MAIN.",
  "     MOVE A TO",
  "     B.",
  "*200-GONE.",
  " end-of-job. EXIT.",
];

const PAY_OUTLINE = [
  "2-18 program PAY",
  "5-11 division DATA",
  "6-11 section WORKING-STORAGE",
  "7-11 data REC",
  "8-10 data FLAG",
  "9-10 condition DONE",
  "11-11 filler FILLER",
  "12-18 division PROCEDURE",
  "13-13 paragraph (main line)",
  "14-16 paragraph 100-MAIN",
  "18-18 paragraph end-of-job",
];

test.for([
  ["fixed format with sequence numbers and tags", fixed(PAY)],
  ["fixed format with CRLF and a byte order mark", `\uFEFF${PAY.map((line) => `      ${line}`).join("\r\n")}`],
  ["free format", PAY.map((line) => line.replace(/^\*/, "*>").replace(/^ /, "")).join("\n")],
])("a program in %s has its main line, and nothing from a comment", ([, text]) => {
  expect(summarize(text)).toEqual(PAY_OUTLINE);
});

test.for([
  ["a copybook in column 1", "01 REC.\n05 AMT PIC 9.", ["1-2 data REC", "2-2 data AMT"]],
  [
    "letters beyond ASCII",
    fixed([" 01 WS-GEBÜHR PIC 9.", " PROCEDURE DIVISION.", " PRÜFEN.", "     EXIT."]),
    ["1-1 data WS-GEBÜHR", "2-4 division PROCEDURE", "3-4 paragraph PRÜFEN"],
  ],
  [
    "records with no line ends",
    fixed([" 01 A PIC X.", " 01 B PIC X.", " 01 C PIC X."]).replaceAll("\n", ""),
    ["1-1 data A", "1-1 data B", "1-1 data C"],
  ],
  [
    "SKIP2, and a label in column 12",
    fixed([" PROCEDURE DIVISION.", " SKIP2.", "     LATE.", "     EXIT."]),
    ["1-4 division PROCEDURE", "3-4 paragraph LATE"],
  ],
  ["two entries on a line", fixed([" 01 A PIC X. 01 B PIC X."]), ["1-1 data A", "1-1 data B"]],
  ["statements alone", fixed(["     MOVE 1 TO :P:-COUNT", "     PERFORM :P:-NEXT."]), ["1-2 paragraph (main line)"]],
  ["a number that continues a statement", fixed([" P. COMPUTE A = B *", "     12 END-COMPUTE."]), ["1-2 paragraph P"]],
  ["a continued word", fixed([" 01 LONG-NA", "-    ME PIC X."]), ["1-2 data LONG-NAME"]],
  ["a clause that is not known", fixed([" 01 A PIC X SHINY.", " 01 B PIC X."]), ["1-1 data A", "2-2 data B", "gap 1"]],
])("the outline of %s", ([, text, expected]) => {
  expect(summarize(text)).toEqual(expected);
});

test("a signature has the whole entry", () => {
  const [{ signature }] = COBOL.outline(fixed([" 05 AMT", "     PIC S9(7)V99 COMP-3."])).definitions;
  expect(signature).toBe("05 AMT PIC S9(7)V99 COMP-3.");
});

test.for([
  ["cobol", fixed(PAY)],
  ["cobol", "      * Money.\n       01 REC.\n          05 AMT PIC 9."],
  ["cobol", fixed([" CHECK-IT.", "     MOVE 1 TO :P:-COUNT."])],
  ["jcl", "//* Nightly.\n//NIGHT JOB 1\n//S EXEC PGM=A"],
  ["bms", "* Menu\nMENUS    DFHMSD TYPE=MAP"],
  ["csd", " DEFINE TRANSACTION(MENU) GROUP(SHOP)"],
  ["control cards", "  DSN SYSTEM(DB2)\n  RUN PROGRAM(A)"],
  [undefined, "# Notes\n\n       IDENTIFICATION DIVISION.\n"],
  [undefined, "1 Introduction.\nMove the file to the server."],
  [undefined, "// SET up the job\nint main() {}"],
  [undefined, "FROM debian\nCOPY . ."],
  [undefined, "COPY a.txt b.txt"],
])("a file with no extension is known as %s by its first statement", ([name, text]) => {
  expect(recogniseLanguage(text, MAINFRAME)?.name).toBe(name);
});

test("any jumble of words gives symbols and references on the file's own lines", async () => {
  const words = `PROGRAM-ID. A. 01 05 88 66 B PIC X(2) OCCURS REDEFINES RENAMES VALUE 'A' ' ( ) : == COPY C REPLACING BY MOVE TO CALL USING
    PERFORM THRU GO EXEC SQL CICS XCTL PROGRAM END-EXEC END SELECT FROM ASSIGN FD PROCEDURE DIVISION SECTION . . . //A //A.B JOB PROC DD DSN=&A PGM=A SET`;
  const text = fc
    .array(fc.constantFrom(...words.split(/\s+/), "\n", "\n", "\n//"), { maxLength: 80, size: "max" })
    .map((all) => all.join(" ").replaceAll("\n ", "\n"));
  const property = fc.asyncProperty(text, text, async (one, other) => {
    const { graph } = await link({ "a.cbl": one, "c.cpy": other, "a.jcl": other });
    const lines = new Map(graph.files.map(({ path, lines: count }) => [path, Math.max(count, 1)]));
    const ids = new Set(graph.symbols.map(({ id }) => id));
    expect(
      graph.symbols.filter(({ path, start_line, end_line }) => start_line > end_line || end_line > lines.get(path)),
    ).toEqual([]);
    expect(graph.references.filter(({ path, line, from }) => line > lines.get(path) || !ids.has(from))).toEqual([]);
  });
  await fc.assert(property, { seed: 17, numRuns: 200 });
});
