import { UsageError } from "@ancalagon/config";
import {
  ANSWERED,
  FORMAT,
  isAmong,
  ROOT,
  runFiles,
  timestamp,
  WORKING,
  type Spawner,
  type Spec,
} from "@ancalagon/contracts";
import { PurePath, type PathLike } from "@ancalagon/fs";
import { amended, continuedProject, defaultAddress, requireSameGoal } from "./amend.ts";
import { attemptTask } from "../attempt/attempt.ts";
import { briefOf, lacksGoal } from "../project/root-task.ts";
import { refuseFaults, survey } from "../project/check.ts";
import type { Host, Setting } from "../host.ts";
import { withLock } from "./lock.ts";
import { makeRunFolder, requireEmpty } from "./new-run-folder.ts";
import { changedFiles, changedSources, describeChanged, pinsOf } from "../project/pins.ts";
import { readProject, type ProjectOptions } from "../project/read-project.ts";
import { reportOf, type Report } from "./state/run-state.ts";
import { placeBus } from "./bus.ts";
import { hasTables, withBus, type Run } from "./open-run.ts";
import { withSetting } from "../project/project.ts";
import { baseRecord, listLogs, readStoredConfig, writeStoredConfig } from "./stored-config.ts";
import { superviseRun, type Watcher } from "./supervise-run.ts";

export interface RunOptions extends ProjectOptions, Watcher {
  /** A run to continue, or a missing or empty folder to start one in. By default a new folder under `home`. */
  readonly runDir?: PathLike;
  /** Continues although the user's code has changed since the start, and records that. */
  readonly acceptChanges?: boolean;
  /** For a new run. `reuseOf` in `@ancalagon/traversal` makes one. */
  readonly reuse?: Reuse;
}

/** An earlier run whose traversals' answers are taken where they still hold. */
export interface Reuse {
  readonly dir: PurePath;
  /** The task to start with, in place of what `[run]` says. */
  readonly root?: Spec;
}

/** Where a run stands once its supervisor has stopped. */
export interface RunResult extends Report {
  readonly dir: PurePath;
}

const NO_GOAL = { key: "run.goal", message: 'missing; add goal = "…" under [run], or pass --goal TEXT' };

/** Loads all that a config names. Its spawner is made now, so that a fault in it stops a run from being made. */
async function prepare(setting: Setting) {
  const opened = Promise.withResolvers<Run>();
  const found = await survey(setting, async (taskDir, agent, killed) =>
    attemptTask(await opened.promise, PurePath.of(taskDir).name, agent, killed),
  );
  const supervise = async (run: Run, spawner: Spawner, watcher: Watcher): Promise<RunResult> => {
    opened.resolve(run);
    return { dir: run.dir, ...(await superviseRun(run, spawner, watcher)) };
  };
  return { ...found, supervise };
}

/** A rerun's root brings its own brief. */
function briefIn({ root }: Partial<Reuse> = {}) {
  return root && { value: { role: root.role.name, goal: root.goal, input: root.input }, faults: [] };
}

function start(host: Host, given: PurePath | undefined, options: RunOptions): Promise<RunResult> {
  if (given) requireEmpty(host, given);
  const project = readProject(host, options);
  return withSetting(host, project, async (setting) => {
    const { roles, spawner, faults, supervise } = await prepare(setting);
    const { reuse } = options;
    const { value: brief, faults: briefFaults } = briefIn(reuse) ?? briefOf(setting, roles);
    refuseFaults(project, [...faults, ...briefFaults, ...(!brief && lacksGoal(project.config) ? [NO_GOAL] : [])]);
    if (!brief || !spawner) throw new TypeError("A config with no faults has a brief and a spawner.");

    const dir = makeRunFolder(host, project, given);
    return withLock(dir, () => {
      requireEmpty(host, dir);
      const stored = {
        format: FORMAT,
        started: timestamp(host.clock),
        base: baseRecord(dir, project.base, project.file),
        config: project.config,
        default_base_url: defaultAddress(host, project.config),
        brief,
        reuse: reuse && { path: reuse.dir.relativeTo(dir), root: reuse.root },
        logs: listLogs(host.fs, dir),
        modules: pinsOf(setting),
        changes: [],
      };
      writeStoredConfig(host.fs, dir, stored);
      placeBus(host, dir, stored.config);
      return withBus(host, dir, async (bus) => {
        await bus.migrate();
        return supervise({ host, dir, stored, bus }, spawner, options);
      });
    });
  });
}

/** Nothing is left to do or to tidy up, so neither the code nor the model is needed. */
async function isOver({ bus }: Run): Promise<boolean> {
  const root = await bus.task(ROOT);
  const isAnswered = root !== undefined && isAmong(ANSWERED, root.status);
  return isAnswered && (await bus.tasks({ statuses: WORKING })).length === 0;
}

async function proceed(run: Run, options: RunOptions): Promise<RunResult> {
  const { dir, stored: before } = run;
  const env = { ...run.host.env, OPENAI_BASE_URL: run.host.env.OPENAI_BASE_URL || before.default_base_url };
  const host = { ...run.host, env };
  const project = continuedProject(host, dir, before, options);
  const refuseChanges = (names: readonly string[]) => {
    if (names.length > 0 && !options.acceptChanges) throw new UsageError(describeChanged(names));
  };
  refuseChanges(changedFiles(host.fs, project.base, before.modules));
  return withSetting(host, project, async (setting) => {
    const { spawner, faults, supervise } = await prepare(setting);
    const modules = pinsOf(setting);
    refuseChanges(changedSources(before.modules, modules));
    refuseFaults(project, faults);
    if (!spawner) throw new TypeError("A config with no faults has a spawner.");
    const stored = amended(host, dir, before, { ...project, modules });
    writeStoredConfig(host.fs, dir, stored);
    return supervise({ ...run, stored }, spawner, options);
  });
}

function resume(host: Host, dir: PurePath, options: RunOptions): Promise<RunResult> {
  return withLock(dir, () => {
    const stored = readStoredConfig(host.fs, dir);
    requireSameGoal(dir, stored, options.goal);
    placeBus(host, dir, stored.config);
    return withBus(host, dir, async (bus) => {
      if (!(await hasTables(host, dir, bus))) await bus.migrate();
      const run = { host, dir, stored, bus };
      return !options.serves && (await isOver(run)) ? { dir, ...(await reportOf(run)) } : proceed(run, options);
    });
  });
}

/** Starts a run or continues one, and supervises it until it has an answer or needs a person. */
export async function runToRest(host: Host, options: RunOptions): Promise<RunResult> {
  const dir = options.runDir === undefined ? undefined : host.fs.realPath(PurePath.of(options.runDir));
  const isRun = dir !== undefined && host.fs.stat(runFiles(dir).config).kind === "file";
  return isRun ? resume(host, dir, options) : start(host, dir, options);
}
