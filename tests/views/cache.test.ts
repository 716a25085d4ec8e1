import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DISK, PurePath } from "@ancalagon/fs";
import { createViews } from "@ancalagon/views";
import { expect, test } from "vitest";
import { trimCache } from "../../packages/views/src/cache.ts";
import { makeTar, makeZip } from "../../packages/views/test/samples.ts";
import { makeFolder, viewBench } from "./bench.ts";

const listCached = (dir) =>
  readdirSync(dir, { recursive: true })
    .map((name) => join(dir, name))
    .filter((path) => statSync(path).isFile());
const findCached = (dir, text) => listCached(dir).find((path) => readFileSync(path, "utf8") === text);

test("a view is kept by its file's content, unless a fresh one is asked for, and follows a change to the file", () => {
  const files = { "a.zip": makeZip({ a: "one" }) };
  const first = viewBench(files);
  const { cacheDir } = first;
  expect(first.text("a.zip!/a")).toBe("one");
  expect(statSync(join(cacheDir, "views")).mode & 0o777).toBe(0o700);
  writeFileSync(findCached(cacheDir, "one"), "ONE");
  expect(viewBench(files, { cacheDir }).text("a.zip!/a")).toBe("ONE");
  expect(viewBench(files, { cacheDir, views: { fresh: true } }).text("a.zip!/a")).toBe("one");
  first.write("a.zip", makeZip({ a: "two" }));
  expect(first.text("a.zip!/a")).toBe("two");
});

test("a cache that is cut short, deleted or cannot be written costs only time", () => {
  const b = viewBench({ "a.zip": makeZip({ a: "one" }) });
  b.text("a.zip!/a");
  writeFileSync(findCached(b.cacheDir, "one"), "");
  expect(b.text("a.zip!/a")).toBe("one");
  rmSync(join(b.cacheDir, "views"), { recursive: true });
  expect(b.text("a.zip!/a")).toBe("one");
  expect(viewBench({ "a.zip": makeZip({ a: "two" }) }, { cacheDir: b.at("a.zip") }).text("a.zip!/a")).toBe("two");
});

test("a cache inside a root is neither used nor shown", async () => {
  const cacheDir = makeFolder();
  const files = { "a.zip": makeZip({ a: "one" }) };
  viewBench(files, { cacheDir }).text("a.zip!/a");
  writeFileSync(findCached(cacheDir, "one"), "ONE");
  const b = viewBench(files, { cacheDir, readRoots: [".", cacheDir] });
  expect(b.text("a.zip!/a")).toBe("one");
  expect(await b.search("ONE", cacheDir)).toBe("No matches in 0 files.");
});

test("of a large archive, only what is wanted is unpacked", () => {
  const large = [Buffer.alloc(70 * 2 ** 20, randomBytes(99)), { level: 0 }];
  const b = viewBench({ "a.zip": makeZip({ large, small: "one" }) });
  expect(b.text("a.zip!/small")).toBe("one");
  expect(Math.max(...listCached(b.cacheDir).map((path) => statSync(path).size))).toBeLessThan(1000);
  const { real } = b.workspace.existing("a.zip!/large", "file");
  expect(b.workspace.fs.readBytes(real, { offset: 99 * 700_000, length: 99 })).toEqual(large[0].subarray(0, 99));
});

test.for(["zip", "tar"])("listing a large %s tells which members have views, and unpacks only some", async (format) => {
  const content = Buffer.concat([gzipSync("one"), Buffer.alloc(20 * 2 ** 20)]);
  const names = ["1", "2", "3", "4"];
  const zip = () => makeZip(Object.fromEntries(names.map((name) => [name, [content, { level: 0 }]])));
  const b = viewBench({ a: format === "zip" ? zip() : await makeTar(...names.map((name) => ({ name, content }))) });
  expect((await b.list("a!")).match(/has a view/g)).toHaveLength(4);
  expect(listCached(b.cacheDir).filter((path) => statSync(path).size === content.length)).toHaveLength(1);
  expect(b.text("a!/4!/4")).toBe("one");
});

test("a view that fails leaves nothing of what it had unpacked", async () => {
  const tar = await makeTar({ name: "a", content: "one" }, { name: "b", content: "x".repeat(9000) });
  const b = viewBench({ "a.tar": tar.subarray(0, 3000) });
  await b.refusal("list_dir", { path: "a.tar!" });
  expect(findCached(b.cacheDir, "one")).toBeUndefined();
});

test("a file that changes during each conversion is refused, and not tried for ever", async () => {
  const command = ["sh", "-c", 'echo >> "$PLACE/a.x"; cat "$0"', "{input}"];
  const folder = makeFolder();
  writeFileSync(join(folder, "a.x"), "one");
  const views = { formats: { own: { extensions: [".x"], command, env: { PLACE: folder } } } };
  const b = viewBench({}, { readRoots: [folder], views });
  expect(await b.refusal("list_dir", { path: `${folder}/a.x!` })).toContain("it changed while it was being read");
});

test("accents are found however the archive and its name store them", () => {
  const b = viewBench({ ["prüfung.zip".normalize("NFD")]: makeZip({ ["é/é.txt".normalize("NFD")]: "one" }) });
  for (const form of ["NFC", "NFD"]) expect(b.text("prüfung.zip!/é/é.txt".normalize(form))).toBe("one");
});

test("preparing views stops at its deadline, and says which it did not make", async () => {
  const folder = PurePath.of(makeFolder());
  DISK.write(folder.join("a.zip"), makeZip({ "b.zip": makeZip({ c: "one" }) }));
  const [fs, paths] = [createViews({ cacheDir: makeFolder() }).mount(DISK), [folder.join("a.zip!/b.zip!/c")]];
  expect(await fs.prepare(paths, { deadline: 0 })).toEqual(paths);
  expect(await fs.prepare(paths)).toEqual([]);
  expect(await fs.prepare(paths, { deadline: 0 })).toEqual([]);
});

test("a command that takes too long is stopped, and the files after it are still converted", async () => {
  const command = ["sh", "-c", 'grep -q slow "$0" && sleep 600; cat "$0"', "{input}"];
  const views = { formats: { own: { extensions: [".x"], command, timeout_s: 3 } } };
  const b = viewBench({ "a.zip": makeZip({ "1.x": "slow", "2.x": "needle" }) }, { views });
  expect(await b.search("needle", "a.zip!")).toMatch(
    /^a.zip!\/2.x!\/2.x.txt:1:needle\n.*within the limit of 3 s: a.zip!\/1.x!/,
  );
});

test("a cache that is too large loses its oldest views", () => {
  const cache = PurePath.of(makeFolder());
  for (const hours of [0, 1, 2, 3]) {
    DISK.write(cache.join(`${hours}/size`), "100");
    const time = Date.now() / 1000 - hours * 3600;
    utimesSync(cache.join(`${hours}`).text, time, time);
  }
  trimCache(cache, 250);
  expect(readdirSync(cache.text)).toEqual(["0", "1", "trimmed"]);
});
