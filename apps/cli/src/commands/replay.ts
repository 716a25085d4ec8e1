import { counted } from "@ancalagon/contracts";
import { replayRun, type Replay } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { EXIT } from "../exit.ts";
import { command, someText, type RunFlags } from "../options.ts";
import { print, printJson, tell } from "../terminal.ts";

async function describe({ tasks, messages, served, differences: [first, ...others] }: Replay): Promise<string[]> {
  if (!first) {
    const taken = served > 0 ? `, ${served.toLocaleString("en-US")} of them results served from the record` : "";
    return [`No difference in ${counted(tasks, "task")} and ${counted(messages, "message")}${taken}.`];
  }
  const { lineDiff } = await import("@ancalagon/inspect");
  const named = others.slice(0, 10).map(({ task }) => task);
  return [
    `First difference: task ${first.task}, message ${first.seq}: ${first.what}.`,
    ...first.files.map((path) => `${path} has changed.`),
    "- recorded, + now:",
    ...lineDiff(first.recorded, first.now),
    ...(others.length > 0 ? [`Later, ${counted(others.length, "other task")} too, first ${named.join(", ")}.`] : []),
  ];
}

async function replay(flags: RunFlags): Promise<void> {
  const result = await replayRun(HOST, flags);
  const { dir, ...found } = result;
  const same = found.differences.length === 0;
  if (flags.json) printJson({ same, ...found, run_dir: dir.text });
  else print((await describe(result)).join("\n"));
  for (const { task, reason } of found.skipped) tell(`Task ${task} was not replayed: ${reason}.`);
  if (!same) process.exitCode = EXIT.failed;
}

export function addReplay(program: Command): void {
  command(program, "replay", "run a recorded run again with no model; exit 1 if it differs", "replay --run-dir my-run")
    .option("--run-dir <folder>", "the run (default: the latest)", someText)
    .option("--config <file>", "replay under this config's roles, in place of the run's own", someText)
    .option("--json", "print each task's first difference as JSON")
    .action(replay);
}
