import type { Command } from "commander";
import { commandOnRun, lazily, someText } from "../define-command.ts";

const action = lazily(() => import("../verify.ts"));

export function addVerify(program: Command): void {
  commandOnRun(
    program,
    "verify",
    "check that the lines which the answer cites are as they were, with no model",
    "verify --against ../v2",
  )
    .option("--task <task>", "whose answer (default: the root's)", someText)
    .option("--all", "every task's answer, and all that was noted with cite")
    .option("--against <folder>", "another checkout, read in place of the config's folder", someText)
    .option("--root <folder>", "have --against stand for this folder instead, as the config writes it", someText)
    .option("--json", "print it as JSON")
    .action(action(({ verify }) => verify));
}
