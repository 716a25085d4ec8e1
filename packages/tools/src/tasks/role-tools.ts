import {
  isRecord,
  JobKey,
  nestFaults,
  ROOT,
  toContract,
  type Contract,
  type Delegation,
  type DispatchedJob,
  type JsonSchema,
} from "@ancalagon/contracts";
import * as v from "valibot";
import { NonEmpty } from "../core/argument-schemas.ts";
import { defineHarnessTool } from "../core/define-tool.ts";
import { describeObject } from "../core/parameters.ts";
import type { Tool } from "../core/tool.ts";

/** A delegate is a role that work can be given to. */
export interface Delegate {
  readonly name: string;
  readonly behaviour: string;
  /** A role that takes only a goal has none. */
  readonly input?: Contract;
}

/** A parent may give a task of its own any such name. */
export const TaskId = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z0-9_-]{1,64}$/, "must be 1 to 64 letters, digits, _ or -"),
  v.check((id) => id.toLowerCase() !== ROOT, `must not be "${ROOT}"`),
  v.description("A short name of your choosing, new for each task"),
);
const Goal = v.pipe(NonEmpty, v.description("What it is to do. It sees nothing of your conversation"));
const Key = v.pipe(JobKey, v.description("Names this piece of work. A key that was used before does not run again"));

/** Adds a role's `input` to a tool's own arguments. It is passed on as it was written, for the child to parse again. */
function addInput<Own extends object>(
  schema: v.GenericSchema<unknown, Own> & { readonly entries: Readonly<Record<string, v.GenericSchema>> },
  input: Contract | undefined,
): Contract<Own & { readonly input?: unknown }> {
  const plain = toContract(schema);
  const properties = Object.entries(schema.entries).map(([key, entry]) => [key, toContract(entry).jsonSchema] as const);
  const describe = (inner: JsonSchema) => describeObject({ ...Object.fromEntries(properties), input: inner });
  return {
    jsonSchema: input ? describe(input.jsonSchema) : plain.jsonSchema,
    keysSchema: describe(input?.keysSchema ?? input?.jsonSchema ?? {}),
    parse(value) {
      const given = isRecord(value) ? value.input : undefined;
      const [own, theirs] = [plain.parse(value), input?.parse(given)];
      const faults = own.kind === "valid" ? [] : own.faults;
      if (theirs?.kind === "invalid") return { ...theirs, faults: [...faults, ...nestFaults("input", theirs.faults)] };
      // A role with no contract asks for no input. One that is given all the same reaches it, unless it is empty.
      const isDropped = !input && [undefined, "null", "{}", '""'].includes(JSON.stringify(given));
      return own.kind === "invalid" || isDropped ? own : { kind: "valid", value: { ...own.value, input: given } };
    },
  };
}

/** One of these, followed by a role's name, names a tool. */
export const [DELEGATE, DISPATCH] = ["delegate_", "dispatch_"];

const describeBehaviour = ({ behaviour }: Delegate) =>
  behaviour === "" ? "" : ` Its standing instructions: ${JSON.stringify(behaviour.trim())}`;

export function defineDelegateTool(role: Delegate): Tool<Delegation> {
  return defineHarnessTool<Delegation>("charged", {
    name: DELEGATE + role.name,
    changes: "new child",
    description: `Start a task for the role "${role.name}". It runs beside you, so this returns at once.${describeBehaviour(role)}`,
    input: addInput(v.object({ task_id: TaskId, goal: Goal }), role.input),
    async run(delegation, ctx) {
      await ctx.bus.delegate(role.name, delegation, ctx.effectId);
      return `Task ${delegation.task_id} is queued.`;
    },
  });
}

function defineDispatchTool(role: Delegate): Tool<DispatchedJob> {
  return defineHarnessTool<DispatchedJob>("charged", {
    name: DISPATCH + role.name,
    description: `Queue background work for the role "${role.name}". You need not wait: its result comes later, as a note.${describeBehaviour(role)}`,
    input: addInput(v.object({ key: Key, goal: Goal }), role.input),
    run: (job, ctx) => ctx.bus.dispatch(role.name, job, ctx.effectId),
  });
}

/** If a tool's name is a prefix and a role's name, returns that role and the function that makes the tool. */
export function findRoleTool(name: string): { role: string; make: (role: Delegate) => Tool } | undefined {
  if (name.startsWith(DELEGATE)) return { role: name.slice(DELEGATE.length), make: defineDelegateTool };
  return name.startsWith(DISPATCH) ? { role: name.slice(DISPATCH.length), make: defineDispatchTool } : undefined;
}
