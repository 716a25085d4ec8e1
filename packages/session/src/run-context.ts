import {
  ASKING,
  isAmong,
  Refusal,
  withholding,
  WORKING,
  type Child,
  type Collected,
  type Ending,
} from "@ancalagon/contracts";
import type { RunContext } from "@ancalagon/profiles";
import {
  admit,
  argumentsFor,
  DELEGATE,
  idling,
  perform,
  uncollected,
  type GatedTool,
  type Output,
} from "@ancalagon/tools";
import { contextFor, throwIfStopped, type Attempt } from "./attempt.ts";
import { digestOf, openSteps, type Steps } from "./steps.ts";

/** Every run of the function collects under this one key, so each gets all that the runs before it got. */
const COLLECTOR = "function";

/** `key` makes the call the same effect on every run. */
async function invoke(attempt: Attempt, gated: GatedTool, args: string, key: string): Promise<Output> {
  const ctx = contextFor(attempt, gated.tool.name, `${attempt.ledger.turnId(1)}-${key}`);
  await throwIfStopped(attempt);
  const admission = await admit(gated, args, ctx);
  const output = admission.kind === "refused" ? admission.output : await perform(gated, admission.args, ctx);
  attempt.spent = { ...attempt.spent, tool_calls: attempt.spent.tool_calls + 1 };
  return { text: withholding(attempt.secrets, output.text), isError: output.isError };
}

async function outputOf(attempt: Attempt, steps: Steps, gated: GatedTool, args: string): Promise<Output> {
  const { name, effect } = gated.tool;
  if (effect === "none") return invoke(attempt, gated, args, digestOf(name, args));
  if (name.startsWith(DELEGATE)) {
    // The bus knows a delegation again by its key, which spares a sync for each of thousands.
    steps.save();
    return invoke(attempt, gated, args, digestOf(name, args));
  }
  const step = steps.name(name, args);
  const known = steps.recall(step)?.output;
  if (known) return known;
  steps.save();
  const output = await invoke(attempt, gated, args, step);
  steps.note(step, { output });
  if (!output.isError) steps.save();
  return output;
}

async function callTool(attempt: Attempt, steps: Steps, name: string, args: unknown): Promise<string> {
  const gated = attempt.role.tools.get(name);
  if (!gated) throw new Refusal(`The role has no tool ${name}; add it to its tools.`);
  if (gated.tool.effect === "unsafe") throw new Refusal(`${name} is unsafe, and a function may run more than once.`);
  const { text, isError } = await outputOf(attempt, steps, gated, argumentsFor(gated.tool.input, args));
  if (isError) throw new Refusal(text);
  return text;
}

/** What a deterministic role's function is given. It calls `end` when the function has to wait. */
export function runContext(attempt: Attempt, end: (ending: Ending) => void): RunContext {
  const { task, goal, workspace, signal, children } = attempt;
  const steps = openSteps(attempt);
  // A question that the function has no tool to answer, and a blocked call, wait for the operator.
  const canAnswer = attempt.role.tools.has("answer_task");
  const isPending = ({ status }: Child) =>
    isAmong(WORKING, status) || (isAmong(ASKING, status) && !(canAnswer && status === "needs_input"));

  /** In a shared process, nothing else would stop a function that polls after its attempt has been killed. */
  async function list(): Promise<readonly Child[]> {
    signal.throwIfAborted();
    return children.list();
  }

  /** Ends the attempt. It never resolves, so the function stops here and no `catch` of its own can resume it. */
  function sleep(seen: readonly Child[], until: "any" | "all"): Promise<never> {
    const newsThrough = seen.reduce((latest, child) => Math.max(latest, child.event), 0);
    end(idling(seen, until, newsThrough));
    return new Promise(() => undefined);
  }

  async function take(name: string | undefined): Promise<readonly Collected[]> {
    // Every child counts as seen, or one that has settled uncollected would wake the function again and again.
    const all = await list();
    if (all.some((child) => child.task === name && isPending(child))) return sleep(all, "any");
    return children.collect(name, COLLECTOR);
  }

  function collect(name: string): Promise<Collected>;
  function collect(): Promise<readonly Collected[]>;
  async function collect(name?: string): Promise<Collected | readonly Collected[] | undefined> {
    const step = steps.name("collect", name);
    const known = steps.recall(step)?.results;
    const results = known ?? (await take(name));
    if (!known) steps.note(step, { results: [...results] });
    return name === undefined ? results : results[0];
  }

  return {
    task,
    goal,
    workspace,
    signal,
    collect,
    children: list,
    call: (tool, args) => callTool(attempt, steps, tool, args),
    async delegate(role, delegation) {
      await callTool(attempt, steps, DELEGATE + role, delegation);
    },
    async idle({ until = "all" } = {}) {
      const step = steps.name("idle", until);
      if (steps.recall(step)) return;
      const all = await list();
      const hasResult = until === "any" && uncollected(all).some((child) => !isPending(child));
      if (!hasResult && all.some((child) => child.awaited && isPending(child))) await sleep(all, until);
      steps.note(step, {});
    },
  };
}
