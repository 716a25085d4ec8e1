import { readdirSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import {
  CLASSES,
  makeDatabase,
  makeDocx,
  makeJar,
  makePdf,
  makeTar,
  makeZip,
} from "../../packages/views/test/samples.ts";
import { viewBench } from "./bench.ts";

test("the tools say that a file has a view, and a search outside views does not enter it", async () => {
  const b = viewBench({ "a.zip": makeZip({ "x.txt": "needle" }), "a.pdf": makePdf(["hay"]), "b.txt": "hay" });
  expect(await b.list(".")).toMatch(/^a\.pdf\t\d+ bytes; has a view: a\.pdf!\na\.zip.*a\.zip!\nb\.txt\t3 bytes$/);
  expect(await b.call("file_type", { path: "a.zip" })).toContain("Its view, the folder a.zip!, holds its members.");
  expect(await b.search("^needle", ".")).toMatch(/^No matches.*name it in `paths`: a\.pdf!, a\.zip!\]$/s);
  expect(await b.refusal("find_symbol", { name: "f" })).toContain("a.pdf!, a.zip!");
  expect(await b.refusal("read_file", { path: "a.zip" })).toContain("the folder a.zip!");
  expect(await b.refusal("read_file", { path: "a.zip/x.txt" })).toContain("use its view, the folder a.zip!");
  expect(await b.refusal("list_dir", { path: "b.txt!" })).toBe("b.txt! does not exist. b.txt has no view.");
  expect(readdirSync(b.cacheDir)).toEqual([]);
});

test("a search of a view enters the views inside it, and a glob for a file stands for its view", async () => {
  const tar = await makeTar({ name: "./src/a.c", content: "needle 1" }, { name: "/etc/b.conf", content: "needle 2" });
  const b = viewBench({
    "all.zip": makeZip({ "s.tgz": gzipSync(tar), "s.tar": tar, "log.txt.gz": gzipSync("needle 3") }),
  });
  expect((await b.search("needle", "all.zip!")).split("\n")).toEqual([
    "all.zip!/log.txt.gz!/log.txt:1:needle 3",
    "all.zip!/s.tar!/etc/b.conf:1:needle 2",
    "all.zip!/s.tar!/src/a.c:1:needle 1",
    "all.zip!/s.tgz!/etc/b.conf:1:needle 2",
    "all.zip!/s.tgz!/src/a.c:1:needle 1",
  ]);
  expect(await b.search("needle", "all.zip!", { globs: ["*.c", "!*.tar"] })).toBe("all.zip!/s.tgz!/src/a.c:1:needle 1");
  expect(await b.search("needle", "all.zip!", { globs: ["*.gz"] })).toBe("all.zip!/log.txt.gz!/log.txt:1:needle 3");
});

test("a jar reads as Java, with each inner class once, and its calls are in the graph", async () => {
  const b = viewBench({ "app.jar": makeJar() });
  expect(await b.search("STAFF|class Receipt", "app.jar!")).toBe(
    'app.jar!/shop/Discount.class!/Discount.java:5:        return var1.equals("STAFF-ONLY") ? var0 / 2 : var0;\n' +
      "app.jar!/shop/Till.class!/Till.java:11:    static class Receipt {",
  );
  expect(await b.list("app.jar!/shop/Till$Receipt.class!")).toContain("Its source is in Till.class!");
  expect(await b.refusal("read_file", { path: "app.jar!/shop/Till.java" })).toContain(
    "with the view app.jar!/shop/Till.class!",
  );
  const from = { name: "main", direction: "out", paths: ["app.jar!/shop/Till.class!/Till.java"] };
  expect(await b.call("find_references", from)).toContain(
    "Till.main calls Discount.apply (app.jar!/shop/Discount.class!/Discount.java:4)\n",
  );
});

test("an inner class with no outer one beside it is decompiled alone", () => {
  const b = viewBench({ "Till$Receipt.class": CLASSES["shop/Till$Receipt.class"] });
  expect(b.text("Till$Receipt.class!/Till$Receipt.java")).toContain('"total " + var1');
});

test("a root may be the view of a class, which says if a class inside it is missing", async () => {
  expect(viewBench(CLASSES, { readRoots: ["shop/Till.class!"] }).text("shop/Till.class!/Till.java")).toContain(
    "class Receipt",
  );
  const b = viewBench({ "Till.class": CLASSES["shop/Till.class"] });
  expect(await b.list("Till.class!")).toContain("in part, as a class inside it does not lie beside it");
});

test("minified JavaScript is formatted, and readable JavaScript has no view", async () => {
  const code = 'function pay(a){if(a>9){return"big"}return"small"}';
  const b = viewBench({ "app.min.js": code, "bundle.js": `${code};`.repeat(20), "plain.js": code });
  expect(b.text("app.min.js!/app.js")).toBe(
    'function pay(a) {\n\tif (a > 9) {\n\t\treturn "big";\n\t}\n\treturn "small";\n}\n',
  );
  expect(await b.list(".")).toMatch(/bundle\.js!\nplain\.js\t50 bytes$/);
});

test("what a converter wrote has no further view, however long its lines", async () => {
  const b = viewBench({ "a.zip": makeZip({ "data.js": `var a="${"x".repeat(3000)}";pay()` }) });
  expect(await b.search("pay", "a.zip!")).toBe("a.zip!/data.js!/data.js:2:pay();");
});

test("a database has its schema and a line for each row, those in its write-ahead log too", async () => {
  const b = viewBench({ "d/shop.db": makeDatabase('CREATE TABLE "a/b" (n, s); CREATE VIEW v AS SELECT 1') });
  using live = new DatabaseSync(b.at("d/shop.db"));
  live.exec(`PRAGMA journal_mode = WAL; INSERT INTO "a/b" VALUES (9007199254740993, 'x\ny'), (NULL, x'00ff')`);
  expect(b.text("d/shop.db!/schema.sql")).toBe('CREATE TABLE "a/b" (n, s);\nCREATE VIEW v AS SELECT 1;\n');
  expect(b.text("d/shop.db!/tables/a%2Fb.jsonl")).toBe(
    `{"n":9007199254740993,"s":"x\\ny"}\n{"n":null,"s":"x'00ff'"}\n`,
  );
  expect(await b.list("d/shop.db!")).toContain("query_sql reads them: v.");
  live.exec(`DELETE FROM "a/b"`);
  expect(b.text("d/shop.db!/tables/a%2Fb.jsonl")).toBe("");
});

test("a PDF has a file for each page, and says which have no text", async () => {
  const b = viewBench({ "a.pdf": makePdf(["The rate is 4%", "", "The end"]) });
  expect(await b.search("The", "a.pdf!")).toBe(
    "a.pdf!/page-1.txt:1:The rate is 4%\na.pdf!/page-3.txt:1:The end\n" +
      "[Skipped, as it has no text, so it is blank or a picture: a.pdf!/page-2.txt]",
  );
});

test("a PDF with text in a font that cannot be decoded says so", async () => {
  const font =
    "/G<</Type/Font/Subtype/Type0/BaseFont/A/Encoding/UniJIS-UCS2-H/DescendantFonts[<</Subtype/CIDFontType0>>]>>";
  const b = viewBench({ "a.pdf": makePdf(["Rate:) Tj /G 12 Tf (ab"], "", font) });
  expect(await b.list("a.pdf!")).toContain("[Skipped, in part, as some of its text is damaged, or in a font");
});

test("a Word document keeps its breaks, fields, equations, rows and notes, and has no text twice", () => {
  const run = (text, format = "") => `<w:r><w:rPr>${format}</w:rPr><w:t>${text}</w:t></w:r>`;
  const paragraphs = [
    `<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>${run("R&amp;D")}<w:r><w:cr/><w:footnoteReference w:id="1"/></w:r>`,
    `<w:fldSimple>${run("10")}</w:fldSimple>${run("6", '<w:vertAlign w:val="superscript"/>')}<m:oMath><m:t>x=2</m:t></m:oMath>`,
    `<mc:Choice>${run("box")}</mc:Choice><mc:Fallback>${run("box")}</mc:Fallback><w:del><w:delText>old</w:delText></w:del>`,
  ];
  const row = ["Rate", "4%"].map((cell) => `<w:tc><w:p>${run(cell)}</w:p></w:tc>`).join("");
  const body = `${paragraphs.map((inner) => `<w:p>${inner}</w:p>`).join("")}<w:tbl><w:tr>${row}</w:tr></w:tbl>`;
  const b = viewBench({ "a.DOCX": makeDocx(body, `<w:p>${run("Not always")}</w:p>`) });
  expect(b.text("a.DOCX!/text.txt")).toBe("R&D\n[footnote 1]\n10^6[equation: x=2]\nbox\nRate | 4%\n");
  expect(b.text("a.DOCX!/footnotes.txt")).toBe("[footnote 1] Not always\n");
});

test("a format of one's own is what its command writes or prints, and its failure is a refusal", async () => {
  const formats = {
    folder: { extensions: [".Gzf"], command: ["sh", "-c", 'tr a-z A-Z <"$0" >"$1/up.c"', "{input}", "{output}"] },
    printed: { extensions: ["rev"], command: ["sort", "-r", "{input}"] },
    broken: { extensions: [".bad"], command: ["sh", "-c", "echo no licence >&2; exit 3", "{input}"] },
  };
  const b = viewBench(
    { "$(a).gzf": "int a;", "in.zip": makeZip({ "b.rev": "1\n2\n" }), "c.bad": "" },
    { views: { formats } },
  );
  expect(b.text("$(a).gzf!/up.c")).toBe("INT A;");
  expect(b.text("in.zip!/b.rev!/b.rev.txt")).toBe("2\n1\n");
  expect(await b.refusal("list_dir", { path: "c.bad!" })).toBe("c.bad cannot be viewed: sh ended with 3: no licence.");
});
