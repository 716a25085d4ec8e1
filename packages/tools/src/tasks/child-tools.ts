import { isAmong, WORKING, type Child, type Collected } from "@ancalagon/contracts";
import * as v from "valibot";
import { omittable } from "../files/file-content.ts";
import { harnessTool } from "./harness-tool.ts";

const task = v.pipe(v.string(), v.description("The task_id that you gave it"));

/** The children that their parent must wait for. */
export function working(children: readonly Child[]): readonly Child[] {
  return children.filter((child) => child.awaited && isAmong(WORKING, child.status));
}

/** The children that have settled and whose result has not been taken. */
export function uncollected(children: readonly Child[]): readonly Child[] {
  return children.filter((child) => !child.collected && !isAmong(WORKING, child.status));
}

/** "a, b, c", or the first twenty and a count. */
export function namesOf(children: readonly Child[]): string {
  const names = children.slice(0, 20).map((child) => child.task);
  return names.join(", ") + (children.length > names.length ? ` and ${children.length - names.length} more` : "");
}

/** A child's state in a line. An answer is left out: that is what collecting is for. */
export function describeChild({ task: name, status, summary }: Child): string {
  if (isAmong(WORKING, status)) return `Task ${name} is still working.`;
  if (status === "completed" || status === "exhausted")
    return `Task ${name} has ${status === "completed" ? status : "answered, though its budget was exhausted"}.`;
  if (status === "needs_input") return `Task ${name} needs_input, and asks: ${JSON.stringify(summary)}`;
  if (status === "blocked") return `Task ${name} is blocked until a person acts: ${summary}`;
  return `Task ${name} ended as ${status}: ${summary}`;
}

/** Results as a model is shown them: one JSON object a line. */
export function describeCollected(results: readonly Collected[]): string {
  const brief = ({ summary, ...rest }: Collected) =>
    "value" in rest || "question" in rest ? rest : { ...rest, summary };
  return results.map((result) => JSON.stringify(brief(result))).join("\n");
}

export const checkTask = harnessTool("charged", {
  name: "check_task",
  description: "See where one of your tasks stands. To wait for it, call idle instead.",
  input: v.object({ task }),
  run: async (args, ctx) => describeChild(await ctx.children.find(args.task)),
});

export const collectTask = harnessTool("free", {
  name: "collect_task",
  description: "Take the result of one of your tasks, or with no arguments the results of all that have settled.",
  input: v.object({ task: omittable(v.string(), "The task_id that you gave it") }),
  async run(args, ctx) {
    const results = await ctx.children.collect(args.task ?? undefined, ctx.effectId);
    const waiting = args.task ? [] : working(await ctx.children.list());
    const rest = waiting.length > 0 ? `\nStill working: ${namesOf(waiting)}. Call idle to wait.` : "";
    return (describeCollected(results) || "Nothing new to collect.") + rest;
  },
});

export const answerTask = harnessTool("charged", {
  name: "answer_task",
  changes: "child",
  description: "Answer the question that one of your tasks has asked. It then goes on.",
  input: v.object({ task, answer: v.pipe(v.string(), v.nonEmpty("must not be empty")) }),
  async run(args, ctx) {
    await ctx.bus.answer(args.task, args.answer, ctx.effectId);
    return `Task ${args.task} has your answer and is queued.`;
  },
});

export const retryTask = harnessTool("charged", {
  name: "retry_task",
  changes: "child",
  description:
    "Start a task of yours again after it failed, crashed or timed out. It keeps its history and gets a fresh budget.",
  input: v.object({ task }),
  async run(args, ctx) {
    await ctx.bus.retry(args.task, ctx.effectId);
    return `Task ${args.task} is queued again.`;
  },
});

export const cancelTask = harnessTool("charged", {
  name: "cancel_task",
  changes: "child",
  description:
    "Stop a task of yours for good, with everything that it delegated. There is nothing to collect afterwards.",
  input: v.object({ task }),
  async run(args, ctx) {
    await ctx.bus.cancel(args.task, ctx.effectId);
    return `Task ${args.task} is cancelled.`;
  },
});
