import { declareJournal, declareJson, type RunFolder, type TaskFolder } from "@ancalagon/store";
import * as v from "valibot";
import { AskRecord, WalkResult } from "./schemas.ts";

/** The role of a task that runs a generated traversal. No config's role can have this name. */
export const GENERATED_ROLE = "generated.traversal";

const Names = v.array(v.string());

/** Declares the files that a traversal keeps in its task's folder. A fork and a replay take each as it is. */
export function declareWalkFiles({ fs, dir, answer }: TaskFolder) {
  return {
    asks: declareJournal(fs, dir.join("asks.jsonl"), { schema: AskRecord }),
    /** A copy of a generated program's contracts, for people to read. */
    contracts: declareJson(fs, dir.join("contracts.json"), { schema: v.unknown() }),
    /** The ids of the asks that were found out of date. */
    outdated: declareJson(fs, dir.join("outdated.json"), { schema: Names }),
    /** The files that were read, outlined or shown from end to end. */
    taken: declareJson(fs, dir.join("taken.json"), { schema: Names }),
    /** This is missing until the traversal has reached its end. */
    result: declareJson(fs, answer.path, { schema: WalkResult }),
  };
}

/** Returns whether a task is a traversal. No tool can write the file that marks one. */
export function isWalk(folder: TaskFolder): boolean {
  return folder.fs.stat(declareWalkFiles(folder).asks.path).kind === "file";
}

/** Returns the names of a run's tasks that are traversals. */
export function listWalks(run: RunFolder): string[] {
  return run.listTasks().filter((name) => isWalk(run.task(name)));
}

/** Reads the last line about each of a traversal's asks, by the ask's name. */
export function readAsks(folder: TaskFolder): Map<string, AskRecord> {
  return new Map(
    declareWalkFiles(folder)
      .asks.read()
      .map((ask) => [ask.task, ask]),
  );
}

/** Returns the id of the child that answers an ask. Each time that the ask is made again, it gets a new child. */
export function nameAskTask({ task, edition }: Pick<AskRecord, "task" | "edition">): string {
  return edition === undefined ? task : `${task}-${edition}`;
}
