import { ANSWERED, isAmong, Refusal, type Child, type Ending, type Wake } from "@ancalagon/contracts";
import * as v from "valibot";
import { omittable } from "../files/common.ts";
import { Finish } from "../tool.ts";
import { harnessTool } from "./harness-tool.ts";
import { namesOf, uncollected, working } from "./tasks.ts";

/** The ending of an attempt that sleeps until there is news. The session adds what it has seen so far. */
export function idling(children: readonly Child[], until: Wake["until"], newsThrough = 0): Ending {
  const waiting = working(children);
  const summary = waiting.length > 0 ? `waiting for ${namesOf(waiting)}` : "nothing to do";
  return { kind: "idling", summary, wake: { until, news_through: newsThrough, notes: 0 } };
}

export const idle = harnessTool("free", {
  name: "idle",
  description:
    "Sleep until there is news: a task of yours settles or asks something, or a note arrives. It costs nothing.",
  input: v.object({
    until: omittable(
      v.picklist(["any", "all"]),
      'Wake when "any" of your tasks settles (the default), or when "all" have',
    ),
  }),
  async run({ until }, ctx) {
    ctx.bus.requireSupervisor();
    const children = await ctx.children.list();
    const left = uncollected(children);
    const isForgotten = (child: Child) => isAmong(ANSWERED, child.status) && child.event <= ctx.newsThrough;
    if (working(children).length === 0 && left.length > 0 && left.every(isForgotten)) {
      throw new Refusal(`Nothing is still working, so nothing would wake you. Call collect_task for ${namesOf(left)}.`);
    }
    return new Finish("Idle until there is news.", idling(children, until ?? "any"));
  },
});

export const needInput = harnessTool("free", {
  name: "need_input",
  description:
    "Ask whoever gave you this task a question that you cannot settle yourself. You stop until it is answered.",
  input: v.object({ question: v.pipe(v.string(), v.nonEmpty("must not be empty")) }),
  run: ({ question }) =>
    new Finish("Your question was passed on.", { kind: "needs_input", summary: question, question }),
});
