import type { NamedRoleConfig, Spec } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import type { Role } from "@ancalagon/profiles";
import { findRole, loadRole } from "@ancalagon/runtime";
import { openRunFolder } from "@ancalagon/store";
import { digestRole, loadAskRole } from "../engine/ask-role.ts";
import type { Ask } from "../engine/pass.ts";
import { buildAskPrompt } from "../engine/prompt.ts";
import type { TraversalFiles } from "../engine/traversal-files.ts";
import type { SettledAsk } from "../program/protocol.ts";
import { digest } from "../stored/digest.ts";
import { lacksProof, wasRefusedAsExcluded } from "../stored/format-1.ts";
import type { AskRecord, SavedAnswer } from "../stored/schemas.ts";
import { openEarlierAsks, type EarlierAsk } from "./earlier-asks.ts";
import { openRecheck } from "./recheck.ts";

/** A plan says what to do about an ask. It has a `spec` when a model must be asked. */
interface AskPlan {
  readonly record: AskRecord;
  readonly spec?: Spec;
}

type AskDigests = AskRecord["digests"];
type RecallAnswer = (record: AskRecord) => SavedAnswer | undefined;

export const FORCED = "it was answered only because its budget ran out";
const SHOWN_CHANGED = "the lines that it shows changed";

function describeChange(before: AskDigests, now: AskDigests): string | undefined {
  if (before.contract !== now.contract) return "its contract or instructions changed";
  if (before.role !== now.role) return "its role or model changed";
  return before.shown === now.shown ? undefined : SHOWN_CHANGED;
}

/** Returns the reply to an ask that needs no model. */
export function replyFromRecord({ task, reused, refused }: AskRecord): SettledAsk | undefined {
  if (reused) return { kind: "answered", task, answer: reused.answer };
  return refused === undefined ? undefined : { kind: "unanswered", task, reason: refused };
}

export function replyOverLimit(task: string, most: number): SettledAsk {
  return { kind: "unanswered", task, reason: `the walk had made its ${most} asks (traversal.max_asks)` };
}

/** A planner decides whether answers still hold: those of this run, and those of an `earlier` one. It starts and writes nothing. */
async function makePlanner(files: TraversalFiles, earlier?: PurePath) {
  const { project, workspace, signal } = files;
  const askRole = await loadAskRole(project);
  const roleDigest = await digestRole(project, askRole);
  const findEarlier = earlier ? openEarlierAsks(workspace, openRunFolder(workspace.fs, earlier)) : () => [];
  const withContract = ({ contract }: Ask) => ({ ...askRole, answer_schema: contract.answer });
  const loaded = new Map<string, Role | undefined>();

  async function load(key: string, role: NamedRoleConfig): Promise<Role | undefined> {
    if (!loaded.has(key)) loaded.set(key, (await loadRole(project, role)).role);
    return loaded.get(key);
  }

  /** Returns undefined when the ask's role cannot be loaded. */
  async function prepareRecheck(ask: Ask, goal: string, saved: SavedAnswer) {
    const role = await load(digest(ask.contract), withContract(ask));
    const table = saved.reviewed.length > 0 ? findRole(project.config, askRole.review?.role ?? "") : undefined;
    const reviewer = table && (await load("reviewer", table));
    return role && openRecheck(saved, role, reviewer, { task: ask.task, goal, input: ask.input, workspace, signal });
  }

  async function findDoubt(ask: Ask, goal: string, saved: SavedAnswer): Promise<string | undefined> {
    const recheck = await prepareRecheck(ask, goal, saved);
    return recheck ? recheck.findDoubt() : "its role could not be loaded";
  }

  /** Says why an earlier answer is not to be taken, if it is not. */
  async function findObjection(ask: Ask, goal: string, now: AskDigests, { digests, saved }: EarlierAsk) {
    if (!saved) return "it went unanswered";
    if (saved.forced) return FORCED;
    if (lacksProof(saved, askRole.review !== undefined))
      return "only a run that is gone had all that its answer rested on";
    return describeChange(digests, now) ?? findDoubt(ask, goal, saved);
  }

  async function plan(ask: Ask): Promise<AskPlan> {
    const { task, input } = ask;
    const prompt = await buildAskPrompt(files, ask);
    if (prompt.kind === "refused") {
      const digests = { contract: "", role: "", shown: "" };
      return { record: { task, digests, shown: [], refused: `it could not be asked: ${prompt.reason}` } };
    }
    const { goal, shown } = prompt;
    const digests = { contract: digest(ask.contract), role: roleDigest, shown: prompt.shownDigest };
    let why = earlier ? "no earlier ask had this input" : "it is new";
    for (const candidate of findEarlier(task)) {
      const objection = await findObjection(ask, goal, digests, candidate);
      if (objection === undefined) return { record: { task, digests, shown, reused: candidate.saved } };
      why = objection;
    }
    return { record: { task, digests, shown, why }, spec: { goal, input, role: withContract(ask) } };
  }

  /** Says what has changed since an ask was recorded. A replay tries today's role, so a change of role does not count. */
  async function compareWithRecord(ask: Ask, before: AskRecord): Promise<string | undefined> {
    if (wasRefusedAsExcluded(before, () => ask.show.some(({ path }) => files.noteIfExcluded(path)))) return undefined;
    const { record, spec } = await plan(ask);
    const change = describeChange({ ...before.digests, role: record.digests.role }, record.digests);
    if (change) return record.refused ?? change;
    return spec && before.reused && findDoubt(ask, spec.goal, before.reused);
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
    const goal = prompt.kind === "ready" ? prompt.goal : "";
    const hasCalls = saved && saved.calls.length + saved.reviewed.length > 0;
    const recheck = hasCalls ? await prepareRecheck(ask, goal, saved) : undefined;
    if (!isShownSame && !record.shown.some(({ path }) => recheck?.isOwnWork(path))) return SHOWN_CHANGED;
    return recheck?.findChangedRead();
  }

  return { plan, compareWithRecord, findChange };
}

type Planner = Awaited<ReturnType<typeof makePlanner>>;

/** Returns a planner that loads the asks' role only for the first ask, since a walk that makes none needs no such role. */
export function openPlanner(files: TraversalFiles, earlier?: PurePath): Planner {
  let planner: Promise<Planner> | undefined;
  const load = () => (planner ??= makePlanner(files, earlier));
  return {
    plan: async (ask) => (await load()).plan(ask),
    compareWithRecord: async (...args) => (await load()).compareWithRecord(...args),
    findChange: async (...args) => (await load()).findChange(...args),
  };
}
