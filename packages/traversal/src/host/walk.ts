import { ANSWERED, ASKING, childName, isAmong, openJournal, writeJson, type Collected } from "@ancalagon/contracts";
import type { RunContext } from "@ancalagon/profiles";
import type { Setting } from "@ancalagon/runtime";
import type { Contracts, Settled, Walker } from "../program/protocol.ts";
import { memoryOf } from "../reuse/memory.ts";
import { coverageOf, resultOf } from "./coverage.ts";
import { dispatcherFor } from "./dispatch.ts";
import { AskRecord, walkFiles } from "./files.ts";
import { digest, pass, type Ask, type Walked } from "./pass.ts";
import { overLimit, territoryIn } from "./planner.ts";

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
  const { fs, boundary, taskDir } = ctx.workspace;
  const { max_asks } = setting.config.traversal;
  const territory = territoryIn(setting, boundary, ctx.signal);
  const dispatcher = await dispatcherFor(setting, territory, ctx.signal);
  const files = walkFiles(taskDir);
  // Even with no ask in it, this file marks the task as a traversal.
  fs.append(files.asks, "");
  const journal = openJournal(fs, files.asks, AskRecord);
  const records = new Map(journal.records.map((record) => [record.task, record]));
  /** By round, the digest of asks that departed from the record. */
  const strayed = new Map<number, string>();
  let results = new Map<string, Collected>();
  /** The recorded asks that this pass has not made yet. */
  let notMet = new Set<string>();

  function save(record: AskRecord): void {
    journal.append(record);
    records.set(record.task, record);
  }

  async function replyTo(ask: Ask): Promise<Settled | undefined> {
    const { task } = ask;
    const result = results.get(task);
    if (result) return result.kind === "crashed" && (await dispatcher.retry(task)) ? undefined : settledBy(result);
    const known = records.get(task);
    if (!known && records.size >= max_asks) return { kind: "unanswered", task, reason: overLimit(setting) };
    const { reused, refused } = known && known.why === undefined ? known : await dispatcher.begin(ask, save);
    if (reused) return { kind: "answered", task, answer: reused.answer };
    return refused === undefined ? undefined : { kind: "unanswered", task, reason: refused };
  }

  /**
   * A walk that makes new asks while it leaves earlier ones out has met changed files, or else is not deterministic and
   * would pay for a fresh set on every pass. One more pass tells which, before anything is spent.
   */
  function mustConfirm(asks: readonly Ask[], round: number): boolean {
    const tasks = asks.map(({ task }) => task);
    for (const task of tasks) notMet.delete(task);
    if (notMet.size === 0 || tasks.every((task) => records.has(task))) return false;
    const [before, now] = [strayed.get(round), digest(tasks)];
    strayed.set(round, now);
    if (before === undefined || before === now) return before === undefined;
    throw new Error(
      `The walk is not deterministic: round ${round} has other asks on each pass. It must not depend on the clock or on chance.`,
    );
  }

  async function settle(asks: readonly Ask[], round: number): Promise<readonly Settled[] | undefined> {
    if (mustConfirm(asks, round)) return undefined;
    const replies: (Settled | undefined)[] = [];
    for (const ask of asks) {
      const record = records.get(ask.task);
      if (record) await dispatcher.revisit(ask, record);
      replies.push(await replyTo(ask));
    }
    return replies.every((reply) => reply !== undefined) ? replies : undefined;
  }

  async function conclude(walked: Walked): Promise<unknown> {
    const answered = walked.replies.flatMap(({ kind, task }) => (kind === "answered" && records.get(task)) || []);
    const seen = answered.flatMap(({ task, shown, reused }) => {
      const memory = reused ?? memoryOf(territory.workspace, taskDir.parent.join(childName(ctx.task, task)));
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
    notMet = new Set(records.keys());
    const walked = await pass({ ...job, territory, settle });
    if (walked) return conclude(walked);
  }
}
