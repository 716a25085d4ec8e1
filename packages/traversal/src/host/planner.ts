import { isRefusal, type Spec } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { loadRole, secretsIn, type Setting } from "@ancalagon/runtime";
import type { Role } from "@ancalagon/session";
import { openWorkspace, type Boundary } from "@ancalagon/tools";
import { precedentsIn, type Precedent } from "../reuse/earlier.ts";
import { recheck } from "../reuse/recheck.ts";
import type { AskRecord } from "./files.ts";
import { parsersFor } from "./parsers.ts";
import { digest, type Ask } from "./pass.ts";
import { promptFor, type Prompt } from "./prompt.ts";
import { Territory } from "./territory.ts";
import { digestOfRole, touchRoleOf } from "./touch-role.ts";

/** What to do about an ask. There is a `spec` when a model must be asked. */
export interface Plan {
  readonly record: AskRecord;
  readonly spec?: Spec;
}

export interface PlannerOptions {
  readonly setting: Setting;
  readonly territory: Territory;
  /** A run whose answers may be reused. */
  readonly earlier?: PurePath;
  readonly signal: AbortSignal;
}

const CHANGES = [
  ["contract", "its contract or instructions changed"],
  ["role", "its role or model changed"],
  ["shown", "the lines that it shows changed"],
] as const;

type Digests = AskRecord["digests"];

const changeIn = (before: Digests, now: Digests) => CHANGES.find(([key]) => before[key] !== now[key])?.[1];

/** The roots and nothing else: a walk has no task files to read, and its reads go in no journal. */
export function territoryIn(
  { host: { fs, env }, config }: Setting,
  boundary: Boundary,
  signal: AbortSignal,
): Territory {
  const taskDir = (boundary.home ?? boundary.base).join("runs", "no task");
  const workspace = openWorkspace({ fs, boundary, taskDir });
  return new Territory(workspace, parsersFor(config, { workspace, signal }), secretsIn(config, env));
}

/** Decides whether earlier answers hold. It starts nothing and writes nothing. */
export interface Planner {
  plan(ask: Ask): Promise<Plan>;
  /** What has changed since an ask was recorded. A replay tries today's role, so a change of that is none. */
  audit(ask: Ask, record: AskRecord): Promise<string | undefined>;
}

export async function plannerFor(options: PlannerOptions): Promise<Planner> {
  const { setting, territory, earlier, signal } = options;
  const { workspace } = territory;
  const touchRole = await touchRoleOf(setting);
  const roleDigest = await digestOfRole(setting, touchRole);
  const precedentsOf = earlier ? precedentsIn(workspace, earlier) : () => [];
  const loaded = new Map<string, Role | undefined>();

  async function objection(ask: Ask, spec: Spec, now: Digests, { digests, memory }: Precedent) {
    const change = changeIn(digests, now);
    if (!memory) return "it went unanswered";
    if (change) return change;
    if (!loaded.has(now.contract)) loaded.set(now.contract, (await loadRole(setting, spec.role)).role);
    const role = loaded.get(now.contract);
    const read = memory.read.map(({ path }) => path);
    const occasion = { task: ask.task, goal: spec.goal, input: spec.input, workspace, signal, read };
    return role ? recheck(role, memory, occasion) : "its role could not be loaded";
  }

  async function planWith(ask: Ask, { goal, shown, shownDigest }: Prompt): Promise<Plan> {
    const digests = { contract: digest(ask.contract), role: roleDigest, shown: shownDigest };
    const record = { task: ask.task, digests, shown: [...shown] };
    const spec = { goal, input: ask.input, role: { ...touchRole, answer_schema: ask.contract.answer } };
    let why = earlier ? "no earlier ask had this input" : "it is new";
    for (const precedent of precedentsOf(ask.task)) {
      const found = await objection(ask, spec, digests, precedent);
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

  async function audit(ask: Ask, { digests, reused: memory }: AskRecord): Promise<string | undefined> {
    const { record, spec } = await plan(ask);
    const before = { ...digests, role: record.digests.role };
    if (spec && memory) return objection(ask, spec, record.digests, { digests: before, memory });
    const change = changeIn(before, record.digests);
    return change && (record.refused ?? change);
  }

  return { plan, audit };
}

/** Why an ask beyond the config's limit goes unanswered. */
export function overLimit({ config }: Setting): string {
  return `the walk had made its ${config.traversal.max_asks} asks (traversal.max_asks)`;
}
