// A `FileSystem` over real files that knows what a loss of power would leave of them. A file keeps the content that it had when it
// was last synced, and a folder the entries that it had. Anything later may be there, missing or damaged, each part by itself.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { DISK } from "@ancalagon/fs";

const EMPTY = Buffer.alloc(0);
const SECTOR = 512;
const [LOG_HEADER, FRAME_HEADER] = [32, 24];

/** Returns how many bytes of SQLite's log are in use. A log that has started afresh keeps its old frames, under an older salt. */
function measureLog(log) {
  const [salt, frame] = [log.subarray(16, 24), FRAME_HEADER + log.readUInt32BE(8)];
  let end = LOG_HEADER;
  while (end + frame <= log.length && log.subarray(end + 8, end + 16).equals(salt)) end += frame;
  return end;
}

/** Follows the database whose log is at `path`. SQLite syncs the database itself before it starts a log afresh or removes one. */
function followDatabase(path) {
  const file = path.replace(/-wal$/, "");
  let era;
  function look() {
    const log = existsSync(path) ? readFileSync(path) : EMPTY;
    const header = log.subarray(0, LOG_HEADER);
    if (log.length === 0 || !era?.log.subarray(0, LOG_HEADER).equals(header))
      era = { database: readFileSync(file), safe: header.length };
    era.log = log;
    return { era, length: log.length === 0 ? 0 : measureLog(log) };
  }
  return {
    beginSync() {
      const seen = look();
      return () => (seen.era.safe = Math.max(seen.era.safe, seen.length));
    },
    /** The log only grows within an era, so its latest copy serves every image, and is cut when that is written. */
    listSurvivors(random) {
      const { era: own, length } = look();
      const kept = own.safe + Math.floor(Math.min(random() * 1.5, 1) * (length - own.safe));
      return [
        { path: file, content: own.database },
        { path, length: kept, read: () => own.log.subarray(0, kept) },
      ];
    },
  };
}

/** Returns a file as a loss of power may leave it: as it was synced, whole, cut short, or with zeros for one sector. */
function damage({ synced, now }, random) {
  const chance = random();
  if (chance === 0 || synced.equals(now)) return synced;
  if (chance < 0.4) return now;
  const from = now.subarray(0, synced.length).equals(synced) ? synced.length : 0;
  const cut = from + Math.floor(random() * (now.length - from));
  if (chance < 0.7) return now.subarray(0, cut);
  const sector = cut - (cut % SECTOR);
  return Buffer.from(now).fill(0, Math.max(from, sector), Math.min(now.length, sector + SECTOR));
}

const newFolder = () => ({ entries: new Map(), synced: new Map() });

/** Covers all that is made through it below `top`. It passes over a sync of any path for which `forgets` is true. */
export function createVolatileDisk(top, forgets = (_path) => false) {
  const root = newFolder();
  const databases = new Map();
  const syncFolder = (folder) => (folder.synced = new Map(folder.entries));
  const split = (path) => (path.equals(top) ? [] : path.relativeTo(top).split("/"));
  const find = (path) => split(path).reduce((node, name) => node?.entries?.get(name), root);

  /** Returns the folder at `path`. A write that is synced also syncs the entry of each folder that it has to make. */
  function reach(path, isSynced) {
    return split(path).reduce((parent, name) => {
      if (!parent.entries.has(name)) {
        parent.entries.set(name, newFolder());
        if (isSynced) syncFolder(parent);
      }
      return parent.entries.get(name);
    }, root);
  }

  function noteChange(path, { isSynced, isReplaced = false }) {
    const folder = reach(path.parent, isSynced);
    const isNew = isReplaced || !folder.entries.has(path.name);
    if (isNew) folder.entries.set(path.name, { synced: EMPTY });
    const file = Object.assign(folder.entries.get(path.name), { now: DISK.readBytes(path) });
    if (isSynced) file.synced = file.now;
    if (isSynced && isNew) syncFolder(folder);
  }

  /** A sync covers what was there when it began, and only once it has ended. This returns the function that ends it. */
  function beginSync(path) {
    if (path.name.endsWith("-wal")) return databases.get(path.text).beginSync();
    const node = find(path) ?? {};
    const seen = node.entries ? new Map(node.entries) : node.now;
    const turn = (node.begun = (node.begun ?? 0) + 1);
    const before = node.synced;
    return () => {
      // A write that synced at once meanwhile has covered more.
      if (node.synced === before || turn > node.ended) Object.assign(node, { synced: seen, ended: turn });
    };
  }

  const notes = {
    makeFolder: (path) => reach(path, true),
    makeNewFolder: (path) => reach(path, true),
    write: (path) => noteChange(path, { isSynced: true, isReplaced: true }),
    writeNew: (path) => noteChange(path, { isSynced: true }),
    writeCopy: (path) => noteChange(path, { isSynced: false }),
    append: (path, _data, when) => noteChange(path, { isSynced: when !== "unsynced" }),
    truncate: (path) => noteChange(path, { isSynced: true }),
    rename(from, to, when) {
      find(to.parent).entries.set(to.name, find(from));
      find(from.parent).entries.delete(from.name);
      if (when !== "unsynced") syncFolder(find(to.parent));
    },
    remove(path) {
      find(path.parent).entries.delete(path.name);
      syncFolder(find(path.parent));
    },
  };
  const noted = Object.entries(notes).map(([name, note]) => [
    name,
    (path, ...rest) => {
      const result = DISK[name](path, ...rest);
      if (path.isWithin(top) && result !== false) note(path, ...rest);
      return result;
    },
  ]);

  function listSurvivors(folder, path, random) {
    return [...new Set([...folder.synced.keys(), ...folder.entries.keys()])].flatMap((name) => {
      const node = (random() < 0.4 ? folder.synced : folder.entries).get(name);
      const own = { path: `${path}/${name}` };
      if (node?.entries) return [own, ...listSurvivors(node, own.path, random)];
      return node ? [{ ...own, content: damage(node, random) }] : [];
    });
  }

  return {
    fs: {
      ...DISK,
      ...Object.fromEntries(noted),
      async sync(paths = []) {
        const ends = paths.filter((path) => path.isWithin(top) && !forgets(path)).map(beginSync);
        // The paths are synced side by side, so any of them may be the first to end.
        for (const end of ends.toReversed()) await setImmediate().then(end);
      },
    },

    /** SQLite writes its files itself, so each database must be named once it is open. */
    addDatabase({ text }) {
      if (!databases.has(`${text}-wal`)) databases.set(`${text}-wal`, followDatabase(`${text}-wal`));
    },

    /** Returns what a loss of power now could leave. If `random` always gives 0, that is only what was synced. */
    takeImage(random) {
      const ofDatabases = [...databases.values()].flatMap((database) => database.listSurvivors(random));
      return [...listSurvivors(root, top.text, random), ...ofDatabases].map((entry) => ({
        ...entry,
        path: entry.path.slice(top.text.length),
      }));
    },
  };
}

/** Puts the files and folders of an image below `top`. */
export function writeImage(image, top) {
  for (const { path, content, read } of image) {
    if (content ?? read) writeFileSync(top + path, content ?? read());
    else mkdirSync(top + path);
  }
}
