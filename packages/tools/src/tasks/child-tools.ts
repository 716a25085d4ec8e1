import type { Collected } from "@ancalagon/contracts";
import * as v from "valibot";
import { NonEmpty, omittable } from "../core/argument-schemas.ts";
import { defineHarnessTool } from "../core/define-tool.ts";
import { describeChild, findWorking, listChildNames } from "./children.ts";

const task = v.pipe(v.string(), v.description("The task_id that you gave it"));

/** Returns a result as one line of JSON. Its summary is left out if it would only repeat an answer or a question. */
function describeResult({ summary, ...rest }: Collected): string {
  return JSON.stringify("value" in rest || "question" in rest ? rest : { ...rest, summary });
}

export const checkTask = defineHarnessTool("charged", {
  name: "check_task",
  description: "See where one of your tasks stands. To wait for it, call idle instead.",
  input: v.object({ task }),
  run: async (args, ctx) => describeChild(await ctx.children.find(args.task)),
});

export const collectTask = defineHarnessTool("free", {
  name: "collect_task",
  description: "Take the result of one of your tasks, or with no arguments the results of all that have settled.",
  input: v.object({ task: omittable(v.string(), "The task_id that you gave it") }),
  async run(args, ctx) {
    const results = await ctx.children.collect(args.task ?? undefined, ctx.effectId);
    const waiting = args.task ? [] : findWorking(await ctx.children.list());
    const rest = waiting.length > 0 ? `\nStill working: ${listChildNames(waiting)}. Call idle to wait.` : "";
    return (results.map(describeResult).join("\n") || "Nothing new to collect.") + rest;
  },
});

export const answerTask = defineHarnessTool("charged", {
  name: "answer_task",
  changes: "child",
  description: "Answer the question that one of your tasks has asked. It then goes on.",
  input: v.object({ task, answer: NonEmpty }),
  async run(args, ctx) {
    await ctx.bus.answer(args.task, args.answer, ctx.effectId);
    return `Task ${args.task} has your answer and is queued.`;
  },
});

export const retryTask = defineHarnessTool("charged", {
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

export const cancelTask = defineHarnessTool("charged", {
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
