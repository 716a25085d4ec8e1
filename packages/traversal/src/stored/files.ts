import { childName } from "@ancalagon/contracts";
import { declareJournal, declareJson, type RunFolder, type TaskCut, type TaskFolder } from "@ancalagon/store";
import * as v from "valibot";
import { upgradeAskRecord } from "./format-1.ts";
import { AskRecord, UnseenLines, WalkResult } from "./schemas.ts";

/** A task that runs a generated traversal has this role. No config's role can have such a name. */
export const GENERATED_ROLE = "generated.traversal";

const Names = v.array(v.string());

/** Returns the name of an ask as it is made this time. */
export function nameEdition({ task, edition }: Pick<AskRecord, "task" | "edition">): string {
  return edition === undefined ? task : `${task}-${edition}`;
}

/** Returns the id of the child that answers an ask. Each time that the ask is made again, it gets a new child. */
export function nameAskTask(record: Pick<AskRecord, "task" | "edition" | "shared">): string {
  return record.shared?.task ?? nameEdition(record);
}

/** Returns the key under which the traversal called `walk` starts an ask's child. */
export const makeAskKey = (walk: string, id: string) => `ask ${childName(walk, id)}`;

/** A record has no time, so a fork keeps those before the first child that was started later. A replay needs them all. */
function rewindAsks(walk: string, records: readonly AskRecord[], cut: TaskCut): readonly AskRecord[] {
  const keys = new Set(cut.keys);
  const lastStarted = records.findLastIndex(
    (record) => record.why !== undefined && keys.has(makeAskKey(walk, nameAskTask(record))),
  );
  const end = records.findIndex(({ why }, index) => index > lastStarted && why !== undefined);
  return cut.purpose === "replay" || end === -1 ? records : records.slice(0, end);
}

/** A walk's only call submits its result, just after it has written its last files. */
const hadSubmitted = ({ calls }: TaskCut) => calls.size > 0 && ![...calls.values()].includes("made later");

/** Declares the files that a traversal keeps in its task's folder. */
export function declareWalkFiles({ fs, dir, answer }: TaskFolder) {
  const asks = declareJournal(fs, dir.join("asks.jsonl"), {
    schema: AskRecord,
    upgrade: upgradeAskRecord,
    isSyncedAtOnce: () => false,
    keep: (records, cut) => rewindAsks(dir.name, records, cut),
  });
  return {
    /** This file marks the task as a traversal, so it stays even with no ask in it. */
    asks: { ...asks, rewind: (cut: TaskCut) => asks.rewind(cut).map(({ path, content = "" }) => ({ path, content })) },
    /** This is a copy of a generated program's contracts, for people to read. */
    contracts: declareJson(fs, dir.join("contracts.json"), { schema: v.unknown() }),
    /** This has the ids of the asks that were found out of date. */
    outdated: declareJson(fs, dir.join("outdated.json"), { schema: Names, existedAt: hadSubmitted }),
    /** This names the files that were read, outlined or shown from end to end. */
    taken: declareJson(fs, dir.join("taken.json"), { schema: Names, existedAt: hadSubmitted }),
    /** This is kept out of the result, which a model reads, because it can name every file of a large system. */
    unseen: declareJson(fs, dir.join("unseen.json"), { schema: v.array(UnseenLines), existedAt: hadSubmitted }),
    result: declareJson(fs, answer.path, { schema: WalkResult, existedAt: hadSubmitted }),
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
  const records = declareWalkFiles(folder).asks.read();
  return new Map(records.map((record) => [record.task, record]));
}
