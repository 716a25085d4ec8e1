import { prepareQuestion, UsageError, type QuestionOptions } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { command, someText } from "../define-command.ts";
import { runAndReport } from "./run.ts";

function ask(words: readonly string[], { json, ...options }: QuestionOptions & { json?: boolean }): Promise<void> {
  const question = words.join(" ").trim();
  if (question === "") throw new UsageError("The question is empty.");
  return runAndReport({ ...prepareQuestion(HOST, question, options), json });
}

export function addAsk(program: Command): void {
  command(
    program,
    "ask",
    "put a question to a read-only investigator of a folder",
    'ask "Where are passwords checked?" --model some-model',
  )
    .argument("<question...>", "what to find out. No config in the folder is read")
    .option("--in <folder>", "the folder to investigate (default: the current one)", someText)
    .option("--model <name>", "the model to ask (default: $ANCALAGON_MODEL)", someText)
    .option(
      "--run-dir <folder>",
      "a missing or empty folder for the run (default: a new one in ./.ancalagon)",
      someText,
    )
    .option("--json", "print the outcome as one JSON object")
    .action(ask);
}
