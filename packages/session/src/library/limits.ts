import { Count, formatCount, type Message, type Meter } from "@ancalagon/contracts";
import type { TaskFolder } from "@ancalagon/store";
import * as v from "valibot";

/** What a task that runs alone may use, across its attempts. */
export const TaskLimits = v.strictObject({
  max_model_calls: v.optional(Count, 5000),
  max_total_tokens: v.optional(Count, 100_000_000),
});
export type TaskLimits = v.InferOutput<typeof TaskLimits>;

/** The transcript lacks the replies that broke off, and the outcomes lack an attempt that was killed, so both are read. */
function countUsed(folder: TaskFolder, messages: readonly Message[]): { calls: number; tokens: number } {
  const paid = messages.flatMap((each) => ("usage" in each && each.usage ? { ...each.usage, agent: each.agent } : []));
  const tokens = new Map<number, number>();
  for (const { agent, input, output } of paid) tokens.set(agent, (tokens.get(agent) ?? 0) + input + output);
  for (let agent = folder.findLastAgent(); agent > 0; agent--) {
    const spent = folder.outcome(agent).find()?.spent;
    if (spent) tokens.set(agent, Math.max(tokens.get(agent) ?? 0, spent.input_tokens + spent.output_tokens));
  }
  return { calls: paid.length, tokens: [...tokens.values()].reduce((sum, count) => sum + count, 0) };
}

/** Opens a meter for the task in `folder`, which starts from what its earlier attempts used. */
export function openMeter(folder: TaskFolder, messages: readonly Message[], limits: TaskLimits): Meter {
  const used = countUsed(folder, messages);
  let isOpen = false;
  const refuse = (key: keyof TaskLimits, words: string) =>
    Promise.resolve(`The task has ${words}, and limits.${key} is ${limits[key]}. To go on, raise it and run again.`);
  return {
    open() {
      if (used.calls >= limits.max_model_calls)
        return refuse("max_model_calls", `made ${formatCount(used.calls, "model call")}`);
      if (used.tokens >= limits.max_total_tokens)
        return refuse("max_total_tokens", `used ${formatCount(used.tokens, "token")}`);
      used.calls++;
      isOpen = true;
      return Promise.resolve(undefined);
    },
    close(_call, usage) {
      if (isOpen && usage) used.tokens += usage.input + usage.output;
      isOpen = false;
      return Promise.resolve();
    },
  };
}
