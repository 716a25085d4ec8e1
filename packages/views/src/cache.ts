import { tmpdir } from "node:os";
import { DISK, makeScratchFolder, PurePath, removeTree, tryTo } from "@ancalagon/fs";
import { locateStored } from "./stored.ts";

const MOST_BYTES = 4 * 2 ** 30;

/** The cache is trimmed no more often than this, and what is younger stays, because it may well be in use. */
const QUIET_MS = 10 * 60_000;

/** What a killed process left is removed after so long. */
const ABANDONED_MS = 24 * 3_600_000;

const TEMPORARY = "ancalagon-views-";

/** Makes a cache that lasts until this process ends. */
export function makeTemporaryCache(): PurePath {
  const { path } = makeScratchFolder(PurePath.of(tmpdir()), TEMPORARY);
  if (temporaries.length === 0) process.once("exit", () => temporaries.forEach(removeTree));
  temporaries.push(path);
  return DISK.realPath(path);
}
const temporaries: PurePath[] = [];

/** Returns whether a path lies in the temporary cache of any process. */
export function isInTemporaryCache({ text }: PurePath): boolean {
  return text.includes(TEMPORARY) && text.startsWith(DISK.realPath(PurePath.of(tmpdir())).join(TEMPORARY).text);
}

/** Makes a lasting cache, closed to other users. Returns false if it cannot be written. */
export function openCache(folder: PurePath): boolean {
  const probe = tryTo(() => {
    const made = makeScratchFolder(folder);
    DISK.makePrivate(folder);
    return made;
  });
  probe?.[Symbol.dispose]();
  return probe !== undefined;
}

/** Removes the oldest views of a cache that has grown too large. */
export function trimCache(cache: PurePath, mostBytes = MOST_BYTES): void {
  const [stamp, now] = [cache.join("trimmed"), Date.now()];
  if (now - DISK.stat(stamp).mtimeMs < QUIET_MS) return;
  tryTo(() => {
    DISK.writeCopy(stamp, "");
    const folders = DISK.list(cache).flatMap(({ name, kind }) => (kind === "folder" ? cache.join(name) : []));
    const views = folders.map((folder) => ({
      folder,
      age: now - DISK.stat(folder).mtimeMs,
      size: Number(tryTo(() => DISK.readText(locateStored(folder).size))),
    }));
    let bytes = 0;
    for (const { folder, age, size } of views.toSorted((a, b) => a.age - b.age)) {
      bytes += size || 0;
      if (Number.isNaN(size) ? age > ABANDONED_MS : bytes > mostBytes && age > QUIET_MS) removeTree(folder);
    }
  });
}
