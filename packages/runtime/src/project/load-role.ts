import { suggestName, type Fault } from "@ancalagon/config";
import {
  allowAnyKey,
  contractFromSchema,
  A_SCHEMA,
  isContractLike,
  type ModuleReference,
  type NamedRoleConfig,
} from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import { assembleRole, defineRun, isRunDefinition, type Fitness, type Role } from "@ancalagon/profiles";
import {
  BUILT_IN_TOOLS,
  defineTool,
  DELEGATE,
  DISPATCH,
  findRoleTool,
  findToolFault,
  isToolDefinition,
  type Delegate,
  type Hook,
  type Tool,
} from "@ancalagon/tools";
import type { AttemptContext, Host, Project, RoleContext } from "../contexts.ts";
import { CONFIGURED_TOOLS } from "./configured-tools.ts";
import { findRole } from "./find-entry.ts";

/** `role` may be there despite its faults, so that further checks can use it. */
interface LoadedRole {
  readonly role?: Role;
  readonly faults: readonly Fault[];
}

/** What a reference must lead to, and how a fault says so. */
interface ExpectedExport<T> {
  fits(value: unknown): value is T;
  expected(value: unknown): string;
}

const PROFILE = { fits: (value: unknown): value is unknown => value !== undefined, expected: () => "a profile" };
const CONTRACT = { fits: isContractLike, expected: () => A_SCHEMA };
const EXPORT = { ...PROFILE, expected: () => "what defineRun({ input, answer, run }) or defineTraversal gives" };
const TOOL = { fits: isToolDefinition, expected: (value: unknown) => `a tool: ${findToolFault(value)}` };
const HOOK: ExpectedExport<Hook> = {
  fits: (value): value is Hook => typeof value === "function",
  expected: () => "a hook, which is a function (value, ctx) that gives a verdict",
};

const FITNESS: ExpectedExport<Fitness> = {
  fits: (value): value is Fitness => typeof value === "function",
  expected: () => "a fitness function, which takes (round, ctx) and gives a judgement",
};

const listToolSources = ({ addOns }: Host) => [...CONFIGURED_TOOLS, ...addOns.flatMap(({ tools }) => tools ?? [])];

/** Loads what one role names. It notes each fault, and goes on without that part. */
class RoleLoader {
  /** Their keys start within the role's own table. */
  readonly faults: Fault[] = [];
  readonly #context: RoleContext;

  constructor(context: RoleContext) {
    this.#context = context;
  }

  async load<T>(key: string, reference: ModuleReference | undefined, shape: ExpectedExport<T>): Promise<T | undefined> {
    if (!reference) return undefined;
    const loaded = await this.#context.project.modules.load(reference);
    if (loaded.kind === "fault") return this.#fault(key, loaded.message);
    if (shape.fits(loaded.value)) return loaded.value;
    return this.#fault(key, `${reference.name} in ${reference.module} is not ${shape.expected(loaded.value)}`);
  }

  async loadRun() {
    const { run: reference, program } = this.#context.role;
    const exported = await this.load("run", reference, EXPORT);
    if (isRunDefinition(exported)) return defineRun(exported);
    if (exported === undefined && !program) return undefined;
    try {
      for (const addOn of this.#context.project.host.addOns) {
        const made = await addOn.loadRun?.(exported, this.#context);
        if (made) return defineRun(made);
      }
    } catch (error) {
      return this.#fault("run", errorMessage(error));
    }
    return this.#fault("run", `${reference?.name} in ${reference?.module} is not ${EXPORT.expected()}`);
  }

  async loadHooks(when: "before" | "after"): Promise<Record<string, Hook[]>> {
    const onTool = async ([tool, references]: [string, ModuleReference[]]) => {
      const hooks = references.map((reference, index) => this.load(`${when}.${tool}[${index}]`, reference, HOOK));
      return [tool, (await Promise.all(hooks)).filter((hook) => hook !== undefined)] as const;
    };
    return Object.fromEntries(await Promise.all(Object.entries(this.#context.role[when]).map(onTool)));
  }

  /** Returns the name itself if it is a built-in tool's, or no tool's. */
  async loadTool(entry: string | ModuleReference, index: number): Promise<Tool | string | undefined> {
    if (typeof entry !== "string") {
      const definition = await this.load(`tools[${index}]`, entry, TOOL);
      return definition && defineTool(definition);
    }
    const forRole = findRoleTool(entry);
    if (forRole) return this.#makeRoleTool(entry, forRole.role, forRole.make);
    const { host, config } = this.#context.project;
    const isBuiltIn = BUILT_IN_TOOLS.some(({ name }) => name === entry);
    const covers = (name: string) =>
      name.endsWith("*") ? !isBuiltIn && entry.startsWith(name.slice(0, -1)) : name === entry;
    const source = listToolSources(host).find(({ list }) => list(config).some(covers));
    if (!source) return entry;
    return source
      .load(entry, this.#context)
      .catch((error: unknown) => this.#fault("tools", `${entry}: ${errorMessage(error)}`));
  }

  async #makeRoleTool(entry: string, name: string, make: (role: Delegate) => Tool): Promise<Tool | undefined> {
    const { project } = this.#context;
    const target = findRole(project.config, name);
    if (target) {
      const input = (await loadBareRole(project, target))?.supply.input;
      return make({ name, behaviour: target.behaviour, input });
    }
    const known = Object.keys(project.config.roles).map((role) => entry.slice(0, entry.length - name.length) + role);
    return this.#fault("tools", `${entry} names no role. ${suggestName(entry, known)}`);
  }

  #fault(key: string, message: string): undefined {
    this.faults.push({ key, message });
  }
}

/** Loads all that a role names, and puts it together. */
export async function loadRole(project: Project, spec: NamedRoleConfig, attempt?: AttemptContext): Promise<LoadedRole> {
  const loader = new RoleLoader({ project, role: spec, attempt });
  const { profile, answer_schema } = spec;
  const run = await loader.loadRun();
  const definition = {
    ...spec,
    profile: typeof profile === "string" ? profile : await loader.load("profile", profile, PROFILE),
    input: await loader.load("input", spec.input, CONTRACT),
    // As JSON Schema, a loose object looks like a plain one, so whoever made the task judges any other keys.
    answer: answer_schema
      ? allowAnyKey(contractFromSchema(answer_schema))
      : await loader.load("answer", spec.answer, CONTRACT),
    run,
    fitness: await loader.load("fitness", spec.fitness, FITNESS),
    tools: (await Promise.all(spec.tools.map((entry, index) => loader.loadTool(entry, index)))).filter(
      (tool) => tool !== undefined,
    ),
    before: await loader.loadHooks("before"),
    after: await loader.loadHooks("after"),
  };
  const { host, config } = project;
  const { role, faults } = assembleRole(definition, [
    ...listToolSources(host).flatMap(({ list }) => list(config)),
    ...Object.keys(config.roles).map((name) => DELEGATE + name),
    ...(config.dispatcher.enabled ? Object.keys(config.roles).map((name) => DISPATCH + name) : []),
  ]);
  // A part that failed to load has been reported, and need not be reported again as absent.
  const isEcho = ({ key }: Fault) =>
    key !== "tools" && loader.faults.some((fault) => fault.key === (key === "rounds" ? "fitness" : key));
  const all = [...loader.faults, ...faults.filter((fault) => !isEcho(fault))];
  const tools = role && new Map([...role.tools].filter(([name]) => name !== "idle" || spec.idles !== false));
  return {
    role: role && tools && { ...role, tools },
    faults: all.map(({ key, message }) => ({ key: `roles.${spec.name}.${key}`, message })),
  };
}

/** Loads a role without its own tools and hooks, which is enough for a parent to know its contracts. */
export async function loadBareRole(project: Project, spec: NamedRoleConfig): Promise<Role | undefined> {
  return (await loadRole(project, { ...spec, tools: [], before: {}, after: {}, approve: [] })).role;
}
