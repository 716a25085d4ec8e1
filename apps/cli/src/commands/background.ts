import { inline } from "@ancalagon/contracts";
import { dispatchJob, findLatestRun, openRun, readOutcome, type RunOptions } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { defineRunCommand, parseText, type RunFlags } from "../define-command.ts";
import { tellHowToGoOn } from "../output/next-steps.ts";
import { print, printJson } from "../output/terminal.ts";
import { superviseAndPrint } from "./run.ts";

function serve(options: RunOptions & RunFlags): Promise<void> {
  return superviseAndPrint({ ...options, runDir: options.runDir ?? findLatestRun(HOST, options), serves: true });
}

async function dispatch(flags: RunFlags & { role: string; goal: string; key: string; input?: string }): Promise<void> {
  await using run = await openRun(HOST, flags);
  const { task, isNew } = await dispatchJob(run, flags.role, { ...flags, inputJson: flags.input });
  const state = `${task.name} is ${task.status}: ${inline(task.summary)}`;
  if (flags.json) printJson({ task: task.name, duplicate: !isNew, ...readOutcome(run, task) });
  else print(isNew ? `Accepted as ${task.name}.` : `That key was accepted before, so nothing new is started. ${state}`);
  if (task.status === "queued") tellHowToGoOn(run, "serve");
}

export const backgroundCommands = [
  defineRunCommand("serve", "keep a run's supervisor up, starting a run if there is none", "--run-dir my-run")
    .option("--goal <text>", "for a new run, in place of the config's goal", parseText)
    .option("--model <name>", "in place of the config's model (default: $ANCALAGON_MODEL)", parseText)
    .option("--accept-changes", "continue although your code has changed since the run started")
    .option("--json", "on stopping, print the root's outcome as one JSON object")
    .action(serve),
  defineRunCommand("dispatch", "queue a task in the background", '--role auditor --goal "Audit it." --key june')
    .requiredOption("--role <name>", "the role that does it", parseText)
    .requiredOption("--goal <text>", "what it is to do", parseText)
    .requiredOption("--key <text>", "names the work: one key never runs twice", parseText)
    .option("--input <json>", "its input, if the role takes one")
    .option("--json", "print the task's name and latest outcome as JSON")
    .action(dispatch),
];
