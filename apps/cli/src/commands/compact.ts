import { counted, inline, ROOT } from "@ancalagon/contracts";
import {
  compactTask,
  findTask,
  formatRunCommand,
  handOverTask,
  isSupervised,
  listNextCommands,
  openRun,
} from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { commandOnRun, type RunFlags } from "../define-command.ts";
import { EXIT } from "../output/exit.ts";
import { print, tell } from "../output/terminal.ts";

interface Flags extends RunFlags {
  readonly task?: string;
}

function fail(what: string, reason: string): void {
  tell(`${what} failed, and the history is as it was. ${inline(reason)}`);
  process.exitCode = EXIT.failed;
}

async function compact(flags: Flags): Promise<void> {
  await using run = await openRun(HOST, flags);
  const task = await findTask(run, flags.task ?? ROOT);
  const result = await compactTask(run, task);
  if (result.kind === "failed") fail("Compaction", result.reason);
  else if (result.kind === "needless") print(`${task.name} has nothing to compact: its latest turn is always kept.`);
  else print(`A checkpoint now stands for the first ${counted(result.through, "message")} of ${task.name}.`);
}

async function handover(words: readonly string[], flags: Flags): Promise<void> {
  const instructions = words.join(" ").trim() || undefined;
  await using run = await openRun(HOST, flags);
  const task = await findTask(run, flags.task ?? ROOT);
  const result = await handOverTask(run, task, instructions);
  if (result.kind === "failed") return fail("The handover", result.reason);
  const next = instructions === undefined ? "waits for you" : "is queued with your instructions";
  print(`${task.name} starts afresh from a summary, and ${next}. Its old messages stay on disk.`);
  const note = listNextCommands(run, { ...task, status: "idling" });
  const steps = [
    ...(instructions === undefined ? note : []),
    ...(instructions === undefined && task.status === "paused" ? listNextCommands(run, task) : []),
    ...(isSupervised(run.folder) ? [] : [formatRunCommand(run.folder, "run")]),
  ];
  if (steps.length > 0) tell(["To go on:", ...new Set(steps)].join("\n  "));
}

export function addCompaction(program: Command): void {
  const add = (name: string, description: string, example: string) =>
    commandOnRun(program, name, description, `${name} ${example}`).option(
      "--task <name or number>",
      "default: the root",
    );

  add("compact", "have a resting task's old turns summarised in a checkpoint", "--task root").action(compact);
  add("handover", "close a task's conversation under a summary, and start afresh", '--task root "Now do the parser."')
    .argument("[instructions...]", "what it is to do next (default: wait for you)")
    .action(handover);
}
