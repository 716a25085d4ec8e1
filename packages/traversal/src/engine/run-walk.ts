import { setImmediate } from "node:timers/promises";
import { ANSWERED, ASKING, childName, isAmong, memoize, toOneLine } from "@ancalagon/contracts";
import type { RunContext } from "@ancalagon/profiles";
import { startTasks, type AttemptContext, type RoleContext, type TaskOrder } from "@ancalagon/runtime";
import { openRunFolder, openTaskFolder, type RunFolder } from "@ancalagon/store";
import type { SettledAsk } from "../program/protocol.ts";
import { openAsks, openEarlierAsks } from "../reuse/earlier-asks.ts";
import { FORCED, openPlanner, replyFromRecord, replyOverLimit, type ReuseSources } from "../reuse/planner.ts";
import { noteMisreadFiles, openSavedAnswers } from "../reuse/saved-answers.ts";
import { readTraversalSettings } from "../settings.ts";
import { digest } from "../stored/digest.ts";
import { declareWalkFiles, makeAskKey, nameAskTask, nameEdition } from "../stored/files.ts";
import { matchFormat } from "../stored/format-1.ts";
import { makeResult } from "../stored/result.ts";
import type { AskRecord, WalkResult } from "../stored/schemas.ts";
import { measureCoverage } from "./coverage.ts";
import { runPass, type Ask, type FinishedPass, type WalkProgram } from "./pass.ts";
import { planRound, type WantedAsk } from "./plan-round.ts";
import { buildAskPrompt, showsOnlyExcluded } from "./prompt.ts";
import { pickAnswer } from "./share.ts";
import { TraversalFiles } from "./traversal-files.ts";

/** One ask is made at most this often, if its files keep changing. */
const MOST_EDITIONS = 3;

/** An ask whose process died is started again this often. It keeps its saved replies, so none is paid for twice. */
const RETRIES = 2;

/** So many asks share their syncs and one transaction as they start. */
const STARTED_TOGETHER = 32;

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

/** A walk takes its own answers about lines that have moved since, and those of the run that it was told to reuse. */
function listSources({ workspace }: TraversalFiles, run: RunFolder, walk: string, earlier?: string): ReuseSources {
  function open(): ReturnType<ReuseSources["open"]> {
    const findOwn = openAsks(workspace, run, [walk]);
    const findMoved = (task: string, key: string) =>
      Iterator.from(findOwn(task, key)).filter(({ record }) => record.task !== task);
    return earlier === undefined
      ? [findMoved]
      : [findMoved, openEarlierAsks(workspace, openRunFolder(run.fs, run.dir.join(earlier)))];
  }
  return { open, isRerun: earlier !== undefined };
}

/** Returns the names of the asks that are not `inUse`, and the ids of the tasks that answered any of those. */
function listOutdated(all: readonly AskRecord[], inUse: readonly AskRecord[]): string[] {
  const current = new Set(inUse.map(nameEdition));
  const outdated = all.filter((record) => !current.has(nameEdition(record)));
  return [
    ...new Set(outdated.flatMap((record) => [nameEdition(record), ...(record.reused ? [] : [nameAskTask(record)])])),
  ];
}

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
  const planner = openPlanner(files, listSources(files, runFolder, ctx.task, attempt?.run.stored.reuse?.path));
  const readSaved = openSavedAnswers(files.workspace, runFolder);
  const recall = memoize((record: AskRecord) => readSaved(ctx.task, record));

  const journal = stored.asks.open();
  const records = new Map(journal.records.map((record) => [record.task, record]));
  /** This has the task of every edition of every ask, apart from those reused or lost to a crash. `max_asks` bounds it. */
  const made = new Set(
    journal.records
      .filter((record) => record.refused !== undefined || (!record.reused && results.has(nameAskTask(record))))
      .map(nameAskTask),
  );
  /** This pass has not come to these recorded asks yet. */
  const notMet = new Set(records.keys());
  /** This says why each answer that cannot be asked for again no longer holds. */
  const stale = new Map<string, string>();

  /** Decides on some asks and records that, and starts a task for those that a model must answer. Returns the new records. */
  async function begin(wanted: readonly WantedAsk[]): Promise<Map<string, AskRecord>> {
    const begun = new Map<string, AskRecord>();
    if (!attempt) {
      if (!wanted[0] || new Set(journal.records.map(nameAskTask)).size >= max_asks) return begun;
      throw new Error(`It now makes an ask that the record does not have.\n${describeAsk(wanted[0].ask)}`);
    }
    const waiting: TaskOrder[] = [];
    const startWaiting = async () => {
      // The records go first: one with no task is begun again, but a task with no record would be lost to a rerun.
      await runFolder.fs.sync([stored.asks.path, stored.asks.path.parent]);
      await startTasks(attempt.run, waiting.splice(0));
    };
    for await (const { id, members, spec } of planRound(files, planner, wanted, made)) {
      for (const { record } of members) {
        journal.append(record, "unsynced");
        records.set(record.task, record);
        begun.set(record.task, record);
      }
      const start = { by: attempt.task, key: makeAskKey(ctx.task, id), id, summary: members[0]?.record.why ?? "" };
      if (spec) waiting.push({ spec, start: { kind: "child", awaited: true, ...start } });
      if (waiting.length === STARTED_TOGETHER) await startWaiting();
    }
    if (begun.size > 0) await startWaiting();
    return begun;
  }

  /** Throws if a recorded ask would not be the same today. */
  async function requireSame(ask: Ask, record: AskRecord): Promise<void> {
    const change = await (await planner()).compareWithRecord(ask, record);
    if (change === undefined || recordedStale.has(ask.task)) return;
    throw new Error(`An ask is not as it was: ${change}.\n${describeAsk(ask)}`);
  }

  /** Returns an ask's reply, or else that it must be begun. Returns undefined if its child is working, or waits for a person. */
  async function lookUp(ask: Ask): Promise<SettledAsk | WantedAsk | undefined> {
    const { task } = ask;
    const known = records.get(task);
    if (!known) return { ask };
    // Either of these counts the ask's files in the coverage, even if it went unanswered.
    await (attempt ? buildAskPrompt(files, ask) : requireSame(ask, known));
    if (known.why === undefined) return replyFromRecord(known);
    const result = results.get(nameAskTask(known));
    // A record with a `why` and no result has lost its task to a crash.
    if (!result) return known.edition ? { ask, edition: known.edition, why: known.why } : { ask };
    const { kind, summary, value } = result;
    if (isAmong(ANSWERED, kind)) return { kind: "answered", task, answer: pickAnswer(value, known.shared) };
    const isRetried = kind === "crashed" && attempt && (await retryAsk(attempt, result.task));
    return isRetried || isAmong(ASKING, kind) ? undefined : { kind: "unanswered", task, reason: `${kind}: ${summary}` };
  }

  /** Makes again each of these answered asks whose files have changed, as far as the limits allow. Returns whether it made any. */
  async function renewStale(asks: readonly Ask[], withReads: boolean): Promise<boolean> {
    const changed: Required<WantedAsk>[] = [];
    for (const ask of asks) {
      const record = records.get(ask.task);
      if (!record) continue;
      // The event loop must turn now and then, or a pause would go unseen through thousands of asks.
      await setImmediate(undefined, { signal: ctx.signal });
      const why = attempt
        ? await (await planner()).findChange(ask, record, recall, withReads)
        : recordedStale.get(ask.task);
      if (why !== undefined) changed.push({ ask, edition: (record.edition ?? 1) + 1, why });
    }
    const begun = await begin(attempt ? changed.filter(({ edition }) => edition <= MOST_EDITIONS) : []);
    for (const { ask, why } of changed) if (!begun.has(ask.task)) stale.set(ask.task, why);
    // New answers may lead to other asks, which is no sign that the walk depends on chance.
    if (begun.size > 0) departures.clear();
    return begun.size > 0;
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
    const found: Awaited<ReturnType<typeof lookUp>>[] = [];
    for (const ask of asks) found.push(await lookUp(ask));
    const begun = await begin(found.filter((one) => one !== undefined && "ask" in one));
    const replies = found.map((one) => {
      if (!one || !("ask" in one)) return one;
      const record = begun.get(one.ask.task);
      return record ? replyFromRecord(record) : replyOverLimit(one.ask.task, max_asks);
    });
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
    const shown = [
      ...current.flatMap((record) => [...record.shown, ...(record.bytes ?? [])]),
      ...saved.flatMap(({ read }) => read),
    ];
    const exhausted = current.filter(
      (record) => !record.reused && results.get(nameAskTask(record))?.kind === "exhausted",
    );
    const forced = new Map(exhausted.map(({ task }) => [task, FORCED]));
    const reused = current.filter((record) => record.reused).length;
    const { counted = [], excluded = [] } = Object.groupBy(replies, ({ kind, ask }) =>
      kind !== "answered" && showsOnlyExcluded(files, ask) ? "excluded" : "counted",
    );
    const { coverage, taken, unseen } = await measureCoverage(files, counted, shown, { reused, forced, stale });
    const result = makeResult(answer, matchFormat(recorded, coverage, excluded));
    // A replay leaves the other asks out, since no file that is there today is what they were asked about.
    const inUse = [...records.values()].filter(({ task }) => !stale.has(task) && !notMet.has(task));
    stored.outdated.write(listOutdated(journal.records, inUse));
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
