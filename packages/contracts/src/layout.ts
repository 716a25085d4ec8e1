import type { PurePath } from "@ancalagon/fs";

// These are the names of a run's files. `@ancalagon/store` says what each holds, and reads and writes it.

/** The version of everything in a run folder. */
export const FORMAT = 2;

/** The oldest format that still opens. */
export const OLDEST_FORMAT = 1;

/** The name of a run's first task. */
export const ROOT = "root";

/** Where a model finds its task's own files. It is not a real folder, so a run can be moved. */
export const TASK_PREFIX = ".task/";

/** Returns where everything is in a task's folder. */
export function taskFiles(folder: PurePath) {
  return {
    spec: folder.join("spec.json"),
    transcript: folder.join("transcript.jsonl"),
    ledger: folder.join("ledger.jsonl"),
    steps: folder.join("steps.jsonl"),
    access: folder.join("access.jsonl"),
    citations: folder.join("citations.jsonl"),
    citedLines: folder.join("cited-lines.json"),
    compactionFailure: folder.join("compaction-failure.json"),
    watches: folder.join("watches.json"),
    watchChanges: folder.join("watch-changes.jsonl"),
    answer: folder.join("answer.json"),
    answerEdits: folder.join("answer-edits.jsonl"),
    schema: folder.join("answer.schema.json"),
    outputs: folder.join("tools"),
    collected: folder.join("collected"),
    notes: folder.join("notes"),
    note: (id: number) => folder.join("notes", `${String(id).padStart(4, "0")}.json`),
    outcome: (agent: number) => folder.join(`outcome-${agent}.json`),
    timedOut: (agent: number) => folder.join(`timed-out-${agent}`),
    sessionLock: (number: number) => folder.join(`session-${number}.lock`),
    stderr: (agent: number) => folder.join(`stderr-${agent}.log`),
  };
}

/** Returns where everything is in a run's folder. */
export function runFiles(folder: PurePath) {
  return {
    config: folder.join("config.json"),
    bus: folder.join("bus.db"),
    /** A run whose bus is in Postgres has this in place of `bus`. */
    busAddress: folder.join("bus.json"),
    lock: folder.join("supervisor.lock"),
    place: folder.join("place.json"),
    pace: folder.join("pace.json"),
    unfinishedFork: folder.join("unfinished-fork.json"),
    tasks: folder.join("tasks"),
    task: (name: string) => folder.join("tasks", name),
  };
}

/** Returns the full name of the task that `parent` calls `id`. */
export function childName(parent: string, id: string): string {
  return parent === ROOT ? id : `${parent}.${id}`;
}

/** Returns what a task's parent calls it. */
export function shortName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}
