import { ROOT, type TaskState } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { formatCommand, formatRunCommand, shortenPath } from "../../commands.ts";
import type { Run } from "../../contexts.ts";
import { CONFIG_FILE } from "../../project/read-project.ts";
import { readHeldCall, readOutcome, type TaskOutcome } from "./outcomes.ts";

/** Names the run's config file. A run that had none gets a placeholder, since a file in its folder may be a stranger's. */
function nameConfig({ project: { base, file } }: Run): string {
  return file === undefined ? "your config file" : shortenPath(base.join(file));
}

/** Returns the command that continues a run with what its config file now says. */
export function formatReconfigure(run: Run): string {
  return formatRunCommand(run.folder, "run", "--config", nameConfig(run));
}

/** Returns the command that starts a new run with the results in `reusable`. */
export function formatRerun(run: Run, reusable: PurePath): string {
  const config = nameConfig(run);
  return formatCommand(
    "run",
    "--reuse",
    shortenPath(reusable),
    ...(config === CONFIG_FILE ? [] : ["--config", config]),
  );
}

/** Returns the command that lifts a pause of the run. A limit holds until the config raises it. */
export function formatUnpause(run: Run, outcome: TaskOutcome, isSupervised: boolean): string {
  if (isSupervised) return formatRunCommand(run.folder, "resume");
  return "cause" in outcome && outcome.cause === "limit" ? formatReconfigure(run) : formatRunCommand(run.folder, "run");
}

/** Returns the commands that would move a task on, one for each thing that a person might decide. */
export function listNextCommands(run: Run, task: TaskState, isSupervised = false): string[] {
  const format = (name: string, ...words: string[]) =>
    formatRunCommand(run.folder, name, "--task", task.name, ...words);
  switch (task.status) {
    case "needs_input":
      return [format("answer", "--answer", "your answer")];
    case "idling":
      return [format("note", "--text", "what to do next")];
    case "paused":
      return [task.held ? format("resume") : formatUnpause(run, readOutcome(run, task), isSupervised)];
    case "failed":
      return [format("retry")];
    case "crashed":
    case "timed_out":
      // `run` restarts the root, but it cannot start while a supervisor is live.
      return [task.name === ROOT && !isSupervised ? formatRunCommand(run.folder, "run") : format("retry")];
    case "blocked":
      return readHeldCall(run, task)?.why === "approval"
        ? [format("approve"), format("deny", "--reason", "why not")]
        : [format("resolve", "--happened"), format("resolve", "--not-happened")];
    default:
      return [];
  }
}
