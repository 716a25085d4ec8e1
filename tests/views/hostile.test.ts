import { existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { CLASSES, makeDatabase, makePdf, makeTar, makeZip, patchZip } from "../../packages/views/test/samples.ts";
import { makeFolder, viewBench } from "./bench.ts";

const half = (bytes) => Buffer.from(bytes).subarray(0, bytes.length / 2);
const PAIR = { "a.txt": "first", "b.txt": "second" };
const LOCK = `/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${"11".repeat(32)}>/U<${"22".repeat(32)}>>>`;

test("a file that is cut off, encrypted or a bomb is refused for that cause, and the rest is searched", async () => {
  const tar = await makeTar({ name: "a", content: "x".repeat(3000) }, { name: "b", content: "y" });
  const files = {
    "cut.zip": [half(makeZip(PAIR)), "cut off"],
    "cut.tar": [half(tar), "cut off"],
    "between.tar": [tar.subarray(0, 3584), "cut off"],
    "cut.gz": [half(gzipSync("text ".repeat(50))), "cut off"],
    "Cut.class": [half(CLASSES["shop/Till.class"]), "cut off"],
    "cut.db": [half(makeDatabase("CREATE TABLE a (b); CREATE TABLE c (d); CREATE TABLE e (f)")), "cut off"],
    "cut.pdf": [half(makePdf(["a", "b"])), "cut off"],
    "cut.min.js": ["function a(){if(", "cut off"],
    "cut.so": ["\x7fELF\x02\x01\x01", "cut off"],
    "locked.pdf": [makePdf(["a"], LOCK), "encrypted"],
    "locked.docx": [Buffer.from("d0cf11e0a1b11ae1", "hex"), "encrypted"],
    "locked.zip": [patchZip(makeZip({ a: "a" }), (record) => (record[8] |= 1)), "encrypted"],
    "bomb.zip": [patchZip(makeZip({ a: "a" }), (record) => record.writeUInt32LE(2 ** 31, 24)), "zip bomb"],
    "bomb.gz": [Buffer.concat(Array.from({ length: 300 }).fill(gzipSync(Buffer.alloc(2 ** 20)))), "zip bomb"],
  };
  const members = Object.fromEntries(Object.entries(files).map(([name, [bytes]]) => [name, [bytes, { level: 0 }]]));
  const b = viewBench({ "all.zip": makeZip({ ...members, "good.txt": "needle" }) });
  const found = await b.search("^needle", "all.zip!");
  expect(found).toContain("all.zip!/good.txt:1:needle");
  for (const [name, [, cause]] of Object.entries(files)) {
    expect(found).toMatch(new RegExp(`Skipped, as .*${cause}.*all.zip!/${name}!`));
    expect(await b.refusal("list_dir", { path: `all.zip!/${name}!` })).toMatch(
      new RegExp(`^${name} cannot be viewed: .*${cause}`),
    );
  }
});

test("a member that leads out or is a link is left out and named, and one of a name that is taken is numbered", async () => {
  const tar = await makeTar(
    { name: "../x", content: "out" },
    { name: "key", type: "symlink", linkname: "/etc/passwd" },
    { name: "a", content: "1" },
    { name: "a", content: "2" },
    { name: "a/b", content: "3" },
  );
  const zip = makeZip({ "..\\x": "out", link: ["/etc", { os: 3, attrs: 0o120777 << 16 }], a: "1" });
  const b = viewBench({ "d/a.tar": tar, "d/a.zip": zip });
  expect((await b.list("d/a.tar!")).split("\n")).toEqual([
    "[Skipped, as its name leads out of the archive: d/a.tar!/../x]",
    "[Skipped, as it is a link: d/a.tar!/key]",
    "[Skipped, as a file has its folder's name: d/a.tar!/a/b]",
    "a\t1 byte",
    "a (2)\t1 byte",
  ]);
  expect(await b.refusal("read_file", { path: "d/a.tar!/key" })).toContain("it is a link to /etc/passwd");
  expect(await b.list("d/a.zip!")).toMatch(/leads out.*\n.*it is a link: d\/a.zip!\/link\]\na\t1 byte$/);
  expect(readdirSync(b.at("."), { recursive: true })).toEqual(["d", "d/a.tar", "d/a.zip"]);
});

test.each([
  ["a wrong checksum", (record) => (record[16] ^= 1)],
  ["more bytes than it says", (record) => record.writeUInt32LE(2, 24)],
])("a member with %s is refused, and the others are read", async (_, change) => {
  const b = viewBench({ "a.zip": patchZip(makeZip(PAIR), change) });
  expect(await b.refusal("read_file", { path: "a.zip!/a.txt" })).toContain("cannot be read: it is damaged");
  expect(await b.search(".", "a.zip!")).toMatch(/^a.zip!\/b.txt:1:second\n\[Skipped, as it is damaged.*a.txt\]$/);
});

test("views nest eight deep, and no deeper", async () => {
  const nest = (depth) => (depth === 0 ? "needle" : gzipSync(nest(depth - 1)));
  const b = viewBench({ a: nest(9) });
  expect(await b.search("^needle", "a!")).toContain(`deeper than the limit of 8 views: ${"a!/".repeat(8)}a!]`);
});

test("archives inside an archive share its limit", async () => {
  const large = patchZip(makeZip({ a: "a" }), (record) => record.writeUInt32LE(200 * 2 ** 20, 24));
  const b = viewBench({ "a.zip": makeZip({ 1: large, 2: large, 3: large, 4: large }) });
  for (const name of [1, 2]) expect(b.workspace.readable(`a.zip!/${name}!/a`).stat.size).toBe(200 * 2 ** 20);
  expect(await b.call("code_stats", { paths: ["a.zip!"], globs: ["*.c"] })).toMatch(
    /with the archives around it, .*a.zip!\/4!/,
  );
});

test("what is excluded is so inside a view too, and so is the view of what is excluded", async () => {
  const secret = { ".env": "s3", "config/prod.yml": "s3", "x/a.log": "s3", "app.git/config": "s3", "own/a": "s3" };
  const inner = { "private.zip": makeZip({ a: "s3" }), ".env.gz": gzipSync("s3"), "../a.log": "", open: "s3" };
  const exclude = ["config/prod.yml", "*.log", "private.zip", "a.zip!/own"];
  const b = viewBench({ "a.zip": makeZip({ ...secret, ...inner }), "private.zip": makeZip({ a: "s3" }) }, { exclude });
  for (const path of ["private.zip!/a", "private.zip!/none"])
    expect(await b.refusal("read_file", { path })).toContain("is excluded");
  expect(readdirSync(b.cacheDir)).toEqual([]);
  expect(await b.search("s3", "a.zip!")).toBe("a.zip!/open:1:s3\n[Skipped 8 excluded paths.]");
  expect(await b.list("a.zip!")).toBe("config/\nopen\t2 bytes\nx/");
  for (const name of [...Object.keys(secret), "private.zip!/a", ".env.gz!/.env"])
    expect(await b.refusal("read_file", { path: `a.zip!/${name}` })).toContain("is excluded");
});

test("a packed copy of an excluded file is excluded, and runs in an archive are hidden", async () => {
  const b = viewBench({
    ".docker/config.json.gz": gzipSync("s3"),
    "a.zip": makeZip({ "p/.ancalagon/runs/r/answer.json": "s3" }),
  });
  expect(await b.refusal("read_file", { path: ".docker/config.json.gz!/config.json" })).toContain("is excluded");
  expect(await b.refusal("read_file", { path: "a.zip!/p/.ancalagon/runs/r/answer.json" })).toContain(
    "the harness's own state",
  );
  expect(await b.search("s3", "a.zip!")).toMatch(/^No matches.*another run's output: a.zip!\/p\/.ancalagon\]$/s);
});

test("a glob tells a real folder with the mark from one without", async () => {
  const b = viewBench({ "a/1.txt": "x", "a!/2.txt": "x" });
  expect(await b.search("x", ".", { globs: ["!a/**"] })).toBe("a!/2.txt:1:x");
});

test("a link has the view of its file, unless that lies outside the roots", async () => {
  const outside = `${makeFolder()}/a.zip`;
  writeFileSync(outside, makeZip(PAIR));
  const b = viewBench({ "a.zip": makeZip(PAIR) });
  b.link("near.zip", "a.zip");
  b.link("far.zip", outside);
  symlinkSync("far.zip!/a.txt", b.at("dangling"));
  for (const path of ["far.zip!/a.txt", `${outside}!/a.txt`])
    expect(await b.refusal("read_file", { path })).toContain("is outside the folders");
  expect(await b.refusal("read_file", { path: "dangling" })).toContain("does not exist");
  expect(readdirSync(b.cacheDir)).toEqual([]);
  expect(b.text("near.zip!/a.txt")).toBe("first");
});

test("a view cannot be written, and a real name with its mark wins over it", async () => {
  const zip = makeZip({ "in.zip": makeZip(PAIR), "in.zip!/a.txt": "member" });
  const b = viewBench({ "out/a.zip": zip, "b.zip": zip, "b.zip!/a.txt": "real" });
  expect(await b.refusal("write_file", { path: "out/a.zip!/new", content: "" })).toContain("is in a view");
  expect(existsSync(b.at("out/a.zip!"))).toBe(false);
  expect([b.text("b.zip!/a.txt"), b.text("out/a.zip!/in.zip!/a.txt")]).toEqual(["real", "member"]);
  expect(await b.list(".")).not.toContain("has a view");
});
