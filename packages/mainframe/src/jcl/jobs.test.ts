import { expect, test } from "vitest";
import { link, program } from "../../test/estate.ts";

const POST = [
  "PROGRAM-ID. POST. ENVIRONMENT DIVISION. FILE-CONTROL.",
  "SELECT DAY-FILE ASSIGN TO UT-S-DAILY.",
  "SELECT BOOK-FILE ASSIGN TO BOOK.",
  "DATA DIVISION. FILE SECTION. FD DAY-FILE. 01 DAY-REC PIC X. FD BOOK-FILE. 01 BOOK-REC PIC X.",
  "PROCEDURE DIVISION. OPEN INPUT DAY-FILE OUTPUT BOOK-FILE.",
  "WRITE BOOK-REC FROM DAY-REC.",
];

test("a step's DDs join data sets to the files of its program and of those that it calls", async () => {
  const job = [
    "//NIGHT JOB 1",
    "//* //OLD EXEC PGM=GONE",
    "//RUN EXEC PGM=MAIN   PGM=COMMENT",
    "//STEPLIB DD DSN=SHOP.LOAD,DISP=SHR",
    "//DAILY DD DISP=SHR,".padEnd(72) + "00000500",
    "//   DSN=SHOP.DAY(0)",
    "//      DD DSN=SHOP.DAY(-1),DISP=SHR",
    "//BOOK DD DSN=SHOP.BOOK,DISP=OLD",
    "//CARDS DD DATA,DLM=$$",
    "//FAKE EXEC PGM=GONE",
    "$$",
  ];
  const { list, missing } = await link({
    NIGHT: job,
    "main.cbl": program("MAIN", [], ["CALL 'POST'."]),
    "post.cbl": POST,
  });
  expect(list("run read write use", "NIGHT")).toEqual([
    "3 RUN run MAIN -> MAIN",
    "4 RUN use SHOP.LOAD -> SHOP.LOAD",
    "5 RUN use DAILY -> DAY-FILE",
    "6 RUN read SHOP.DAY(0) -> SHOP.DAY",
    "7 RUN read SHOP.DAY(-1) -> SHOP.DAY",
    "8 RUN use BOOK -> BOOK-FILE",
    "8 RUN write SHOP.BOOK -> SHOP.BOOK",
  ]);
  expect(list("read write", "post.cbl")).toEqual([
    "2 POST read DAILY -> SHOP.DAY",
    "3 POST write BOOK -> SHOP.BOOK",
    "5 (main line) read DAY-FILE -> DAY-FILE",
    "5 (main line) write BOOK-FILE -> BOOK-FILE",
    "6 (main line) write BOOK-FILE -> BOOK-FILE",
  ]);
  expect(missing).toEqual([]);
});

test("a procedure takes each job's symbols and DDs, and its own line has the targets of all", async () => {
  const { list, graph } = await link({
    "one.jcl": ["//ONE JOB 1", "// INCLUDE MEMBER=NAMES", "//S1 EXEC daily", "//GO.BOOK DD DSN=&TOP..OTHER"],
    "two.jcl": ["//TWO JOB 1", "//S2 EXEC PROC=DAILY,PROG=B,TOP='TEST'"],
    "inc/names": ["// SET TOP=PROD"],
    "Daily.prc": [
      "//DAILY PROC PROG=POST",
      "//GO EXEC PGM=&PROG",
      "//DAILY DD DSN=&TOP..DAY,DISP=SHR",
      "//BOOK DD DSN=&&WORK,DISP=(,PASS)",
    ],
    "spare.prc": ["//SPARE PROC P=B", "//GO EXEC PGM=&P"],
    "post.cbl": POST,
    "b.cbl": program("B"),
  });
  expect(list("run read write import", "one.jcl")).toEqual([
    "2 ONE import NAMES -> names",
    "3 S1 run daily -> DAILY",
    "3 S1 run POST -> POST",
    "3 S1 read PROD.DAY -> PROD.DAY",
    "4 S1 write &TOP..OTHER -> PROD.OTHER",
  ]);
  expect(list("run", "two.jcl")).toEqual(["2 S2 run DAILY -> DAILY", "2 S2 run B -> B"]);
  expect(list("run write", "Daily.prc")).toEqual(["2 GO run &PROG ~> POST,B", "4 GO write &&WORK -> &&WORK"]);
  expect(list("run", "spare.prc")).toEqual(["2 GO run &P -> B"]);
  expect(graph.unused).toEqual(["spare.prc#SPARE"]);
});

test.for([
  [["//S EXEC PGM=IKJEFT01", "//SYSTSIN DD *", " DSN SYSTEM(DB2)", " RUN PROGRAM(A) -", "  PLAN(B)"], "5 S run A -> A"],
  [["//S EXEC PGM=IKJEFT1B", "//SYSTSIN DD *", " CALL 'SHOP.LOAD(A)' 'X'"], "4 S run A -> A"],
  [["//S EXEC PGM=IKJEFT01", "//SYSTSIN DD DSN=SHOP.CNTL(RUNA),DISP=SHR"], "2 S run A -> A"],
  [["//S EXEC PGM=IKJEFT01", "//SYSTSIN DD DSN=SHOP.CNTL(GONE),DISP=SHR"], "2 S run SYSTSIN unresolved"],
  [["//S EXEC PGM=DFSRRC00,", "//  PARM=(BMP,A,PSB)"], "3 S run A -> A"],
  [["//S EXEC PGM=DFSRRC00,PARM='DLI,DSNMTV01'", "//DDITV02 DD *", "DB2,,,,R,-,CONN,PLAN,A"], "4 S run A -> A"],
  [
    ["//S EXEC PGM=IKJEFT01", "//SYSTSIN DD *", " DSN SYSTEM(DB2)", "// DD DSN=A.B(GONE)"],
    "2 S run SYSTSIN unresolved",
  ],
  [["//S EXEC PGM=A", "//", "//PARKED EXEC PGM=GONE"], "2 S run A -> A"],
  [["//S EXEC PGM=A", "//", "//* Job steps below are parked.", "//PARKED EXEC PGM=GONE"], "2 S run A -> A"],
  [["//S EXEC DLIBATCH,MBR=A"], "2 S run A -> A"],
  [["//IN PROC", "//T EXEC PGM=A", "// PEND", "//S EXEC IN"], "5 S run IN -> IN"],
  [["//S EXEC PGM=&UNSET"], "2 S run &UNSET unresolved"],
])("the program of %j", async ([lines, expected]) => {
  const { list } = await link({
    "j.jcl": ["//J JOB 1", lines].flat(),
    "a.cbl": program("A"),
    "runa.ctl": "* Db2 is started before this.\n RUN PROG(A)",
  });
  expect(list("run").at(-1)).toBe(expected);
});

test("utilities say what they read and write, and a job may define transactions", async () => {
  const job = [
    "//J JOB 1",
    "// SET P=A",
    "//LOAD EXEC PGM=IDCAMS",
    "//IN DD DSN=SHOP.FLAT,DISP=SHR",
    "//SYSIN DD *",
    " DELETE SHOP.KSDS CLUSTER /* DELETE SHOP.NOT */",
    " DEFINE CLUSTER (NAME(SHOP.KSDS) KEYS(4 0)) DATA (NAME(SHOP.KSDS.DATA))",
    " REPRO INFILE(IN) -",
    "   OUTDATASET(SHOP.KSDS)",
    "//SORT EXEC PGM=SORT",
    "//SORTIN DD DSN=*.LOAD.IN,DISP=SHR",
    "//CSD EXEC PGM=DFHCSDUP",
    "//SYSIN DD *,SYMBOLS=JCLONLY",
    " DEFINE TRANSACTION(PAY1) GROUP(G) PROGRAM(&P)",
  ];
  const { list } = await link({ "j.jcl": job, "a.cbl": program("A") });
  expect(list("read write")).toEqual([
    "4 LOAD read SHOP.FLAT -> SHOP.FLAT",
    ...[6, 7, 9].map((line) => `${line} LOAD write SHOP.KSDS -> SHOP.KSDS`),
    "11 SORT read *.LOAD.IN -> SHOP.FLAT",
  ]);
  expect(list("run").at(-1)).toBe("14 PAY1 run A -> A");
});

test("a procedure that runs itself, and a card that is not JCL, leave a job read in part", async () => {
  const { graph } = await link({
    "j.jcl": ["//J JOB 1", "//S EXEC LOOP"],
    "k.jcl": ["//K JOB 1", "//S EXCE PGM=A"],
    "loop.prc": ["//LOOP PROC", "//S EXEC LOOP"],
  });
  expect(graph.files.slice(0, 2)).toMatchObject([
    { status: "partly", reason: "its procedures or included members nest too deep" },
    { status: "partly", gaps: [{ start_line: 2, end_line: 2 }] },
  ]);
});

test("defaults use other symbols, a back reference names its own call, and an overridden DD leads nowhere", async () => {
  const procedure = ["//P PROC N=X,OUT=SHOP.&N", "//A EXEC PGM=Z", "//D DD DSN=&OUT", "//E DD DSN=SHOP.OLD"];
  const calls = ["ONE", "TWO"].flatMap((name) => [`//${name} EXEC P,N=${name}`, "//A.E DD DUMMY"]);
  const last = [
    "//LAST EXEC PGM=IDCAMS",
    "//IN DD DSN=*.ONE.A.D",
    " DELETE (A.ONE A.TWO) PURGE",
    " DEFINE CLUSTER(NAME(A.NEW)) DATA(NAME(A.NEW.DATA))",
  ];
  const { list } = await link({ "j.jcl": ["//J JOB 1", ...calls, ...last], "p.prc": procedure });
  expect(list("write", "p.prc")).toEqual(["3 A write &OUT ~> SHOP.ONE,SHOP.TWO"]);
  expect(
    list("write", "j.jcl")
      .slice(2)
      .map((line) => line.replace(/.* /, "")),
  ).toEqual(["SHOP.ONE", "A.ONE", "A.TWO", "A.NEW"]);
});
