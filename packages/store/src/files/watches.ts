import { Refusal, taskFiles, toJson, WatchChange, Watches } from "@ancalagon/contracts";
import { errorCode, PurePath, type FileSystem } from "@ancalagon/fs";
import { declareJournal } from "../journal.ts";
import { declareJson, type Rewound } from "../stored-file.ts";
import type { TaskCut } from "../task-cut.ts";
import type { Notes } from "./notes.ts";

/** The supervisor looks at each of a sleeping task's paths once a second. */
const MOST_WATCHES = 100;

/** Returns a text that differs once a file has changed, come or gone, or a folder has gained or lost an entry. */
export function takeStamp(fs: FileSystem, path: PurePath): string {
  try {
    const { kind, size, mtimeMs } = fs.stat(path);
    return kind === "missing" ? kind : `${kind} ${size} ${mtimeMs}`;
  } catch (error) {
    // To lose the right to look is a change like any other, and must not stop a supervisor.
    if (errorCode(error) === "") throw error;
    return errorCode(error);
  }
}

function wasMade({ effect = "", note, ts }: WatchChange, cut: TaskCut): boolean {
  if (note !== undefined) return note <= cut.notes;
  // A function's calls are not in the transcript.
  return cut.calls.has(effect) ? cut.calls.get(effect) === "settled" : ts < cut.moment;
}

/** Each change builds on the one before it, so the first that had not been made ends the list. */
function keepChanges(changes: readonly WatchChange[], cut: TaskCut): readonly WatchChange[] {
  const firstLater = changes.findIndex((change) => !wasMade(change, cut));
  return firstLater === -1 ? changes : changes.slice(0, firstLater);
}

/** Declares watches.json with the log of its changes, by which it can be rewound. Watched paths start at `base`. */
export function declareWatches(fs: FileSystem, dir: PurePath, notes: Notes) {
  const paths = taskFiles(dir);
  const file = declareJson(fs, paths.watches, { schema: Watches });
  const log = declareJournal(fs, paths.watchChanges, { schema: WatchChange, keep: keepChanges });
  const read = () => file.find() ?? [];

  function replace(watches: Watches, change: WatchChange): void {
    log.open().append(change);
    file.write(watches);
  }

  return {
    read,

    /** Adds a path as it looks now, or takes it out. `effect` is the id of the call that asks for this. */
    set(base: PurePath, path: string, isWatched: boolean, cause: { effect: string; ts: string }): void {
      const before = read();
      if (before.some((watch) => watch.path === path) === isWatched) return;
      if (isWatched && before.length >= MOST_WATCHES) {
        throw new Refusal(`You watch ${MOST_WATCHES} paths, which is the most. Stop watching one first.`);
      }
      const added = isWatched ? [{ path, stamp: takeStamp(fs, base.join(path)) }] : [];
      replace([...before.filter((watch) => watch.path !== path), ...added], { before, ...cause });
    },

    /** Leaves the task a note of the paths that have changed. The note comes first, so a crash cannot lose a change. */
    noteChanges(base: PurePath, ts: string): void {
      const before = read();
      const now = before.map(({ path }) => ({ path, stamp: takeStamp(fs, base.join(path)) }));
      const lines = now
        .filter(({ stamp }, index) => stamp !== before[index]?.stamp)
        .map(({ path, stamp }) => `${JSON.stringify(path)} ${stamp === "missing" ? "is gone" : "has changed"}.`);
      if (lines.length > 0)
        replace(now, { before, ts, note: notes.post({ origin: "harness", text: lines.join("\n") }) });
    },

    rewind(cut: TaskCut): Rewound[] {
      const before = log.read().find((change) => !wasMade(change, cut))?.before;
      if (!before) return [];
      const content = before.length > 0 ? `${toJson(before, 2)}\n` : undefined;
      return [{ path: file.path, content }, ...log.rewind(cut)];
    },
  };
}
