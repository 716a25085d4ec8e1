import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { decode, layOut } from "../../test/records.ts";
import { flatten } from "../index.ts";

const SIGNS = ["", "SIGN LEADING", "SIGN TRAILING", "SIGN LEADING SEPARATE", "SIGN IS TRAILING SEPARATE CHARACTER"];
const USAGES = ["COMP", "BINARY", "COMP-3", "PACKED-DECIMAL", "COMPUTATIONAL-4", "COMP-5"];

const number = fc
  .tuple(
    fc.stringMatching(/^[1-9]\d{0,12}$/),
    fc.stringMatching(/^\d{0,5}$/),
    fc.constantFrom("", "+", "-"),
    fc.constantFrom(...SIGNS, ...USAGES),
  )
  .map(([whole, fraction, sign, clause]) => ({
    clauses: `PIC ${sign && "S"}9(${whole.length})${fraction && `V${"9".repeat(fraction.length)}`} ${sign || USAGES.includes(clause) ? clause : ""}`,
    value: `${sign === "-" ? "-" : ""}${whole}${fraction && `.${fraction}`}`,
  }));
const text = fc
  .stringMatching(/^[A-Z]{1,9}$/)
  .map((value) => ({ clauses: `PIC X(${value.length + 2})`, value, isText: true }));
const other = fc
  .constantFrom(
    "COMP-1",
    "COMP-2",
    "PIC $$,$$9.99CR",
    "PIC -Z(4)9",
    "PIC 99/99/99",
    "PIC S9(3)PP COMP-3",
    "PIC A(2)BX",
    "PIC N(2)",
  )
  .map((clauses) => ({ clauses }));

const item = (depth) =>
  fc.record({
    shape: fc.oneof(
      number,
      number,
      text,
      other,
      ...(depth > 0 ? [fc.array(item(depth - 1), { minLength: 1, maxLength: 3 }).map((items) => ({ items }))] : []),
    ),
    times: fc.constantFrom(1, 1, 1, 2, 3),
    isRedefined: fc.constantFrom(false, false, false, true),
  });

// GnuCOBOL aligns doublewords, and items in tables, otherwise than IBM's compiler, so those have a test of their own.
const aligned = fc
  .constantFrom("S9(4)", "9(9)")
  .map((picture) => ({ shape: { clauses: `PIC ${picture} COMP SYNC`, value: "12" }, times: 1 }));

/** Writes a record's entries, and lists each item with its first and last occurrence. */
function writeCopybook(items, prefix) {
  const [lines, fields] = [[`01 ${prefix}.`], [{ name: prefix, first: prefix }]];
  function add({ shape, times, isRedefined }, level, outer) {
    const name = `${prefix}-${fields.length}`;
    const counts = times > 1 ? [...outer, times] : outer;
    const subscript = (indexes) => name + (indexes.length > 0 ? `(${indexes})` : "");
    lines.push(`${level} ${name} ${shape.clauses ?? ""} ${times > 1 ? `OCCURS ${times}` : ""}.`);
    fields.push({ ...shape, name, first: subscript(counts.map(() => 1)), last: subscript(counts) });
    for (const inner of shape.items ?? []) add(inner, level + 5, counts);
    if (isRedefined && times === 1) lines.push(`${level} FILLER REDEFINES ${name} PIC X.`);
  }
  for (const one of items) add(one, 5, []);
  return { copybook: lines.join("\n"), fields, name: prefix };
}

/** This program prints where each item lies, fills the items that have values, and writes each record to a file of its name. */
function writeProgram(records) {
  const measure = (record, { name, first }) =>
    `SET P TO ADDRESS OF ${first} SET Q TO ADDRESS OF ${record} SUBTRACT QN FROM PN GIVING N DISPLAY '${name} ' N ' ' FUNCTION BYTE-LENGTH(${first}).`;
  const fill = ({ last, value, isText }) => (value ? `MOVE ${isText ? `'${value}'` : value} TO ${last}.` : "");
  return [
    "PROGRAM-ID. LAYOUTS. ENVIRONMENT DIVISION. INPUT-OUTPUT SECTION. FILE-CONTROL.",
    ...records.map(({ name }) => `SELECT F${name} ASSIGN TO '${name}.dat'.`),
    "DATA DIVISION. FILE SECTION.",
    ...records.map(({ name, copybook }) => `FD F${name}.\n${copybook}`),
    "WORKING-STORAGE SECTION. 01 P POINTER. 01 PN REDEFINES P PIC 9(18) COMP-5. 01 Q POINTER. 01 QN REDEFINES Q PIC 9(18) COMP-5.",
    "01 N PIC 9(6). PROCEDURE DIVISION.",
    ...records.flatMap(({ name, fields }) => [
      `OPEN OUTPUT F${name}.`,
      ...fields.flatMap((field) => [measure(name, field), fill(field)]),
      `WRITE ${name} CLOSE F${name}.`,
    ]),
  ].join("\n");
}

const isMissing = spawnSync("cobc", ["--version"]).status !== 0 && !process.env.CI;

test.skipIf(isMissing)(
  "generated copybooks have GnuCOBOL's offsets and sizes, and its records decode to what was put in them",
  async () => {
    const folder = mkdtempSync(join(tmpdir(), "ancalagon-cobc-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const samples = fc.sample(fc.array(fc.oneof(item(2), item(2), item(1), aligned), { minLength: 2, maxLength: 6 }), {
      seed: 1959,
      numRuns: 60,
    });
    const records = samples.map((items, index) => writeCopybook(items, `R${index}`));
    writeFileSync(join(folder, "layouts.cbl"), writeProgram(records));
    execFileSync("cobc", ["-x", "-free", "-std=ibm", "-w", "layouts.cbl"], { cwd: folder });
    const printed = execFileSync(join(folder, "layouts"), { cwd: folder, encoding: "utf8" }).trim().split("\n");

    const layouts = await Promise.all(records.map(({ copybook }) => layOut(copybook)));
    const ours = layouts
      .flat()
      .flatMap(flatten)
      .filter(({ name }) => name !== "FILLER");
    expect(ours.length).toBeGreaterThan(300);
    expect(ours.map(({ name, offset, size }) => `${name} ${offset} ${size}`)).toEqual(
      printed.map((line) => line.replaceAll(/ \+?0*(?=\d)/g, " ")),
    );
    for (const { name, copybook, fields } of records) {
      const { values } = await decode(copybook, readFileSync(join(folder, `${name}.dat`)), {
        encoding: "latin1",
        format: "fixed",
      });
      expect(values).toMatchObject([
        Object.fromEntries(fields.filter(({ value }) => value).map(({ last, value }) => [last, value])),
      ]);
    }
  },
);
