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

/** Gives a function that decides, for each ask, whether an earlier answer holds. It starts nothing and writes nothing. */
export async function plannerFor(options: PlannerOptions): Promise<(ask: Ask) => Promise<Plan>> {
  const { setting, territory, earlier, signal } = options;
  const { workspace } = territory;
  const touchRole = await touchRoleOf(setting);
  const roleDigest = await digestOfRole(setting, touchRole);
  const precedentsOf = earlier ? precedentsIn(workspace, earlier) : () => [];
  const loaded = new Map<string, Role | undefined>();

  async function objection(ask: Ask, spec: Spec, now: AskRecord["digests"], { digests, memory }: Precedent) {
    const change = CHANGES.find(([key]) => digests[key] !== now[key]);
    if (!memory) return "it went unanswered";
    if (change) return change[1];
    if (!loaded.has(now.contract)) loaded.set(now.contract, (await loadRole(setting, spec.role)).role);
    const role = loaded.get(now.contract);
    const read = memory.read.map(({ path }) => path);
    const occasion = { task: ask.task, goal: spec.goal, input: spec.input, workspace, signal, read };
    return role ? recheck(role, memory, occasion) : "its role could not be loaded";
  }

  async function plan(ask: Ask, { goal, shown, shownDigest }: Prompt): Promise<Plan> {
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

  return async (ask) => {
    try {
      return await plan(ask, await promptFor(territory, ask));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const digests = { contract: "", role: "", shown: "" };
      return { record: { task: ask.task, digests, shown: [], refused: `it could not be asked: ${error.message}` } };
    }
  };
}

/** Why an ask beyond the config's limit goes unanswered. */
export function overLimit({ config }: Setting): string {
  return `the walk had made its ${config.traversal.max_asks} asks (traversal.max_asks)`;
}
