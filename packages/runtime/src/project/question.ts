import { UsageError } from "@ancalagon/config";
import { PurePath, type PathLike } from "@ancalagon/fs";
import { openRunFolder } from "@ancalagon/store";
import type { Host } from "../contexts.ts";
import type { RunOptions } from "../run/run-to-rest.ts";
import { INVESTIGATOR } from "./investigator.ts";

export interface QuestionOptions {
  /** The folder to investigate. The default is the current one. */
  readonly in?: PathLike;
  readonly model?: string;
  /** A missing or empty folder for the run. By default it goes under .ancalagon in the current folder. */
  readonly runDir?: PathLike;
}

/** Returns the options with which the built-in investigator answers `question`. No config in any folder is read. */
export function prepareQuestion({ fs, env }: Host, question: string, options: QuestionOptions): RunOptions {
  const { in: folder = ".", model = env.ANCALAGON_MODEL, runDir } = options;
  const base = fs.realPath(PurePath.of(folder));
  if (fs.stat(base).kind !== "folder") throw new UsageError(`--in: ${folder.toString()} is not a folder.`);
  if (!model) throw new UsageError("Name a model with --model NAME, or in the variable ANCALAGON_MODEL.");
  if (runDir !== undefined && openRunFolder(fs, PurePath.of(runDir)).isRun()) {
    throw new UsageError(`${runDir.toString()} holds a run already. Name a new folder, or continue it with \`run\`.`);
  }
  const home = fs.realPath(PurePath.of(".")).join(".ancalagon").relativeTo(base);
  return { config: { ...INVESTIGATOR, workspace: { home } }, base, goal: question, model, runDir };
}
