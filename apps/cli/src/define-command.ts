import { describeOthers, findRuns } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { InvalidArgumentError, type Command } from "commander";
import { tell } from "./output/terminal.ts";

/** The flags of a command that acts on a run that exists. */
export interface RunFlags {
  readonly runDir?: string;
  readonly config?: string;
  readonly json?: boolean;
}

/** Adds a command whose help ends with an example. */
export function command(program: Command, name: string, description: string, example: string): Command {
  return program.command(name).description(description).addHelpText("after", `\nExample:\n  ancalagon ${example}`);
}

/** Says so when "the latest run" is not the latest one that lies here. With no run of the user's, choosing one says it. */
export function tellPassedOver(action: Command): void {
  const { runDir, from, all, config } = action.opts<RunFlags & { from?: string; all?: boolean }>();
  const isNamed = action.name() === "fork" ? from !== undefined : runDir !== undefined || action.args.length > 1;
  if (isNamed || (all && action.name() === "cost")) return;
  const found = findRuns(HOST, { config });
  const notice = describeOthers(found);
  if (notice !== undefined && found.own.length > 0 && found.own.at(-1) !== found.latest) tell(notice);
}

/** As `command`, with the flags that choose a run. */
export function commandOnRun(program: Command, name: string, description: string, example: string): Command {
  return command(program, name, description, example)
    .option("--run-dir <folder>", "the run (default: the latest)", someText)
    .option("--config <file>", "the config whose latest run is meant (default: ./ancalagon.toml)", someText)
    .hook("preAction", tellPassedOver);
}

/** Parses a flag that says nothing if it is empty, as when a shell variable was not set. */
export function someText(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}

/** Parses a flag that counts from 1. */
export function ordinal(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1.");
  return Number(text);
}

/** Makes actions out of a module that is loaded only when one of them is taken, so that no other command pays for it. */
export function lazily<Module>(load: () => Promise<Module>) {
  return <Args extends unknown[]>(pick: (module: Module) => (...args: Args) => Promise<void>) =>
    async (...args: Args) =>
      pick(await load())(...args);
}
