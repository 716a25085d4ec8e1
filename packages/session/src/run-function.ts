import { createHash } from "node:crypto";
import {
  ASKING,
  failure,
  isAmong,
  Refusal,
  WORKING,
  type Child,
  type Collected,
  type Ending,
} from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import type { Run, RunContext } from "@ancalagon/profiles";
import { admit, argumentsFor, DELEGATE, idling, perform, SUBMIT, uncollected } from "@ancalagon/tools";
import { contextFor, throwIfStopped, type Attempt } from "./attempt.ts";
import { resultsIn, standingEnding } from "./history.ts";
import { foldInNotes } from "./inbox.ts";
import { callOnBehalf } from "./own-call.ts";
import { isMachineFault } from "./endings.ts";

/** Every run of the function collects under this one key, so each gets all that the runs before it got. */
const COLLECTOR = "function";

async function callTool(attempt: Attempt, name: string, args: unknown): Promise<string> {
  const gated = attempt.role.tools.get(name);
  if (!gated) throw new Refusal(`The role has no tool ${name}; add it to its tools.`);
  if (gated.tool.effect === "unsafe") throw new Refusal(`${name} is unsafe, and a function may run more than once.`);
  const text = argumentsFor(gated.tool.input, args);
  // The same call is the same effect on every run, except that a child may be answered or retried again in a later one.
  const occasion = gated.tool.harness && !name.startsWith(DELEGATE) ? attempt.agent : "";
  const digest = createHash("sha256").update(`${name} ${occasion} ${text}`).digest("hex").slice(0, 16);
  const ctx = contextFor(attempt, name, `${attempt.ledger.turnId(1)}-${digest}`);
  await throwIfStopped(attempt);
  const admission = await admit(gated, text, ctx);
  const output = admission.kind === "refused" ? admission.output : await perform(gated, admission.args, ctx);
  attempt.spent = { ...attempt.spent, tool_calls: attempt.spent.tool_calls + 1 };
  if (output.isError) throw new Refusal(output.text);
  return output.text;
}

function runContext(attempt: Attempt, end: (ending: Ending) => void): RunContext {
  const { task, goal, workspace, signal, children } = attempt;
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

  function collect(name: string): Promise<Collected>;
  function collect(): Promise<readonly Collected[]>;
  async function collect(name?: string): Promise<Collected | readonly Collected[] | undefined> {
    if (name === undefined) return children.collect(undefined, COLLECTOR);
    // Every child counts as seen, or one that has settled uncollected would wake the function again and again.
    const all = await list();
    if (all.some((child) => child.task === name && isPending(child))) return sleep(all, "any");
    return (await children.collect(name, COLLECTOR))[0];
  }

  return {
    task,
    goal,
    workspace,
    signal,
    collect,
    children: list,
    call: (tool, args) => callTool(attempt, tool, args),
    async delegate(role, delegation) {
      await callTool(attempt, DELEGATE + role, delegation);
    },
    async idle({ until = "all" } = {}) {
      const all = await list();
      const hasResult = until === "any" && uncollected(all).some((child) => !isPending(child));
      if (!hasResult && all.some((child) => child.awaited && isPending(child))) await sleep(all, until);
    },
  };
}

async function submit(attempt: Attempt, answer: unknown): Promise<Ending> {
  const { messages } = attempt.transcript;
  const held = await callOnBehalf(attempt, SUBMIT, argumentsFor(attempt.role.supply.answer, answer));
  return (
    held ??
    standingEnding(messages) ??
    failure(`The function's answer was not accepted. ${resultsIn(messages).at(-1)?.text}`)
  );
}

/** Runs a deterministic role's function from the top, until it returns or has to wait. */
export async function runFunction(attempt: Attempt, run: Run["run"]): Promise<Ending> {
  const reached = standingEnding(attempt.transcript.messages);
  if (reached) return reached;
  foldInNotes(attempt);
  const waiting = Promise.withResolvers<Ending>();
  const abort = () => waiting.reject(attempt.signal.reason);
  const work = async () => {
    try {
      return { answer: await run(attempt.parsedInput, runContext(attempt, waiting.resolve)) };
    } catch (error) {
      if (attempt.signal.aborted || isMachineFault(error)) throw error;
      return failure(`The function failed: ${attempt.workspace.relativise(messageOf(error))}`);
    }
  };
  attempt.signal.addEventListener("abort", abort);
  try {
    const first = await Promise.race([waiting.promise, work()]);
    return "answer" in first ? await submit(attempt, first.answer) : first;
  } finally {
    attempt.signal.removeEventListener("abort", abort);
  }
}
