import { formatCount, inline, toOneLine } from "@ancalagon/contracts";
import {
  dropKeys,
  findWaitingRun,
  formatRunCommand,
  listModels,
  runToRest,
  shortenPath,
  type RunOptions,
} from "@ancalagon/runtime";
import type { Forecast } from "@ancalagon/traversal";
import { HOST } from "@ancalagon/worker";
import { attendRun } from "../attend.ts";
import { chooseWork, defineCommand, parseText } from "../define-command.ts";
import { createInterrupts } from "../interrupts.ts";
import { chooseExitCode } from "../output/exit.ts";
import { showProgress, type ProgressView } from "../output/progress.ts";
import { printResult } from "../output/result.ts";
import { print, printJson, tell } from "../output/terminal.ts";

/** Supervises a run with progress on stderr, prints how it came to rest, and sets the exit code. */
export async function superviseAndPrint({
  json = false,
  yes,
  ...options
}: RunOptions & { json?: boolean; yes?: boolean }): Promise<void> {
  const interrupts = createInterrupts("Stopping where the run can be continued. Press Ctrl-C again not to wait.");
  const attend = attendRun(interrupts.signals.signal, yes);
  let progress: ProgressView | undefined;
  const result = await runToRest(HOST, {
    ...options,
    ...interrupts.signals,
    async onStart(started) {
      const {
        folder,
        stored: { config },
      } = started;
      // Until now nothing had started, and Ctrl-C could simply end the process.
      interrupts.listen();
      for (const { name } of listModels(config).filter(({ recording }) => recording !== undefined)) {
        tell(`Using recorded replies (${name}), not a live model. Processes, tools and gates are the real ones.`);
      }
      tell(`Running in ${shortenPath(folder.dir)}`);
      if (config.spawner?.name === "inProcessSpawner") dropKeys(config);
      progress = await showProgress(started);
    },
    onTick: async () => progress?.update(),
    onRest(...resting) {
      progress?.end();
      return options.serves ? Promise.resolve(false) : attend(...resting);
    },
  }).finally(() => progress?.end());
  await printResult(result, json);
  process.exitCode = chooseExitCode(result, interrupts.findExitCode());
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

/** Returns the run to continue, or the folder to start one in. A run that waits is never passed over without a word. */
async function chooseRunDir(flags: StartFlags): Promise<StartFlags["runDir"]> {
  if (flags.runDir !== undefined) return flags.goal === undefined ? (await chooseWork(flags)).runDir : flags.runDir;
  const waiting = await findWaitingRun(HOST, flags);
  if (!waiting) return undefined;
  const [{ dir, state, isMeant }, name] = [waiting, shortenPath(waiting.dir)];
  if (isMeant) tell(`Going on with ${name}, which you have steered. To start another run, give a new --run-dir.`);
  else {
    const what = state === "steered" ? "has been steered, and waits to go on" : "still waits for you";
    tell(
      `Passing over ${name}, which ${what}. To go on with that run instead:`,
      `  ${formatRunCommand({ dir }, "run")}`,
    );
  }
  return isMeant ? dir : undefined;
}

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
