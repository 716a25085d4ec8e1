import { suggestion, type Fault } from "@ancalagon/config";
import { allowAnyKey, contractFromSchema, isContractLike, type Reference, type Spec } from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import { defineRun, isRunDefinition, type Fitness, type Run } from "@ancalagon/profiles";
import { assembleRole, type Role } from "@ancalagon/session";
import {
  BUILT_IN_TOOLS,
  defineTool,
  DELEGATE,
  DISPATCH,
  isToolDefinition,
  roleToolNamed,
  toolFault,
  type Delegate,
  type Hook,
  type Tool,
} from "@ancalagon/tools";
import type { Setting } from "../host.ts";
import { entryOf } from "./project.ts";

type RoleSpec = Spec["role"];

/** A role's faults have keys within its own table. `role` may be there despite them, for further checks. */
export interface LoadedRole {
  readonly role?: Role;
  readonly faults: readonly Fault[];
}

/** What a reference must lead to. */
interface Shape<T> {
  fits(value: unknown): value is T;
  expected(value: unknown): string;
}

const PROFILE = { fits: (value: unknown): value is unknown => value !== undefined, expected: () => "a profile" };
const CONTRACT = { fits: isContractLike, expected: () => "a valibot schema (and not an async one)" };
const EXPORT = { ...PROFILE, expected: () => "what defineRun({ input, answer, run }) or defineTraversal gives" };
const TOOL = { fits: isToolDefinition, expected: (value: unknown) => `a tool: ${toolFault(value)}` };
const HOOK: Shape<Hook> = {
  fits: (value): value is Hook => typeof value === "function",
  expected: () => "a hook, which is a function (value, ctx) that gives a verdict",
};

const FITNESS: Shape<Fitness> = {
  fits: (value): value is Fitness => typeof value === "function",
  expected: () => "a fitness function, which takes (round, ctx) and gives a judgement",
};

/** Resolves what one role names, noting each fault and going on without the part. */
class Resolver {
  readonly faults: Fault[] = [];
  readonly #setting: Setting;
  readonly #spec: RoleSpec;

  constructor(setting: Setting, spec: RoleSpec) {
    this.#setting = setting;
    this.#spec = spec;
  }

  async load<T>(key: string, reference: Reference | undefined, shape: Shape<T>): Promise<T | undefined> {
    if (!reference) return undefined;
    const loaded = await this.#setting.modules.load(reference);
    if (loaded.kind === "fault") return this.#fault(key, loaded.message);
    if (shape.fits(loaded.value)) return loaded.value;
    return this.#fault(key, `${reference.name} in ${reference.module} is not ${shape.expected(loaded.value)}`);
  }

  async run(): Promise<Run | undefined> {
    const { run: reference, program } = this.#spec;
    const exported = await this.load("run", reference, EXPORT);
    if (isRunDefinition(exported)) return defineRun(exported);
    if (exported === undefined && !program) return undefined;
    try {
      for (const addOn of this.#setting.host.addOns) {
        const made = await addOn.run?.(exported, this.#setting, this.#spec);
        if (made) return defineRun(made);
      }
    } catch (error) {
      return this.#fault("run", messageOf(error));
    }
    return this.#fault("run", `${reference?.name} in ${reference?.module} is not ${EXPORT.expected()}`);
  }

  async hooks(when: "before" | "after"): Promise<Record<string, Hook[]>> {
    const onTool = async ([tool, references]: [string, Reference[]]) => {
      const hooks = references.map((reference, index) => this.load(`${when}.${tool}[${index}]`, reference, HOOK));
      return [tool, (await Promise.all(hooks)).filter((hook) => hook !== undefined)] as const;
    };
    return Object.fromEntries(await Promise.all(Object.entries(this.#spec[when]).map(onTool)));
  }

  /** A name that is left as it is belongs to a built-in tool, or to none. */
  async tool(entry: string | Reference, index: number): Promise<Tool | string | undefined> {
    if (typeof entry !== "string") {
      const definition = await this.load(`tools[${index}]`, entry, TOOL);
      return definition && defineTool(definition);
    }
    const forRole = roleToolNamed(entry);
    if (forRole) return this.#forRole(entry, forRole.role, forRole.make);
    const { host, config } = this.#setting;
    const isBuiltIn = BUILT_IN_TOOLS.some(({ name }) => name === entry);
    const covers = (name: string) =>
      name.endsWith("*") ? !isBuiltIn && entry.startsWith(name.slice(0, -1)) : name === entry;
    const addOn = host.addOns.find((candidate) => candidate.tools(config).some(covers));
    if (!addOn) return entry;
    return addOn
      .load(entry, this.#setting, this.#spec)
      .catch((error: unknown) => this.#fault("tools", `${entry}: ${messageOf(error)}`));
  }

  async #forRole(entry: string, name: string, make: (role: Delegate) => Tool): Promise<Tool | undefined> {
    const { roles } = this.#setting.config;
    const target = entryOf(roles, name);
    if (target) {
      const input = (await outlineOf(this.#setting, { name, ...target }))?.supply.input;
      return make({ name, behaviour: target.behaviour, input });
    }
    const known = Object.keys(roles).map((role) => entry.slice(0, entry.length - name.length) + role);
    return this.#fault("tools", `${entry} names no role. ${suggestion(entry, known)}`);
  }

  #fault(key: string, message: string): undefined {
    this.faults.push({ key, message });
  }
}

/** Loads all that a role names, and puts it together. */
export async function loadRole(setting: Setting, spec: RoleSpec): Promise<LoadedRole> {
  const resolver = new Resolver(setting, spec);
  const { profile, answer_schema } = spec;
  const run = await resolver.run();
  const definition = {
    ...spec,
    profile: typeof profile === "string" ? profile : await resolver.load("profile", profile, PROFILE),
    input: await resolver.load("input", spec.input, CONTRACT),
    // As JSON Schema, a loose object looks like a plain one, so the traversal's own contract judges other keys.
    answer: answer_schema
      ? allowAnyKey(contractFromSchema(answer_schema))
      : await resolver.load("answer", spec.answer, CONTRACT),
    run,
    fitness: await resolver.load("fitness", spec.fitness, FITNESS),
    tools: (await Promise.all(spec.tools.map((entry, index) => resolver.tool(entry, index)))).filter(
      (tool) => tool !== undefined,
    ),
    before: await resolver.hooks("before"),
    after: await resolver.hooks("after"),
  };
  const { host, config } = setting;
  const { role, faults } = assembleRole(definition, [
    ...host.addOns.flatMap((addOn) => addOn.tools(config)),
    ...Object.keys(config.roles).map((name) => DELEGATE + name),
    ...(config.dispatcher.enabled ? Object.keys(config.roles).map((name) => DISPATCH + name) : []),
  ]);
  // A part that failed to load has been reported, and need not be reported again as absent.
  const isEcho = ({ key }: Fault) =>
    key !== "tools" && resolver.faults.some((fault) => fault.key === (key === "rounds" ? "fitness" : key));
  return { role, faults: [...resolver.faults, ...faults.filter((fault) => !isEcho(fault))] };
}

/** A role without its own tools and hooks: enough for a parent to know its contracts. */
export async function outlineOf(setting: Setting, spec: RoleSpec): Promise<Role | undefined> {
  return (await loadRole(setting, { ...spec, tools: [], before: {}, after: {}, approve: [] })).role;
}
