import { locateView } from "@ancalagon/contracts";
import { UsageError } from "@ancalagon/config";
import { PurePath, type PathLike } from "@ancalagon/fs";
import { openRunFolder } from "@ancalagon/store";
import type { Host } from "../contexts.ts";
import type { RunOptions } from "../run/run-to-rest.ts";
import { mountViews } from "../attempt/boundary.ts";
import { chooseInvestigator } from "./investigator.ts";
import { readProject } from "./read-project.ts";

export interface QuestionOptions {
  /** The folder to investigate. The default is the current one. */
  readonly in?: PathLike;
  readonly model?: string;
  /** A missing or empty folder for the run. By default it goes under .ancalagon in the current folder. */
  readonly runDir?: PathLike;
}

/** Returns the roots for a path that a person named. A file, or its view, stands for both of them and nothing beside them. */
export function chooseRoots(host: Host, named: PathLike): { base: PurePath; read_roots?: string[] } {
  if (host.fs.stat(PurePath.of(named)).kind === "folder") return { base: host.fs.realPath(PurePath.of(named)) };
  const fs = mountViews(readProject(host, { config: {}, needsModel: false }));
  const path = fs.realPath(PurePath.of(named));
  const source = fs.findSource(path);
  const file = source && locateView(source).equals(path) ? source : path;
  if (!fs.describeView(file) || fs.findSource(file))
    throw new UsageError(`${named.toString()} is not a folder, or a file that has a view.`);
  return { base: file.parent, read_roots: [locateView(file).name, file.name] };
}

/** Returns the options with which the built-in investigator answers `question`. No config in any folder is read. */
export function prepareQuestion(host: Host, question: string, options: QuestionOptions): RunOptions {
  const { fs, env } = host;
  const { in: folder = ".", model = env.ANCALAGON_MODEL, runDir } = options;
  const { base, read_roots } = chooseRoots(host, folder);
  if (!model) throw new UsageError("Name a model with --model NAME, or in the variable ANCALAGON_MODEL.");
  if (runDir !== undefined && openRunFolder(fs, PurePath.of(runDir)).isRun()) {
    throw new UsageError(`${runDir.toString()} holds a run already. Name a new folder, or continue it with \`run\`.`);
  }
  const home = fs.realPath(PurePath.of(".")).join(".ancalagon").relativeTo(base);
  return {
    config: { ...chooseInvestigator(), workspace: { home, ...(read_roots && { read_roots }) } },
    base,
    goal: question,
    model,
    runDir,
  };
}
