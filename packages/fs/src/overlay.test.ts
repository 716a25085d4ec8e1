import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { createOverlay, DISK, withScratchFolder } from "./index.ts";

it("shows its own changes over the disk's files, and leaves the disk as it was", () => {
  const used = withScratchFolder((folder) => {
    const [a, b, c, d] = ["a", "b", "c", "d"].map((name) => folder.join(name));
    for (const path of [a, b]) writeFileSync(path.text, "old");
    const fs = createOverlay(DISK);
    fs.append(a, " and");
    fs.append(a, " new");
    fs.rename(b, c);
    fs.truncate(c, 2);

    expect([fs.writeNew(a, "x"), fs.writeNew(d, "x")]).toEqual([false, true]);
    expect([a, c, d].map((path) => fs.readText(path))).toEqual(["old and new", "ol", "x"]);
    expect(fs.readBytes(a, { offset: 4, length: 3 }).toString()).toBe("and");
    expect(fs.stat(a)).toMatchObject({ kind: "file", size: 11 });
    expect(() => fs.readBytes(b)).toThrow("ENOENT");
    expect(fs.list(folder).map(({ name }) => name)).toEqual(["a", "c", "d"]);
    expect(readdirSync(folder.text).map((name) => readFileSync(folder.join(name).text, "utf8"))).toEqual([
      "old",
      "old",
    ]);
    return folder;
  });
  expect(DISK.stat(used).kind).toBe("missing");
});
