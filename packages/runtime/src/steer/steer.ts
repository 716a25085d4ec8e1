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
import { appendAnswer, awaitsOperator, recordDecision, type Decision } from "@ancalagon/session";
import { heldCallOf } from "../run/state/outcomes.ts";
import type { Run } from "../run/open-run.ts";
import { openTask } from "../project/secrets.ts";

/** Who steers. A parent's `key` makes a call that is repeated after a crash count once. */
export type Hand = { readonly source: "operator" } | { readonly source: "parent"; readonly key: string };

const OPERATOR: Hand = { source: "operator" };
const FINISHED = [...ANSWERED, "cancelled"] as const;

function stateOf({ name, status }: TaskState, { source }: Hand): string {
  const state = isAmong(["queued", "claimed"], status) ? "about to run" : status;
  return `Task ${source === "parent" ? shortName(name) : name} is ${state === "needs_input" ? "waiting for an answer" : state}`;
}

const resting = (run: Run, { name, agent }: TaskState) => ({
  folder: openTask(run, name),
  clock: run.host.clock,
  agent,
});

/** The one way to move a task on: add to its files, if there is anything to add, and queue it. */
async function requeue(run: Run, task: TaskState, change: Cause & Hand & { from: readonly Status[]; rule: string }) {
  const parent = task.parent === undefined ? undefined : await run.bus.task(task.parent);
  if (parent && isAmong(FINISHED, parent.status)) {
    throw new Refusal(`${stateOf(parent, change)}, so nobody would read what ${task.name} finds.`);
  }
  const result = await run.bus.enqueue(task.name, change.from, change);
  if (result.kind === "refused") throw new Refusal(`${stateOf(result.task, change)}. ${change.rule}`);
}

/** Answers a task's question. A parent and a person do it the same way. */
export function answerTask(run: Run, task: TaskState, answer: string, hand = OPERATOR): Promise<void> {
  return requeue(run, task, {
    ...hand,
    from: ["needs_input"],
    rule: "Only a task that has asked a question can be answered.",
    summary: "its question was answered",
    prepare: () => appendAnswer(resting(run, task), answer, hand.source),
  });
}

/** Starts a task again, with its history and a fresh budget. */
export function retryTask(run: Run, task: TaskState, hand = OPERATOR): Promise<void> {
  const rule =
    task.status === "blocked"
      ? "Only the operator's decision on the held call gets it past that."
      : "Only a task that failed, crashed or timed out can be retried.";
  return requeue(run, task, { ...hand, from: RETRYABLE, rule, summary: "it was retried" });
}

/** Records a person's decision on the call that holds a task up. */
export function decideCall(run: Run, task: TaskState, decision: Decision, reason?: string): Promise<void> {
  const call = heldCallOf(run, task);
  const prepare = () => {
    if (!call || recordDecision(resting(run, task), call, decision, reason)) return;
    const needs = call.why === "approval" ? "approve or deny" : "resolve --happened or --not-happened";
    throw new Refusal(`Task ${task.name} needs ${needs}: ${task.summary}.`);
  };
  const summary = `its held call was marked ${decision}`;
  return requeue(run, task, { ...OPERATOR, from: ["blocked"], rule: "It has no held call.", summary, prepare });
}

/** Leaves a note for a task's next turn, and wakes it if it is idle or has waited for the operator since a handover. */
export async function noteTask(run: Run, task: TaskState, text: string): Promise<void> {
  if (isAmong(FINISHED, task.status)) throw new Refusal(`${stateOf(task, OPERATOR)}, and would never read a note.`);
  const { notes, transcript } = openTask(run, task.name);
  const isHandedOver = isAmong(["needs_input", ...RETRYABLE], task.status) && awaitsOperator(transcript.read());
  notes.post({ origin: "operator", text });
  await run.bus.enqueue(task.name, [isHandedOver ? task.status : "idling"], { ...OPERATOR, summary: "a note arrived" });
}

/** Ends a task and all that it delegated or dispatched, for good. Gives the tasks that it ended. */
export async function cancelTask(run: Run, task: TaskState, hand = OPERATOR): Promise<readonly TaskState[]> {
  const isAnswered = isAmong(ANSWERED, task.status);
  const cause = { ...hand, summary: `the ${hand.source} cancelled it` };
  const ended = await run.bus.cancel(task.name, UNFINISHED, cause, isAnswered ? { dispatched: true } : {});
  if (isAnswered && ended.length === 0) throw new Refusal(`${stateOf(task, hand)}, so there is nothing to cancel.`);
  return ended;
}

/** Asks every attempt to stop where it can be continued, and lets no other start. */
export function pauseRun({ bus }: Run): Promise<void> {
  return bus.setPaused(true);
}

/** Pauses one task, or resumes it. The rest of the run, its children included, is left as it is. */
export async function holdTask({ bus }: Run, task: TaskState, held: boolean): Promise<void> {
  if (isAmong(FINISHED, task.status) || !(held || task.held || task.status === "paused")) {
    throw new Refusal(`${stateOf(task, OPERATOR)}, so there is nothing to ${held ? "pause" : "resume"}.`);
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
