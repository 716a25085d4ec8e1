import { setImmediate } from "node:timers/promises";
import { ANSWERED, ASKING, isAmong, WORKING, type Child, type Collected, type Ending } from "@ancalagon/contracts";
import type { RunContext } from "@ancalagon/profiles";
import { DELEGATE, idling, uncollected } from "@ancalagon/tools";
import type { Attempt } from "./attempt.ts";
import { callTool } from "./function-call.ts";
import { openSteps } from "./steps.ts";

/** Every run of the function collects under this one key, so each gets all that the runs before it got. */
const COLLECTOR = "function";

/** The function stops at this, and no `catch` of its own can resume it. */
const never = () => new Promise<never>(() => undefined);

/** What a deterministic role's function is given. It calls `end` when the function has to wait. */
export function runContext(attempt: Attempt, end: (ending: Ending) => void): RunContext {
  const { task, goal, workspace, signal, children } = attempt;
  const steps = openSteps(attempt);
  const calls = new Set<Promise<string>>();
  let hasEnded = false;
  // A question that the function has no tool to answer, and a blocked call, wait for the operator.
  const canAnswer = attempt.role.tools.has("answer_task");
  const isPending = ({ status }: Child) =>
    isAmong(WORKING, status) || (isAmong(ASKING, status) && !(canAnswer && status === "needs_input"));

  function call(tool: string, args: unknown): Promise<string> {
    if (hasEnded) return never();
    const made = callTool(attempt, steps, tool, args).finally(() => calls.delete(made));
    calls.add(made);
    return made;
  }

  /** In a shared process, nothing else would stop a function that polls after its attempt has been killed. */
  async function list(): Promise<readonly Child[]> {
    signal.throwIfAborted();
    return hasEnded ? never() : children.list();
  }

  /** Ends the attempt, once the function's other branches have no call under way. */
  async function sleep(seen: readonly Child[], until: "any" | "all"): Promise<never> {
    while (calls.size > 0) await Promise.allSettled(calls).then(() => setImmediate());
    hasEnded = true;
    const newsThrough = seen.reduce((latest, child) => Math.max(latest, child.event), 0);
    end(idling(seen, until, newsThrough));
    return never();
  }

  async function take(name: string | undefined): Promise<readonly Collected[]> {
    // Every child counts as seen, or one that has settled uncollected would wake the function again and again.
    const all = await list();
    if (all.some((child) => child.task === name && isPending(child))) return sleep(all, "any");
    return children.collect(name, COLLECTOR);
  }

  /** What a step collected before, but for a child that the operator has since retried or answered. */
  async function takeAgain(step: string, known: readonly Collected[]): Promise<readonly Collected[]> {
    // An answer is final, so most steps need not ask the bus.
    if (known.every(({ kind }) => isAmong(ANSWERED, kind))) return known;
    const moved = new Set((await list()).flatMap((child) => (child.collected ? [] : [child.task])));
    const isStale = (result: Collected) => moved.has(result.task) && !steps.wentOnToChange(step, result.task);
    if (!known.some(isStale)) return known;
    const results: Collected[] = [];
    for (const result of known) results.push(...(isStale(result) ? await take(result.task) : [result]));
    return results;
  }

  function collect(name: string): Promise<Collected>;
  function collect(): Promise<readonly Collected[]>;
  async function collect(name?: string): Promise<Collected | readonly Collected[] | undefined> {
    const step = steps.name("collect", name);
    const known = steps.recall(step)?.results;
    const results = await (known ? takeAgain(step, known) : take(name));
    if (results !== known) steps.note(step, { results: [...results] });
    return name === undefined ? results : results[0];
  }

  return {
    task,
    goal,
    workspace,
    signal,
    collect,
    call,
    children: list,
    async delegate(role, delegation) {
      await call(DELEGATE + role, delegation);
    },
    async idle({ until = "all" } = {}) {
      const step = steps.name("idle", until);
      if (steps.recall(step)) return;
      const all = await list();
      const hasResult = until === "any" && uncollected(all).some((child) => !isPending(child));
      if (hasResult || !all.some((child) => child.awaited && isPending(child))) return steps.note(step, {});
      // Or an earlier `collect` would take, on the next run, the very result that this waits for.
      if (until === "any") steps.save();
      await sleep(all, until);
    },
  };
}
