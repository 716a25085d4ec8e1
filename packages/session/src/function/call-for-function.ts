import { isRecord, Refusal } from "@ancalagon/contracts";
import { argumentsFor, callTool, type GatedTool, type ToolOutput } from "@ancalagon/tools";
import { contextFor, throwIfStopped, type Attempt } from "../attempt.ts";
import { digestOf, type Steps } from "./steps.ts";

/** `key` makes the call the same effect on every run. */
async function invoke(attempt: Attempt, gated: GatedTool, args: string, key: string): Promise<ToolOutput> {
  const ctx = contextFor(attempt, gated.tool.name, `${attempt.ledger.turnId(1)}-${key}`);
  await throwIfStopped(attempt);
  const output = await callTool(gated, args, ctx);
  attempt.spent = { ...attempt.spent, tool_calls: attempt.spent.tool_calls + 1 };
  return output;
}

async function outputOf(attempt: Attempt, steps: Steps, gated: GatedTool, args: unknown): Promise<ToolOutput> {
  const { name, effect, input, changes } = gated.tool;
  const text = argumentsFor(input, args);
  if (changes === "new child") {
    // The bus knows a delegation again by its key, which spares a sync for each of thousands.
    steps.save();
    // Runs on disk hold keys of exactly this form, with its two spaces.
    return invoke(attempt, gated, text, digestOf(`${name}  ${text}`));
  }
  const step = steps.name(name, text);
  const known = steps.recall(step)?.text;
  if (known !== undefined) return { status: "ok", text: known };
  if (effect !== "none") steps.save();
  const output = await invoke(attempt, gated, text, step);
  // A failure is not remembered, or no retry could get past it.
  if (output.status !== "ok") return output;
  steps.note(step, { text: output.text, child: changes === "child" && isRecord(args) ? String(args.task) : undefined });
  if (effect !== "none") steps.save();
  return output;
}

/** A call that a deterministic role's function makes. Throws a `Refusal` if it fails. */
export async function callForFunction(attempt: Attempt, steps: Steps, name: string, args: unknown): Promise<string> {
  const gated = attempt.role.tools.get(name);
  if (!gated) throw new Refusal(`The role has no tool ${name}; add it to its tools.`);
  if (gated.tool.effect === "unsafe") throw new Refusal(`${name} is unsafe, and a function may run more than once.`);
  const { text, status } = await outputOf(attempt, steps, gated, args);
  if (status !== "ok") throw new Refusal(text);
  return text;
}
