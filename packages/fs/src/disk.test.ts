import { chmodSync, mkdtempSync, realpathSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { expect, it, onTestFinished } from "vitest";
import { DISK, guardWrites, PurePath } from "./index.ts";

function newFolder() {
  const dir = realpathSync(mkdtempSync(`${tmpdir()}/fs é `));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return PurePath.of(dir);
}

it("does not take a folder whose name starts alike for one inside", () => {
  const inside = ["/a/b", "/a/b/c", "/a/bc", "/a/b/../c"].map((path) =>
    PurePath.of(path).isWithin(PurePath.of("/a/b")),
  );
  expect(inside).toEqual([true, true, false, false]);
});

it("replaces a file with its permissions kept, and leaves nothing beside it", () => {
  const file = newFolder().join("a/b/run.sh");
  DISK.write(file, "old");
  chmodSync(file.text, 0o750);
  DISK.write(file, "new");
  expect([DISK.readText(file), statSync(file.text).mode & 0o777]).toEqual(["new", 0o750]);
  expect(DISK.list(file.parent)).toEqual([{ name: "run.sh", kind: "file" }]);
});

it("gives a new file or folder to the first who asks", () => {
  const [file, folder] = [newFolder().join("file"), newFolder().join("a/folder")];
  expect([DISK.writeNew(file, "1"), DISK.writeNew(file, "2"), DISK.readText(file)]).toEqual([true, false, "1"]);
  expect([DISK.makeNewFolder(folder), DISK.makeNewFolder(folder)]).toEqual([true, false]);
});

it("follows a link that dangles", () => {
  const dir = newFolder();
  symlinkSync("elsewhere/missing", dir.join("link").text);
  expect(DISK.realPath(dir.join("link/x")).relativeTo(dir)).toBe("elsewhere/missing/x");
});

it("drops a byte order mark, and refuses text that is not UTF-8", () => {
  const file = newFolder().join("file");
  DISK.write(file, "\uFEFFa");
  expect(DISK.readText(file)).toBe("a");
  DISK.append(file, Buffer.of(0xe9));
  expect(() => DISK.readText(file)).toThrow("utf-8");
});

it("lets a guard stop a write, but not a read", () => {
  const file = newFolder().join("file");
  DISK.write(file, "a");
  const guarded = guardWrites(DISK, () => {
    throw new Error("stopped");
  });
  expect(() => guarded.append(file, "b")).toThrow("stopped");
  expect(guarded.readText(file)).toBe("a");
});
