// What `fork` and `replay` do. It is loaded only for one of them.
import { counted, inline } from "@ancalagon/contracts";
import { lineDiff } from "@ancalagon/inspect";
import { forkRun, replayRun, type ForkOptions, type Replay } from "@ancalagon/rerun";
import { formatRunCommand } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { RunFlags } from "./define-command.ts";
import { EXIT } from "./output/exit.ts";
import { print, printJson, tell } from "./output/terminal.ts";

export async function fork({ json, ...options }: ForkOptions & { json?: boolean }): Promise<void> {
  const { dir, answered, unfinished } = await forkRun(HOST, options);
  if (json) printJson({ run_dir: dir.text, at: options.at, answered, unfinished });
  else print(dir.text);
  const kept = [
    `${counted(options.at, "message")} of the root`,
    ...(answered.length > 0 ? [counted(answered.length, "answered task")] : []),
    ...(unfinished.length > 0 ? [counted(unfinished.length, "unfinished task")] : []),
  ];
  tell(`Kept ${new Intl.ListFormat("en-GB").format(kept)}. To go on:\n  ${formatRunCommand({ dir }, "run")}`);
}

function describe({ tasks, messages, served, differences: [first, ...others] }: Replay): string[] {
  if (!first) {
    const taken = served > 0 ? `, ${served.toLocaleString("en-US")} of them results served from the record` : "";
    return [`No difference in ${counted(tasks, "task")} and ${counted(messages, "message")}${taken}.`];
  }
  const named = others.slice(0, 10).map(({ task }) => task);
  return [
    `First difference: task ${first.task}, message ${first.seq}: ${inline(first.what)}.`,
    ...first.files.map((path) => `${inline(path)} has changed.`),
    "- recorded, + now:",
    ...lineDiff(first.recorded, first.now),
    ...(others.length > 0
      ? [`Later differences: ${named.join(", ")}${others.length > named.length ? ", …" : "."}`]
      : []),
  ];
}

export async function replay(flags: RunFlags): Promise<void> {
  const result = await replayRun(HOST, flags);
  const { dir, ...found } = result;
  const same = found.differences.length === 0;
  if (flags.json) printJson({ same, ...found, run_dir: dir.text });
  else print(describe(result).join("\n"));
  for (const { task, reason } of found.skipped) tell(`Task ${task} was not replayed: ${inline(reason)}.`);
  if (!same) process.exitCode = EXIT.failed;
}
