import { A_SCHEMA, isContractLike, isRecord, toContract, type ContractLike } from "@ancalagon/contracts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Effect, Tool, ToolContext } from "./tool.ts";

export interface ToolDefinition<Args> extends Pick<Tool, "name" | "description" | "changes" | "findLines" | "whenCut"> {
  readonly input: ContractLike<Args>;
  /** The default is "unsafe". */
  readonly effect?: Effect;
  run(this: void, args: Args, ctx: ToolContext): unknown;
}

const EFFECTS: readonly unknown[] = [undefined, "none", "repeatable", "unsafe"];

/** Says why `value` is not a tool's definition. It goes by shape, as another copy of this package may have made it. */
export function findToolFault(value: unknown): string | undefined {
  if (!isRecord(value)) return "expected an object, as defineTool({ name, description, input, run }) gives";
  const { name, description, input, effect, run } = value;
  if (typeof name !== "string" || !/^[\w-]{1,64}$/.test(name)) return "name must be 1 to 64 letters, digits, _ or -";
  if (typeof description !== "string") return "description must be a string";
  if (!isContractLike(input)) return `input must be ${A_SCHEMA}`;
  if (!EFFECTS.includes(effect)) return 'effect must be "none", "repeatable" or "unsafe"';
  return typeof run === "function" ? undefined : "run must be a function";
}

export function isToolDefinition(value: unknown): value is ToolDefinition<unknown> {
  return findToolFault(value) === undefined;
}

/** Makes a tool whose arguments are checked against `input` before `run` sees them. */
export function defineTool<Args>(definition: ToolDefinition<Args>): Tool<Args> {
  const fault = findToolFault(definition);
  if (fault !== undefined) throw new TypeError(`defineTool: ${fault}`);
  const { name, description, input, effect = "unsafe", changes, findLines, whenCut, run } = definition;
  return { name, description, input: toContract(input), effect, changes, findLines, whenCut, run };
}

/** Makes one of the harness's own tools. Its `run` must be safe to repeat with the same `ctx.effectId`. */
export function defineHarnessTool<Args>(cost: "free" | "charged", definition: ToolDefinition<Args>): Tool<Args> {
  return { ...defineTool({ ...definition, effect: "repeatable" }), harness: cost };
}

/** Makes a tool that changes a file. A run's tasks call `change` one at a time, so none loses another's work. */
export function defineWritingTool<Args>(
  definition: Omit<ToolDefinition<Args>, "run"> & { change(this: void, args: Args, workspace: Workspace): string },
): Tool<Args> {
  const { change, ...rest } = definition;
  return defineTool({ ...rest, run: (args, { bus, workspace }) => bus.exclusively(() => change(args, workspace)) });
}
