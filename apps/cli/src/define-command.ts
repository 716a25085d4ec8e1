import { describeOthers, findRuns } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { Command, InvalidArgumentError } from "commander";
import { tell } from "./output/terminal.ts";

/** The flags of a command that acts on a run that exists. */
export interface RunFlags {
  readonly runDir?: string;
  readonly config?: string;
  readonly json?: boolean;
}

export type TaskFlags = RunFlags & { readonly task?: string };

/** Makes a command whose help ends with an example. `example` holds the words that follow the command's name. */
export function defineCommand(name: string, description: string, example = ""): Command {
  const help = `\nExample:\n  ancalagon ${name} ${example}`.trimEnd();
  return new Command(name).description(description).addHelpText("after", help);
}

/** Makes a command that has the flags which choose a run. */
export function defineRunCommand(name: string, description: string, example?: string): Command {
  return defineCommand(name, description, example)
    .option("--run-dir <folder>", "the run (default: the latest)", parseText)
    .option("--config <file>", "the config whose latest run is meant (default: ./ancalagon.toml)", parseText)
    .hook("preAction", tellPassedOver);
}

/** Warns when the user's latest run is not the latest one here. If the user has none, `chooseRun` says so instead. */
export function tellPassedOver(command: Command): void {
  const { runDir, from, all, config } = command.opts<RunFlags & { from?: string; all?: boolean }>();
  const isNamed =
    command.name() === "fork"
      ? from !== undefined
      : runDir !== undefined || (command.name() === "diff" && command.args.length > 1);
  if (isNamed || (all && command.name() === "cost")) return;
  const found = findRuns(HOST, { config });
  const notice = describeOthers(found);
  if (notice !== undefined && found.own.length > 0 && found.own.at(-1) !== found.latest) tell(notice);
}

/** Refuses an empty value, which is what a shell variable that was not set leaves. */
export function parseText(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}

export function parseOrdinal(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1.");
  return Number(text);
}

export function parseCount(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 0.");
  return Number(text);
}

/** Collects the values of a flag that may be repeated. */
export function addText(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, parseText(text)];
}
