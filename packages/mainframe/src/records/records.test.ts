import { expect, test } from "vitest";
import { decode, layOut } from "../../test/records.ts";
import { flatten } from "../index.ts";

const EBCDIC = { encoding: "cp037" };

test.for([
  ["X(4)", "c1c24040", "AB"],
  ["9(3)V9", "f0f1f2f5", "12.5"],
  ["S9(3)", "f1f2d3", "-123"],
  ["S9(3) SIGN LEADING", "d1f2f3", "-123"],
  ["S99 SIGN TRAILING SEPARATE", "f1f260", "-12"],
  ["S99 SIGN LEADING SEPARATE", "4ef1f2", "12"],
  ["99PP", "f1f2", "1200"],
  ["VPP99", "f1f2", "0.0012"],
  ["S9(29)V99 COMP-3", "1234567890123456789012345678901d", "-12345678901234567890123456789.01"],
  ["S9(18) COMP", "f21f494c589c0001", "-999999999999999999"],
  ["9(4) COMP-5", "ffff", "65535"],
  ["N(2)", "00e90020", "é"],
  ["9(3)", "f1f2d3", null],
  ["9(3)", "404040", null],
  ["S9(3) COMP-3", "1a3c", null],
  ["S9(3) COMP-3", "1234", null],
  ["9(3) COMP-3", "123d", null],
])("PIC %s reads %s as %s", async ([picture, hex, value]) => {
  const { records } = await decode(`01 R. 05 FILLER PIC X. 05 F PIC ${picture}.`, `40${hex}`, EBCDIC);
  expect(records[0].fields.F).toMatchObject({
    value,
    offset: 1,
    length: hex.length / 2,
    ...(value === null && { hex }),
  });
});

test("floating point is IBM's in EBCDIC, and a sign in ASCII has either usual form", async () => {
  expect((await decode("01 F COMP-1.", "c276a000", EBCDIC)).values).toEqual([{ F: "-118.625" }]);
  expect((await decode("01 F PIC S99.", Buffer.from("1{1J1q12"))).values.map(({ F }) => F)).toEqual([
    "10",
    "-11",
    "-11",
    "12",
  ]);
});

test("SYNC adds slack bytes as IBM's compiler does, also between a table's occurrences", async () => {
  const [record] = await layOut(
    "01 R. 05 A PIC X. 05 B PIC S9(18) COMP SYNC. 05 T OCCURS 2. 10 C PIC S9(9) COMP SYNC. 10 D PIC X.",
  );
  expect(flatten(record).map(({ name, offset, size }) => `${name} ${offset}+${size}`)).toEqual([
    "R 0+28",
    "A 0+1",
    "B 4+8",
    "T 12+8",
    "C 12+4",
    "D 16+1",
  ]);
});

const PAIR = "01 R. 05 A PIC X(2). 05 B PIC X(3).";

test.for([
  ["fixed records", Buffer.from("abcdefgh  ")],
  ["fixed records and a last line ending", Buffer.from("abcdefgh  \r\n")],
  ["lines that have lost their blanks", Buffer.from("abcde\nfgh\n")],
  ["CRLF and a byte order mark", Buffer.from("\uFEFFabcde\r\nfgh  \r\n")],
  ["IBM's length prefix", "00090000 6162636465 00070000 666768"],
  ["blocks of those", "00140000 00090000 6162636465 00070000 666768"],
  ["GnuCOBOL's length prefix", "00050000 6162636465 00030000 666768"],
])("a file of %s", async ([, data]) => {
  const { values, plan } = await decode(PAIR, data);
  expect([values, plan.misfit]).toEqual([
    [
      { A: "ab", B: "cde" },
      { A: "fg", B: "h" },
    ],
    undefined,
  ]);
});

test("a file whose size does not fit says so, and one in the other encoding is refused", async () => {
  const { plan, values } = await decode(PAIR, Buffer.from("abcdefg"));
  expect([values.length, plan.misfit]).toEqual([
    1,
    expect.stringMatching(/7 bytes are 1 record of 5 bytes, with 2 bytes left over/),
  ]);
  await expect(decode(PAIR, "f1f2404040")).rejects.toThrow(/EBCDIC's, so it is not in utf-8/);
});

test("what follows a table moves up with its counter, and a counter out of range stops the record", async () => {
  const copybook = "01 R. 05 N PIC 9. 05 T PIC X OCCURS 0 TO 3 DEPENDING ON N. 05 Z PIC X.";
  const { records, values } = await decode(copybook, Buffer.from("2abz\n0y\n7abcx\n"));
  expect(values).toEqual([{ N: "2", "T(1)": "a", "T(2)": "b", Z: "z" }, { N: "0", Z: "y" }, { N: "7" }]);
  expect([records[1].fields.Z.offset, records[2].fault]).toEqual([
    6,
    expect.stringMatching(/^N is 7, but T occurs 0 to 3 times/),
  ]);
});

const KINDS = "01 R. 05 KIND PIC X. 88 IS-SUM VALUE 'S'. 05 NOTE PIC X(2). 05 SUM REDEFINES NOTE PIC 99.";

test.for([
  [
    { record: "SUM", where: { kind: "S" } },
    [
      { KIND: "S", SUM: "7" },
      { KIND: "S", SUM: "12" },
    ],
  ],
  [{ where: "IS-SUM AND SUM > 9" }, [{ KIND: "S", SUM: "12" }]],
  [{ record: "NOTE", start: 2, count: 1 }, [{ KIND: "N", NOTE: "hi" }]],
  [{ start: 2, count: 1 }, [{ KIND: "N", NOTE: "hi", SUM: null }]],
])("REDEFINES with %j", async ([options, expected]) => {
  expect((await decode(KINDS, Buffer.from("S07NhiS12"), options)).values).toEqual(expected);
});

test("a binary key is not taken for a length prefix, and a short record may be a short alternative", async () => {
  expect(
    (await decode("01 R. 05 N PIC 9(9) COMP. 05 A PIC X(3).", "00000001 c1c2c3 00000002 c1", EBCDIC)).plan.misfit,
  ).toMatch(/5 bytes left over/);
  const { records } = await decode("01 R. 05 A PIC X(9). 05 B REDEFINES A PIC X(2).", "00060000 6162 00050000 61");
  expect(records.map(({ fault }) => fault)).toEqual([
    undefined,
    expect.stringContaining("has 1 byte, and the layout has 2"),
  ]);
});

test("packed data under a filler is not taken for line endings, nor small binary numbers for prefixes", async () => {
  const dated = await decode("01 R. 05 A PIC X(2). 05 FILLER PIC X(4).", "c1c2 2025001f".repeat(20), EBCDIC);
  const small = await decode(
    "01 R. 05 N PIC 9(9) COMP OCCURS 6.",
    "00000008 00000000".repeat(4) + "00000063".repeat(4),
    EBCDIC,
  );
  expect([dated.records.length, small.records.length]).toEqual([20, 2]);
});

test("a group is read at its place in the whole record", async () => {
  const copybook = "01 R. 05 A. 10 G. 15 N PIC 9. 05 B. 10 G. 15 M PIC 9.";
  expect((await decode(copybook, Buffer.from("1234"), { record: "G OF B" })).values).toEqual([{ M: "2" }, { M: "4" }]);
  await expect(decode(copybook, Buffer.from("12"), { record: "G" })).rejects.toThrow(/Several groups/);
});

test("a bad counter in another alternative is no fault", async () => {
  const copybook =
    "FD F. 01 D. 05 J PIC X. 05 N PIC 9. 05 T PIC X OCCURS 0 TO 3 DEPENDING ON N. 01 H. 05 K PIC X. 05 X PIC XX.";
  const { values, records } = await decode(copybook, "00070000 484142 00080000 44326162", {
    record: "H",
    where: "K = 'H'",
  });
  expect([values, records[0].fault]).toEqual([[{ K: "H", X: "AB" }], undefined]);
});

test.for([
  ["a line that ends before a number", "01 R. 05 A PIC X(3). 05 N PIC 99.", Buffer.from("ab\nabc12\n")],
  ["a line that grew in UTF-8", "01 R. 05 A PIC X(3). 05 N PIC 99. 05 FILLER PIC X.", Buffer.from("Ü 112 \nabc12 \n")],
  [
    "more than its counter says",
    "01 R. 05 G. 10 N PIC 9. 05 H. 10 N PIC 9. 05 T PIC X OCCURS 5 DEPENDING N OF G.",
    "00090000 3133616263",
  ],
])("%s is a fault", async ([, copybook, data]) => {
  expect((await decode(copybook, data)).records[0].fault).toMatch(/does not fit/);
});

test.for([
  ["IS-PLAIN", [1, 2, 3]],
  ["C > 'ZZ'", [2, 3, 4]],
  ["C = HIGH-VALUES", [4]],
  ["C <> X'FFFF' AND C OF R >= 5", [2, 3]],
  ["IS-LAST", [3]],
])("in EBCDIC, where %s picks %j", async ([where, numbers]) => {
  const copybook = "01 R. 05 C PIC XX. 88 IS-PLAIN VALUE 'A' THRU '99'. 88 IS-LAST VALUE ALL '9'.";
  const { records } = await decode(copybook, "c140 f940 f9f9 ffff", { ...EBCDIC, where });
  expect(records.map(({ number }) => number)).toEqual(numbers);
});

test("where means the named alternative's field, and refuses what it would get wrong", async () => {
  const copybook = "01 R. 05 A. 10 N PIC 9(4). 05 B REDEFINES A. 10 N PIC 99V99. 05 E PIC Z9.";
  const pick = (options) => decode(copybook, Buffer.from("1234 1"), options);
  expect((await pick({ record: "B", where: "N < 100" })).values).toEqual([{ N: "12.34", E: " 1" }]);
  await expect(pick({ where: "N < 100" })).rejects.toThrow(/several fields/);
  await expect(pick({ where: "E > 5" })).rejects.toThrow(/edited text/);
  await expect(pick({ where: "A.N = E" })).rejects.toThrow(/cannot be compared/);
});

test("records that lie across pages are whole", async () => {
  const lines = Array.from({ length: 30_000 }, (_, index) => String(index).padStart(9, "0"));
  const { values } = await decode("01 N PIC 9(9).", Buffer.from(lines.join("\n")));
  expect(values.map(({ N }) => N).join()).toBe(lines.map(Number).join());
});

test.for([
  ["01 R. 05 A PIC X.\nCOPY GONE.\n05 B PIC X.", /REC.cpy:2: the copybook GONE was not found/],
  ["01 R. 05 A PIC X(Y).", /PIC X\(Y\) is not a picture/],
  ["01 R. 05 A PIC X REDEFINES B.", /redefines B, which does not come before it/],
  ["01 R. 05 A PIC X(9999) OCCURS 9999.", /more than 16 MiB/],
  ["FD F. 01 R. 05 A PIC X. COPY GONE.", /the copybook GONE was not found/],
  ["COPY GONE. 05 A PIC X.", /the copybook GONE was not found/],
  ["01 R. 05 A PIC X. 06 B PIC X.", /both a PICTURE and items/],
  ["01 R.\n>>IF WIDE DEFINED\n05 A PIC X.\n>>END-IF", /REC.cpy:2: this line was not understood/],
  ["Dear all,", /describes no data/],
])("the layout of %j is refused, not guessed", async ([text, why]) => {
  await expect(layOut(text)).rejects.toThrow(why);
});
