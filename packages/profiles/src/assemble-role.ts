import { allowAnyKey, Budget, Review, RoundCaps, toContract, type Parsed } from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import {
  BUILT_IN_TOOLS,
  defineSubmitAnswer,
  defineSubmitAnswerAsFile,
  defineTool,
  findRoleTool,
  findToolFault,
  isToolDefinition,
  SUBMIT,
  SUBMIT_AS_FILE,
  submitReceipt,
  type GatedTool,
  type Tool,
} from "@ancalagon/tools";
import * as v from "valibot";
import { flag, isSubmit, type DeclaredRole, type RoleFault, type Supply } from "./profile.ts";
import { resolveProfile, type CheckedProfile } from "./resolve-profile.ts";
import { RoleDefinition, type Role } from "./role.ts";

/** `role` is absent only when the faults are too basic to put one together. */
interface AssembledRole {
  readonly role?: Role;
  readonly faults: readonly RoleFault[];
}

const listValid = <T>(results: readonly Parsed<T>[]) =>
  results.flatMap((result) => (result.kind === "valid" ? [result.value] : []));

const listFaultsAt = (key: string, results: readonly Parsed<unknown>[], preface = ""): RoleFault[] =>
  results
    .flatMap((result) => (result.kind === "valid" ? [] : result.faults))
    .map((fault) => ({ key, message: preface + fault }));

/** Finds a tool that a role names, or checks one that it gives. */
function resolveTool(entry: string | Tool, otherNames: readonly string[]): Parsed<Tool> {
  const refuse = (fault: string) => ({ kind: "invalid", faults: [fault] }) as const;
  if (typeof entry !== "string") {
    if (!isToolDefinition(entry)) return refuse(`not a tool: ${findToolFault(entry)}`);
    return { kind: "valid", value: entry.harness ? entry : defineTool(entry) };
  }
  if (isSubmit(entry) || entry === submitReceipt.name)
    return refuse(`${entry} comes with a profile that allows it, and is never named; remove it`);
  const tool = BUILT_IN_TOOLS.find(({ name }) => name === entry);
  const available = [...BUILT_IN_TOOLS.map(({ name }) => name), ...otherNames];
  if (!tool) return refuse(`there is no tool "${entry}". Available: ${available.join(", ")}`);
  const fault = tool.fault?.();
  return fault === undefined ? { kind: "valid", value: tool } : refuse(fault);
}

/** Finds a tool that a profile brings, which may also be one that no role can name. */
function resolveBroughtTool(name: string, { answer }: Supply): Parsed<Tool> {
  if (name === SUBMIT) return { kind: "valid", value: defineSubmitAnswer(answer) };
  if (name === SUBMIT_AS_FILE) return { kind: "valid", value: defineSubmitAnswerAsFile(answer) };
  return name === submitReceipt.name ? { kind: "valid", value: submitReceipt } : resolveTool(name, []);
}

function findDuplicates(own: readonly Tool[], brought: readonly string[]): RoleFault[] {
  return own.flatMap(({ name }, index) =>
    brought.includes(name)
      ? [{ key: "tools", message: `the profile already brings ${name}; remove it` }]
      : flag(own.findIndex((tool) => tool.name === name) < index, "tools", `two tools are called ${name}; remove one`),
  );
}

/** Finds the keys that name a tool which the role lacks, or that make no sense for a role of its kind. */
function findMisplacedKeys(
  { before = {}, after = {}, fitness, rounds }: RoleDefinition<unknown>,
  role: Role,
): RoleFault[] {
  const { tools, approve, givesAnswer, review, supply } = role;
  const flagMissing = (name: string, key: string) =>
    flag(!tools.has(name), key, `this role has no tool ${name}. It has: ${[...tools.keys()].join(", ")}`);
  const cannotWait = supply.kind === "function" && approve.length > 0;
  return [
    ...Object.keys(before).flatMap((name) => flagMissing(name, `before.${name}`)),
    ...Object.keys(after).flatMap((name) => flagMissing(name, `after.${name}`)),
    ...approve.flatMap((name) => flagMissing(name, "approve")),
    ...flag(fitness && givesAnswer, "fitness", 'a role that answers has no rounds; use profile = "Standing"'),
    ...flag(rounds && !fitness, "rounds", "only a role with a fitness function has rounds; remove this"),
    ...flag(review && !givesAnswer, "review", "this role gives no answer to review; remove this"),
    ...flag(cannotWait, "approve", "only a model's calls can wait for approval; remove this"),
  ];
}

function gateTool(tool: Tool, { before = {}, after = {} }: RoleDefinition<unknown>, supply: Supply): GatedTool {
  const pick = (hooks: typeof before) => (Object.hasOwn(hooks, tool.name) ? (hooks[tool.name] ?? []) : []);
  // What a function returns or delegates may hold more than the contract lists, as TypeScript allows.
  const adapted = supply.kind === "function" && tool.harness ? { ...tool, input: allowAnyKey(tool.input) } : tool;
  return { tool: adapted, before: pick(before), after: pick(after) };
}

function declareRole(definition: RoleDefinition<unknown>, tools: readonly Tool[]): DeclaredRole {
  const { name = "agent", behaviour = "", budget = {}, input, answer, run, fitness } = definition;
  const contracts = { input: input && toContract(input), answer: answer && toContract(answer) };
  return { name, behaviour, budget: v.parse(Budget, budget), ...contracts, run, fitness, tools };
}

function buildRole(
  definition: RoleDefinition<unknown>,
  profile: CheckedProfile,
  own: readonly Tool[],
  review?: Review,
): AssembledRole {
  const declared = declareRole(definition, own);
  const supply = profile.supplies(declared);
  const names = profile.brings(declared);
  const brought = names.map((name) => resolveBroughtTool(name, supply));
  const role: Role = {
    declared,
    profile,
    supply,
    tools: new Map([...own, ...listValid(brought)].map((tool) => [tool.name, gateTool(tool, definition, supply)])),
    givesAnswer: names.some(isSubmit),
    needsReceipts: names.includes(submitReceipt.name),
    approve: definition.approve ?? [],
    onUnknownEffect: definition.on_unknown_effect ?? "block",
    wakeAfterS: definition.wake_after_s,
    rounds: v.parse(RoundCaps, { ...definition.rounds }),
    review,
  };
  const faults = [
    ...listFaultsAt("profile", brought, "of what it brings, "),
    ...findDuplicates(own, names),
    ...findMisplacedKeys(definition, role),
    ...profile.faults(declared).map((each) => (typeof each === "string" ? { key: "profile", message: each } : each)),
  ];
  return { role, faults };
}

/**
 * Checks a role and puts it together. `given` may come from plain JavaScript, so none of its keys is trusted, except the
 * `review` that a config has checked. `otherTools` are names that the caller could have resolved, for the message.
 */
export function assembleRole(
  given: { readonly [Key in keyof RoleDefinition]?: unknown } & { readonly review?: Review },
  otherTools: readonly string[] = [],
): AssembledRole {
  const profile = resolveProfile(given.profile);
  const entries: readonly (string | Tool)[] = Array.isArray(given.tools) ? given.tools : [];
  const own = entries.map((entry) => resolveTool(entry, otherTools));
  const misfits = v.keyof(RoleDefinition).options.flatMap((key) => {
    const schema: v.GenericSchema = RoleDefinition.entries[key];
    const [issue] = v.safeParse(schema, given[key]).issues ?? [];
    // A contract names the place of a fault inside the value, which a fault of the whole value does not need.
    return issue?.path
      ? listFaultsAt(key, [toContract(schema).parse(given[key])])
      : flag(issue, key, `${issue?.message}`);
  });
  const faults = [...listFaultsAt("profile", [profile]), ...misfits, ...listFaultsAt("tools", own)];
  const { review } = given;
  if (profile.kind === "invalid" || !v.is(RoleDefinition, given)) return { faults };
  try {
    const built = buildRole(given, profile.value, listValid(own), review);
    return { role: built.role, faults: [...faults, ...built.faults] };
  } catch (error) {
    return { faults: [{ key: "profile", message: errorMessage(error) }, ...faults] };
  }
}

/** Assembles the role of an agent that runs alone, and throws a list of its faults if it has any. */
export function requireLoneRole(definition: RoleDefinition<unknown>): Role {
  // With no other roles to look up, `delegate_<role>` takes a goal and nothing else.
  const makeDelegate = (entry: unknown) => {
    const found = typeof entry === "string" ? findRoleTool(entry) : undefined;
    return found ? found.make({ name: found.role, behaviour: "" }) : entry;
  };
  const tools = Array.isArray(definition.tools) ? definition.tools.map(makeDelegate) : definition.tools;
  const { role, faults } = assembleRole({ ...definition, tools });
  // A misspelt `approve` or `before` would otherwise leave a gate open in silence.
  const keys = Object.keys(RoleDefinition.entries);
  const advice = `unknown key. A role has: ${keys.join(", ")}`;
  const all = [...Object.keys(definition).flatMap((key) => flag(!keys.includes(key), key, advice)), ...faults];
  if (role && all.length === 0) return role;
  throw new TypeError(["The role has faults:", ...all.map(({ key, message }) => `role.${key}: ${message}`)].join("\n"));
}
