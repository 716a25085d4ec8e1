import { childName } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { openRunFolder, type RunFolder } from "@ancalagon/store";
import type { Workspace } from "@ancalagon/tools";
import * as v from "valibot";
import { digest } from "../stored/digest.ts";
import { declareWalkFiles, listWalks, nameAskTask, readAsks } from "../stored/files.ts";
import type { AskRecord, SavedAnswer } from "../stored/schemas.ts";
import { openSavedAnswers } from "./saved-answers.ts";

/** An earlier run made this ask. It has nothing `saved` if it went unanswered. */
export interface EarlierAsk {
  readonly digests: AskRecord["digests"];
  readonly saved: SavedAnswer | undefined;
}

/** Only this much of config.json is parsed, so that a run can be reused whatever else its config holds. */
const RerunConfig = v.object({ reuse: v.optional(v.object({ path: v.string() })) });

/** Returns the folder that a run was told to reuse, if it is a rerun. */
export function findReusedRun({ fs, dir, config }: RunFolder): PurePath | undefined {
  const reuse = config(RerunConfig).find()?.reuse;
  return reuse && fs.realPath(dir.join(reuse.path));
}

/** Returns a look-up of an earlier run's asks, whether it finished or not. `later` has the reruns that led to this one. */
export function openEarlierAsks(workspace: Workspace, run: RunFolder, later: readonly PurePath[] = []) {
  const readSaved = openSavedAnswers(workspace, run);
  const walks = listWalks(run).map((name) => {
    const unanswered = declareWalkFiles(run.task(name)).result.find()?.coverage.unanswered;
    return { name, records: readAsks(run.task(name)), unanswered: new Set(unanswered?.map(({ task }) => task)) };
  });
  let findInSource: ((task: string) => EarlierAsk[]) | undefined;

  /** Returns the whole of an abridged answer, if the run that it was taken from still has it. */
  function restore(task: string, saved: SavedAnswer): SavedAnswer {
    const source = saved.abridged && findReusedRun(run);
    if (!source || later.some((other) => other.equals(source))) return saved;
    findInSource ??= openEarlierAsks(workspace, openRunFolder(run.fs, source), [...later, run.dir]);
    const originals = findInSource(task).flatMap((ask) => ask.saved ?? []);
    return originals.find(({ answer }) => digest(answer) === digest(saved.answer)) ?? saved;
  }

  return (task: string): EarlierAsk[] =>
    walks.flatMap(({ name, records, unanswered }) => {
      const record = records.get(task);
      if (!record) return [];
      const { digests, reused } = record;
      if (unanswered.has(task)) return [{ digests, saved: undefined }];
      return [{ digests, saved: reused ? restore(task, reused) : readSaved(childName(name, nameAskTask(record))) }];
    });
}
