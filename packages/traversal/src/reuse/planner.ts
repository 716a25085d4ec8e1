import { memoize, type NamedRoleConfig } from "@ancalagon/contracts";
import type { Role } from "@ancalagon/profiles";
import { findRole, loadRole } from "@ancalagon/runtime";
import { digestRole, loadAskRole } from "../engine/ask-role.ts";
import { writeOwnTask } from "../engine/ask-task.ts";
import type { Ask } from "../engine/pass.ts";
import { buildAskPrompt, type AskPrompt } from "../engine/prompt.ts";
import { TraversalFiles } from "../engine/traversal-files.ts";
import type { SettledAsk } from "../program/protocol.ts";
import { digest } from "../stored/digest.ts";
import { lacksProof, wasRefusedAsExcluded } from "../stored/format-1.ts";
import type { AskRecord, SavedAnswer } from "../stored/schemas.ts";
import type { EarlierAsk, FindEarlier } from "./earlier-asks.ts";
import { openRecheck } from "./recheck.ts";
import { hasLooseLine, planRelocation, relocateAnswer, type Taking } from "./relocate.ts";

/** A plan says what to do about an ask. It has a `prompt` when a model must be asked. */
export interface AskPlan {
  readonly record: AskRecord;
  readonly prompt?: AskPrompt;
}

/** These say where answers may be taken from, and whether an earlier run is among them. */
export interface ReuseSources {
  readonly open: () => readonly FindEarlier[];
  readonly isRerun: boolean;
}

type AskDigests = AskRecord["digests"];
type RecallAnswer = (record: AskRecord) => SavedAnswer | undefined;

export const UNASKABLE = "it could not be asked: ";
export const FORCED = "it was answered only because its budget ran out";
const SHOWN_CHANGED = "the lines that it shows changed";
const FOUNDATION_CHANGED = "the lines that it shows or rests on changed";

const digestContract = memoize((contract: Ask["contract"]) => digest({ ...contract, share: undefined }));

const doubt = (why: string) => ({ kind: "doubted", why }) as const;

const describeNewText = ({ rests_on = [] }: Ask) => (rests_on.length > 0 ? FOUNDATION_CHANGED : SHOWN_CHANGED);

function describeChange(ask: Ask, before: AskDigests, now: AskDigests): string | undefined {
  if (before.contract !== now.contract) return "its contract or instructions changed";
  if (before.role !== now.role) return "its role or model changed";
  return before.shown === now.shown ? undefined : describeNewText(ask);
}

/** Returns the reply to an ask that needs no model. */
export function replyFromRecord({ task, reused, refused }: AskRecord): SettledAsk | undefined {
  if (reused) return { kind: "answered", task, answer: reused.answer };
  return refused === undefined ? undefined : { kind: "unanswered", task, reason: refused };
}

export function replyOverLimit(task: string, most: number): SettledAsk {
  return { kind: "unanswered", task, reason: `the walk had made its ${most} asks (traversal.max_asks)` };
}

/** A planner decides whether answers still hold: those of this run, and those of its `sources`. It starts and writes nothing. */
async function makePlanner(files: TraversalFiles, sources: ReuseSources) {
  const { project, workspace, signal } = files;
  const askRole = await loadAskRole(project);
  const roleDigest = await digestRole(project, askRole);
  const loaded = new Map<string, Role | undefined>();
  let finders: readonly FindEarlier[] | undefined;

  async function load(key: string, role: NamedRoleConfig): Promise<Role | undefined> {
    if (!loaded.has(key)) loaded.set(key, (await loadRole(project, role)).role);
    return loaded.get(key);
  }

  /** Returns undefined when the ask's role cannot be loaded. */
  async function prepareRecheck(ask: Ask, { excerpts }: Pick<AskPrompt, "excerpts">, saved: SavedAnswer) {
    const { goal, input, role: fitted } = writeOwnTask(askRole, ask, excerpts);
    const role = await load(digest(fitted), fitted);
    const table = saved.reviewed.length > 0 ? findRole(project.config, askRole.review?.role ?? "") : undefined;
    const reviewer = table && (await load("reviewer", table));
    return role && openRecheck(saved, role, reviewer, { task: ask.task, goal, input, workspace, signal });
  }

  /** Brings an answer to where its lines now are, and tests its calls, its quotes and its gates. */
  async function retest(
    ask: Ask,
    prompt: AskPrompt,
    saved: SavedAnswer,
    { record, moves }: EarlierAsk,
  ): Promise<Taking> {
    const relocation = planRelocation(moves, record.shown, prompt.excerpts);
    if (!relocation.isSameFiles) return doubt(SHOWN_CHANGED);
    const recheck = await prepareRecheck(ask, prompt, saved);
    if (!recheck) return doubt("its role could not be loaded");
    const calls = await recheck.renewCalls(relocation);
    if (calls.kind === "doubted") return calls;
    // A twin may have moved into the very place that the earlier ask was about.
    if (!calls.isExact && record.key !== prompt.makeKey()) return doubt("what its tools found has moved");
    if ((relocation.hasShifted || !calls.isExact) && hasLooseLine(relocation.apply(saved.answer), relocation.isShown))
      return doubt("lines have moved, and its answer has a line number that cannot be placed");
    const moved = await relocateAnswer(files, { ...saved, ...calls.update }, relocation);
    // The gates of a shared task judged its whole answer, so they cannot be given one part of it.
    if (moved.kind === "doubted" || record.shared) return moved;
    const refusal = await recheck.findRefusal(moved.saved);
    return refusal === undefined ? moved : doubt(refusal);
  }

  /** Returns an earlier answer as it holds today, or why it is not to be taken. */
  async function take(ask: Ask, prompt: AskPrompt, now: AskRecord, earlier: EarlierAsk): Promise<Taking> {
    const { record, saved } = earlier;
    if (!saved) return doubt("it went unanswered");
    if (saved.forced) return doubt(FORCED);
    if (lacksProof(saved, askRole.review !== undefined))
      return doubt("only a run that is gone had all that its answer rested on");
    const shown = record.key === now.key ? now.digests.shown : record.digests.shown;
    const change = describeChange(ask, { ...record.digests, shown }, now.digests);
    return change === undefined ? retest(ask, prompt, saved, earlier) : doubt(change);
  }

  async function prepare(ask: Ask): Promise<AskPlan> {
    const { task } = ask;
    const prompt = await buildAskPrompt(files, ask);
    if (prompt.kind === "refused") {
      const digests = { contract: "", role: "", shown: "" };
      return { record: { task, digests, shown: [], refused: UNASKABLE + prompt.reason } };
    }
    const digests = {
      contract: digestContract(ask.contract),
      role: roleDigest,
      shown: prompt.shownDigest,
    };
    const bytes = prompt.bytes.length > 0 ? prompt.bytes : undefined;
    return { record: { task, digests, key: prompt.makeKey(), shown: prompt.shown, bytes }, prompt };
  }

  async function plan(ask: Ask): Promise<AskPlan> {
    const { record, prompt } = await prepare(ask);
    if (!prompt) return { record };
    let why: string | undefined;
    for (const find of (finders ??= sources.open())) {
      for (const earlier of find(ask.task, record.key ?? "")) {
        const taking = await take(ask, prompt, record, earlier);
        if (taking.kind === "taken")
          return { record: { ...record, shared: earlier.record.shared, reused: taking.saved } };
        why ??= taking.why;
      }
    }
    return {
      record: { ...record, why: why ?? (sources.isRerun ? "no earlier ask had this input" : "it is new") },
      prompt,
    };
  }

  let planApart: Promise<{ plan: typeof plan }> | undefined;

  /** Returns whether an earlier run's answer holds. It reads apart from the walk, so that an ask that is not made leaves no mark on coverage. */
  async function isReusable(ask: Ask): Promise<boolean> {
    if (!sources.isRerun) return false;
    planApart ??= makePlanner(new TraversalFiles(project, workspace.boundary, signal), sources);
    return (await (await planApart).plan(ask)).record.reused !== undefined;
  }

  /** Says what has changed since an ask was recorded. A replay tries today's role, so a change of role does not count. */
  async function compareWithRecord(ask: Ask, before: AskRecord): Promise<string | undefined> {
    if (wasRefusedAsExcluded(before, () => ask.show.some(({ path }) => files.noteIfExcluded(path)))) return undefined;
    const { record, prompt } = await prepare(ask);
    const change = describeChange(ask, { ...before.digests, role: record.digests.role }, record.digests);
    if (change) return record.refused ?? change;
    const { reused: saved } = before;
    const taking = prompt && saved && (await retest(ask, prompt, saved, { record: before, moves: [], saved }));
    return taking?.kind === "doubted" ? taking.why : undefined;
  }

  /**
   * Says how the files have changed under an answer of this run, if they have. The lines that it shows are always compared,
   * and with `withReads`, so is what its tools and its reviewer's read.
   */
  async function findChange(ask: Ask, record: AskRecord, recall: RecallAnswer, withReads: boolean) {
    const prompt = await buildAskPrompt(files, ask);
    const isShownSame = prompt.kind === "ready" && prompt.shownDigest === record.digests.shown;
    if (isShownSame && !withReads) return undefined;
    const saved = recall(record);
    const hasCalls = saved && saved.calls.length + saved.reviewed.length > 0;
    const recheck = hasCalls
      ? await prepareRecheck(ask, prompt.kind === "ready" ? prompt : { excerpts: [] }, saved)
      : undefined;
    const shown = [...record.shown, ...(record.bytes ?? [])];
    if (!isShownSame && !shown.some(({ path }) => recheck?.isOwnWork(path))) return describeNewText(ask);
    return recheck?.findChangedRead();
  }

  return { askRole, plan, isReusable, compareWithRecord, findChange };
}

export type Planner = Awaited<ReturnType<typeof makePlanner>>;

/** Returns a function that gives the planner. It is made for the first ask, since a walk that makes none needs no role for them. */
export function openPlanner(files: TraversalFiles, sources: ReuseSources): () => Promise<Planner> {
  let planner: Promise<Planner> | undefined;
  return () => (planner ??= makePlanner(files, sources));
}
