import { ASKING, isAmong, isRefusal, type HeldCall, type TaskState } from "@ancalagon/contracts";
import { answerTask, decideCall, findTask, type Run, type RunState, type Waiting } from "@ancalagon/runtime";
import { describeWaiting } from "./output/next-steps.ts";
import { canPrompt, dropTypeAhead, parseYesOrNo, prompt } from "./output/prompt.ts";
import { tell } from "./output/terminal.ts";

const LOOK_EVERY_MS = 500;

const LATER = "Ctrl-D leaves it for later";

const CHOICES = {
  approval: {
    hint: `Type y to let it run, or n and perhaps a reason for the model. ${LATER}.`,
    question: "Approve? [y/n] ",
    parse: parseYesOrNo,
    yes: "approved",
    no: "denied",
  },
  unknown_effect: {
    hint: `Find out before you answer: after y it is not run again, and after n it is run now. ${LATER}.`,
    question: "Did it take effect? [y/n] ",
    // An "n" repeats the call, so nothing that might qualify it is taken.
    parse: (text: string) => (/^\w+$/.test(text) ? parseYesOrNo(text) : undefined),
    yes: "happened",
    no: "not_happened",
  },
} as const;

/** Asks the person, and records what they say as the steering commands do. */
async function putToPerson(run: Run, task: TaskState, call: HeldCall | undefined, signal: AbortSignal): Promise<void> {
  if (!call) {
    const answer = await prompt(`Your answer (${LATER}): `, (text) => text || undefined, signal);
    return answer === undefined ? undefined : answerTask(run, task, answer);
  }
  const { hint, question, parse, yes, no } = CHOICES[call.why];
  tell(hint);
  const said = await prompt(question, parse, signal);
  if (said) await decideCall(run, task, said.isYes ? yes : no, said.reason);
}

/** Shows what a task waits for, and prompts until the person replies, leaves, or steers the task from somewhere else. */
async function attendTask(run: Run, task: TaskState, waiting: Waiting, interrupt: AbortSignal): Promise<void> {
  const moved = new AbortController();
  const isUnchanged = async () => (await run.bus.task(task.name))?.event === task.event;
  const look = () => isUnchanged().then((same) => same || moved.abort(), moved.abort.bind(moved));
  using _timer = setInterval(() => void look(), LOOK_EVERY_MS);
  await dropTypeAhead();
  tell("", ...describeWaiting([{ ...waiting, commands: [] }]));
  try {
    await putToPerson(run, task, waiting.call, AbortSignal.any([interrupt, moved.signal]));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    tell(error.message);
  }
  if (moved.signal.aborted) tell(`${task.name} was steered from elsewhere.`);
}

/** A parent that asks is likely passing its child's question on, and will answer the child itself. */
function isPassedOn({ status, parent }: TaskState, waiting: readonly Waiting[]): boolean {
  return status === "needs_input" && waiting.some((other) => other.task === parent && other.status === "needs_input");
}

/**
 * Returns what a supervisor calls when its run is at rest. On a terminal it puts each question, approval and unknown effect to the
 * person, once. With `approvesSpending`, a call that waits only because of its forecast is approved, with or without one.
 */
export function attendRun(approvesSpending = false) {
  const shown = new Set<number>();
  return async (run: Run, { outcome, waiting }: RunState, interrupt: AbortSignal): Promise<boolean> => {
    if (!isAmong([...ASKING, "idling"], outcome.kind)) return false;
    const before = await run.bus.cursors();
    for (const one of waiting) {
      const task = await findTask(run, one.task);
      const isOpen = task.status === "needs_input" || (task.status === "blocked" && one.call !== undefined);
      if (!isOpen || interrupt.aborted || shown.has(task.event) || isPassedOn(task, waiting)) continue;
      shown.add(task.event);
      if (approvesSpending && one.call?.reason !== undefined) {
        tell(one.call.reason);
        await decideCall(run, task, "approved");
      } else if (canPrompt()) await attendTask(run, task, one, interrupt);
    }
    return (await run.bus.cursors()).event !== before.event;
  };
}
