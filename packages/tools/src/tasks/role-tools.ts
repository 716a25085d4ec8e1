import {
  contractOf,
  isRecord,
  JobKey,
  ROOT,
  type Contract,
  type Delegation,
  type Job,
  type JsonSchema,
} from "@ancalagon/contracts";
import * as v from "valibot";
import { objectSchema } from "../core/arguments.ts";
import type { Tool } from "../core/tool.ts";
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
const Key = v.pipe(JobKey, v.description("Names this piece of work. A key that was used before does not run again"));

/** A role with no contract asks for no input. One that is given all the same reaches it, unless it says nothing. */
function withUnaskedInput<Own extends object>(
  plain: Contract<Own>,
  keysSchema: JsonSchema,
): Contract<Own & { readonly input?: unknown }> {
  return {
    jsonSchema: plain.jsonSchema,
    keysSchema,
    parse(value) {
      const [own, input] = [plain.parse(value), isRecord(value) ? value.input : undefined];
      const saysNothing = [undefined, "null", "{}", '""'].includes(JSON.stringify(input));
      return own.kind === "invalid" || saysNothing ? own : { kind: "valid", value: { ...own.value, input } };
    },
  };
}

/** The input is checked here, but passed on as it was written: the child parses it for itself. */
function withInput<Own extends object>(
  schema: v.GenericSchema<unknown, Own> & { readonly entries: Readonly<Record<string, v.GenericSchema>> },
  input: Contract | undefined,
): Contract<Own & { readonly input?: unknown }> {
  const plain = contractOf(schema);
  const properties = Object.entries(schema.entries).map(
    ([name, entry]) => [name, contractOf(entry).jsonSchema] as const,
  );
  const schemaWith = (inner: JsonSchema) => objectSchema({ ...Object.fromEntries(properties), input: inner });
  if (!input) return withUnaskedInput(plain, schemaWith({}));
  return {
    jsonSchema: schemaWith(input.jsonSchema),
    keysSchema: schemaWith(input.keysSchema ?? input.jsonSchema),
    parse(value) {
      const given = isRecord(value) ? value.input : undefined;
      const [own, theirs] = [plain.parse(value), input.parse(given)];
      if (own.kind === "valid" && theirs.kind === "valid")
        return { kind: "valid", value: { ...own.value, input: given } };
      const inputFaults =
        theirs.kind === "valid" ? [] : theirs.faults.map((fault) => `input.${fault}`.replace(".(top level)", ""));
      return { kind: "invalid", faults: [...(own.kind === "valid" ? [] : own.faults), ...inputFaults] };
    },
  };
}

/** The prefixes that make a role's name a tool's. */
export const [DELEGATE, DISPATCH] = ["delegate_", "dispatch_"];

const about = ({ behaviour }: Delegate) =>
  behaviour === "" ? "" : ` Its standing instructions: ${JSON.stringify(behaviour.trim())}`;

/** `delegate_<role>`. */
export function delegateTo(role: Delegate): Tool<Delegation> {
  return harnessTool<Delegation>("charged", {
    name: DELEGATE + role.name,
    changes: "new child",
    description: `Start a task for the role "${role.name}". It runs beside you, so this returns at once.${about(role)}`,
    input: withInput(v.object({ task_id: TaskId, goal: Goal }), role.input),
    async run(delegation, ctx) {
      await ctx.bus.delegate(role.name, delegation, ctx.effectId);
      return `Task ${delegation.task_id} is queued.`;
    },
  });
}

/** `dispatch_<role>`. */
export function dispatchTo(role: Delegate): Tool<Job> {
  return harnessTool<Job>("charged", {
    name: DISPATCH + role.name,
    description: `Queue background work for the role "${role.name}". You need not wait: its result comes later, as a note.${about(role)}`,
    input: withInput(v.object({ key: Key, goal: Goal }), role.input),
    run: (job, ctx) => ctx.bus.dispatch(role.name, job, ctx.effectId),
  });
}

/** For a tool whose name is a prefix and a role's: that role, and how the tool is made. */
export function roleToolNamed(name: string): { role: string; make: (role: Delegate) => Tool } | undefined {
  if (name.startsWith(DELEGATE)) return { role: name.slice(DELEGATE.length), make: delegateTo };
  return name.startsWith(DISPATCH) ? { role: name.slice(DISPATCH.length), make: dispatchTo } : undefined;
}
