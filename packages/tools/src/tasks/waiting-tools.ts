import { ANSWERED, isAmong, Refusal, TASK_PREFIX, type Child, type Ending, type Wake } from "@ancalagon/contracts";
import * as v from "valibot";
import { NonEmpty, omittable, Path } from "../core/argument-schemas.ts";
import { defineHarnessTool } from "../core/define-tool.ts";
import { Finish } from "../core/tool.ts";
import { findUncollected, findWorking, listChildNames } from "./children.ts";

/** Returns the ending of an attempt that sleeps until there is news. The session adds what it has seen so far. */
export function makeIdleEnding(
  children: readonly Child[],
  until: Wake["until"],
  newsThrough = 0,
): Extract<Ending, { kind: "idling" }> {
  const waiting = findWorking(children);
  const summary = waiting.length > 0 ? `waiting for ${listChildNames(waiting)}` : "nothing to do";
  return { kind: "idling", summary, wake: { until, news_through: newsThrough, notes: 0 } };
}

export const idle = defineHarnessTool("free", {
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
    const children = await ctx.children.list();
    const ending = makeIdleEnding(children, until ?? "any");
    await ctx.bus.requireWaker(ending.wake);
    const left = findUncollected(children);
    const isForgotten = (child: Child) => isAmong(ANSWERED, child.status) && child.event <= ctx.newsThrough;
    if (findWorking(children).length === 0 && left.length > 0 && left.every(isForgotten)) {
      throw new Refusal(
        `Nothing is still working, so nothing would wake you. Call collect_task for ${listChildNames(left)}.`,
      );
    }
    return new Finish("Idle until there is news.", ending);
  },
});

export const watchFile = defineHarnessTool("charged", {
  name: "watch_file",
  description:
    "From now on, be woken from idle whenever a file changes, appears or goes, or a folder gains or loses an entry.",
  input: v.object({ path: Path, stop: omittable(v.boolean(), "True to watch it no longer") }),
  run({ path, stop }, { workspace, bus, callId }) {
    const shown = workspace.findSource(path) ?? workspace.readable(path).shown;
    if (shown.startsWith(TASK_PREFIX)) throw new Refusal(`${path} is your own, so nobody else will change it.`);
    bus.watch(shown, !stop, callId);
    return stop ? `No longer watching ${shown}.` : `Watching ${shown}. Call idle to wait for a change.`;
  },
});

export const needInput = defineHarnessTool("free", {
  name: "need_input",
  description:
    "Ask whoever gave you this task a question that you cannot settle yourself. You stop until it is answered.",
  input: v.object({ question: NonEmpty }),
  run: ({ question }) =>
    new Finish("Your question was passed on.", { kind: "needs_input", summary: question, question }),
});
