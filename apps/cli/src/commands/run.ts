import { dropKeys, listModels, shortenPath, runToRest, type Run, type RunOptions } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { EXIT, exitCodeOf } from "../output/exit.ts";
import { printForecast } from "../output/forecast.ts";
import { catchInterrupts, type Interrupts } from "../interrupts.ts";
import { command, someText } from "../define-command.ts";
import { progressOf, type Progress } from "../output/progress.ts";
import { printResult } from "../output/result.ts";
import { tell } from "../output/terminal.ts";

function announce({ folder, stored }: Run): void {
  for (const { name, recording } of listModels(stored.config)) {
    if (recording === undefined) continue;
    tell(`Using recorded replies (${name}), not a live model. Processes, tools and gates are the real ones.`);
  }
  tell(`Running in ${shortenPath(folder.dir)}`);
}

/** Supervises a run with progress on stderr, prints how it came to rest, and sets the exit code. */
export async function runAndReport({ json = false, ...options }: RunOptions & { json?: boolean }): Promise<void> {
  const [stop, kill] = [new AbortController(), new AbortController()];
  let progress: Progress | undefined;
  let interrupts: Interrupts | undefined;
  const result = await runToRest(HOST, {
    ...options,
    signal: stop.signal,
    kill: kill.signal,
    async onStart(run) {
      // Until now nothing had started, and Ctrl-C could simply end the process.
      interrupts = catchInterrupts(stop, kill);
      announce(run);
      if (run.stored.config.spawner?.name === "inProcessSpawner") dropKeys(run.stored.config);
      progress = await progressOf(run.bus);
    },
    onTick: async () => progress?.update(),
  }).finally(() => progress?.end());
  await printResult(result, json);
  const code = exitCodeOf(result);
  process.exitCode = code === EXIT.answered || code === EXIT.partial ? code : (interrupts?.exitCode() ?? code);
}

type RunFlags = Omit<RunOptions, "reuse"> & { json?: boolean; reuse?: string; dryRun?: boolean };

async function runCommand({ reuse: earlier, dryRun, ...flags }: RunFlags): Promise<void> {
  if (earlier === undefined && !dryRun) return runAndReport(flags);
  const traversal = await import("@ancalagon/traversal");
  const reuse = earlier === undefined ? undefined : traversal.reuseOf(HOST, earlier, flags);
  if (reuse?.root) tell(`The program is the one that a model wrote in ${shortenPath(reuse.dir)}.`);
  if (dryRun) printForecast(await traversal.dryRun(HOST, { ...flags, reuse }), flags.json);
  else await runAndReport({ ...flags, reuse });
}

export function addRun(program: Command): void {
  command(program, "run", "start a run, or continue one", 'run --goal "How are sessions stored?" --model some-model')
    .option("--config <file>", "default: ./ancalagon.toml, or a read-only investigator of this folder", someText)
    .option("--run-dir <folder>", "a run to continue, or a missing or empty folder to start one in", someText)
    .option("--goal <text>", "in place of the config's goal", someText)
    .option("--model <name>", "in place of the config's model (default: $ANCALAGON_MODEL)", someText)
    .option("--accept-changes", "continue although your code has changed since the run started")
    .option("--reuse <folder>", "run an earlier run's traversal again, and ask only about what has changed", someText)
    .option("--dry-run", "list what a traversal would ask and why, and start nothing")
    .option("--json", "print the root's outcome as one JSON object")
    .action(runCommand);
}
