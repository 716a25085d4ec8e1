import { ANSWERED, ASKING, childName, isAmong, type Collected } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import type { RunContext } from "@ancalagon/profiles";
import type { RoleContext } from "@ancalagon/runtime";
import { openRunFolder, openTaskFolder } from "@ancalagon/store";
import type { Contracts, Settled, Walker } from "../program/protocol.ts";
import { listReadings, openMemories } from "../reuse/saved-answers.ts";
import { readTraversalSettings } from "../settings.ts";
import { declareWalkFiles, nameAskTask } from "../stored/files.ts";
import { asFormatOne } from "../stored/format-1.ts";
import type { AskRecord, Coverage } from "../stored/schemas.ts";
import { coverageOf, listTaken, resultOf } from "./coverage.ts";
import { dispatcherFor } from "./dispatch.ts";
import { digest, pass, type Ask, type Walked } from "./pass.ts";
import { overLimit, territoryIn } from "../reuse/planner.ts";
import { showsOnlyExcluded } from "./prompt.ts";

/** How often one ask is made in all, if its files keep changing. */
const MOST_EDITIONS = 3;

/** A traversal to run as a task. */
export interface WalkProgram {
  readonly walker: Walker;
  /** Those of a generated program, as they were when it was checked. */
  readonly contracts?: Contracts;
}

/** Undefined for a child that waits for a person. */
function settledBy(task: string, { kind, summary, value }: Collected): Settled | undefined {
  if (isAmong(ANSWERED, kind)) return { kind: "answered", task, answer: value };
  return isAmong(ASKING, kind) ? undefined : { kind: "unanswered", task, reason: `${kind}: ${summary}` };
}

/** In a replay, returns the coverage that the walk came to when it ran. */
function readRecorded({ project, attempt }: RoleContext, taskDir: PurePath): Coverage | undefined {
  return attempt ? undefined : declareWalkFiles(openTaskFolder(project.host.fs, taskDir)).result.find()?.coverage;
}

/** The function of a traversal's task: passes over the walk, with a wait for the asks' tasks between each and the next. */
export async function walkAsTask(context: RoleContext, job: WalkProgram, ctx: RunContext): Promise<unknown> {
  const { project } = context;
  const { fs, boundary, taskDir } = ctx.workspace;
  const { max_asks } = readTraversalSettings(project.config);
  const runFolder = openRunFolder(fs, taskDir.parent.parent);
  const files = declareWalkFiles(runFolder.task(ctx.task));
  // Even with no ask in it, this file marks the task as a traversal.
  fs.append(files.asks.path, "");
  const recorded = readRecorded(context, taskDir);
  const isFormatOne = recorded !== undefined && recorded.forced === undefined;
  const territory = territoryIn(project, boundary, ctx.signal);
  const dispatcher = await dispatcherFor(context, territory, ctx.signal, recorded);
  const journal = files.asks.open();
  const records = new Map(journal.records.map((record) => [record.task, record]));
  /** Every edition of every ask. It is these that `max_asks` bounds. */
  const made = new Set(journal.records.map(nameAskTask));
  /** By round, the digest of asks that departed from the record. */
  const strayed = new Map<number, string>();
  let results = new Map<string, Collected>();
  let memories = openMemories(territory.workspace, runFolder);
  /** The recorded asks that this pass has not made yet. */
  let notMet = new Set<string>();
  /** Why each answer that cannot be asked for again no longer holds. */
  const stale = new Map<string, string>();

  const recall = (record: AskRecord) => record.reused ?? memories(childName(ctx.task, nameAskTask(record)));

  function save(record: AskRecord): void {
    journal.append(record);
    records.set(record.task, record);
    made.add(nameAskTask(record));
  }

  async function replyTo(ask: Ask): Promise<Settled | undefined> {
    const { task } = ask;
    const known = records.get(task);
    const result = results.get(nameAskTask(known ?? ask));
    if (result?.kind === "crashed" && (await dispatcher.retry(result.task))) return undefined;
    if (result) return settledBy(task, result);
    if (!known && made.size >= max_asks) return { kind: "unanswered", task, reason: overLimit(project) };
    return replyWithoutResult(ask, known);
  }

  /** Replies to an ask that no child has settled: from the record, or else by beginning it. */
  async function replyWithoutResult(ask: Ask, known: AskRecord | undefined): Promise<Settled | undefined> {
    const { task } = ask;
    const renewal = known?.edition === undefined ? undefined : known;
    const { reused, refused } = known && known.why === undefined ? known : await dispatcher.begin(ask, save, renewal);
    if (reused) return { kind: "answered", task, answer: reused.answer };
    return refused === undefined ? undefined : { kind: "unanswered", task, reason: refused };
  }

  /** Makes again each of these answered asks whose files have changed, as far as the limits allow. True if it made any. */
  async function renewStale(asks: readonly Ask[], withReads: boolean): Promise<boolean> {
    const before = made.size;
    for (const ask of asks) {
      const record = records.get(ask.task);
      const why = record && (await dispatcher.findChange(ask, record, () => recall(record), withReads));
      if (!record || why === undefined) continue;
      const edition = (record.edition ?? 1) + 1;
      if (recorded || edition > MOST_EDITIONS || made.size >= max_asks) stale.set(ask.task, why);
      else await dispatcher.begin(ask, save, { edition, why });
    }
    // New answers may lead to other asks, which is no sign that the walk depends on chance.
    if (made.size > before) strayed.clear();
    return made.size > before;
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
    if (!replies.every((reply) => reply !== undefined)) return undefined;
    // The shown lines are cheap to compare, so no later round is paid for on answers about other text.
    const answered = asks.filter((_, index) => replies[index]?.kind === "answered");
    return (await renewStale(answered, false)) ? undefined : replies;
  }

  /** Undefined when some asks had to be made again. */
  async function conclude(walked: Walked): Promise<object | undefined> {
    const asks = walked.replies.flatMap(({ kind, ask }) => (kind === "answered" ? [ask] : []));
    stale.clear();
    if (await renewStale(asks, true)) return undefined;
    const current = asks.flatMap(({ task }) => (stale.has(task) ? [] : (records.get(task) ?? [])));
    const remembered = current.flatMap((record) => recall(record) ?? []);
    const seen = [...current.flatMap(({ shown }) => shown), ...remembered.flatMap(({ read }) => read)];
    await territory.checkReadings(remembered.flatMap((memory) => listReadings(territory.workspace, memory)));
    const reused = current.filter((record) => record.reused).length;
    const forced = current.filter((record) => results.get(nameAskTask(record))?.kind === "exhausted");
    const origins = { reused, stale, forced: new Set(forced.map(({ task }) => task)) };
    const replies = walked.replies.filter(
      ({ kind, ask }) => isFormatOne || kind === "answered" || !showsOnlyExcluded(territory, ask),
    );
    const coverage = await coverageOf(territory, { replies }, seen, origins);
    const result = resultOf(walked.answer, isFormatOne ? asFormatOne(coverage, recorded) : coverage);
    // A replay leaves these out, since no file that is there today is what they were asked about.
    const inUse = [...records.values()].filter(({ task }) => !stale.has(task) && !notMet.has(task));
    const kept = new Set(inUse.map(nameAskTask));
    const outdated = [...made].filter((id) => !kept.has(id));
    files.outdated.write(outdated);
    files.taken.write(await listTaken(territory, seen));
    files.result.write(result);
    return result;
  }

  for (;;) {
    await ctx.idle();
    results = new Map((await ctx.collect()).map((result) => [result.task, result]));
    memories = openMemories(territory.workspace, runFolder);
    notMet = new Set(records.keys());
    territory.forget();
    const walked = await pass({ ...job, territory, settle });
    const result = walked && (await conclude(walked));
    if (result) return result;
  }
}
