import { UsageError } from "@ancalagon/config";
import { ANSWERED, FORMAT, isAmong, ROOT, WORKING, type Spec } from "@ancalagon/contracts";
import { PurePath, type PathLike } from "@ancalagon/fs";
import { openRunFolder, upgradeQueuedTask, type RunFolder } from "@ancalagon/store";
import { attemptTask } from "../attempt/attempt.ts";
import type { Host, Project, Run } from "../contexts.ts";
import { collectTables } from "../host.ts";
import { loadProject, refuseFaults } from "../project/check.ts";
import { withRememberedEnv } from "../project/models.ts";
import { describeChanged, findChangedFiles, findChangedPins, pinModules } from "../project/pins.ts";
import { readProject, type ProjectOptions } from "../project/read-project.ts";
import { lacksGoal, readRootTask } from "../project/root-task.ts";
import { amendStoredConfig, reopenProject, requireSameGoal } from "./amend.ts";
import { hasTables, openRunBus, placeBus } from "./bus.ts";
import { lockRun } from "./lock.ts";
import { makeRunFolder, makeStoredConfig, requireEmpty } from "./new-run-folder.ts";
import { createRun } from "./open-run.ts";
import { readRunState, type RunState } from "./state/run-state.ts";
import { readStoredConfig, writeStoredConfig } from "./stored-config.ts";
import { superviseRun, type RunObserver } from "./supervise-run.ts";

export interface RunOptions extends ProjectOptions, RunObserver {
  /** A run to continue, or a missing or empty folder to start one in. By default a new folder under `home`. */
  readonly runDir?: PathLike;
  /** Continues although the user's code has changed since the start, and records that. */
  readonly acceptChanges?: boolean;
  /** Applies only to a new run. */
  readonly reuse?: Reuse;
}

/** An earlier run, whose results an add-on may take where they still hold. */
export interface Reuse {
  readonly dir: PurePath;
  /** The task to start with, in place of what `[run]` says. */
  readonly root?: Spec;
}

/** Where a run stands once its supervisor has stopped. */
export interface RunResult extends RunState {
  readonly dir: PurePath;
}

const NO_GOAL = { key: "run.goal", message: 'missing; add goal = "…" under [run], or pass --goal TEXT' };

/** Loads all that a config names. The spawner is made now, so that a fault in it stops a run from being made. */
async function prepare(project: Project) {
  const opened = Promise.withResolvers<Run>();
  const { roles, spawner, faults } = await loadProject(project, async (taskDir, agent, killed) =>
    attemptTask(await opened.promise, PurePath.of(taskDir).name, agent, killed),
  );

  async function supervise(run: Run, observer: RunObserver): Promise<RunState> {
    if (!spawner) throw new TypeError("A config with no faults has a spawner.");
    opened.resolve(run);
    // The spawner closes before the bus does, so that no attempt in this process lives on to fail on a closed bus.
    await using _closing = project;
    return await superviseRun(run, spawner, observer);
  }

  return { roles, faults, supervise };
}

async function startRun(host: Host, given: RunFolder | undefined, options: RunOptions): Promise<RunResult> {
  if (given) requireEmpty(given);
  await using project = readProject(host, options);
  const { roles, faults, supervise } = await prepare(project);
  const { reuse } = options;
  const { value: brief, faults: ofRoot } = reuse?.root
    ? { value: { role: reuse.root.role.name, goal: reuse.root.goal, input: reuse.root.input }, faults: [] }
    : readRootTask(project, roles);
  refuseFaults(project, [...faults, ...ofRoot, ...(!brief && lacksGoal(project.config) ? [NO_GOAL] : [])]);
  if (!brief) throw new TypeError("A config with no faults has a root task.");

  const folder = makeRunFolder(project, given?.dir);
  const { dir } = folder;
  using _lock = lockRun(folder);
  // Another process may have used the folder since it was looked at.
  requireEmpty(folder);
  const stored = {
    ...makeStoredConfig(project, folder, brief),
    reuse: reuse && { path: reuse.dir.relativeTo(dir), root: reuse.root },
  };
  writeStoredConfig(folder, stored);
  placeBus(folder, stored.config);
  await using bus = await openRunBus(host, folder);
  await bus.migrate();
  return { dir, ...(await supervise(createRun(host, dir, stored, bus), options)) };
}

/** Returns whether nothing is left to do or to tidy up, so that neither the code nor the model is needed. */
async function isOver({ bus }: Run): Promise<boolean> {
  const root = await bus.task(ROOT);
  const isAnswered = root !== undefined && isAmong(ANSWERED, root.status);
  return isAnswered && (await bus.tasks({ statuses: WORKING })).length === 0;
}

async function continueRun(host: Host, folder: RunFolder, options: RunOptions): Promise<RunResult> {
  const { dir } = folder;
  using _lock = lockRun(folder);
  const before = readStoredConfig(folder, collectTables(host));
  requireSameGoal(folder, before, options.goal);
  placeBus(folder, before.config);
  await using bus = await openRunBus(host, folder);
  if (!(await hasTables(folder, bus))) await bus.migrate();
  const run = createRun(withRememberedEnv(host, before), dir, before, bus);
  if (!options.serves && (await isOver(run))) return { dir, ...(await readRunState(run)) };

  const given = options.config === undefined ? undefined : readProject(run.host, options);
  if (given) refuseFaults(given);
  await using project = reopenProject(run, options.model, given);
  const refuseChanges = (names: readonly string[]) => {
    if (names.length > 0 && !options.acceptChanges) throw new UsageError(describeChanged(names));
  };
  refuseChanges(findChangedFiles(project, before.modules));
  const { faults, supervise } = await prepare(project);
  const modules = pinModules(project);
  refuseChanges(findChangedPins(before.modules, modules));
  refuseFaults(project, faults);

  if (before.format < FORMAT) {
    for (const task of await bus.tasks({ statuses: ["queued"] })) {
      const files = folder.task(task.name);
      upgradeQueuedTask(task, files.outcome(files.findLastAgent()).find(), files.notes);
    }
  }
  const stored = amendStoredConfig(run, project, modules);
  writeStoredConfig(folder, stored);
  // Attempts get the host as it is, so that they can tell a remembered address from one that the key was set for.
  return { dir, ...(await supervise(createRun(host, dir, stored, bus), options)) };
}

/** Starts a run or continues one, and supervises it until it has an answer or needs a person. */
export async function runToRest(host: Host, options: RunOptions): Promise<RunResult> {
  const dir = options.runDir === undefined ? undefined : host.fs.realPath(PurePath.of(options.runDir));
  const folder = dir && openRunFolder(host.fs, dir);
  return folder?.isRun() ? continueRun(host, folder, options) : startRun(host, folder, options);
}
