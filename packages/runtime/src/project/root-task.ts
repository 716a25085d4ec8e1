import { readUserFile, suggestName, type Config, type Fault } from "@ancalagon/config";
import { ROOT } from "@ancalagon/contracts";
import { parseInput, type Role } from "@ancalagon/profiles";
import type { Project } from "../contexts.ts";
import type { RootTask } from "../run/stored-config.ts";
import { findEntry, findRole } from "./find-entry.ts";
import { parseInputJson } from "./input-json.ts";

/** The goal of a root whose input, or whose function, says all that there is to say. */
const PLAIN_GOAL = "Do your work on the input.";

/** What was made of one part of `[run]`. A part that is left out has neither a value nor faults. */
interface RunPart<T> {
  readonly value?: T;
  readonly faults: readonly Fault[];
}

const fault = (key: string, message: string): RunPart<never> => ({ faults: [{ key, message }] });

export function chooseRootRole({ run, roles }: Config): RunPart<string> {
  const names = Object.keys(roles);
  const name = run.role ?? (names.length === 1 ? names[0] : undefined) ?? ROOT;
  if (findEntry(roles, name)) return { value: name, faults: [] };
  if (names.length === 0) return fault("roles", 'there are none; add [roles.root] with profile = "Answering"');
  if (run.role === undefined) return fault("run.role", `missing; name the first agent's role: ${names.join(", ")}`);
  return fault("run.role", `there is no role ${name}. ${suggestName(name, names)}`);
}

/** Returns whether `[run]` gives the root nothing to do. A function needs no goal, even if it cannot be loaded. */
export function lacksGoal(config: Config): boolean {
  const { goal, goal_file, input_file } = config.run;
  const role = findRole(config, chooseRootRole(config).value ?? "");
  return (goal ?? goal_file ?? input_file ?? role?.run) === undefined;
}

function readNamedFile({ host, base, config }: Project, key: "goal_file" | "input_file"): RunPart<string> {
  const path = config.run[key];
  if (path === undefined) return { faults: [] };
  const file = readUserFile(host.fs, base.join(path));
  return file.kind === "text" ? { value: file.text, faults: [] } : fault(`run.${key}`, `${path} ${file.problem}`);
}

function readGoal(project: Project): RunPart<string> {
  const { goal, goal_file } = project.config.run;
  if (goal !== undefined && goal_file !== undefined) return fault("run.goal_file", "give this or goal, not both");
  const { value = goal, faults } = readNamedFile(project, "goal_file");
  if (value?.trim() === "") return fault(goal === undefined ? "run.goal_file" : "run.goal", "the goal is empty");
  return { value: value?.replaceAll("\r\n", "\n").trim(), faults };
}

function readRootInput(project: Project): RunPart<unknown> {
  const file = readNamedFile(project, "input_file");
  if (file.value === undefined) return file;
  const parsed = parseInputJson(file.value);
  if (parsed.kind === "valid") return { value: parsed.value, faults: [] };
  return fault("run.input_file", `${project.config.run.input_file} is ${parsed.faults.join("; ")}`);
}

function checkInput({ run }: Config, role: Role, task: RootTask): readonly Fault[] {
  const parsed = parseInput(role, task);
  if (parsed.kind === "valid") return [];
  const problem =
    run.input_file === undefined
      ? `missing; the role ${task.role} needs an input, in a JSON file`
      : `${run.input_file} does not fit the input of the role ${task.role}`;
  return [{ key: "run.input_file", message: [`${problem}:`, ...parsed.faults].join("\n") }];
}

/** Reads what `[run]` asks of the root, and checks it against the loaded roles. With no goal there is no root task. */
export function readRootTask(project: Project, roles: ReadonlyMap<string, Role>): RunPart<RootTask> {
  const [name, goal, input] = [chooseRootRole(project.config), readGoal(project), readRootInput(project)];
  const faults = [...name.faults, ...goal.faults, ...input.faults];
  const role = roles.get(name.value ?? "");
  if (name.value === undefined || !role || faults.length > 0) return { faults };
  const task = { role: name.value, goal: goal.value ?? PLAIN_GOAL, input: input.value };
  const isStated = goal.value !== undefined || input.value !== undefined || role.supply.kind === "function";
  return { value: isStated ? task : undefined, faults: checkInput(project.config, role, task) };
}
