import { counted } from "@ancalagon/contracts";
import { commandFor, forkRun, type ForkOptions } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { command, ordinal, someText } from "../options.ts";
import { print, printJson, tell } from "../terminal.ts";

async function fork({ json, ...options }: ForkOptions & { json?: boolean }): Promise<void> {
  const { dir, answered, unfinished } = await forkRun(HOST, options);
  if (json) printJson({ run_dir: dir.text, at: options.at, answered, unfinished });
  else print(dir.text);
  const kept = [
    `${counted(options.at, "message")} of the root`,
    ...(answered.length > 0 ? [counted(answered.length, "answered task")] : []),
    ...(unfinished.length > 0 ? [counted(unfinished.length, "unfinished task")] : []),
  ];
  tell(`Kept ${new Intl.ListFormat("en-GB").format(kept)}. To go on:\n  ${commandFor(dir, "run")}`);
}

export function addFork(program: Command): void {
  command(
    program,
    "fork",
    "make a new run from the start of another",
    'fork --from my-run --at 6 --note "Try the lexer."',
  )
    .requiredOption("--at <seq>", "the last of the root's messages to keep; `trace` lists them", ordinal)
    .option("--from <folder>", "the run to fork (default: the latest)", someText)
    .option("--note <text>", "what the root is told before it goes on", someText)
    .option("--model <name>", "in place of the run's model", someText)
    .option("--config <file>", "in place of the run's config, for all that has not answered", someText)
    .option("--run-dir <folder>", "a missing or empty folder for the fork (default: a new one)", someText)
    .option("--json", "print the new folder, and the tasks that came along, as JSON")
    .action(fork);
}
