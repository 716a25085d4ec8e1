import { isRefusal, type NamedRoleConfig, type Spec } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { findRole, loadRole, type Project } from "@ancalagon/runtime";
import type { Role } from "@ancalagon/session";
import { openRunFolder } from "@ancalagon/store";
import { openWorkspace, type Boundary } from "@ancalagon/tools";
import { precedentsIn, type Precedent } from "./earlier-asks.ts";
import { findChangedRead, makeOwnWorkTest, recheck, type Occasion } from "./recheck.ts";
import { readTraversalSettings } from "../settings.ts";
import type { AskRecord, Memory } from "../stored/schemas.ts";
import { parsersFor } from "../engine/parsers.ts";
import { digest, type Ask } from "../engine/pass.ts";
import { promptFor, tryPrompt, type Prompt } from "../engine/prompt.ts";
import { Territory } from "../engine/traversal-files.ts";
import { digestOfRole, touchRoleOf } from "../engine/ask-role.ts";

/** What to do about an ask. There is a `spec` when a model must be asked. */
export interface Plan {
  readonly record: AskRecord;
  readonly spec?: Spec;
}

export interface PlannerOptions {
  readonly project: Project;
  readonly territory: Territory;
  /** A run whose answers may be reused. */
  readonly earlier?: PurePath;
  readonly signal: AbortSignal;
}

const SHOWN_CHANGED = "the lines that it shows changed";

const CHANGES = [
  ["contract", "its contract or instructions changed"],
  ["role", "its role or model changed"],
  ["shown", SHOWN_CHANGED],
] as const;

type Digests = AskRecord["digests"];

const hasCalls = ({ calls, reviewed = [] }: Memory) => calls.length + reviewed.length > 0;

const changeIn = (before: Digests, now: Digests) => CHANGES.find(([key]) => before[key] !== now[key])?.[1];

/** The roots and nothing else: a walk has no task files to read, and its reads go in no journal. */
export function territoryIn(
  { host: { fs }, config, secrets }: Project,
  boundary: Boundary,
  signal: AbortSignal,
): Territory {
  const taskDir = (boundary.home ?? boundary.base).join("runs", "no task");

  const workspace = openWorkspace({ fs, boundary, taskDir, secrets });
  return new Territory(workspace, () => parsersFor(config, { workspace, signal }), secrets);
}

/** Decides whether earlier answers hold. It starts nothing and writes nothing. */
export interface Planner {
  plan(ask: Ask): Promise<Plan>;
  /** What has changed since an ask was recorded. A replay tries today's role, so a change of that is none. */
  audit(ask: Ask, record: AskRecord): Promise<string | undefined>;
  /**
   * Says how the files have changed under an answer of this run, if they have. The lines that it shows are always compared,
   * and with `withReads`, what its tools and its reviewer's read too.
   */
  findChange(
    ask: Ask,
    record: AskRecord,
    recall: () => Memory | undefined,
    withReads: boolean,
  ): Promise<string | undefined>;
}

export async function plannerFor(options: PlannerOptions): Promise<Planner> {
  const { project, territory, earlier, signal } = options;
  const { workspace } = territory;
  const touchRole = await touchRoleOf(project);
  const roleDigest = await digestOfRole(project, touchRole);
  const precedentsOf = earlier ? precedentsIn(workspace, openRunFolder(workspace.fs, earlier)) : () => [];
  const { secrets } = project;
  const loaded = new Map<string, Role | undefined>();

  async function load(key: string, role: NamedRoleConfig): Promise<Role | undefined> {
    if (!loaded.has(key)) loaded.set(key, (await loadRole(project, role)).role);
    return loaded.get(key);
  }

  const specFor = ({ input, contract }: Ask, goal: string): Spec => ({
    goal,
    input,
    role: { ...touchRole, answer_schema: contract.answer },
  });

  /** Undefined when the ask's role cannot be loaded. */
  async function prepareOccasion(
    ask: Ask,
    { goal, input, role: own }: Spec,
    memory: Memory,
  ): Promise<Occasion | undefined> {
    const role = await load(digest(ask.contract), own);
    const name = touchRole.review?.role ?? "";
    const table = memory.reviewed?.length ? findRole(project.config, name) : undefined;
    const reviewer = table && (await load("reviewer", table));
    const read = memory.read.map(({ path }) => path);
    return role && { task: ask.task, goal, input, workspace, signal, read, role, reviewer, secrets };
  }

  async function objection(ask: Ask, spec: Spec, now: Digests, { digests, memory }: Precedent) {
    const change = changeIn(digests, now);
    if (!memory) return "it went unanswered";
    if (change) return change;
    const occasion = await prepareOccasion(ask, spec, memory);
    return occasion ? recheck(memory, occasion) : "its role could not be loaded";
  }

  /** Says why an earlier answer is not to be taken, whatever the files are like. */
  function findFlaw(memory: Memory | undefined): string | undefined {
    if (memory?.forced) return "it was answered only because its budget ran out";
    if (!memory || memory.reviewed) return undefined;
    const isUnknown = touchRole.review !== undefined || memory.calls.some(({ name }) => name === "list_dir");
    return isUnknown ? "only a run that is gone had all that its answer rested on" : undefined;
  }

  async function planWith(ask: Ask, { goal, shown, shownDigest }: Prompt): Promise<Plan> {
    const digests = { contract: digest(ask.contract), role: roleDigest, shown: shownDigest };
    const record = { task: ask.task, digests, shown: [...shown] };
    const spec = specFor(ask, goal);
    let why = earlier ? "no earlier ask had this input" : "it is new";
    for (const precedent of precedentsOf(ask.task)) {
      const found = findFlaw(precedent.memory) ?? (await objection(ask, spec, digests, precedent));
      if (found === undefined) return { record: { ...record, reused: precedent.memory } };
      why = found;
    }
    return { record: { ...record, why }, spec };
  }

  async function plan(ask: Ask): Promise<Plan> {
    try {
      return await planWith(ask, await promptFor(territory, ask));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const digests = { contract: "", role: "", shown: "" };
      return { record: { task: ask.task, digests, shown: [], refused: `it could not be asked: ${error.message}` } };
    }
  }

  async function audit(ask: Ask, { digests, refused, reused: memory }: AskRecord): Promise<string | undefined> {
    // Format 1 refused an ask if even one of its files was excluded.
    if (refused !== undefined && ask.show.some(({ path }) => territory.noteIfExcluded(path))) return undefined;
    const { record, spec } = await plan(ask);
    const before = { ...digests, role: record.digests.role };
    if (spec && memory) return objection(ask, spec, record.digests, { digests: before, memory });
    const change = changeIn(before, record.digests);
    return change && (record.refused ?? change);
  }

  /** Does the work of `findChange` for an answer that came after tool calls. `changed` has the paths of shown lines that differ. */
  async function findChangeAfterCalls(ask: Ask, goal: string, memory: Memory, changed: readonly string[] | undefined) {
    const occasion = await prepareOccasion(ask, specFor(ask, goal), memory);
    if (!occasion) return changed && SHOWN_CHANGED;
    if (changed && !changed.some(makeOwnWorkTest(memory, occasion))) return SHOWN_CHANGED;
    return findChangedRead(memory, occasion);
  }

  const findChange: Planner["findChange"] = async (ask, { digests, shown }, recall, withReads) => {
    const { goal, shownDigest } = (await tryPrompt(territory, ask)) ?? { goal: "", shownDigest: undefined };
    const changed = shownDigest === digests.shown ? undefined : shown.map(({ path }) => path);
    if (!changed && !withReads) return undefined;
    const memory = recall();
    return memory && hasCalls(memory) ? findChangeAfterCalls(ask, goal, memory, changed) : changed && SHOWN_CHANGED;
  };

  return { plan, audit, findChange };
}

/** Why an ask beyond the config's limit goes unanswered. */
export function overLimit({ config }: Project): string {
  return `the walk had made its ${readTraversalSettings(config).max_asks} asks (traversal.max_asks)`;
}
