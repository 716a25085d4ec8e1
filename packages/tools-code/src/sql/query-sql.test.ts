import { readdirSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";

import { DISK, makeScratchFolder } from "@ancalagon/fs";
import { expect, test } from "vitest";
import { workbench } from "../../../tools/test/workbench.ts";
import { makeDatabase } from "../../../views/test/samples.ts";
import { codeTools } from "../code-tools.ts";
import { requireOneQuery } from "./check-query.ts";
import { runQuery } from "./run-query.ts";

const tools = codeTools();
const SHOP = makeDatabase(
  "CREATE TABLE sales (id, cents); INSERT INTO sales VALUES (1, 250), (9007199254740993, 50); CREATE TABLE staff (pin); INSERT INTO staff VALUES (1234); CREATE VIEW pins AS SELECT * FROM staff",
);

/** Runs a query on a CSV in this process, and returns what the model is told. */
async function ask(text, sql, options = {}) {
  using scratch = makeScratchFolder();
  const path = scratch.path.join("copy");
  DISK.writeCopy(path, text);
  return (await runQuery({ kind: "sql", path: path.text, sql, csv: { table: "t", ...options }, hidden: [] })).text;
}

test("a database is queried with its write-ahead log, and is left as it was", async () => {
  const b = workbench({ "shop.db": SHOP }, { tools });
  using live = new DatabaseSync(b.at("shop.db"));
  live.exec("PRAGMA journal_mode = WAL; INSERT INTO sales VALUES (3, 1)");
  const sql = "SELECT max(id), sum(cents) AS cents FROM sales; -- all";
  expect(await b.call("query_sql", { path: "shop.db", sql })).toBe(
    '"max(id)"\t"cents"\n9007199254740993\t301\n[1 row.]',
  );
  for (const write of ["WITH a AS (SELECT 1) DELETE FROM sales", "SELECT load_extension('x')"])
    expect(await b.refusal("query_sql", { path: "shop.db", sql: write })).toMatch(/readonly|not authorized/);
  expect(live.prepare("SELECT count(*) AS n FROM sales").get().n).toBe(3);
  expect(readdirSync(b.at("."))).toEqual(["shop.db", "shop.db-shm", "shop.db-wal"]);
});

test.each([
  "ATTACH 'other.db' AS b",
  "/* SELECT */ VACUUM INTO 'copy.db'",
  "-- SELECT\nPRAGMA query_only = OFF",
  "SELECT 1; ATTACH 'other.db' AS b",
  "SELECT ';' AS [;]; DELETE FROM sales",
  "EXPLAIN PRAGMA temp_store_directory = '.'",
  "",
])("%j is not run", (sql) => expect(() => requireOneQuery(sql)).toThrow(/Only a read-only query|one statement/));

test("a table that is excluded in the view cannot be queried, even through a view of SQL", async () => {
  const b = workbench({ "shop.db": SHOP }, { tools, exclude: ["shop.db!/tables/staff.*"] });
  expect(await b.refusal("query_sql", { path: "shop.db", sql: "SELECT * FROM pins" })).toMatch(
    /1 excluded table.*no such table/s,
  );
});

test("a query with no end is stopped", async () => {
  const b = workbench({ "shop.db": SHOP }, { tools: codeTools({ limits: { seconds: 1 } }) });
  const sql = "WITH RECURSIVE a(n) AS (SELECT 1 UNION ALL SELECT n FROM a) SELECT count(*) FROM a";
  expect(await b.refusal("query_sql", { path: "shop.db", sql })).toContain("out of time after 1 s");
});

test("a CSV is one table of its file's name, in the encoding that its mark or the call gives", async () => {
  const text = "name,n\nZoë,2\n";
  const b = workbench(
    { "Mé a.CSV": Buffer.from(`\uFEFF${text}`, "utf16le"), "old.csv": Buffer.from(text, "latin1") },
    { tools },
  );
  expect(await b.call("query_sql", { path: "Mé a.CSV", sql: 'SELECT * FROM "Mé a"' })).toBe(
    '"name"\t"n"\n"Zoë"\t2\n[1 row.]',
  );
  expect(await b.refusal("query_sql", { path: "old.csv", sql: "SELECT 1" })).toContain(
    "not valid utf-8. Give its `encoding`",
  );
  expect(await b.refusal("query_sql", { path: "old.csv", sql: "SELECT * FROM t", encoding: "latin1" })).toContain(
    'Its table is "old", with the columns "name", "n".',
  );
});

const SUM = "SELECT count(*), sum(amount), max(name) FROM t WHERE amount > 9";

test.each([
  ["commas", "name,amount\na,1200.5\nb,10\nc,8"],
  ["CR and blank rows", "name,amount\r\ra,1200.5\r  \rb,10\r\nc,8\n,\n"],
  ["spaces and quotes", 'Name , "AMOUNT"\n a , "1200.5"\n"b", 10\nc, 8'],
  ["tabs, with an empty cell", "name\tnote\tamount\na\t\t1200.5\nb\tx,y\t10\nc\t\t8"],
  ["semicolons and decimal commas", "name;amount;\na;1.200,5;\nb;10;\nc;8;"],
  ["a line that names the separator", "sep=|\nname|amount\na|1200.5\nb|1e1\nc|8"],
  ["groups of thousands", 'name,amount\na,"1,200.5"\nb,１０\nc,−8'],
  ["no-break spaces", "name;amount\na;1\u00a0200,5\nb;10\nc;8"],
  ["a cell with no value", "name,amount\na,1200.5\nb,10\nc,n/a\nd,"],
])("a CSV with %s gives the right sum", async (_, text) => {
  expect(await ask(text, SUM)).toContain('\n2\t1210.5\t"b"\n[1 row.]');
});

test.each([
  ["Sales\n\nname,amount\na,10", 'line 1 ("Sales") has 1', { skip_lines: [1] }],
  ["Sales,\nname,amount\na,10", "may be a title", { skip_lines: [1] }],
  ['name,amount\n"a\r\nb",10\nc', 'line 4 ("c") has 1 cell', { skip_lines: [4] }],
  ["name,amount\n,EUR\na,10\nb,0", "may be units", { skip_lines: [2] }],
  ["name,amount\na,10\nSubtotal,10\nb,0", "may be a total", { skip_lines: [3] }],
  ["name,amount\na,10\nb,0\n,10", "may be a total", { skip_lines: [4] }],
  ["name,amount\na,10\nname,amount\nb,0", "the header again", { skip_lines: [3] }],
  ["name,amount\na,10\nb,0\nTotal sales,10", "may be a total", { skip_lines: [4] }],
])("%j is refused until the call says what to leave out", async (text, cause, options) => {
  expect(await ask(text, SUM)).toContain(cause);
  expect(await ask(text, SUM, options)).toMatch(/\n1\t10\t/);
});

test("a first row of numbers is a header only if the call says so", async () => {
  expect(await ask("a,1\nb,2", "SELECT 1")).toContain("has numbers where a header has names");
  expect(await ask("a,1\nb,2", "SELECT sum(column_2) FROM t", { header: false })).toContain("\n3\n");
  expect(await ask("a,2024\nb,2", 'SELECT sum("2024") FROM t', { header: true })).toContain("\n2\n");
});

test.each([
  ["$12\nb;$3", "SELECT sum(v) FROM t", 'line 2 has "$12", which is not a plain number'],
  ["(12)\nb;3", "SELECT k FROM t WHERE t.v >= 3", 'line 2 has "(12)"'],
  ["1\nb;#DIV/0!\nc;2", "SELECT avg(CAST(v AS REAL)) FROM t", 'line 3 has "#DIV/0!"'],
  ["1.234\nb;2", "SELECT 2 * v FROM t", "may or may not be a decimal one"],
  ["25/03/2024\nb;01/04/2024", "SELECT k FROM t ORDER BY k, v", "a date or a time that is not written as"],
  ["25/03/2024\nb;01/04/2024", "SELECT k, v FROM t ORDER BY 2", "a date"],
  ["25/03/2024\nb;01/04/2024", "SELECT * FROM t ORDER BY 2 DESC", "a date"],
  ["9:30\nb;10:15", "SELECT max(v) FROM t", 'line 2 has "9:30"'],
  ["$12\nb;$3", "SELECT sum(coalesce(v, 0)) FROM t", "$12"],
  ["$12\nb;$3", "SELECT sum(CASE WHEN k = 'a' THEN v END) FROM t", "$12"],
  ["$12\nb;$3", "WITH x AS (SELECT v AS w FROM t) SELECT sum(w) FROM x", "$12"],
  ["$12\nb;$3", "SELECT k FROM t WHERE 5 <= v", "$12"],
  ["25.03.2024", "SELECT strftime('%Y', v) FROM t", "a date"],
])("a column with %j can be shown, but not calculated with", async (cells, sql, cause) => {
  const text = `k;v\na;${cells}`;
  expect(await ask(text, sql)).toMatch(/would give a wrong result/);
  const shown = await ask(text, "SELECT k, v FROM t GROUP BY v");
  expect(shown).toContain(cause);
  expect(shown).toMatch(/rows?\.\]$/);
});

test("codes are shown and matched freely, but are ordered as text only if they are of one length", async () => {
  const text = "zip,month\n01234,08\n90210,100";
  expect(
    await ask(text, "SELECT zip, count(DISTINCT month) FROM t WHERE month != '1' GROUP BY zip ORDER BY zip"),
  ).toMatch(/^"zip".*2 rows/s);
  for (const sql of ["SELECT max(month) FROM t", "SELECT 1 FROM t WHERE zip > 9", "SELECT 1 FROM t WHERE month = 8"])
    expect(await ask(text, sql)).toContain("First put it right, with CAST.");
  expect(await ask(text, "SELECT max(CAST(month AS INTEGER)) FROM t")).toContain("\n100\n");
});

test("a number that SQL writes otherwise is never taken for its text without a word", async () => {
  const [text, sql] = ["version,code,ok\n1.10,12E3,TRUE\n1.1,5,FALSE", "SELECT count(*) FROM t WHERE version = '1.10'"];
  expect(await ask(text, sql)).toContain('holds numbers: line 2 has "1.10"');
  expect(await ask(text, sql, { text_columns: ["Version"] })).toContain("\n1\n");
  expect(await ask(text, "SELECT * FROM t")).toContain('line 2 has "12E3", which is read as 12000');
  expect(await ask(text, "SELECT 1 FROM t WHERE ok = true")).toContain("ok is text");
});

test("a quote that is not closed is refused, and one inside a cell is kept", async () => {
  expect(await ask('n,v\n"a,1\nb,2\n"c",3\nd,4', "SELECT 1")).toContain("opens in line 2 is not closed");
  expect(await ask('n,v\n5" disk,1', "SELECT n FROM t")).toContain('"5\\" disk"');
});

test("excluding every table leaves a database that can still be queried", async () => {
  const database = makeDatabase(
    "CREATE TABLE a (n INTEGER PRIMARY KEY AUTOINCREMENT); CREATE VIRTUAL TABLE f USING fts5(s); CREATE VIEW v AS SELECT 7",
  );
  const b = workbench({ "a.db": database }, { tools, exclude: ["*.jsonl"] });
  expect(await b.call("query_sql", { path: "a.db", sql: "SELECT * FROM v" })).toContain("\n7\n");
  expect(await b.refusal("query_sql", { path: "a.db", sql: "SELECT * FROM f" })).toContain("no such table");
});

test("a number is a date only once the query says by which count", async () => {
  expect(await ask("day\n45376", "SELECT date(day) FROM t")).toContain("dates only by some count");
  expect(await ask("day\n45376", "SELECT date(day + 2415018.5) FROM t")).toContain('"2024-03-25"');
});

test("a doubtful column can be put right in the query, and codes stay as they are written", async () => {
  const text = "zip,card,price\n01234,12345678901234567890,$12";
  expect(await ask(text, "SELECT min(zip), card, sum(replace(price, '$', '')) FROM t")).toContain(
    '"01234"\t"12345678901234567890"\t12\n',
  );
});
