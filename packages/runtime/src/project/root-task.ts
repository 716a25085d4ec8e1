import { readUserFile, suggestion, type Config, type Fault } from "@ancalagon/config";
import { ROOT } from "@ancalagon/contracts";
import { parseInput, type Role } from "@ancalagon/session";
import * as v from "valibot";
import type { Setting } from "../host.ts";
import { parseInputJson } from "./input-json.ts";
import { entryOf } from "./project.ts";

/** What `[run]` asks of the root. */
export const Brief = v.object({ role: v.string(), goal: v.string(), input: v.optional(v.unknown()) });
export type Brief = v.InferOutput<typeof Brief>;

/** The goal of a root whose input, or whose function, says all that there is to say. */
const PLAIN_GOAL = "Do your work on the input.";

interface Part<T> {
  readonly value?: T;
  readonly faults: readonly Fault[];
}

const fault = (key: string, message: string): Part<never> => ({ faults: [{ key, message }] });

function roleOf({ run, roles }: Config): Part<string> {
  const names = Object.keys(roles);
  const name = run.role ?? (names.length === 1 ? names[0] : undefined) ?? ROOT;
  if (entryOf(roles, name)) return { value: name, faults: [] };
  if (names.length === 0) return fault("roles", 'there are none; add [roles.root] with profile = "Answering"');
  if (run.role === undefined) return fault("run.role", `missing; name the first agent's role: ${names.join(", ")}`);
  return fault("run.role", `there is no role ${name}. ${suggestion(name, names)}`);
}

/** Whether `[run]` gives the root nothing to do. A function needs no goal, also when it cannot be loaded. */
export function lacksGoal(config: Config): boolean {
  const { goal, goal_file, input_file } = config.run;
  const role = entryOf(config.roles, roleOf(config).value ?? "");
  return (goal ?? goal_file ?? input_file ?? role?.run) === undefined;
}

function fileOf({ host, base, config }: Setting, key: "goal_file" | "input_file"): Part<string> {
  const path = config.run[key];
  if (path === undefined) return { faults: [] };
  const file = readUserFile(host.fs, base.join(path));
  return "text" in file ? { value: file.text, faults: [] } : fault(`run.${key}`, `${path} ${file.problem}`);
}

function goalOf(setting: Setting): Part<string> {
  const { goal, goal_file } = setting.config.run;
  if (goal !== undefined && goal_file !== undefined) return fault("run.goal_file", "give this or goal, not both");
  const { value = goal, faults } = fileOf(setting, "goal_file");
  if (value?.trim() === "") return fault(goal === undefined ? "run.goal_file" : "run.goal", "the goal is empty");
  return { value: value?.replaceAll("\r\n", "\n").trim(), faults };
}

function inputOf(setting: Setting): Part<unknown> {
  const file = fileOf(setting, "input_file");
  if (file.value === undefined) return file;
  const parsed = parseInputJson(file.value);
  if (parsed.kind === "valid") return { value: parsed.value, faults: [] };
  return fault("run.input_file", `${setting.config.run.input_file} is ${parsed.faults.join("; ")}`);
}

function misfits({ run }: Config, role: Role, brief: Brief): readonly Fault[] {
  const parsed = parseInput(role, brief);
  if (parsed.kind === "valid") return [];
  const problem =
    run.input_file === undefined
      ? `missing; the role ${brief.role} needs an input, in a JSON file`
      : `${run.input_file} does not fit the input of the role ${brief.role}`;
  return fault("run.input_file", [`${problem}:`, ...parsed.faults].join("\n")).faults;
}

/** Reads the root's brief, and checks it against the roles that could be loaded. With no goal there is no brief. */
export function briefOf(setting: Setting, roles: ReadonlyMap<string, Role>): Part<Brief> {
  const [name, goal, input] = [roleOf(setting.config), goalOf(setting), inputOf(setting)];
  const faults = [...name.faults, ...goal.faults, ...input.faults];
  const role = roles.get(name.value ?? "");
  if (!role || faults.length > 0) return { faults };
  const brief = { role: role.declared.name, goal: goal.value ?? PLAIN_GOAL, input: input.value };
  const isStated = goal.value !== undefined || input.value !== undefined || role.supply.kind === "function";
  return { value: isStated ? brief : undefined, faults: misfits(setting.config, role, brief) };
}
