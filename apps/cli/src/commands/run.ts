import { formatCount, inline, toOneLine } from "@ancalagon/contracts";
import { dropKeys, listModels, shortenPath, type Run, type RunOptions } from "@ancalagon/runtime";
import type { Forecast } from "@ancalagon/traversal";
import { HOST } from "@ancalagon/worker";
import { attendRun } from "../attend.ts";
import { chooseRunDir } from "../choose-work.ts";
import { defineCommand, parseText } from "../define-command.ts";
import { chooseExitCode } from "../output/exit.ts";
import { showProgress, type ProgressView } from "../output/progress.ts";
import { printResult } from "../output/result.ts";
import { print, printJson, tell } from "../output/terminal.ts";
import { supervise } from "../supervise.ts";

function begin(started: Run): Promise<ProgressView> {
  const { config } = started.stored;
  for (const { name } of listModels(config).filter(({ recording }) => recording !== undefined)) {
    tell(`Using recorded replies (${name}), not a live model. Processes, tools and gates are the real ones.`);
  }
  tell(`Running in ${shortenPath(started.folder.dir)}`);
  if (config.spawner?.name === "inProcessSpawner") dropKeys(config);
  return showProgress(started);
}

/** Supervises a run with progress on stderr, prints how it came to rest, and sets the exit code. */
export async function superviseAndPrint({
  json = false,
  yes,
  ...options
}: RunOptions & { json?: boolean; yes?: boolean }): Promise<void> {
  const { result, interrupted } = await supervise(options, {
    stopping: "Stopping where the run can be continued. Press Ctrl-C again not to wait.",
    begin,
    attend: options.serves ? undefined : attendRun(yes),
  });
  await printResult(result, json);
  process.exitCode = chooseExitCode(result, interrupted);
}

function printForecast({ asks, input_tokens, unanswered, reused, estimated }: Forecast): void {
  for (const { task, input, why } of [...asks, ...unanswered]) {
    print(`${task} ${toOneLine(JSON.stringify(input) ?? "")}`, `  ${inline(why)}`);
  }
  const total = [`${formatCount(asks.length, "ask")} would be made, and ${formatCount(reused, "answer")} reused.`];
  if (asks.length > 0) total.push(`They would send about ${formatCount(input_tokens, "token")}.`);
  if (unanswered.length > 0) total.push(`${formatCount(unanswered.length, "ask")} could not be made.`);
  if (estimated > 0)
    total.push(`${estimated} of the asks come after answers that are not known yet, so they may differ.`);
  print(total.join(" "));
}

type StartFlags = Omit<RunOptions, "reuse"> & { json?: boolean; reuse?: string; dryRun?: boolean };

async function run({ reuse: earlier, dryRun, ...flags }: StartFlags): Promise<void> {
  if (earlier === undefined && !dryRun) return superviseAndPrint({ ...flags, runDir: await chooseRunDir(flags) });
  const traversal = await import("@ancalagon/traversal");
  const reuse = earlier === undefined ? undefined : traversal.prepareReuse(HOST, earlier, flags);
  if (reuse?.root) tell(`The program is the one that a model wrote in ${shortenPath(reuse.dir)}.`);
  if (!dryRun) return superviseAndPrint({ ...flags, reuse });
  const forecast = await traversal.dryRun(HOST, { ...flags, reuse });
  return flags.json ? printJson(forecast) : printForecast(forecast);
}

export const runCommand = defineCommand(
  "run",
  "start a run, or continue one",
  '--goal "How are sessions stored?" --model some-model',
)
  .option("--config <file>", "default: ./ancalagon.toml, or a read-only investigator of this folder", parseText)
  .option("--run-dir <folder>", "a run to continue, or a missing or empty folder to start one in", parseText)
  .option("--goal <text>", "in place of the config's goal", parseText)
  .option("--model <name>", "in place of the config's model (default: $ANCALAGON_MODEL)", parseText)
  .option("--accept-changes", "continue although your code has changed since the run started")
  .option("--reuse <folder>", "run an earlier run's traversal again, and ask only about what has changed", parseText)
  .option("--dry-run", "list what a traversal would ask and why, and start nothing")
  .option("--json", "print the root's outcome as one JSON object")
  .action(run);
