import { ANSWERED, DamagedFile, formatCount, head, isAmong, type TaskState } from "@ancalagon/contracts";
import type { Run } from "../contexts.ts";
import { makeGapFinder } from "./state/gaps.ts";
import { readAnswer, readOutcome } from "./state/outcomes.ts";

/** The most characters of a result that a note carries. */
const NOTE_LENGTH = 20_000;

function readResult(run: Run, task: TaskState): { partial?: string; summary?: string; value?: unknown } {
  try {
    const outcome = readOutcome(run, task);
    if (!("value" in outcome)) return { summary: outcome.summary };
    // A dispatched task has no children that could have stopped.
    return { partial: makeGapFinder(run, []).findCaveat(task), value: readAnswer(run, task) };
  } catch (error) {
    if (error instanceof DamagedFile) return { summary: "Its result is damaged, and could not be read." };
    throw error;
  }
}

/** Returns the result as one line of JSON, so that nothing in it can pass for a message of its own. */
function describeResult(run: Run, task: TaskState): string {
  const { partial, ...result } = readResult(run, task);
  const text = JSON.stringify({ partial, task: task.name, kind: task.status, ...result });
  return text.length <= NOTE_LENGTH
    ? text
    : `${head(text, NOTE_LENGTH)}\n[Cut: it has ${formatCount(text.length, "character")}.]`;
}

/** Leaves a dispatched task's result in its sender's letterbox, as data, unless the sender has ended for good. */
export async function deliverResult(run: Run, task: TaskState, mayRepeat: boolean): Promise<void> {
  const sender = task.sender === undefined ? undefined : await run.bus.task(task.sender);
  if (!sender || isAmong([...ANSWERED, "cancelled"], sender.status)) return;
  const { notes } = run.folder.task(sender.name);
  if (mayRepeat && notes.after(0).some((note) => note.result_of === task.agent)) return;
  const note = { origin: "data", text: describeResult(run, task), result_of: task.agent } as const;
  if (!(await run.bus.whileUnchanged(sender, () => notes.post(note)))) await deliverResult(run, task, mayRepeat);
}
