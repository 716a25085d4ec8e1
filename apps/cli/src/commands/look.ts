import type { Expense, Grouping } from "@ancalagon/inspect";
import {
  describeCaveats,
  describeOthers,
  findRuns,
  lookAtRun,
  openRun,
  readCaveats,
  UsageError,
  type Caveats,
  type Run,
} from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { Option } from "commander";
import { chooseWork } from "../choose-work.ts";
import { defineRunCommand, parseText, type RunFlags, type TaskFlags } from "../define-command.ts";
import { EXIT } from "../output/exit.ts";
import { describeWaiting } from "../output/next-steps.ts";
import { print, printJson, tell } from "../output/terminal.ts";

async function showStatus(flags: RunFlags): Promise<void> {
  const { describeStatus, statusOf } = await import("@ancalagon/inspect");
  await using run = await openRun(HOST, await chooseWork(flags), "look");
  const status = await statusOf(run);
  if (flags.json) printJson(status);
  else print([describeStatus(run, status), ...describeWaiting(status.waiting)].join("\n\n"));
}

function printCaveats(caveats: Caveats, { json }: RunFlags): void {
  const lines = describeCaveats(caveats);
  if (lines.length > 0) print(json ? JSON.stringify(caveats) : lines.join("\n"));
}

async function watch(flags: TaskFlags & { full?: boolean }): Promise<void> {
  const { describeSaid, statusOf, watchRun } = await import("@ancalagon/inspect");
  await using run = await openRun(HOST, await chooseWork(flags), "look");
  const known = await readCaveats(run);
  printCaveats(known, flags);
  for await (const message of watchRun(run, flags.task)) {
    print(flags.json ? JSON.stringify(message) : describeSaid(message, flags.full ?? false));
  }
  // A run that is open only to be read need not show later changes, so it is opened again.
  await using rested = await openRun(HOST, { runDir: run.folder.dir }, "look");
  const { status, partial, waiting } = await statusOf(rested);
  // A run that answered while it was watched had no caveats at the start.
  if (describeCaveats(known).length === 0) printCaveats(await readCaveats(rested), flags);
  tell(`The run is at rest: ${partial === undefined ? status : "answered in part"}.`, ...describeWaiting(waiting));
}

/** Reads the expenses of all the user's runs. One that never started, or is in another format, is named and left out. */
async function readEveryRun(flags: RunFlags, read: (run: Run) => Promise<Expense[]>): Promise<Expense[]> {
  const expenses: Expense[][] = [];
  const found = findRuns(HOST, flags);
  const others = describeOthers(found);
  if (others !== undefined) tell(others);
  else if (found.own.length === 0) tell("There is no run here. For one that is elsewhere, give --run-dir alone.");
  for (const runDir of found.own) {
    try {
      expenses.push(await lookAtRun(HOST, { runDir }, read));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      tell(`Left out ${runDir.name}: ${error.message}`);
    }
  }
  return expenses.flat();
}

async function showCost(flags: RunFlags & { all?: boolean; by?: Grouping }): Promise<void> {
  const { costOf, describeCost, readAllExpenses } = await import("@ancalagon/inspect");
  const cost = costOf(
    await (flags.all ? readEveryRun(flags, readAllExpenses) : lookAtRun(HOST, flags, readAllExpenses)),
  );
  print(flags.json ? JSON.stringify(cost) : describeCost(cost, flags.by).join("\n\n"));
}

async function showTrace(flags: RunFlags & { mermaid?: boolean }): Promise<void> {
  const { drawMermaid, traceRun } = await import("@ancalagon/inspect");
  const trace = await lookAtRun(HOST, flags, traceRun);
  print(flags.mermaid ? drawMermaid(trace) : JSON.stringify(trace));
}

async function showDiff(
  earlier: string,
  later: string | undefined,
  flags: RunFlags & { exitCode?: boolean },
): Promise<void> {
  const { compareAnswers, describeComparison, requireAnswer } = await import("@ancalagon/inspect");
  const before = await lookAtRun(HOST, { runDir: earlier }, requireAnswer);
  const after = await lookAtRun(HOST, { ...flags, runDir: later ?? flags.runDir }, requireAnswer);
  const comparison = compareAnswers(before, after);
  print(flags.json ? JSON.stringify(comparison) : describeComparison(comparison));
  if (flags.exitCode && !comparison.same) process.exitCode = EXIT.failed;
}

export const lookCommands = [
  defineRunCommand("status", "show the tree of tasks, and what would move those that wait", "--json")
    .option("--json", "print it as JSON")
    .action(showStatus),
  defineRunCommand("watch", "show every agent's messages as they are written", "--task root --full")
    .option("--task <task>", "only this task's", parseText)
    .option("--full", "show long messages whole")
    .option("--json", "print each message as a line of JSON")
    .action(watch),
  defineRunCommand("cost", "show tokens and money by run, model, role and task", "--all --by model")
    .addOption(new Option("--all", "over every run of the config").conflicts("runDir"))
    .addOption(new Option("--by <what>", "only this table, in full").choices(["run", "model", "role", "task"]))
    .option("--json", "print it all as JSON")
    .action(showCost),
  defineRunCommand("trace", "print the whole run as JSON, or as a diagram", "--mermaid > run.mmd")
    .option("--json", "as JSON, which is the default")
    .addOption(new Option("--mermaid", "as a Mermaid sequence diagram").conflicts("json"))
    .action(showTrace),
  defineRunCommand("diff", "show what changed between two runs' answers", "my-run my-fork")
    .argument("<earlier>", "a run's folder", parseText)
    .argument("[later]", "another (default: --run-dir, or the latest run)", parseText)
    .option("--exit-code", "exit with 1 if they differ")
    .option("--json", "print the changes as JSON")
    .action(showDiff),
];
