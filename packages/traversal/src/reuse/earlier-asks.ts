import type { PurePath } from "@ancalagon/fs";
import { openRunFolder, type RunFolder } from "@ancalagon/store";
import type { Workspace } from "@ancalagon/tools";
import * as v from "valibot";
import { digest } from "../stored/digest.ts";
import { declareWalkFiles, listWalks, readAsks } from "../stored/files.ts";
import type { AskRecord, SavedAnswer } from "../stored/schemas.ts";
import { findMovedRoots, type MovedRoot } from "./moved-roots.ts";
import { openSavedAnswers } from "./saved-answers.ts";

/** An earlier run made this ask. It has nothing `saved` if it went unanswered. */
export interface EarlierAsk {
  readonly record: AskRecord;
  /** These roots lay elsewhere in that run. */
  readonly moves: readonly MovedRoot[];
  readonly saved: SavedAnswer | undefined;
}

/** Only this much of config.json is parsed, so that a run can be reused whatever else its config holds. */
const RerunConfig = v.object({ reuse: v.optional(v.object({ path: v.string() })) });

/** Returns the folder that a run was told to reuse, if it is a rerun. */
export function findReusedRun({ fs, dir, config }: RunFolder): PurePath | undefined {
  const reuse = config(RerunConfig).find()?.reuse;
  return reuse && fs.realPath(dir.join(reuse.path));
}

/** Returns the asks that have this name, and then those that have this key. Each is read only when it is come to. */
export type FindEarlier = (task: string, key: string) => Iterable<EarlierAsk>;

/** Returns a look-up of the asks of some of a run's traversals. */
export function openAsks(
  workspace: Workspace,
  run: RunFolder,
  walks: readonly string[],
  moves: readonly MovedRoot[] = [],
): FindEarlier {
  const readSaved = openSavedAnswers(workspace, run);
  const all = walks.flatMap((walk) => {
    const gaps = declareWalkFiles(run.task(walk)).result.find()?.coverage.unanswered;
    const unanswered = new Set(gaps?.map(({ task }) => task));
    return [...readAsks(run.task(walk)).values()].map((record) => ({
      walk,
      record,
      isAnswered: !unanswered.has(record.task),
    }));
  });
  const [byName, byKey] = [Map.groupBy(all, ({ record }) => record.task), Map.groupBy(all, ({ record }) => record.key)];
  return function* find(task, key) {
    for (const found of [
      byName.get(task),
      byKey
        .get(key)
        ?.values()
        .filter(({ record }) => record.task !== task),
    ]) {
      for (const { walk, record, isAnswered } of found ?? [])
        yield { record, moves, saved: isAnswered ? readSaved(walk, record) : undefined };
    }
  };
}

/** Returns a look-up of an earlier run's asks, whether it finished or not. `later` has the reruns that led to this one. */
export function openEarlierAsks(workspace: Workspace, run: RunFolder, later: readonly PurePath[] = []): FindEarlier {
  const walks = listWalks(run);
  const findOwn = openAsks(workspace, run, walks, findMovedRoots(run, workspace.boundary.base, workspace.roots));
  const isFinished = walks.length > 0 && walks.every((walk) => run.task(walk).answer.exists());
  let findBefore: FindEarlier | undefined;

  /** Looks in the run that this one was itself told to reuse. */
  function findInSource(task: string, key: string): Iterable<EarlierAsk> {
    if (!findBefore) {
      const source = findReusedRun(run);
      const isUsable = source && ![...later, run.dir].some((other) => other.equals(source));
      findBefore = isUsable ? openEarlierAsks(workspace, openRunFolder(run.fs, source), [...later, run.dir]) : () => [];
    }
    return findBefore(task, key);
  }

  /** Returns the whole of an abridged answer, if the run that it was taken from still has it. */
  function restore(ask: EarlierAsk, key: string): EarlierAsk {
    const { record, saved } = ask;
    if (!saved?.abridged) return ask;
    const originals = [...findInSource(record.task, key)].flatMap((original) => original.saved ?? []);
    return { ...ask, saved: originals.find(({ answer }) => digest(answer) === digest(saved.answer)) ?? saved };
  }

  return function* find(task, key) {
    for (const ask of findOwn(task, key)) yield restore(ask, key);
    // A rerun that was stopped had not yet come to all the answers that it would have taken.
    if (!isFinished) yield* findInSource(task, key);
  };
}
