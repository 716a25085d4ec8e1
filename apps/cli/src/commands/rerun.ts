import type { Command } from "commander";
import { command, lazily, ordinal, someText, tellPassedOver } from "../define-command.ts";

const action = lazily(() => import("../rerun.ts"));

export function addRerunning(program: Command): void {
  command(
    program,
    "fork",
    "make a new run from the start of another",
    'fork --from my-run --at 6 --note "Try the lexer."',
  )
    .requiredOption("--at <seq>", "the last of the root's messages to keep; `watch --task root` numbers them", ordinal)
    .option("--from <folder>", "the run to fork (default: the latest)", someText)
    .option("--note <text>", "what the root is told before it goes on", someText)
    .option("--model <name>", "in place of the run's model", someText)
    .option("--config <file>", "in place of the run's config, for all that has not answered", someText)
    .option("--run-dir <folder>", "a missing or empty folder for the fork (default: a new one)", someText)
    .option("--json", "print the new folder, and the tasks that came along, as JSON")
    .hook("preAction", tellPassedOver)
    .action(action(({ fork }) => fork));

  command(program, "replay", "run a recorded run again with no model; exit 1 if it differs", "replay --run-dir my-run")
    .option("--run-dir <folder>", "the run (default: the latest)", someText)
    .option("--config <file>", "replay under this config's roles, in place of the run's own", someText)
    .option("--json", "print each task's first difference as JSON")
    .hook("preAction", tellPassedOver)
    .action(action(({ replay }) => replay));
}
