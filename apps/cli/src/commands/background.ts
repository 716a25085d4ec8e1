import { inline, type Job } from "@ancalagon/contracts";
import {
  dispatchJob,
  findLatestRun,
  formatRunCommand,
  isSupervised,
  openRun,
  readOutcome,
  type RunOptions,
} from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { commandOnRun, someText, type RunFlags } from "../define-command.ts";
import { print, printJson, tell } from "../output/terminal.ts";
import { runAndReport } from "./run.ts";

type DispatchFlags = RunFlags & Job & { readonly role: string; readonly input?: string };

function serve(options: RunOptions & RunFlags): Promise<void> {
  const runDir = options.runDir ?? findLatestRun(HOST, options);
  return runAndReport({ ...options, runDir, serves: true });
}

async function dispatch(flags: DispatchFlags): Promise<void> {
  await using run = await openRun(HOST, flags);
  const { task, isNew } = await dispatchJob(run, flags.role, { ...flags, inputJson: flags.input });
  const outcome = readOutcome(run, task);
  if (flags.json) printJson({ task: task.name, duplicate: !isNew, ...outcome });
  else if (isNew) print(`Accepted as ${task.name}.`);
  else
    print(
      `That key was accepted before, so nothing new is started. ${task.name} is ${task.status}: ${inline(task.summary)}`,
    );
  if (task.status === "queued" && !isSupervised(run.folder))
    tell(`To go on:\n  ${formatRunCommand(run.folder, "serve")}`);
}

export function addBackground(program: Command): void {
  commandOnRun(
    program,
    "serve",
    "keep a run's supervisor up, starting a run if there is none",
    "serve --run-dir my-run",
  )
    .option("--goal <text>", "for a new run, in place of the config's goal", someText)
    .option("--model <name>", "in place of the config's model (default: $ANCALAGON_MODEL)", someText)
    .option("--accept-changes", "continue although your code has changed since the run started")
    .option("--json", "on stopping, print the root's outcome as one JSON object")
    .action(serve);
  commandOnRun(
    program,
    "dispatch",
    "queue a task in the background",
    'dispatch --role auditor --goal "Audit it." --key june',
  )
    .requiredOption("--role <name>", "the role that does it", someText)
    .requiredOption("--goal <text>", "what it is to do", someText)
    .requiredOption("--key <text>", "names the work: one key never runs twice", someText)
    .option("--input <json>", "its input, if the role takes one")
    .option("--json", "print the task's name and latest outcome as JSON")
    .action(dispatch);
}
