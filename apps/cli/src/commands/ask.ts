import { prepareQuestion, shortenPath, UsageError, type QuestionOptions } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { Option } from "commander";
import { defineCommand, parseText, tellPassedOver } from "../define-command.ts";
import { tell } from "../output/terminal.ts";
import { superviseAndPrint } from "./run.ts";

type AskFlags = QuestionOptions & { continue?: boolean; yes?: boolean; json?: boolean };

async function ask(words: readonly string[], { json, yes, ...options }: AskFlags): Promise<void> {
  const question = words.join(" ").trim();
  if (question === "") throw new UsageError("The question is empty.");
  if (!options.continue) return superviseAndPrint({ ...prepareQuestion(HOST, question, options), json, yes });
  const { prepareFollowUp } = await import("@ancalagon/rerun");
  const { dir, passedOver } = await prepareFollowUp(HOST, question, options);
  if (passedOver) tell(`${shortenPath(passedOver)} has no answer yet, so this goes on from the answer before it.`);
  return superviseAndPrint({ runDir: dir, model: options.model, json, yes });
}

export const askCommand = defineCommand(
  "ask",
  "put a question, or a follow-up, to a read-only investigator",
  '"Where are passwords checked?" --model some-model\n  ancalagon ask --continue "And where are they stored?"',
)
  .argument("<question...>", "what to find out. No config in the folder is read")
  .option(
    "--in <folder>",
    "the folder to investigate, or one file such as a jar (default: the current folder)",
    parseText,
  )
  .addOption(new Option("--continue", "follow up on a finished run, whose answer stays as it is").conflicts("in"))
  .option("--model <name>", "the model to ask (default: $ANCALAGON_MODEL, or for a follow-up the run's)", parseText)
  .option(
    "--run-dir <folder>",
    "a missing or empty folder for the run (default: a new one in ./.ancalagon), or the run to follow up (default: the latest)",
    parseText,
  )
  .option("--yes", "do not ask before a large traversal")
  .option("--json", "print the outcome as one JSON object")
  .hook("preAction", (command) => {
    if (command.getOptionValue("continue")) tellPassedOver(command);
  })
  .action(ask);
