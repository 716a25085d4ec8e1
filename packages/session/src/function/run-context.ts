import { setImmediate } from "node:timers/promises";
import { ANSWERED, ASKING, isAmong, WORKING, type Child, type Collected, type Ending } from "@ancalagon/contracts";
import type { RunContext } from "@ancalagon/profiles";
import { DELEGATE, findUncollected } from "@ancalagon/tools";
import type { Attempt } from "../attempt.ts";
import { openBranches } from "./branches.ts";
import { callForFunction } from "./call-for-function.ts";
import { openSteps } from "./steps.ts";

/** Every run of the function collects under this one key, so each gets all that the runs before it got. */
const COLLECTOR = "function";

/** Returns what a deterministic role's function is given. It calls `end` when the function has to wait. */
export function makeRunContext(attempt: Attempt, end: (ending: Ending) => void): RunContext {
  const { task, goal, workspace, signal, children } = attempt;
  const steps = openSteps(attempt);
  const branches = openBranches(attempt.clock, end);
  const call = (tool: string, args: unknown) => branches.during(() => callForFunction(attempt, steps, tool, args));
  // A question that the function has no tool to answer, and a blocked call, wait for the operator.
  const canAnswer = attempt.role.tools.has("answer_task");
  const isPending = ({ status }: Child) =>
    isAmong(WORKING, status) || (isAmong(ASKING, status) && !(canAnswer && status === "needs_input"));

  let listing: Promise<readonly Child[]> | undefined;
  /** Branches that ask together share one reading. A function that polls stops here once its attempt is killed. */
  function list(): Promise<readonly Child[]> {
    return (listing ??= setImmediate().then(() => {
      listing = undefined;
      signal.throwIfAborted();
      return children.list();
    }));
  }

  function take(name: string | undefined): Promise<readonly Collected[]> {
    return branches.waitFor<readonly Collected[]>(async () => {
      // Every child counts as seen. Otherwise one that has settled uncollected would wake the function again and again.
      const seen = await list();
      if (seen.some((child) => child.task === name && isPending(child))) return { kind: "wait", until: "any", seen };
      return { kind: "found", value: await children.collect(name, COLLECTOR) };
    });
  }

  /** Returns what a step collected before, and collects afresh from a child that the operator has since retried or answered. */
  async function takeAgain(step: string, known: readonly Collected[]): Promise<readonly Collected[]> {
    // An answer is final, so most steps need not ask the bus.
    if (known.every(({ kind }) => isAmong(ANSWERED, kind))) return known;
    const moved = new Set((await branches.during(list)).flatMap((child) => (child.collected ? [] : [child.task])));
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
    if (results !== known) steps.remember(step, { results: [...results] });
    return name === undefined ? results : results[0];
  }

  return {
    task,
    goal,
    workspace,
    signal,
    collect,
    call,
    children: () => branches.during(list),
    async delegate(role, delegation) {
      await call(DELEGATE + role, delegation);
    },
    async idle({ until = "all" } = {}) {
      const step = steps.name("idle", until);
      if (steps.recall(step)) return;
      await branches.waitFor(async () => {
        const seen = await list();
        const hasResult = until === "any" && findUncollected(seen).some((child) => !isPending(child));
        if (hasResult || !seen.some((child) => child.awaited && isPending(child)))
          return { kind: "found", value: true };
        // The steps so far are saved, or on the next run an earlier `collect` would take the result that this waits for.
        if (until === "any") await steps.save();
        return { kind: "wait", until, seen };
      });
      steps.remember(step, {});
    },
  };
}
