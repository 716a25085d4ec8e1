import { counted, isRefusal, RETRYABLE, ROOT, type Status, type TaskState } from "@ancalagon/contracts";
import {
  answerTask,
  cancelTask,
  decideCall,
  findOnlyTask,
  findTask,
  findTaskOfAgent,
  formatRunCommand,
  holdTask,
  isSupervised,
  noteTask,
  openRun,
  pauseRun,
  resumeRun,
  retryTask,
  UsageError,
  type Run,
} from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { Option, type Command } from "commander";
import { commandOnRun, ordinal, someText, type RunFlags } from "../define-command.ts";
import { print, tell } from "../output/terminal.ts";

interface Flags extends RunFlags {
  readonly task?: string;
}

const TASK = "--task <name or number>";

/** Only a supervisor records how an attempt ended, so without one a refusal may rest on a status that is stale. */
async function explained(run: Run, error: unknown): Promise<unknown> {
  if (!(error instanceof UsageError || isRefusal(error)) || isSupervised(run.folder)) return error;
  if ((await run.bus.tasks({ statuses: ["claimed", "running"] })).length === 0) return error;
  const hint = "The run's supervisor has died, so tasks that seem to be running may have ended. To find out:";
  return new UsageError(`${error.message}\n${hint}\n  ${formatRunCommand(run.folder, "run")}`);
}

/** An action that records something, says what, and says how to go on if no supervisor is there to act on it. */
function steering<More>(record: (run: Run, flags: Flags & More) => Promise<string>) {
  return async (flags: Flags & More) => {
    await using run = await openRun(HOST, flags);
    print(await record(run, flags).catch(async (error: unknown) => Promise.reject(await explained(run, error))));
    const isOver = (await run.bus.task(ROOT))?.status === "cancelled";
    if (!isOver && !isSupervised(run.folder)) tell(`To go on:\n  ${formatRunCommand(run.folder, "run")}`);
  };
}

function chosen(run: Run, { task }: Flags, statuses: readonly Status[], which: string): Promise<TaskState> {
  return task === undefined ? findOnlyTask(run, statuses, which) : findTask(run, task);
}

const next = ({ held }: TaskState) => (held ? "stays paused until it is resumed" : "is queued");

async function answer(run: Run, flags: Flags & { answer: string }): Promise<string> {
  const task = await chosen(run, flags, ["needs_input"], "is waiting for an answer");
  await answerTask(run, task, flags.answer);
  return `${task.name} has your answer, and ${next(task)}.`;
}

async function note(run: Run, flags: Flags & { agent?: number; text: string }): Promise<string> {
  const task = await (flags.agent === undefined
    ? findTask(run, flags.task ?? ROOT)
    : findTaskOfAgent(run, flags.agent));
  await noteTask(run, task, flags.text);
  return `${task.name} will read your note before its next turn.`;
}

async function retry(run: Run, flags: Flags): Promise<string> {
  const task = await chosen(run, flags, RETRYABLE, "has failed, crashed or timed out");
  await retryTask(run, task);
  return `${task.name} ${next(task)}, with its history and a fresh budget.`;
}

/** With no task, or the root, it is the whole run that is paused or resumed. */
function pausing(isPause: boolean) {
  return async (run: Run, flags: Flags): Promise<string> => {
    const task = flags.task === undefined ? undefined : await findTask(run, flags.task);
    const one = task?.name === ROOT ? undefined : task;
    if (one) await holdTask(run, one, isPause);
    else await (isPause ? pauseRun(run) : resumeRun(run));
    return `${one?.name ?? "The run"} is ${isPause ? "paused" : "no longer paused"}.`;
  };
}

async function cancel(run: Run, flags: Flags): Promise<string> {
  const ended = await cancelTask(run, await findTask(run, flags.task ?? ROOT));
  return `Cancelled ${counted(ended.length, "task")}.`;
}

async function decide(run: Run, flags: Flags & { reason?: string }, decision: Parameters<typeof decideCall>[2]) {
  const task = await chosen(run, flags, ["blocked"], "is blocked");
  await decideCall(run, task, decision, flags.reason);
  return `Recorded as ${decision.replace("_", " ")}. ${task.name} ${next(task)}.`;
}

async function resolve(run: Run, flags: Flags & { happened?: true; notHappened?: true }): Promise<string> {
  if (flags.happened === flags.notHappened) throw new UsageError("Give either --happened or --not-happened.");
  return decide(run, flags, flags.happened ? "happened" : "not_happened");
}

export function addSteering(program: Command): void {
  const add = (name: string, description: string, example = "") =>
    commandOnRun(program, name, description, `${name} ${example}`.trim());
  const onTask = (name: string, description: string, example = "") =>
    add(name, description, `--task root ${example}`).option(TASK, "default: the only task that this could mean");

  onTask("answer", "answer a task's question", '--answer "Use the 2019 schema."')
    .requiredOption("--answer <text>", "your answer", someText)
    .action(steering(answer));
  add("note", "leave a note for a task's next turn", '--agent 3 --text "The staging config is stale."')
    .option(TASK, "default: the root")
    .addOption(new Option("--agent <number>", "the task that this agent works on").argParser(ordinal).conflicts("task"))
    .requiredOption("--text <text>", "your note", someText)
    .action(steering(note));
  onTask("retry", "start a task again after it failed, crashed or timed out").action(steering(retry));
  add("pause", "stop every agent, or one task, where it can be continued")
    .option(TASK, "default: the whole run")
    .action(steering(pausing(true)));
  add("resume", "lift a pause, and queue the tasks that it stopped")
    .option(TASK, "default: the whole run, but for tasks that were paused by name")
    .action(steering(pausing(false)));
  add("cancel", "end a task and all that it delegated, for good", "--task parser")
    .option(TASK, "default: the whole run")
    .action(steering(cancel));
  onTask("resolve", "say whether a call that a crash interrupted took effect", "--happened")
    .option("--happened", "it did, so it is not run again")
    .option("--not-happened", "it did not, so it is run now")
    .action(steering(resolve));
  onTask("approve", "let the call that awaits approval run").action(
    steering((run, flags: Flags) => decide(run, flags, "approved")),
  );
  onTask("deny", "refuse the call that awaits approval", '--reason "Not on this machine."')
    .option("--reason <text>", "what the model is told")
    .action(steering((run, flags: Flags) => decide(run, flags, "denied")));
}
