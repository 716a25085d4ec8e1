import { Refusal, runFiles, stampOf, taskFiles, watchesIn, writeJson } from "@ancalagon/contracts";
import type { Self } from "./children.ts";
import { postNote } from "./letterbox.ts";

/** The supervisor looks at each of a sleeping task's paths once a second. */
const MOST_WATCHES = 100;

/** Adds a path to a task's watches as it looks now, or takes it out. */
export function setWatch({ run: { host, dir }, setting, task }: Self, path: string, isWatched: boolean): void {
  const folder = runFiles(dir).task(task.name);
  const watches = watchesIn(host.fs, folder);
  if (watches.some((watch) => watch.path === path) === isWatched) return;
  if (isWatched && watches.length >= MOST_WATCHES)
    throw new Refusal(`You watch ${MOST_WATCHES} paths, which is the most. Stop watching one first.`);
  const others = watches.filter((watch) => watch.path !== path);
  const added = isWatched ? [{ path, stamp: stampOf(host.fs, setting.base.join(path)) }] : [];
  writeJson(host.fs, taskFiles(folder).watches, [...others, ...added]);
}

/** Leaves a task a note of the watched paths that have changed. The note comes first, so a crash cannot lose a change. */
export function noteChanges({ run: { host, dir }, setting, task }: Self): void {
  const folder = runFiles(dir).task(task.name);
  const before = watchesIn(host.fs, folder);
  const now = before.map(({ path }) => ({ path, stamp: stampOf(host.fs, setting.base.join(path)) }));
  const changed = now.filter(({ stamp }, index) => stamp !== before[index]?.stamp);
  if (changed.length === 0) return;
  const lines = changed.map(
    ({ path, stamp }) => `${JSON.stringify(path)} ${stamp === "missing" ? "is gone" : "has changed"}.`,
  );
  postNote(host.fs, folder, { origin: "harness", text: lines.join("\n") });
  writeJson(host.fs, taskFiles(folder).watches, now);
}
