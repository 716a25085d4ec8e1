import {
  ANSWERED,
  isAmong,
  Refusal,
  RETRYABLE,
  shortName,
  UNFINISHED,
  type Cause,
  type Status,
  type TaskState,
} from "@ancalagon/contracts";
import { appendAnswer, recordDecision, type Decision } from "@ancalagon/session";
import { awaitsOperator } from "@ancalagon/transcript";
import type { Run } from "../contexts.ts";
import { readHeldCall } from "../run/state/outcomes.ts";

/** Who steers. A parent's `key` makes a call that is repeated after a crash count once. */
type Steerer = { readonly source: "operator" } | { readonly source: "parent"; readonly key: string };

const OPERATOR: Steerer = { source: "operator" };
const FINISHED = [...ANSWERED, "cancelled"] as const;

function describeState({ name, status }: TaskState, { source }: Steerer): string {
  const state = isAmong(["queued", "claimed"], status) ? "about to run" : status;
  return `Task ${source === "parent" ? shortName(name) : name} is ${state === "needs_input" ? "waiting for an answer" : state}`;
}

/** Returns what the session needs to add to the transcript of a task at rest. */
const openResting = ({ folder, host }: Run, { name, agent }: TaskState) => ({
  folder: folder.task(name),
  clock: host.clock,
  agent,
});

/** Moves a task on, in the one way that there is: it adds to the task's files, if there is anything to add, and queues it. */
async function requeue(run: Run, task: TaskState, change: Cause & Steerer & { from: readonly Status[]; rule: string }) {
  const parent = task.parent === undefined ? undefined : await run.bus.task(task.parent);
  if (parent && isAmong(FINISHED, parent.status)) {
    throw new Refusal(`${describeState(parent, change)}, so nobody would read what ${task.name} finds.`);
  }
  const result = await run.bus.enqueue(task.name, change.from, change);
  if (result.kind === "refused") throw new Refusal(`${describeState(result.task, change)}. ${change.rule}`);
}

/** Answers a task's question. A parent and a person do it the same way. */
export function answerTask(run: Run, task: TaskState, answer: string, steerer = OPERATOR): Promise<void> {
  return requeue(run, task, {
    ...steerer,
    from: ["needs_input"],
    rule: "Only a task that has asked a question can be answered.",
    summary: "its question was answered",
    prepare: () => appendAnswer(openResting(run, task), answer, steerer.source),
  });
}

/** Starts a task again, with its history and a fresh budget. */
export function retryTask(run: Run, task: TaskState, steerer = OPERATOR): Promise<void> {
  const rule =
    task.status === "blocked"
      ? "Only the operator's decision on the held call gets it past that."
      : "Only a task that failed, crashed or timed out can be retried.";
  return requeue(run, task, { ...steerer, from: RETRYABLE, rule, summary: "it was retried" });
}

/** Records a person's decision on the call that holds a task up. */
export function decideCall(run: Run, task: TaskState, decision: Decision, reason?: string): Promise<void> {
  const call = readHeldCall(run, task);
  const prepare = () => {
    if (!call || recordDecision(openResting(run, task), call, decision, reason)) return;
    const needs = call.why === "approval" ? "approve or deny" : "resolve --happened or --not-happened";
    throw new Refusal(`Task ${task.name} needs ${needs}: ${task.summary}.`);
  };
  const summary = `its held call was marked ${decision}`;
  return requeue(run, task, { ...OPERATOR, from: ["blocked"], rule: "It has no held call.", summary, prepare });
}

/** Leaves a note for a task's next turn, and wakes it if it is idle or has waited for the operator since a handover. */
export async function noteTask(run: Run, task: TaskState, text: string): Promise<void> {
  if (isAmong(FINISHED, task.status))
    throw new Refusal(`${describeState(task, OPERATOR)}, and would never read a note.`);
  const { notes, transcript } = run.folder.task(task.name);
  const isHandedOver = isAmong(["needs_input", ...RETRYABLE], task.status) && awaitsOperator(transcript.read());
  notes.post({ origin: "operator", text });
  await run.bus.enqueue(task.name, [isHandedOver ? task.status : "idling"], { ...OPERATOR, summary: "a note arrived" });
}

/** Ends a task and all that it delegated or dispatched, for good. Returns the tasks that it ended. */
export async function cancelTask(run: Run, task: TaskState, steerer = OPERATOR): Promise<readonly TaskState[]> {
  const isAnswered = isAmong(ANSWERED, task.status);
  const cause = { ...steerer, summary: `the ${steerer.source} cancelled it` };
  const ended = await run.bus.cancel(task.name, UNFINISHED, cause, isAnswered ? { dispatched: true } : {});
  if (isAnswered && ended.length === 0)
    throw new Refusal(`${describeState(task, steerer)}, so there is nothing to cancel.`);
  return ended;
}

/** Asks every attempt to stop where it can be continued, and lets no other start. */
export function pauseRun({ bus }: Run): Promise<void> {
  return bus.setPaused(true);
}

/** Pauses one task, or resumes it. The rest of the run, its children included, is left as it is. */
export async function holdTask({ bus }: Run, task: TaskState, held: boolean): Promise<void> {
  if (isAmong(FINISHED, task.status) || !(held || task.held || task.status === "paused")) {
    throw new Refusal(`${describeState(task, OPERATOR)}, so there is nothing to ${held ? "pause" : "resume"}.`);
  }
  await bus.setHeld(task.name, held);
}

/** Lifts a pause of the run, and queues the tasks that it stopped. */
export async function resumeRun({ bus }: Run): Promise<void> {
  await bus.setPaused(false);
  for (const { name, held } of await bus.tasks({ statuses: ["paused"] })) {
    if (!held) await bus.enqueue(name, ["paused"], { ...OPERATOR, summary: "the run was resumed" });
  }
}
