import { inline, ROOT, type TaskState } from "@ancalagon/contracts";
import { PurePath, type FileSystem, type PathLike } from "@ancalagon/fs";
import { findBase, findTask, makeBoundary, readAnswer, UsageError, type Run } from "@ancalagon/runtime";
import { openWorkspace, recheckCitations, recheckEvidence, type Checked, type Workspace } from "@ancalagon/tools";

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
export interface VerifiedCitation extends Checked {
  readonly task: string;
  /** Set when the file lies outside the `root` that was replaced, so that the original was read. */
  readonly in_original?: true;
}

/** The disk with `to` in the place of `from`. A workspace resolves every path before it uses it, so this is enough. */
function substituted(fs: FileSystem, from: PurePath, to: PurePath): FileSystem {
  if (fs.stat(to).kind !== "folder") throw new UsageError(`--against: ${to.text} is not a folder.`);
  return { ...fs, realPath: (path) => fs.realPath(path.isWithin(from) ? to.join(path.relativeTo(from)) : path) };
}

function workspaceOf(run: Run, { against, root, config }: VerifyOptions): Workspace {
  const { host, project, folder, stored } = run;
  if (root !== undefined && against === undefined)
    throw new UsageError("--root says what --against stands for; give both.");
  const hint = config === undefined ? undefined : PurePath.of(config).parent;
  // The first checkout need not exist any more when all of it is replaced.
  const base = against && !root ? project.base : findBase(folder, stored, hint);
  const fs = against ? substituted(host.fs, base.join(root ?? "."), PurePath.of(against)) : host.fs;
  // What an agent wrote was told apart when its answer was accepted. By now every file may have been copied.
  const boundary = { ...makeBoundary({ ...project, base }, folder.dir, stored), began: undefined };
  return openWorkspace({
    fs,
    boundary,
    secrets: project.secrets,
    taskDir: folder.task(ROOT).dir,
  });
}

async function checkTask(run: Run, task: TaskState, workspace: Workspace, { all, margin }: VerifyOptions) {
  const { citedLines, citations } = run.folder.task(task.name);
  const accepted = citedLines.find() ?? {};
  const answer = await recheckEvidence(readAnswer(run, task), workspace, { accepted, margin });
  const notes = await recheckCitations(all ? citations.read() : [], workspace);
  return [...answer, ...notes.map((note) => ({ ...note, at: `citations.jsonl${note.at}` }))];
}

/** A file that `against` does not replace was read in the original, and must not pass for the other checkout's. */
function markOriginals(
  verified: VerifiedCitation[],
  base: PurePath,
  { against, root }: VerifyOptions,
): VerifiedCitation[] {
  if (against === undefined) return verified;
  const isOriginal = ({ evidence }: VerifiedCitation) =>
    evidence !== undefined && !base.join(evidence.path).isWithin(base.join(root ?? "."));
  const originals = verified.filter(isOriginal);
  const path = originals[0]?.evidence?.path;
  if (path !== undefined && (root === undefined || originals.length === verified.length)) {
    throw new UsageError(
      `--against stands for ${root ?? "the config's folder"}, and the cited file ${inline(path)} lies outside that. ` +
        "Add --root with the read root that holds it, as the config writes it.",
    );
  }
  return verified.map((one) => (isOriginal(one) ? { ...one, in_original: true } : one));
}

/** Checks a run's evidence against the files as they are now. It calls no model and loads none of the config's modules. */
export async function verifyRun(run: Run, options: VerifyOptions = {}): Promise<VerifiedCitation[]> {
  const workspace = workspaceOf(run, options);
  const tasks = options.all && !options.task ? await run.bus.tasks() : [await findTask(run, options.task ?? ROOT)];
  const verified: VerifiedCitation[][] = [];
  for (const task of tasks) {
    const checked = await checkTask(run, task, workspace, options);
    verified.push(checked.map((one) => ({ task: task.name, ...one })));
  }
  return markOriginals(verified.flat(), workspace.boundary.base, options);
}
