import { formatCount, inline, ROOT } from "@ancalagon/contracts";
import { compactTask, findTask, handOverTask, listNextCommands, openRun } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { defineRunCommand, type TaskFlags } from "../define-command.ts";
import { EXIT } from "../output/exit.ts";
import { tellHowToGoOn } from "../output/next-steps.ts";
import { print, tell } from "../output/terminal.ts";

function fail(what: string, reason: string): void {
  tell(`${what} failed, and the history is as it was. ${inline(reason)}`);
  process.exitCode = EXIT.failed;
}

async function compact(flags: TaskFlags): Promise<void> {
  await using run = await openRun(HOST, flags);
  const task = await findTask(run, flags.task ?? ROOT);
  const result = await compactTask(run, task);
  if (result.kind === "failed") fail("Compaction", result.reason);
  else if (result.kind === "needless") print(`${task.name} has nothing to compact: its latest turn is always kept.`);
  else print(`A checkpoint now stands for the first ${formatCount(result.through, "message")} of ${task.name}.`);
}

async function handOver(words: readonly string[], flags: TaskFlags): Promise<void> {
  const instructions = words.join(" ").trim() || undefined;
  await using run = await openRun(HOST, flags);
  const task = await findTask(run, flags.task ?? ROOT);
  const result = await handOverTask(run, task, instructions);
  if (result.kind === "failed") return fail("The handover", result.reason);
  const next = instructions === undefined ? "waits for you" : "is queued with your instructions";
  print(`${task.name} starts afresh from a summary, and ${next}. Its old messages stay on disk.`);
  // Without instructions the task needs a note, and one that was paused must also be resumed.
  const note = listNextCommands(run, { ...task, status: "idling" });
  const resume = task.status === "paused" ? listNextCommands(run, task) : [];
  tellHowToGoOn(run, "run", instructions === undefined ? [...note, ...resume] : []);
}

export const compactCommands = [
  defineRunCommand("compact", "have a resting task's old turns summarised in a checkpoint", "--task root")
    .option("--task <name or number>", "default: the root")
    .action(compact),
  defineRunCommand(
    "handover",
    "close a task's conversation under a summary, and start afresh",
    '--task root "Now do the parser."',
  )
    .option("--task <name or number>", "default: the root")
    .argument("[instructions...]", "what it is to do next (default: wait for you)")
    .action(handOver),
];
