import { setImmediate } from "node:timers/promises";
import { ANSWERED, ASKING, childName, isAmong, toOneLine } from "@ancalagon/contracts";
import type { RunContext } from "@ancalagon/profiles";
import { startTask, type AttemptContext, type RoleContext } from "@ancalagon/runtime";
import { openRunFolder, openTaskFolder } from "@ancalagon/store";
import type { SettledAsk } from "../program/protocol.ts";
import { FORCED, openPlanner, replyFromRecord, replyOverLimit } from "../reuse/planner.ts";
import { noteMisreadFiles, openSavedAnswers } from "../reuse/saved-answers.ts";
import { readTraversalSettings } from "../settings.ts";
import { digest } from "../stored/digest.ts";
import { declareWalkFiles, makeAskKey, nameAskTask } from "../stored/files.ts";
import { matchFormat } from "../stored/format-1.ts";
import { makeResult } from "../stored/result.ts";
import type { AskRecord, WalkResult } from "../stored/schemas.ts";
import { measureCoverage } from "./coverage.ts";
import { runPass, type Ask, type FinishedPass, type WalkProgram } from "./pass.ts";
import { buildAskPrompt, showsOnlyExcluded } from "./prompt.ts";
import { TraversalFiles } from "./traversal-files.ts";

/** One ask is made at most this often, if its files keep changing. */
const MOST_EDITIONS = 3;

/** An ask whose process died is started again this often. It keeps its saved replies, so none is paid for twice. */
const RETRIES = 2;

/** Starts a crashed ask again. Returns false if it has had its tries. */
async function retryAsk({ run, task }: AttemptContext, id: string): Promise<boolean> {
  const name = childName(task.name, id);
  for (let count = 1; count <= RETRIES; count++) {
    const cause = { source: "parent", key: `retry ${name} ${count}`, summary: "its walk retried it" } as const;
    if ((await run.bus.enqueue(name, ["crashed"], cause)).task.status !== "crashed") return true;
  }
  return false;
}

const describeAsk = ({ task, input }: Ask) => `${task} ${toOneLine(JSON.stringify(input) ?? "")}`;

/**
 * Makes one pass, and returns the walk's result unless there are asks to wait for. With no `attempt` this is a replay,
 * which goes by the record alone. `departures` has, by round, the digest of asks that departed from the record.
 */
async function advance(context: RoleContext, program: WalkProgram, ctx: RunContext, departures: Map<number, string>) {
  const { project, attempt } = context;
  const { max_asks } = readTraversalSettings(project.config);
  const runFolder = attempt?.run.folder ?? openRunFolder(ctx.workspace.fs, ctx.workspace.taskDir.parent.parent);
  const stored = declareWalkFiles(runFolder.task(ctx.task));
  // A replay's own folder has been rewound, so the result that it must come to is read from the disk.
  const original = declareWalkFiles(openTaskFolder(project.host.fs, ctx.workspace.taskDir));
  const recorded = attempt ? undefined : original.result.find()?.coverage;
  const recordedStale = new Map(recorded?.stale?.map(({ task, reason }) => [task, reason]));
  const results = new Map((await ctx.collect()).map((result) => [result.task, result]));
  const files = new TraversalFiles(project, ctx.workspace.boundary, ctx.signal);
  const earlier = attempt?.run.stored.reuse?.path;
  const planner = openPlanner(files, earlier === undefined ? undefined : runFolder.dir.join(earlier));
  const readSaved = openSavedAnswers(files.workspace, runFolder);
  const recall = (record: AskRecord) => record.reused ?? readSaved(childName(ctx.task, nameAskTask(record)));

  const journal = stored.asks.open();
  const records = new Map(journal.records.map((record) => [record.task, record]));
  /** This has every edition of every ask, and `max_asks` bounds it. */
  const made = new Set(journal.records.map(nameAskTask));
  /** This pass has not come to these recorded asks yet. */
  const notMet = new Set(records.keys());
  /** This says why each answer that cannot be asked for again no longer holds. */
  const stale = new Map<string, string>();
  // The event loop must turn now and then, or a pause would go unseen through thousands of asks.
  const yieldToEvents = () => setImmediate(undefined, { signal: ctx.signal });

  /** Decides on an ask and records that. If a model must answer it, then starts its task. */
  async function begin(ask: Ask, { edition, why }: Pick<AskRecord, "edition" | "why"> = {}): Promise<AskRecord> {
    if (!attempt) throw new Error(`It now makes an ask that the record does not have.\n${describeAsk(ask)}`);
    await yieldToEvents();
    const { record: planned, spec } = await planner.plan(ask);
    const record = { ...planned, edition, why: spec && (why ?? planned.why) };
    const id = nameAskTask(record);
    // The record goes first: one with no task is begun again, but a task with no record would be lost to a rerun.
    journal.append(record);
    records.set(record.task, record);
    made.add(id);
    const start = { by: attempt.task, key: makeAskKey(ctx.task, record), id, summary: record.why ?? "" };
    if (spec) await startTask(attempt.run, spec, { kind: "child", awaited: true, ...start });
    return record;
  }

  /** Throws if a recorded ask would not be the same today. */
  async function requireSame(ask: Ask, record: AskRecord): Promise<void> {
    const change = await planner.compareWithRecord(ask, record);
    if (change === undefined || recordedStale.has(ask.task)) return;
    throw new Error(`An ask is not as it was: ${change}.\n${describeAsk(ask)}`);
  }

  /** Returns undefined for an ask whose child is working, or waits for a person. */
  async function reply(ask: Ask): Promise<SettledAsk | undefined> {
    const { task } = ask;
    const known = records.get(task);
    // Either of these counts the ask's files in the coverage, even if it went unanswered.
    if (known) await (attempt ? buildAskPrompt(files, ask) : requireSame(ask, known));
    const result = results.get(nameAskTask(known ?? ask));
    if (result) {
      const { kind, summary, value } = result;
      if (isAmong(ANSWERED, kind)) return { kind: "answered", task, answer: value };
      const isRetried = kind === "crashed" && attempt && (await retryAsk(attempt, result.task));
      return isRetried || isAmong(ASKING, kind)
        ? undefined
        : { kind: "unanswered", task, reason: `${kind}: ${summary}` };
    }
    if (!known) return made.size >= max_asks ? replyOverLimit(task, max_asks) : replyFromRecord(await begin(ask));
    // A record with a `why` and no result has lost its task to a crash.
    return replyFromRecord(known.why === undefined ? known : await begin(ask, known.edition ? known : {}));
  }

  /** Makes again each of these answered asks whose files have changed, as far as the limits allow. Returns whether it made any. */
  async function renewStale(asks: readonly Ask[], withReads: boolean): Promise<boolean> {
    const before = made.size;
    for (const ask of asks) {
      const record = records.get(ask.task);
      if (!record) continue;
      await yieldToEvents();
      const why = attempt ? await planner.findChange(ask, record, recall, withReads) : recordedStale.get(ask.task);
      if (why === undefined) continue;
      const edition = (record.edition ?? 1) + 1;
      if (!attempt || edition > MOST_EDITIONS || made.size >= max_asks) stale.set(ask.task, why);
      else await begin(ask, { edition, why });
    }
    // New answers may lead to other asks, which is no sign that the walk depends on chance.
    if (made.size > before) departures.clear();
    return made.size > before;
  }

  /**
   * A walk that makes new asks while it leaves earlier ones out has met changed files, or else is not deterministic and
   * would pay for a fresh set on every pass. One more pass tells which, before anything is spent.
   */
  function mustConfirm(tasks: readonly string[], round: number): boolean {
    if (notMet.size === 0 || tasks.every((task) => records.has(task))) return false;
    const [before, now] = [departures.get(round), digest(tasks)];
    departures.set(round, now);
    if (before === undefined || before === now) return before === undefined;
    throw new Error(
      `The walk is not deterministic: round ${round} has other asks on each pass. It must not depend on the clock or on chance.`,
    );
  }

  async function settle(asks: readonly Ask[], round: number): Promise<readonly SettledAsk[] | undefined> {
    const tasks = asks.map(({ task }) => task);
    for (const task of tasks) notMet.delete(task);
    if (mustConfirm(tasks, round)) return undefined;
    const replies: (SettledAsk | undefined)[] = [];
    for (const ask of asks) replies.push(await reply(ask));
    if (!replies.every((settled) => settled !== undefined)) return undefined;
    // The shown lines are cheap to compare, so no later round is paid for on answers about other text.
    const answered = asks.filter((_, index) => replies[index]?.kind === "answered");
    return (await renewStale(answered, false)) ? undefined : replies;
  }

  /** Writes the walk's last files and returns its result, unless some asks had to be made again. */
  async function conclude({ replies, answer }: FinishedPass): Promise<WalkResult | undefined> {
    const asks = replies.flatMap(({ kind, ask }) => (kind === "answered" ? [ask] : []));
    stale.clear();
    if (await renewStale(asks, true)) return undefined;
    const current = asks.flatMap(({ task }) => (stale.has(task) ? [] : (records.get(task) ?? [])));
    const saved = current.flatMap((record) => recall(record) ?? []);
    await noteMisreadFiles(files, saved);
    const shown = [...current.flatMap((record) => record.shown), ...saved.flatMap(({ read }) => read)];
    const exhausted = current.filter((record) => results.get(nameAskTask(record))?.kind === "exhausted");
    const forced = new Map(exhausted.map(({ task }) => [task, FORCED]));
    const reused = current.filter((record) => record.reused).length;
    const { counted = [], excluded = [] } = Object.groupBy(replies, ({ kind, ask }) =>
      kind !== "answered" && showsOnlyExcluded(files, ask) ? "excluded" : "counted",
    );
    const { coverage, taken, unseen } = await measureCoverage(files, counted, shown, { reused, forced, stale });
    const result = makeResult(answer, matchFormat(recorded, coverage, excluded));
    // A replay leaves the other asks out, since no file that is there today is what they were asked about.
    const inUse = [...records.values()].filter(({ task }) => !stale.has(task) && !notMet.has(task));
    for (const record of inUse) made.delete(nameAskTask(record));
    stored.outdated.write([...made]);
    stored.taken.write(taken);
    stored.unseen.write(unseen);
    stored.result.write(result);
    return result;
  }

  const pass = await runPass(program, files, settle);
  return pass && conclude(pass);
}

/** Runs a traversal as its task's function. It makes one pass after another, and waits for the asks' tasks between them. */
export async function runWalk(context: RoleContext, program: WalkProgram, ctx: RunContext): Promise<WalkResult> {
  const { fs, taskDir } = ctx.workspace;
  fs.append(declareWalkFiles(openTaskFolder(fs, taskDir)).asks.path, "");
  const { max_depth } = context.project.config.limits;
  const depth = (context.attempt?.task.depth ?? -1) + 1;
  if (depth > max_depth) throw new Error(`Its asks would be ${depth} deep, and limits.max_depth is ${max_depth}.`);
  const departures = new Map<number, string>();
  for (;;) {
    await ctx.idle();
    const result = await advance(context, program, ctx, departures);
    if (result) return result;
  }
}
