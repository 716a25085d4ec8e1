import { formatCount, isRefusal, RETRYABLE, ROOT, type Status, type TaskState } from "@ancalagon/contracts";
import {
  answerTask,
  cancelTask,
  decideCall,
  findOnlyTask,
  findTask,
  findTaskOfAgent,
  holdTask,
  noteTask,
  openRun,
  pauseRun,
  resumeRun,
  retryTask,
  UsageError,
  type Run,
} from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { Option } from "commander";
import { chooseWork } from "../choose-work.ts";
import { defineRunCommand, parseOrdinal, parseText, type TaskFlags } from "../define-command.ts";
import { explainStaleRefusal, tellHowToGoOn } from "../output/next-steps.ts";
import { print } from "../output/terminal.ts";

/** Makes an action that prints what `record` says it did, and how to go on if no supervisor is there to act on that. */
function steer<More>(record: (run: Run, flags: TaskFlags & More) => Promise<string>) {
  return async (flags: TaskFlags & More) => {
    await using run = await openRun(HOST, await chooseWork(flags, true));
    try {
      print(await record(run, flags));
    } catch (error) {
      throw error instanceof UsageError || isRefusal(error) ? await explainStaleRefusal(run, error) : error;
    }
    if ((await run.bus.task(ROOT))?.status !== "cancelled") tellHowToGoOn(run, "run");
  };
}

function chooseTask(run: Run, { task }: TaskFlags, statuses: readonly Status[], which: string): Promise<TaskState> {
  return task === undefined ? findOnlyTask(run, statuses, which) : findTask(run, task);
}

const describeNext = ({ held }: TaskState) => (held ? "stays paused until it is resumed" : "is queued");

async function answer(run: Run, flags: TaskFlags & { answer: string }): Promise<string> {
  const task = await chooseTask(run, flags, ["needs_input"], "is waiting for an answer");
  await answerTask(run, task, flags.answer);
  return `${task.name} has your answer, and ${describeNext(task)}.`;
}

async function note(run: Run, { task: name = ROOT, agent, text }: TaskFlags & { agent?: number; text: string }) {
  const task = await (agent === undefined ? findTask(run, name) : findTaskOfAgent(run, agent));
  await noteTask(run, task, text);
  return `${task.name} will read your note before its next turn.`;
}

async function retry(run: Run, flags: TaskFlags): Promise<string> {
  const task = await chooseTask(run, flags, RETRYABLE, "has failed, crashed or timed out");
  await retryTask(run, task);
  return `${task.name} ${describeNext(task)}, with its history and a fresh budget.`;
}

/** Pauses or resumes one task. With no task, or the root, it acts on the whole run. */
async function setPaused(run: Run, flags: TaskFlags, isPaused: boolean): Promise<string> {
  const task = flags.task === undefined ? undefined : await findTask(run, flags.task);
  const one = task?.name === ROOT ? undefined : task;
  if (one) await holdTask(run, one, isPaused);
  else await (isPaused ? pauseRun(run) : resumeRun(run));
  return `${one?.name ?? "The run"} is ${isPaused ? "paused" : "no longer paused"}.`;
}

async function cancel(run: Run, flags: TaskFlags): Promise<string> {
  const ended = await cancelTask(run, await findTask(run, flags.task ?? ROOT));
  return `Cancelled ${formatCount(ended.length, "task")}.`;
}

async function decide(run: Run, flags: TaskFlags & { reason?: string }, decision: Parameters<typeof decideCall>[2]) {
  const task = await chooseTask(run, flags, ["blocked"], "is blocked");
  await decideCall(run, task, decision, flags.reason);
  return `Recorded as ${decision.replace("_", " ")}. ${task.name} ${describeNext(task)}.`;
}

async function resolve(run: Run, flags: TaskFlags & { happened?: true; notHappened?: true }): Promise<string> {
  if (flags.happened === flags.notHappened) throw new UsageError("Give either --happened or --not-happened.");
  return decide(run, flags, flags.happened ? "happened" : "not_happened");
}

const TASK = "--task <name or number>";

const defineTaskCommand = (name: string, description: string, example = "") =>
  defineRunCommand(name, description, `--task root ${example}`).option(
    TASK,
    "default: the only task that this could mean",
  );

export const steerCommands = [
  defineTaskCommand("answer", "answer a task's question", '--answer "Use the 2019 schema."')
    .requiredOption("--answer <text>", "your answer", parseText)
    .action(steer(answer)),
  defineRunCommand("note", "leave a note for a task's next turn", '--agent 3 --text "The staging config is stale."')
    .option(TASK, "default: the root")
    .addOption(
      new Option("--agent <number>", "the task that this agent works on").argParser(parseOrdinal).conflicts("task"),
    )
    .requiredOption("--text <text>", "your note", parseText)
    .action(steer(note)),
  defineTaskCommand("retry", "start a task again after it failed, crashed or timed out").action(steer(retry)),
  defineRunCommand("pause", "stop every agent, or one task, where it can be continued")
    .option(TASK, "default: the whole run")
    .action(steer((run, flags: TaskFlags) => setPaused(run, flags, true))),
  defineRunCommand("resume", "lift a pause, and queue the tasks that it stopped")
    .option(TASK, "default: the whole run, but for tasks that were paused by name")
    .action(steer((run, flags: TaskFlags) => setPaused(run, flags, false))),
  defineRunCommand("cancel", "end a task and all that it delegated, for good", "--task parser")
    .option(TASK, "default: the whole run")
    .action(steer(cancel)),
  defineTaskCommand("resolve", "say whether a call that a crash interrupted took effect", "--happened")
    .option("--happened", "it did, so it is not run again")
    .option("--not-happened", "it did not, so it is run now")
    .action(steer(resolve)),
  defineTaskCommand("approve", "let the call that awaits approval run").action(
    steer((run, flags: TaskFlags) => decide(run, flags, "approved")),
  ),
  defineTaskCommand("deny", "refuse the call that awaits approval", '--reason "Not on this machine."')
    .option("--reason <text>", "what the model is told")
    .action(steer((run, flags: TaskFlags) => decide(run, flags, "denied"))),
];
