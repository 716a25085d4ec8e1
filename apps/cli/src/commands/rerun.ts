import { formatCount, formatNumber, inline } from "@ancalagon/contracts";
import type { ForkOptions, Replay } from "@ancalagon/rerun";
import { formatRunCommand } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { defineCommand, parseOrdinal, parseText, tellPassedOver, type RunFlags } from "../define-command.ts";
import { EXIT } from "../output/exit.ts";
import { print, printJson, tell } from "../output/terminal.ts";

async function fork({ json, ...options }: ForkOptions & { json?: boolean }): Promise<void> {
  const { forkRun } = await import("@ancalagon/rerun");
  const { dir, answered, unfinished } = await forkRun(HOST, options);
  if (json) printJson({ run_dir: dir.text, at: options.at, answered, unfinished });
  else print(dir.text);
  const kept = [
    `${formatCount(options.at, "message")} of the root`,
    ...(answered.length > 0 ? [formatCount(answered.length, "answered task")] : []),
    ...(unfinished.length > 0 ? [formatCount(unfinished.length, "unfinished task")] : []),
  ];
  tell(`Kept ${new Intl.ListFormat("en-GB").format(kept)}. To go on:\n  ${formatRunCommand({ dir }, "run")}`);
}

async function printReplay({ tasks, messages, served, differences: [first, ...others] }: Replay): Promise<void> {
  if (!first) {
    const taken = served > 0 ? `, ${formatNumber(served)} of them results served from the record` : "";
    return print(`No difference in ${formatCount(tasks, "task")} and ${formatCount(messages, "message")}${taken}.`);
  }
  const { diffLines } = await import("@ancalagon/inspect");
  print(`First difference: task ${first.task}, message ${first.seq}: ${inline(first.what)}.`);
  for (const path of first.files) print(`${inline(path)} has changed.`);
  print("- recorded, + now:", ...diffLines(first.recorded, first.now));
  const named = others.slice(0, 10).map(({ task }) => task);
  if (others.length > 0) print(`Later differences: ${named.join(", ")}${others.length > named.length ? ", …" : "."}`);
}

async function replay(flags: RunFlags): Promise<void> {
  const { replayRun } = await import("@ancalagon/rerun");
  const { dir, ...found } = await replayRun(HOST, flags);
  const same = found.differences.length === 0;
  if (flags.json) printJson({ same, ...found, run_dir: dir.text });
  else await printReplay({ dir, ...found });
  for (const { task, reason } of found.skipped) tell(`Task ${task} was not replayed: ${inline(reason)}.`);
  if (!same) process.exitCode = EXIT.failed;
}

export const rerunCommands = [
  defineCommand("fork", "make a new run from the start of another", '--from my-run --at 6 --note "Try the lexer."')
    .requiredOption(
      "--at <seq>",
      "the last of the root's messages to keep; `watch --task root` numbers them",
      parseOrdinal,
    )
    .option("--from <folder>", "the run to fork (default: the latest)", parseText)
    .option("--note <text>", "what the root is told before it goes on", parseText)
    .option("--model <name>", "in place of the run's model", parseText)
    .option("--config <file>", "in place of the run's config, for all that has not answered", parseText)
    .option("--run-dir <folder>", "a missing or empty folder for the fork (default: a new one)", parseText)
    .option("--json", "print the new folder, and the tasks that came along, as JSON")
    .hook("preAction", tellPassedOver)
    .action(fork),
  defineCommand("replay", "run a recorded run again with no model; exit 1 if it differs", "--run-dir my-run")
    .option("--run-dir <folder>", "the run (default: the latest)", parseText)
    .option("--config <file>", "replay under this config's roles, in place of the run's own", parseText)
    .option("--json", "print each task's first difference as JSON")
    .hook("preAction", tellPassedOver)
    .action(replay),
];
