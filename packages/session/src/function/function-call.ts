import { isRecord, Refusal, withholding } from "@ancalagon/contracts";
import { admit, argumentsFor, DELEGATE, perform, type GatedTool, type Output } from "@ancalagon/tools";
import { contextFor, throwIfStopped, type Attempt } from "../attempt.ts";
import { digestOf, type Steps } from "./steps.ts";

/** The tools that give the child named in `task` another attempt, or end it. */
const CHANGES_CHILD = ["retry_task", "answer_task", "cancel_task"];

/** `key` makes the call the same effect on every run. */
async function invoke(attempt: Attempt, gated: GatedTool, args: string, key: string): Promise<Output> {
  const ctx = contextFor(attempt, gated.tool.name, `${attempt.ledger.turnId(1)}-${key}`);
  await throwIfStopped(attempt);
  const admission = await admit(gated, args, ctx);
  const output = admission.kind === "refused" ? admission.output : await perform(gated, admission.args, ctx);
  attempt.spent = { ...attempt.spent, tool_calls: attempt.spent.tool_calls + 1 };
  return { text: withholding(attempt.secrets, output.text), isError: output.isError };
}

function childChangedBy(tool: string, args: unknown): string | undefined {
  return CHANGES_CHILD.includes(tool) && isRecord(args) ? String(args.task) : undefined;
}

async function outputOf(attempt: Attempt, steps: Steps, gated: GatedTool, args: unknown): Promise<Output> {
  const { name, effect, input } = gated.tool;
  const text = argumentsFor(input, args);
  if (name.startsWith(DELEGATE)) {
    // The bus knows a delegation again by its key, which spares a sync for each of thousands.
    steps.save();
    // Runs on disk hold keys of exactly this form, with its two spaces.
    return invoke(attempt, gated, text, digestOf(`${name}  ${text}`));
  }
  const step = steps.name(name, text);
  const known = steps.recall(step)?.text;
  if (known !== undefined) return { text: known, isError: false };
  if (effect !== "none") steps.save();
  const output = await invoke(attempt, gated, text, step);
  // A failure is not remembered, or no retry could get past it.
  if (output.isError) return output;
  steps.note(step, { text: output.text, child: childChangedBy(name, args) });
  if (effect !== "none") steps.save();
  return output;
}

/** A call that a deterministic role's function makes. Throws a `Refusal` if it fails. */
export async function callTool(attempt: Attempt, steps: Steps, name: string, args: unknown): Promise<string> {
  const gated = attempt.role.tools.get(name);
  if (!gated) throw new Refusal(`The role has no tool ${name}; add it to its tools.`);
  if (gated.tool.effect === "unsafe") throw new Refusal(`${name} is unsafe, and a function may run more than once.`);
  const { text, isError } = await outputOf(attempt, steps, gated, args);
  if (isError) throw new Refusal(text);
  return text;
}
