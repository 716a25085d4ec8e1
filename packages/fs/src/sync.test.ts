import fs, { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { setImmediate } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { deferSyncs, DISK, publish, PurePath } from "./index.ts";

function newFolder() {
  const dir = realpathSync(mkdtempSync(`${tmpdir()}/sync-`));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return PurePath.of(dir);
}

/** Holds back the system's syncs, and returns the functions that end them. */
function holdSyncs() {
  const ends = [];
  const spy = vi.spyOn(fs, "fsync").mockImplementation((_, end) => void ends.push(end));
  onTestFinished(() => spy.mockRestore());
  return ends;
}

/** A disk that lists the names in each of its syncs, and ends one as `end` does. */
function watchSyncs(end = () => Promise.resolve()) {
  const syncs = [];
  const sync = (paths) => (syncs.push(paths.map(({ name }) => name.replace(/.*\.tmp$/, "staged"))), end());
  return { disk: { ...DISK, sync }, syncs };
}

it("shares one sync among those who ask together, and never gives one that has begun to a later caller", async () => {
  const [folder, ends, done] = [newFolder(), holdSyncs(), []];
  const ask = (name) => DISK.sync([folder]).then(() => done.push(name));
  const first = [ask("a"), ask("b")];
  await vi.waitUntil(() => ends.length === 1);
  const later = [ask("c"), ask("d")];
  ends[0](null);
  await Promise.all(first);
  await vi.waitUntil(() => ends.length === 2);
  expect(done).toEqual(["a", "b"]);
  ends[1](null);
  await Promise.all(later);
  expect(ends).toHaveLength(2);
});

it("names the file whose sync failed, and passes over one that is missing", async () => {
  const [folder, ends] = [newFolder(), holdSyncs()];
  const failing = DISK.sync([folder.join("missing"), folder]);
  await vi.waitUntil(() => ends.length === 1);
  ends[0](Object.assign(new Error("EIO: i/o error, fsync"), { code: "EIO" }));
  await expect(failing).rejects.toMatchObject({ code: "EIO", message: expect.stringContaining(folder.text) });
});

it("syncs what was appended in one go, with its folder only the first time", async () => {
  const [folder, { disk, syncs }] = [newFolder(), watchSyncs()];
  const deferring = deferSyncs(disk, folder);
  for (const name of ["a", "b", "a"]) deferring.append(folder.join(name), "x");
  deferring.append(folder.join("spared"), "x", "unsynced");
  expect(DISK.readText(folder.join("a"))).toBe("xx");
  await deferring.sync();
  await deferring.sync();
  deferring.append(folder.join("b"), "x");
  await deferring.sync();
  expect(syncs).toEqual([["a", folder.name, "b"], ["b"]]);
});

it("shows a published file only once it and all before it are synced, and leaves nothing if that fails", async () => {
  const [folder, gate] = [newFolder(), Promise.withResolvers()];
  const { disk, syncs } = watchSyncs(() => gate.promise);
  const deferring = deferSyncs(disk, folder);
  deferring.append(folder.join("log"), "x");
  const publishing = publish(deferring, folder.join("outcome"), "done");
  await setImmediate();
  expect([syncs, DISK.stat(folder.join("outcome")).kind]).toEqual([[["log", folder.name, "staged"]], "missing"]);
  gate.reject(Object.assign(new Error("no room"), { code: "ENOSPC" }));
  await expect(publishing).rejects.toThrow("no room");
  await expect(deferring.sync()).rejects.toThrow("no room");
  expect(DISK.list(folder).map(({ name }) => name)).toEqual(["log"]);
});
