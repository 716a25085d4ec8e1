import { expect, test } from "vitest";
import { workbench } from "../../../tools/test/workbench.ts";
import { codeTools } from "../index.ts";

const FILES = {
  "cpy/ACCT":
    "       01 ACCT.\r\n          05 ACCT-ID PIC 9(3).\r\n          COPY money REPLACING ==:T:== BY ==ACCT==.\r\n",
  "cpy/Money.cpy": "          05 :T:-SUM PIC S9V99 COMP-3.\n",
  "data/accts": Buffer.from("f0f0f1125df0f0f24040f0", "hex"),
  "pay.txt": [
    "PROGRAM-ID. PAY. DATA DIVISION. WORKING-STORAGE SECTION.",
    "COPY ACCT. 01 KEPT PIC 9(3). 01 NEXT-ONE PIC X(8) VALUE 'gone'.",
    "PROCEDURE DIVISION. MAIN.",
    "MOVE ACCT-ID TO KEPT.",
    "DISPLAY ACCT KEPT.",
    "ADD 1 TO ACCT-SUM. CALL NEXT-ONE.",
  ].join("\n"),
  "night.jcl": "//NIGHT JOB 1\n//RUN EXEC PGM=PAY\n//IN DD DSN=SHOP.DAY.FILE\n",
};

const setUp = (files = FILES) => workbench(files, { tools: codeTools({ cacheDir: workbench().at("cache") }) });

test("the structure tools know members by their content, in any letter case", async () => {
  const { call } = setUp();
  expect(await call("outline", { path: "cpy/ACCT" })).toBe(
    "1-2: data ACCT\t01 ACCT.\n  2: data ACCT-ID\t05 ACCT-ID PIC 9(3).",
  );
  expect(await call("find_symbol", { name: "run" })).toMatch(/^night.jcl:2-3: step NIGHT.RUN/);
  expect(await call("find_symbol", { name: "shop.day.file" })).toMatch(/^night.jcl:3: dataset SHOP.DAY.FILE/);
  expect(await call("find_references", { name: "pay" })).toContain("night.jcl:2: NIGHT.RUN runs PAY");
  expect(await call("find_references", { name: "MONEY" })).toContain("cpy/ACCT:3: the file imports cpy/Money.cpy");
  expect(await call("find_references", { name: "acct-sum of acct" })).toContain(
    "pay.txt:6: PAY.MAIN moves into :T:-SUM [as ACCT-SUM]",
  );
  expect(await call("find_references", { name: "GONE" })).toMatch(
    /missing program.\n.*\npay.txt:6: PAY.MAIN calls NEXT-ONE \[external; NEXT-ONE holds gone\]/,
  );
});

test("find_references follows an item's storage and its moves", async () => {
  expect((await setUp().call("find_references", { name: "ACCT-ID", depth: 2 })).split("\n").slice(0, 5)).toEqual([
    "References to data ACCT-ID (cpy/ACCT:2):",
    "pay.txt:4: PAY.MAIN moves into KEPT from ACCT-ID",
    "pay.txt:5: PAY.MAIN uses ACCT [shares storage with ACCT-ID]",
    "At depth 2:",
    "pay.txt:5: PAY.MAIN uses KEPT",
  ]);
});

test("record_layout takes in the copybooks that a record names, and refuses to choose between two", async () => {
  expect((await setUp().call("record_layout", { copybook: "cpy/ACCT" })).split("\n").slice(1)).toEqual([
    "01 ACCT: offset 0, size 5; group; cpy/ACCT:1",
    "  05 ACCT-ID: offset 0, size 3; zoned, 3 digits, unsigned; PIC 9(3); line 2",
    "  05 ACCT-SUM: offset 3, size 2; packed, 3 digits, 2 after the point, signed; PIC S9V99 COMP-3; cpy/Money.cpy:1",
  ]);
  const { refusal } = setUp({ ...FILES, "cpy/MONEY": "          05 A PIC X." });
  expect(await refusal("record_layout", { copybook: "cpy/ACCT" })).toMatch(
    /several differ: cpy\/MONEY, cpy\/Money.cpy/,
  );
});

test("read_records gives ranges that can be cited, invalid bytes, and a size that does not fit", async () => {
  const { call, refusal } = setUp();
  const args = { path: "data/accts", copybook: "cpy/ACCT", encoding: "cp037" };
  expect((await call("read_records", args)).split("\n")).toEqual([
    "data/accts, read as ACCT in cp037: 2 records of 5 bytes.",
    expect.stringMatching(/^\[The file's size does not fit the layout: .* 1 byte left over/),
    "[Shown: 2 records, 1 with an invalid field. The file ends after record 2.]",
    "Record 1 (offset 0, length 5):",
    "  ACCT-ID = 1 (offset 0, length 3)",
    "  ACCT-SUM = -1.25 (offset 3, length 2)",
    "Record 2 (offset 5, length 5):",
    "  ACCT-ID = 2 (offset 5, length 3)",
    "  ACCT-SUM = invalid packed, bytes 4040 (offset 8, length 2)",
  ]);
  expect(
    JSON.parse(await call("cite", { path: args.path, offset: 5, length: 3, encoding: "cp037", note: "" })).quote,
  ).toBe("002");
  expect(await call("read_records", { ...args, where: "ACCT-SUM < 0" })).toMatch(
    /Passed over: 1 record .*\n\[Shown: 1 record/,
  );
  expect(await refusal("read_records", { ...args, where: { SUM: 1 } })).toMatch(/has no field or condition SUM/);
  expect(await refusal("read_records", { ...args, where: { SUM: [1] } })).toMatch(/give text, or an object/);
  expect(await refusal("read_records", { ...args, encoding: null })).toMatch(/EBCDIC/);
});
