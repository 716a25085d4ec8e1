import { setImmediate } from "node:timers/promises";
import {
  ANSWERED,
  ASKING,
  childName,
  isAmong,
  openJournal,
  runFiles,
  writeJson,
  type Collected,
} from "@ancalagon/contracts";
import type { RunContext } from "@ancalagon/profiles";
import { createTask, type Setting } from "@ancalagon/runtime";
import type { Contracts, Settled, Walker } from "../program/protocol.ts";
import { memoryOf } from "../reuse/memory.ts";
import { coverageOf, resultOf } from "./coverage.ts";
import { AskRecord, walkFiles } from "./files.ts";
import { pass, type Ask, type Walked } from "./pass.ts";
import { overLimit, plannerFor, territoryIn } from "./planner.ts";

/** An ask whose process died is started again this often. It keeps its saved replies, so none is paid for twice. */
const RETRIES = 2;

/** A traversal to run as a task. */
export interface Job {
  readonly walker: Walker;
  /** Those of a generated program, as they were when it was checked. */
  readonly contracts?: Contracts;
}

/** Undefined for a child that waits for a person. */
function settledBy({ task, kind, summary, value }: Collected): Settled | undefined {
  if (isAmong(ANSWERED, kind)) return { kind: "answered", task, answer: value };
  return isAmong(ASKING, kind) ? undefined : { kind: "unanswered", task, reason: `${kind}: ${summary}` };
}

/** The function of a traversal's task: passes over the walk, with a wait for the asks' tasks between each and the next. */
export async function walkAsTask(setting: Setting, job: Job, ctx: RunContext): Promise<unknown> {
  if (!setting.attempt) throw new Error("A traversal runs only as a task of a run.");
  const { run, task: self } = setting.attempt;
  const { fs } = run.host;
  const { limits, traversal } = setting.config;
  if (self.depth >= limits.max_depth) {
    throw new Error(`Its asks would be ${self.depth + 1} deep, and limits.max_depth is ${limits.max_depth}.`);
  }
  const folderOf = runFiles(run.dir).task;
  const files = walkFiles(folderOf(self.name));
  // Even with no ask in it, this file marks the task as a traversal.
  fs.append(files.asks, "");
  const journal = openJournal(fs, files.asks, AskRecord);
  const records = new Map(journal.records.map((record) => [record.task, record]));
  const territory = territoryIn(setting, ctx.workspace.boundary, ctx.signal);
  const earlier = run.stored.reuse && run.dir.join(run.stored.reuse.path);
  const plan = await plannerFor({ setting, territory, earlier, signal: ctx.signal });
  let results = new Map<string, Collected>();

  async function isRetried(id: string): Promise<boolean> {
    const name = childName(self.name, id);
    for (let count = 1; count <= RETRIES; count++) {
      const cause = { source: "parent", key: `retry ${name} ${count}`, summary: "its walk retried it" } as const;
      if ((await run.bus.enqueue(name, ["crashed"], cause)).task.status !== "crashed") return true;
    }
    return false;
  }

  async function begin(ask: Ask): Promise<AskRecord> {
    // The event loop must turn now and then, or a pause would go unseen through thousands of these.
    await setImmediate(undefined, { signal: ctx.signal });
    const { record, spec } = await plan(ask);
    // The record goes first: one with no task is begun again, but a task with no record would be lost to a rerun.
    journal.append(record);
    records.set(ask.task, record);
    if (!spec) return record;
    const name = childName(self.name, ask.task);
    const cause = { source: "parent", key: `ask ${name}`, summary: record.why ?? "" } as const;
    const change = await createTask(run, { name, parent: self.name, awaited: true }, spec, cause);
    if (change.kind === "refused") throw new Error(`The task ${name} could not be made.`);
    return record;
  }

  async function replyTo(ask: Ask): Promise<Settled | undefined> {
    const { task } = ask;
    const result = results.get(task);
    if (result) return result.kind === "crashed" && (await isRetried(task)) ? undefined : settledBy(result);
    const known = records.get(task);
    if (!known && records.size >= traversal.max_asks) return { kind: "unanswered", task, reason: overLimit(setting) };
    const { reused, refused } = known && known.why === undefined ? known : await begin(ask);
    if (reused) return { kind: "answered", task, answer: reused.answer };
    return refused === undefined ? undefined : { kind: "unanswered", task, reason: refused };
  }

  async function settle(asks: readonly Ask[]): Promise<readonly Settled[] | undefined> {
    const replies: (Settled | undefined)[] = [];
    for (const ask of asks) replies.push(await replyTo(ask));
    return replies.every((reply) => reply !== undefined) ? replies : undefined;
  }

  async function conclude(walked: Walked): Promise<unknown> {
    const answered = walked.replies.flatMap(({ kind, task }) => (kind === "answered" && records.get(task)) || []);
    const seen = answered.flatMap(({ task, shown, reused }) => {
      const memory = reused ?? memoryOf(territory.workspace, folderOf(childName(self.name, task)));
      return [...shown, ...(memory?.read ?? [])];
    });
    const reusedCount = answered.filter(({ reused }) => reused).length;
    const result = resultOf(walked.answer, await coverageOf(territory, walked, seen, reusedCount));
    writeJson(fs, files.result, result);
    return result;
  }

  for (;;) {
    await ctx.idle();
    results = new Map((await ctx.collect()).map((result) => [result.task, result]));
    const walked = await pass({ ...job, territory, settle });
    if (walked) return conclude(walked);
  }
}
