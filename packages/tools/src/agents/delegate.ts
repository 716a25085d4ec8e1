import { contractOf, isRecord, ROOT, type Contract, type Delegation } from "@ancalagon/contracts";
import * as v from "valibot";
import { objectSchema } from "../arguments.ts";
import type { Tool } from "../tool.ts";
import { harnessTool } from "./harness-tool.ts";

/** A role that can be delegated to. */
export interface Delegate {
  readonly name: string;
  readonly behaviour: string;
  /** Absent for a role that takes only a goal. */
  readonly input?: Contract;
}

/** What a parent may call a task of its own. */
export const TaskId = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z0-9_-]{1,64}$/, "must be 1 to 64 letters, digits, _ or -"),
  v.check((id) => id.toLowerCase() !== ROOT, `must not be "${ROOT}"`),
  v.description("A short name of your choosing, new for each task"),
);
const Goal = v.pipe(
  v.string(),
  v.nonEmpty("must not be empty"),
  v.description("What it is to do. It sees nothing of your conversation"),
);
const GoalOnly = contractOf(v.object({ task_id: TaskId, goal: Goal }));

/** The input is checked here, but passed on as it was written: the child parses it for itself. */
function withInput(input: Contract): Contract<Delegation> {
  const properties = { task_id: contractOf(TaskId).jsonSchema, goal: contractOf(Goal).jsonSchema };
  return {
    jsonSchema: objectSchema({ ...properties, input: input.jsonSchema }),
    parse(value) {
      const given = isRecord(value) ? value.input : undefined;
      const [own, theirs] = [GoalOnly.parse(value), input.parse(given)];
      if (own.kind === "valid" && theirs.kind === "valid")
        return { kind: "valid", value: { ...own.value, input: given } };
      const inputFaults =
        theirs.kind === "valid" ? [] : theirs.faults.map((fault) => `input.${fault}`.replace(".(top level)", ""));
      return { kind: "invalid", faults: [...(own.kind === "valid" ? [] : own.faults), ...inputFaults] };
    },
  };
}

/** The prefix that makes a role's name a tool's. */
export const DELEGATE = "delegate_";

/** `delegate_<role>`. */
export function delegateTo(role: Delegate): Tool<Delegation> {
  const about = role.behaviour === "" ? "" : ` Its standing instructions: ${JSON.stringify(role.behaviour.trim())}`;
  return harnessTool<Delegation>("charged", {
    name: DELEGATE + role.name,
    description: `Start a task for the role "${role.name}". It runs beside you, so this returns at once.${about}`,
    input: role.input ? withInput(role.input) : GoalOnly,
    async run(delegation, ctx) {
      await ctx.bus.delegate(role.name, delegation, ctx.effectId);
      return `Task ${delegation.task_id} is queued.`;
    },
  });
}
