import { isRecord, Refusal } from "@ancalagon/contracts";
import { callTool, formatArguments, type GatedTool } from "@ancalagon/tools";
import { makeToolContext, throwIfStopped, type Attempt } from "../attempt.ts";
import { digestStep, type Steps } from "./steps.ts";

/** Calls the tool, and throws a `Refusal` if that fails. `key` makes the call the same effect on every run. */
async function invoke(attempt: Attempt, gated: GatedTool, args: string, key: string): Promise<string> {
  const ctx = makeToolContext(attempt, gated.tool.name, `${attempt.ledger.ensureTurnId(1)}-${key}`);
  // The turn's id is part of the key, so it must be on disk before the call has any effect.
  await attempt.fs.sync();
  await throwIfStopped(attempt);
  const { status, text } = await callTool(gated, args, ctx);
  attempt.spent.tool_calls++;
  if (status !== "ok") throw new Refusal(text);
  return text;
}

/** Makes a call for a deterministic role's function, or returns what the same step gave on an earlier run. */
export async function callForFunction(attempt: Attempt, steps: Steps, name: string, args: unknown): Promise<string> {
  const gated = attempt.role.tools.get(name);
  if (!gated) throw new Refusal(`The role has no tool ${name}; add it to its tools.`);
  const { effect, input, changes } = gated.tool;
  if (effect === "unsafe") throw new Refusal(`${name} is unsafe, and a function may run more than once.`);
  const json = formatArguments(input, args);
  if (changes === "new child") {
    // The bus knows a delegation again by its key, which spares a sync for each of thousands.
    await steps.save();
    // Runs on disk hold keys of exactly this form, with its two spaces.
    return invoke(attempt, gated, json, digestStep(`${name}  ${json}`));
  }
  const step = steps.name(name, json);
  const known = steps.recall(step)?.text;
  if (known !== undefined) return known;
  if (effect !== "none") await steps.save();
  // A failure throws and is not remembered, or no retry could get past it.
  const text = await invoke(attempt, gated, json, step);
  steps.remember(step, { text, child: changes === "child" && isRecord(args) ? String(args.task) : undefined });
  if (effect !== "none") await steps.save();
  return text;
}
