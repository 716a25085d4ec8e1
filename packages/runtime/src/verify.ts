import { UsageError } from "@ancalagon/config";
import { Citation, readJournal, readJson, ROOT, runFiles, taskFiles, type TaskState } from "@ancalagon/contracts";
import { PurePath, type FileSystem, type PathLike } from "@ancalagon/fs";
import { checkEvidence, openWorkspace, type Checked, type Workspace } from "@ancalagon/tools";
import * as v from "valibot";
import { boundaryOf } from "./boundary.ts";
import { findTask } from "./find-task.ts";
import { outcomeOf } from "./outcomes.ts";
import type { Run } from "./run-folder.ts";
import { findBase } from "./stored-config.ts";

export interface VerifyOptions {
  /** Whose answer to check. The default is the root's. */
  readonly task?: string;
  /** Check every task's answer, and all that was noted with `cite`. */
  readonly all?: boolean;
  /** Another checkout, to read in place of `root`. */
  readonly against?: PathLike;
  /** The folder that `against` stands for, as the config would write it. The default is the config's own. */
  readonly root?: string;
  /** The config file, for a run that has been moved away from it. */
  readonly config?: PathLike;
  /** Give each citation its `passage`, with this many lines on either side. */
  readonly margin?: number;
}

/** What became of one citation of a run. `at` starts with "citations.jsonl" for one that is a note of `cite`. */
export interface Verified extends Checked {
  readonly task: string;
}

/** The disk with `to` in the place of `from`. A workspace resolves every path before it uses it, so this is enough. */
function substituted(fs: FileSystem, from: PurePath, to: PurePath): FileSystem {
  if (fs.stat(to).kind !== "folder") throw new UsageError(`--against: ${to.text} is not a folder.`);
  return { ...fs, realPath: (path) => fs.realPath(path.isWithin(from) ? to.join(path.relativeTo(from)) : path) };
}

function workspaceOf(run: Run, { against, root, config }: VerifyOptions): Workspace {
  const { host, dir, stored } = run;
  if (root !== undefined && against === undefined)
    throw new UsageError("--root says what --against stands for; give both.");
  const hint = config === undefined ? undefined : PurePath.of(config).parent;
  // The first checkout need not exist any more when all of it is replaced.
  const base = against && !root ? dir.join(stored.base.path) : findBase(host.fs, dir, stored, hint);
  const fs = against ? substituted(host.fs, base.join(root ?? "."), PurePath.of(against)) : host.fs;
  return openWorkspace({ fs, boundary: boundaryOf(run, base), taskDir: runFiles(dir).task(ROOT) });
}

/** A task's answer, if it has one. For one that came as a file, that is the file's content. */
export function answerOf(run: Run, task: TaskState): unknown {
  const outcome = outcomeOf(run, task);
  const file = "file" in outcome ? outcome.file : undefined;
  if (file) return readJson(run.host.fs, runFiles(run.dir).task(task.name).join(file), v.unknown());
  return "value" in outcome ? outcome.value : undefined;
}

async function notesOf({ host, dir }: Run, task: TaskState, workspace: Workspace): Promise<Checked[]> {
  const notes = readJournal(host.fs, taskFiles(runFiles(dir).task(task.name)).citations, Citation);
  const checked = await checkEvidence(
    notes.map(({ evidence }) => evidence),
    workspace,
  );
  return checked.map((one) => ({ ...one, at: `citations.jsonl${one.at}` }));
}

/** Checks a run's evidence against the files as they are now. It calls no model and loads none of the config's modules. */
export async function verifyRun(run: Run, options: VerifyOptions = {}): Promise<Verified[]> {
  const workspace = workspaceOf(run, options);
  const tasks = options.all && !options.task ? await run.bus.tasks() : [await findTask(run, options.task ?? ROOT)];
  const verified: Verified[][] = [];
  for (const task of tasks) {
    const answer = await checkEvidence(answerOf(run, task), workspace, options.margin);
    const notes = options.all ? await notesOf(run, task, workspace) : [];
    verified.push([...answer, ...notes].map((checked) => ({ task: task.name, ...checked })));
  }
  return verified.flat();
}
