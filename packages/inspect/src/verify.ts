import { inline, ROOT, type TaskState } from "@ancalagon/contracts";
import { PurePath, type FileSystem, type PathLike } from "@ancalagon/fs";
import {
  findBase,
  findRuns,
  findTask,
  isRemembered,
  makeBoundary,
  readAnswer,
  UsageError,
  type Run,
} from "@ancalagon/runtime";
import {
  describeRange,
  openWorkspace,
  recheckCitations,
  recheckEvidence,
  type CheckedEvidence,
  type Workspace,
} from "@ancalagon/tools";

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
  /** Take views from the cache. By default each is made again from its file. */
  readonly cached?: boolean;
}

/** What became of one citation of a run. `at` starts with "citations.jsonl" for one that is a note of `cite`. */
export interface VerifiedCitation extends CheckedEvidence {
  readonly task: string;
  /** Set when the file lies outside the `root` that was replaced, so that the original was read. */
  readonly in_original?: true;
}

/** Puts `to` in the place of `from`. A workspace resolves every path before it uses it, so only `realPath` changes. */
function substitute(fs: FileSystem, from: PurePath, to: PurePath): FileSystem {
  if (fs.stat(to).kind !== "folder") throw new UsageError(`--against: ${to.text} is not a folder.`);
  return { ...fs, realPath: (path) => fs.realPath(path.isWithin(from) ? to.join(path.relativeTo(from)) : path) };
}

const NOT_OWN =
  "the run is not known to be yours, and it names that command. If it is yours, name its config with --config";

const isOwnRun = ({ host, folder: { dir } }: Run, config: PathLike | undefined) =>
  isRemembered(host, "started", dir) || findRuns(host, { config }).own.some((own) => own.equals(dir));

/** Opens the files that a run worked on, or the checkout that stands for them. */
export function openCheckout(run: Run, { against, root, config, cached }: VerifyOptions): Workspace {
  const { host, project, folder, stored } = run;
  if (root !== undefined && against === undefined)
    throw new UsageError("--root says what --against stands for; give both.");
  const hint = config === undefined ? undefined : PurePath.of(config).parent;
  // The first checkout need not exist any more when all of it is replaced.
  const base = against && !root ? project.base : findBase(folder, stored, hint);
  const fs = against ? substitute(host.fs, base.join(root ?? "."), PurePath.of(against)) : host.fs;
  const choices = { fresh: !cached, findVeto: () => (isOwnRun(run, config) ? undefined : NOT_OWN) };
  // The files that an agent wrote were ruled out when its answer was accepted. By now any file may be a copy.
  const boundary = { ...makeBoundary({ ...project, base }, folder.dir, stored, choices), began: undefined };
  return openWorkspace({ fs, boundary, secrets: project.secrets, taskDir: folder.task(ROOT).dir });
}

async function checkTask(run: Run, task: TaskState, workspace: Workspace, { all, margin }: VerifyOptions) {
  const { citedLines, citations } = run.folder.task(task.name);
  const accepted = citedLines.find() ?? {};
  const answer = await recheckEvidence(readAnswer(run, task), workspace, { accepted, margin });
  const notes = await recheckCitations(all ? citations.read() : [], workspace);
  return [...answer, ...notes.map((note) => ({ ...note, at: `citations.jsonl${note.at}` }))];
}

/** A file that `against` does not replace was read in the original, and must not pass for the other checkout's. */
function markOriginals(verified: VerifiedCitation[], base: PurePath, { against, root }: VerifyOptions) {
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
  return verified.map((one): VerifiedCitation => (isOriginal(one) ? { ...one, in_original: true } : one));
}

/** Checks a run's evidence against the files as they are now. It calls no model and loads none of the config's modules. */
export async function verifyRun(run: Run, options: VerifyOptions = {}): Promise<VerifiedCitation[]> {
  const workspace = openCheckout(run, options);
  const tasks = options.all && !options.task ? await run.bus.tasks() : [await findTask(run, options.task ?? ROOT)];
  const verified: VerifiedCitation[][] = [];
  for (const task of tasks) {
    const checked = await checkTask(run, task, workspace, options);
    verified.push(checked.map((one) => ({ task: task.name, ...one })));
  }
  return markOriginals(verified.flat(), workspace.boundary.base, options);
}

/** Does as `verifyRun` with cached views, but returns undefined for a run that has been moved away from its files. */
export async function tryVerifyRun(run: Run, options: VerifyOptions): Promise<VerifiedCitation[] | undefined> {
  try {
    return await verifyRun(run, { cached: true, ...options });
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** Returns what a check found, and for a quote from a view also that it is derived. */
export function describeCheck({ status, derived_from }: CheckedEvidence): string {
  return derived_from === undefined ? status : `${status}, derived`;
}

/** Returns a citation's status and place on one line, and its fault on a second. */
export function describeCitation(citation: VerifiedCitation): string {
  const { task, at, status, evidence, fault, in_original, derived_from } = citation;
  const derived = derived_from === undefined ? "" : ` (derived from ${inline(derived_from)})`;
  const original = in_original ? " (outside --root, so read in the original)" : "";
  const place = evidence ? `  ${inline(evidence.path)}, ${describeRange(evidence)}${derived}${original}` : "";
  const line = `${status.padEnd(8)} ${task === ROOT ? "" : `${task}: `}${at}${place}`;
  return fault ? `${line}\n         ${inline(fault)}` : line;
}
