import { traceReferences } from "@ancalagon/graph";
import { describe, expect, test } from "vitest";
import { fixed, link, program } from "../../test/estate.ts";

const CALLEES = { "a.cbl": program("A"), "b.cbl": program("B") };

test("PERFORM and GO TO lead to labels, and a range to all that it runs", async () => {
  const statements = [
    "ONE SECTION. PERFORM FIRST-P THRU LAST-P. PERFORM N TIMES PERFORM TWIN END-PERFORM.",
    "PERFORM TWIN OF TWO UNTIL N > 1. GO TO FIRST-P LAST-P DEPENDING ON N. PERFORM NOWHERE.",
    "FIRST-P. EXIT. TWIN. EXIT. LAST-P. EXIT.",
    "TWO SECTION. TWIN. EXIT.",
  ];
  const { graph, list } = await link({ "p.cbl": program("P", ["01 N PIC 9."], statements) });
  expect(list("call jump")).toEqual([
    "4 ONE call FIRST-P -> FIRST-P,TWIN,LAST-P",
    "4 ONE call LAST-P -> LAST-P",
    "4 ONE call TWIN -> TWIN",
    "5 ONE call TWIN -> TWIN",
    "5 ONE jump FIRST-P -> FIRST-P",
    "5 ONE jump LAST-P -> LAST-P",
    "5 ONE call NOWHERE unresolved",
  ]);
  const twins = graph.references.filter(({ name }) => name === "TWIN").flatMap(({ to }) => to);
  expect(twins).toEqual(["p.cbl#P.PROCEDURE.ONE.TWIN", "p.cbl#P.PROCEDURE.TWO.TWIN"]);
});

test("nothing is found in a comment or a literal, and a continued literal is whole", async () => {
  const lines = [
    " PROGRAM-ID. P.",
    " PROCEDURE DIVISION.",
    "*    CALL 'A'. COPY X.",
    "     DISPLAY 'CALL B' *> CALL 'A'",
  ];
  const continued = [`     CALL${"'LONG".padStart(57)}`, "-    'NAME'."];
  expect((await link({ "p.cbl": fixed([...lines, ...continued]), ...CALLEES })).list("call import")).toEqual([
    "5 (main line) call LONGNAME external",
  ]);
});

describe("a target in a variable", () => {
  test.for([
    ["one VALUE", ["01 V PIC X(8) VALUE 'a'."], "", "-> A"],
    ["blanks and one MOVE", ["01 V PIC X(8) VALUE SPACES."], "INITIALIZE V MOVE 'A' TO V", "-> A"],
    ["two values", ["01 V PIC X(8) VALUE 'A'."], "MOVE 'B' TO V", "~> A,B"],
    ["a chain of moves with a cycle", ["01 V PIC X(8). 01 W PIC X(4) VALUE 'B'."], "MOVE W TO V MOVE V TO W", "-> B"],
    ["a value that is cut short", ["01 V PIC X."], "MOVE 'ABC' TO V", "-> A"],
    ["a condition", ["01 V PIC X(8). 88 IS-B VALUE 'B'."], "SET IS-B TO TRUE", "-> B"],
    ["a move of its group", ["01 G. 05 F PIC X. 05 V PIC X(2)."], "MOVE '-B' TO G", "-> B"],
    ["a write beside it", ["01 G. 05 F PIC X. 05 V PIC X(2) VALUE 'A'."], "ACCEPT F", "-> A"],
    [
      "a table",
      ["01 V PIC X. 01 T VALUE '1A2B'. 05 E OCCURS 2. 10 K PIC 9. 10 N PIC X."],
      "MOVE N(K(1)) TO V",
      "~> A,B",
    ],
    [
      "one entry of a table",
      ["01 V PIC X. 01 S PIC XX VALUE 'AB'. 01 T REDEFINES S. 05 N PIC X OCCURS 2."],
      "MOVE N(2) TO V",
      "-> B",
    ],
    ["parts with values", ["01 V. 05 FILLER PIC X VALUE 'A'. 05 N PIC 9 VALUE ZERO."], "", "external"],
    [
      "a part that changes",
      ["01 V. 05 FILLER PIC X VALUE 'A'. 05 N PIC X VALUE SPACE."],
      "MOVE '1' TO N",
      "unresolved",
    ],
    ["no value", ["01 V PIC X(8)."], "", "unresolved"],
    ["input", ["01 V PIC X(8)."], "ACCEPT V", "unresolved"],
    ["a name that is put together", ["01 V PIC X(8)."], "STRING 'A' 'B' DELIMITED BY SIZE INTO V", "unresolved"],
    ["a value and input", ["01 V PIC X(8) VALUE 'A'."], "EXEC SQL SELECT P INTO :V FROM T END-EXEC", "~> A …"],
    ["a change by a callee", ["01 V PIC X(8) VALUE 'A'."], "CALL 'B' USING V", "~> A …"],
    ["a copy given to a callee", ["01 V PIC X(8) VALUE 'A'."], "CALL 'B' USING BY CONTENT V", "-> A"],
    ["a parameter", ["LINKAGE SECTION. 01 V PIC X(8)."], "", "unresolved"],
    ["a program that is not there", ["01 V PIC X(8) VALUE 'GONE'."], "", "external"],
  ])("with %s", async ([, data, before, expected]) => {
    const { list } = await link({ "p.cbl": program("P", data, [`${before} CALL V.`]), ...CALLEES });
    expect(list("call").at(-1)).toBe(`4 (main line) call V ${expected}`);
  });
});

test("a copybook's references are on its own lines, with the names that REPLACING gives", async () => {
  const { graph, list, missing } = await link({
    "src/P": program(
      "P",
      ["COPY names REPLACING ==:T:== BY ==WS==.", "EXEC SQL INCLUDE SQLCA END-EXEC."],
      ["MAIN. COPY 'go.cpy' REPLACING X BY WS-NEXT.", "COPY GONE."],
    ),
    "lib/NAMES": "       01 :T:-NEXT PIC X(8) VALUE 'A'.",
    "lib/Go.CPY": "\n           CALL X.",
    "lib/SPARE.cpy": "       01 SPARE PIC X.",
    ...CALLEES,
  });
  expect(list("import", "src/P")).toEqual([
    "2 P import names -> NAMES",
    "3 P import SQLCA external",
    "5 MAIN import go.cpy -> Go.CPY",
    "6 MAIN import GONE external",
  ]);
  expect(list("call", "lib/Go.CPY")).toEqual(["2 MAIN call WS-NEXT -> A"]);
  expect(missing).toEqual(["copybook GONE", "copybook SQLCA (system)"]);
  expect(graph.unused).toEqual(["src/P#P", "lib/SPARE.cpy", "b.cbl#B"]);
});

test("a program is not its own copybook, and a member in assembler is not missing", async () => {
  const { list, missing } = await link({
    "A.cbl": program("A", ["COPY A."], ["CALL 'WAIT'."]),
    "WAIT.asm": "WAIT CSECT",
  });
  expect(list("import call")).toEqual(["2 A import A external", "4 (main line) call WAIT ~> WAIT.asm"]);
  expect(missing).toEqual(["copybook A"]);
});

test("copybooks that include themselves or multiply leave the program read in part", async () => {
  const doubling = Array.from({ length: 40 }, (_, n) => [`c${n}.cpy`, `       COPY C${n + 1}. COPY C${n + 1}.`]);
  const { graph } = await link({
    "p.cbl": program("P", ["COPY LOOP."]),
    "q.cbl": program("Q", ["COPY C0."]),
    "loop.cpy": "       COPY LOOP.",
    ...Object.fromEntries(doubling),
  });
  expect(graph.files.slice(0, 2).map(({ reason }) => reason)).toEqual([
    "the copybook LOOP includes itself",
    "its copybooks make it too long",
  ]);
});

test("a nested program is called before a member of its name, and sees what is GLOBAL", async () => {
  const inner = [program("A", [], ["MOVE 1 TO SHARED OWN."]), "END PROGRAM A.", "END PROGRAM P."];
  const { graph, list } = await link({
    "p.cbl": program("P", ["01 SHARED PIC 9 GLOBAL. 01 OWN PIC 9."], ["CALL 'A'.", ...inner]),
    ...CALLEES,
  });
  expect(graph.references.find(({ kind }) => kind === "call").to).toEqual(["p.cbl#P.A"]);
  expect(list("move")).toEqual(["7 (main line) move SHARED -> SHARED", "7 (main line) move OWN unresolved"]);
});

test.for([
  [
    "SELECT A INTO :V FROM S.T1 X, T2 JOIN T3 ON (A = B) WHERE C IN (SELECT D FROM T4)",
    "read T1, read T2, read T3, read T4",
  ],
  ["INSERT INTO T1 (A, B) SELECT EXTRACT(YEAR FROM D), B FROM T2 -- FROM T3\n", "write T1, read T2"],
  ["UPDATE T1 SET A = 'FROM T2', B = :V", "write T1"],
  ["DELETE FROM T1 WHERE CURRENT OF C", "write T1"],
  ["MERGE INTO T1 USING T2 ON A = B WHEN MATCHED THEN UPDATE SET A = 1", "write T1, read T2"],
  ["DECLARE C CURSOR FOR WITH W (A) AS (SELECT A FROM T1) SELECT A FROM W ORDER BY A, B FOR UPDATE OF A", "read T1"],
  ["FETCH NEXT FROM C INTO :V", ""],
])("the tables of %s", async ([sql, expected]) => {
  const { graph } = await link({ "p.cbl": program("P", ["01 V PIC X."], [`EXEC SQL ${sql} END-EXEC.`]) });
  const tables = graph.references.filter(({ kind }) => kind === "read" || kind === "write");
  expect(tables.map(({ kind, name }) => `${kind} ${name}`).join(", ")).toBe(expected);
});

test("CICS commands lead to programs, transactions, files and screens", async () => {
  const commands = [
    "LINK PROGRAM('A')",
    "XCTL PROGRAM(V)",
    "RETURN TRANSID('MENU')",
    "START TRANSID('GONE')",
    "INQUIRE PROGRAM('B')",
  ];
  const more = [
    "READ DATASET('ACCTS') INTO(R)",
    "REWRITE FILE('ACCTS') FROM(R)",
    "SEND MAP('MAIN') MAPSET('MENUS')",
    "HANDLE AID PF3(BYE)",
  ];
  const { list, missing } = await link({
    "p.cbl": program(
      "P",
      ["01 V PIC X(8) VALUE 'B'. 01 R PIC X."],
      [...[...commands, ...more].map((one) => `EXEC CICS ${one} END-EXEC`), ". BYE. EXIT."],
    ),
    "shop.csd": [
      " DEFINE TRANSACTION(MENU) GROUP(G) DESCRIPTION(DEFINE PROGRAM(B))",
      "    PROGRAM(P)",
      "* DEFINE TRANSACTION(GONE)",
      " DEF FILE(ACCTS) DSN(SHOP.ACCTS)",
    ],
    "menus.bms": [
      "MENUS    DFHMSD TYPE=MAP,".padEnd(71) + "X",
      "               LANG=COBOL",
      "MAIN     DFHMDI SIZE=(24,80)",
      "SPARE    DFHMDI SIZE=(24,80)",
    ],
    ...CALLEES,
  });
  expect(list("transfer read write jump run")).toEqual([
    "4 (main line) transfer A -> A",
    "5 (main line) transfer V -> B",
    "6 (main line) transfer MENU -> MENU",
    "7 (main line) transfer GONE external",
    "9 (main line) read ACCTS -> ACCTS",
    "10 (main line) write ACCTS -> ACCTS",
    "12 (main line) jump BYE -> BYE",
    "2 MENU run P -> P",
  ]);
  expect(list("use")).toEqual(
    expect.arrayContaining(["11 (main line) use MAIN -> MAIN", "4 ACCTS use SHOP.ACCTS -> SHOP.ACCTS"]),
  );
  expect(missing).toEqual(["transaction GONE"]);
});

test.for([
  ["MOVE A(I) TO B C", "B from A, C from A"],
  ["ADD A TO B GIVING C", "C from A, C from B"],
  ["COMPUTE C ROUNDED = A * LENGTH OF B", "C from A"],
  ["STRING A DELIMITED BY I B DELIMITED SIZE INTO C", "C from A, C from B"],
  ["MOVE FUNCTION TRIM(A) TO B", "B from A"],
  ["MOVE CORR G TO H", "K from K"],
  ["IF A = B DISPLAY C", ""],
])("the moves of %s", async ([statement, expected]) => {
  const data = [
    "01 A PIC 9. 01 B PIC 9. 01 C PIC 9. 01 I PIC 9.",
    "01 G. 05 K PIC 9. 05 L PIC 9. 01 H. 05 M PIC 9. 05 K PIC 9.",
  ];
  const { list } = await link({ "p.cbl": program("P", data, [`${statement}.`]) });
  expect(
    list("move")
      .map((line) => line.replace(/.*-> /, ""))
      .join(", "),
  ).toBe(expected);
});

test("a trace of an item follows its bytes through groups, REDEFINES and calls, and not its neighbours'", async () => {
  const data = [
    "01 ACCT. 05 ACCT-ID PIC 9(4). 05 ID-TEXT REDEFINES ACCT-ID PIC X(4). 05 NAME PIC X(4).",
    "01 SAVED. 05 OLD-ID PIC 9(4). 05 OLD-NAME PIC X(4).",
  ];
  const statements = [
    "DISPLAY ID-TEXT",
    "DISPLAY NAME",
    "MOVE ACCT TO SAVED",
    "DISPLAY OLD-NAME",
    "CALL 'Q' USING OLD-ID.",
  ];
  const callee =
    "PROGRAM-ID. Q. DATA DIVISION. LINKAGE SECTION. 01 GIVEN PIC 9(4).\nPROCEDURE DIVISION USING GIVEN.\nDISPLAY GIVEN.";
  const { graph } = await link({ "p.cbl": program("P", data, statements), "q.cbl": callee });
  const traced = traceReferences(
    graph,
    graph.symbols.filter(({ name }) => name === "ACCT-ID"),
    { depth: 3 },
  );
  expect(
    [...new Set(traced.map(({ depth, reference: { path, line } }) => `${depth} ${path}:${line}`))].toSorted(),
  ).toEqual(["1 p.cbl:2", "1 p.cbl:5", "1 p.cbl:7", "2 p.cbl:9", "3 q.cbl:2", "3 q.cbl:3"]);
});

test("a trace keeps to the bytes that a reference modification takes", async () => {
  const data = ["01 R. 05 A PIC X(4). 05 B PIC X(4). 01 V PIC X(4). 01 W PIC X(4)."];
  const statements = ["MOVE R(LENGTH OF A + 1:) TO V MOVE R(1:4) TO W", "DISPLAY V", "DISPLAY W."];
  const { graph } = await link({ "p.cbl": program("P", data, statements) });
  const traced = traceReferences(
    graph,
    graph.symbols.filter(({ name }) => name === "A"),
    { depth: 3 },
  );
  expect([...new Set(traced.map(({ reference }) => reference.line))]).toEqual([4, 6]);
});

test("a program is used by an entry pointer, an abend exit or a URI map, and gets its transaction's COMMAREA", async () => {
  const statements = [
    "SET E TO ENTRY 'A' EXEC CICS HANDLE ABEND PROGRAM('B') END-EXEC",
    "EXEC CICS RETURN TRANSID('NEXT') COMMAREA(R) END-EXEC.",
  ];
  const { graph, list } = await link({
    "p.cbl": program("P", ["01 E PROCEDURE-POINTER. 01 R PIC X."], statements),
    "q.cbl": program("Q", ["LINKAGE SECTION. 01 DFHCOMMAREA PIC X."]),
    "x.csd": [" DEFINE URIMAP(U) PATH(/api/*) PROGRAM(P)", " DEFINE TRANSACTION(NEXT) PROGRAM(Q)"],
    ...CALLEES,
  });
  expect([graph.unused, graph.references.filter(({ status }) => status !== "resolved")]).toEqual([[], []]);
  expect(list("move").at(-1)).toBe("5 (main line) move DFHCOMMAREA -> DFHCOMMAREA from R");
});
