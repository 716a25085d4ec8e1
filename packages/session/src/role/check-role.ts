import {
  allowAnyKey,
  Budget,
  contractOf,
  isContractLike,
  RoundCaps,
  Seconds,
  type ContractLike,
  type FreeText,
  type Review,
} from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import {
  isRunDefinition,
  profileFrom,
  type DeclaredRole,
  type Fitness,
  type ProfileSource,
  type RoleFault,
  type Run,
  type Supply,
} from "@ancalagon/profiles";
import {
  BUILT_IN_TOOLS,
  defineTool,
  isToolDefinition,
  roleToolNamed,
  SUBMIT,
  SUBMIT_AS_FILE,
  submitAnswer,
  submitAnswerAsFile,
  submitReceipt,
  toolFault,
  type GatedTool,
  type Hook,
  type Tool,
} from "@ancalagon/tools";
import * as v from "valibot";
import { checkProfile, type CheckedProfile } from "./checked-profile.ts";

/** A role as a program declares it. The keys are those of a `[roles.<name>]` table, with values for references. */
export interface RoleDefinition<Answer = FreeText> {
  readonly name?: string;
  readonly profile: ProfileSource;
  readonly behaviour?: string;
  readonly input?: ContractLike;
  readonly answer?: ContractLike<Answer>;
  readonly run?: Run<unknown, Answer>;
  /** Built-in tools by name, and your own. */
  readonly tools?: readonly (string | Tool)[];
  readonly budget?: Partial<Budget>;
  readonly before?: Readonly<Record<string, readonly Hook[]>>;
  readonly after?: Readonly<Record<string, readonly Hook[]>>;
  /** Tools that wait for a person's approval of each call. */
  readonly approve?: readonly string[];
  /** After a crash inside an unsafe call: wait for a person, or tell the model. */
  readonly on_unknown_effect?: "block" | "tell";
  /** Wakes it this long after it idles. */
  readonly wake_after_s?: number;
  /** Judges each round of a role that gives no answer. */
  readonly fitness?: Fitness;
  readonly rounds?: Partial<RoundCaps>;
}

/** A definition whose profile is yet to be checked. */
export type UncheckedRole = Omit<RoleDefinition<unknown>, "profile"> & {
  readonly profile: unknown;
  /** Only a run has other roles to review an answer. */
  readonly review?: Review;
};

/** A role that has been checked and put together. */
export interface Role {
  readonly declared: DeclaredRole;
  readonly profile: CheckedProfile;
  readonly supply: Supply;
  readonly tools: ReadonlyMap<string, GatedTool>;
  readonly approve: readonly string[];
  readonly onUnknownEffect: "block" | "tell";
  readonly wakeAfterS?: number;
  readonly rounds: RoundCaps;
  readonly review?: Review;
}

/** `role` is absent only when the faults are too basic to put one together. */
export interface Assembly {
  readonly role?: Role;
  readonly faults: readonly RoleFault[];
}

export const isSubmit = (name: string) => name === SUBMIT || name === SUBMIT_AS_FILE;

function named(entry: string | Tool, others: readonly string[]): Tool | string {
  if (typeof entry !== "string") {
    if (!isToolDefinition(entry)) return `not a tool: ${toolFault(entry)}`;
    return entry.harness ? entry : defineTool(entry);
  }
  const builtIn = BUILT_IN_TOOLS.find((tool) => tool.name === entry);
  if (builtIn) return builtIn.fault?.() ?? builtIn;
  if (isSubmit(entry) || entry === submitReceipt.name)
    return `${entry} comes with a profile that allows it, and is never named; remove it`;
  const available = [...BUILT_IN_TOOLS.map((tool) => tool.name), ...others];
  return `there is no tool "${entry}". Available: ${available.join(", ")}`;
}

function brought(name: string, { answer }: Supply): Tool | string {
  if (name === SUBMIT) return submitAnswer(answer);
  if (name === submitReceipt.name) return submitReceipt;
  return name === SUBMIT_AS_FILE ? submitAnswerAsFile(answer) : named(name, []);
}

function repeats(own: readonly string[], brings: readonly string[]): RoleFault[] {
  return own.flatMap((name, index) => {
    if (brings.includes(name)) return [{ key: "tools", message: `the profile already brings ${name}; remove it` }];
    return own.indexOf(name) < index ? [{ key: "tools", message: `two tools are called ${name}; remove one` }] : [];
  });
}

function strays(definition: UncheckedRole, has: readonly string[]): RoleFault[] {
  const mentions = [
    ...Object.keys(definition.before ?? {}).map((name) => ({ name, key: `before.${name}` })),
    ...Object.keys(definition.after ?? {}).map((name) => ({ name, key: `after.${name}` })),
    ...(definition.approve ?? []).map((name) => ({ name, key: "approve" })),
  ];
  return mentions
    .filter(({ name }) => !has.includes(name))
    .map(({ name, key }) => ({ key, message: `this role has no tool ${name}. It has: ${has.join(", ")}` }));
}

/** The keys that make sense only for a role that answers, or only for one that does not. */
function misplaced({ fitness, rounds, review }: UncheckedRole, has: readonly string[]): RoleFault[] {
  const answers = has.some(isSubmit);
  return [
    fitness && answers && { key: "fitness", message: 'a role that answers has no rounds; use profile = "Standing"' },
    rounds && !fitness && { key: "rounds", message: "only a role with a fitness function has rounds; remove this" },
    review && !answers && { key: "review", message: "this role gives no answer to review; remove this" },
  ].filter((fault) => typeof fault === "object");
}

function declare(definition: UncheckedRole, tools: readonly Tool[]): DeclaredRole {
  const { name = "agent", behaviour = "", input, answer, run, fitness } = definition;
  const budget = v.parse(Budget, definition.budget ?? {});
  return {
    name,
    behaviour,
    budget,
    input: input && contractOf(input),
    answer: answer && contractOf(answer),
    run,
    fitness,
    tools,
  };
}

function gate(tool: Tool, { before = {}, after = {} }: UncheckedRole): [string, GatedTool] {
  const on = (hooks: typeof before) => (Object.hasOwn(hooks, tool.name) ? (hooks[tool.name] ?? []) : []);
  return [tool.name, { tool, before: on(before), after: on(after) }];
}

function withProfile(definition: UncheckedRole, profile: CheckedProfile, own: readonly Tool[]): Assembly {
  const declared = declare(definition, own);
  const supply = profile.supplies(declared);
  const brings = profile.brings(declared);
  const extras = brings.map((name) => brought(name, supply));
  // What a function returns or delegates may hold more than the contract lists, as TypeScript allows.
  const adapt = (tool: Tool) =>
    supply.kind === "function" && tool.harness ? { ...tool, input: allowAnyKey(tool.input) } : tool;
  const tools = new Map([...own, ...extras.filter(isTool)].map((tool) => gate(adapt(tool), definition)));
  const { approve = [], on_unknown_effect: onUnknownEffect = "block" } = definition;
  const faults = [
    ...extras.flatMap((extra) => (isTool(extra) ? [] : [{ key: "profile", message: `of what it brings, ${extra}` }])),
    ...repeats(
      own.map((tool) => tool.name),
      brings,
    ),
    ...strays(definition, [...tools.keys()]),
    ...misplaced(definition, brings),
    ...profile
      .faults(declared)
      .map((fault) => (typeof fault === "string" ? { key: "profile", message: fault } : fault)),
    ...(supply.kind === "function" && approve.length > 0
      ? [{ key: "approve", message: "only a model's calls can wait for approval; remove this" }]
      : []),
  ];
  const { wake_after_s: wakeAfterS, review } = definition;
  const rounds = v.parse(RoundCaps, { ...definition.rounds });
  return { role: { declared, profile, supply, tools, approve, onUnknownEffect, wakeAfterS, rounds, review }, faults };
}

const isTool = (found: Tool | string) => typeof found !== "string";

const isList = (value: unknown): boolean => Array.isArray(value);

/** Anything but a list is reported with the other faults of shape. */
const listTools = ({ tools }: UncheckedRole): readonly (string | Tool)[] => (tools && isList(tools) ? tools : []);

const Hooks = v.record(v.string(), v.array(v.function()));

function shapeFaults(definition: UncheckedRole): RoleFault[] {
  const misfits = (key: keyof UncheckedRole, schema: v.GenericSchema) => {
    const parsed = contractOf(v.optional(schema)).parse(definition[key]);
    return parsed.kind === "valid" ? [] : parsed.faults.map((message) => ({ key, message }));
  };
  return [
    ...(["input", "answer"] as const)
      .filter((key) => definition[key] !== undefined && !isContractLike(definition[key]))
      .map((key) => ({ key, message: "must be a valibot schema, and not an async one" })),
    ...misfits("name", v.string()),
    ...misfits("behaviour", v.string()),
    ...misfits("tools", v.array(v.unknown())),
    ...misfits("approve", v.array(v.string())),
    ...misfits("on_unknown_effect", v.picklist(["block", "tell"])),
    ...misfits("run", v.custom(isRunDefinition, "must be what defineRun(…) gives")),
    ...misfits("fitness", v.function()),
    ...misfits("before", Hooks),
    ...misfits("after", Hooks),
    ...misfits("budget", Budget),
    ...misfits("rounds", RoundCaps),
    ...misfits("wake_after_s", Seconds),
  ];
}

/** Checks a role and puts it together. `otherTools` are names that the caller could have resolved, for the message. */
export function assembleRole(definition: UncheckedRole, otherTools: readonly string[] = []): Assembly {
  const found = listTools(definition).map((entry) => named(entry, otherTools));
  const profile = profileFrom(definition.profile);
  const shapes = shapeFaults(definition);
  const faults = [...shapes, ...found.flatMap((tool) => (isTool(tool) ? [] : [{ key: "tools", message: tool }]))];
  if (typeof profile === "string") return { faults: [{ key: "profile", message: profile }, ...faults] };
  if (shapes.length > 0) return { faults };
  try {
    const assembly = withProfile(definition, checkProfile(profile), found.filter(isTool));
    return { role: assembly.role, faults: [...faults, ...assembly.faults] };
  } catch (error) {
    return {
      faults: [{ key: "profile", message: messageOf(error) }, ...faults],
    };
  }
}

/** With no other roles to look up, `delegate_<role>` takes a goal and nothing else. */
export function withLoneDelegates(definition: UncheckedRole): UncheckedRole {
  const resolve = (entry: string | Tool) => {
    const found = typeof entry === "string" ? roleToolNamed(entry) : undefined;
    return found ? found.make({ name: found.role, behaviour: "" }) : entry;
  };
  return isList(definition.tools) ? { ...definition, tools: listTools(definition).map(resolve) } : definition;
}
