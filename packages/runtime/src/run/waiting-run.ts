import { ANSWERED, ASKING, isAmong, ROOT } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { openRunFolder } from "@ancalagon/store";
import type { Host, Project, Run } from "../contexts.ts";
import { readProject, type ProjectOptions } from "../project/read-project.ts";
import { findRuns } from "./choose-run.ts";
import { isSupervised } from "./lock.ts";
import { lookAtRun } from "./open-run.ts";
import { FOLLOW_UP, listSideRuns } from "./side-runs.ts";
import { findAnswerOutcome } from "./state/task-tree.ts";

/** So many of the user's latest runs are looked at. */
const MOST_RUNS = 20;

/** This run has no supervisor. It is "steered" if the operator has queued a task since, and "asking" if it still waits for that. */
export interface WaitingRun {
  readonly dir: PurePath;
  readonly state: "steered" | "asking";
  /** This says that the options ask for nothing but what that run is doing, so the operator means it to go on. */
  readonly isMeant: boolean;
}

/** Returns whether a command, or an edit since the run was steered, asks for other work than the run's. */
function asksForOther({ stored }: Run, project: Project, options: ProjectOptions, steeredAt: string): boolean {
  const { host, base, file, config } = project;
  const files = [file, config.run.goal_file, config.run.input_file].flatMap((name) => (name ? base.join(name) : []));
  return (
    (options.goal !== undefined && options.goal.trim() !== stored.brief.goal) ||
    (options.model !== undefined && config.model?.name !== stored.config.model?.name) ||
    (options.config !== undefined && file !== stored.base.file) ||
    files.some((path) => host.fs.stat(path).mtimeMs > Date.parse(steeredAt))
  );
}

async function readWaiting(run: Run, project: Project, options: ProjectOptions): Promise<WaitingRun | undefined> {
  const { bus, folder } = run;
  const root = await bus.task(ROOT);
  if (!root || isAmong([...ANSWERED, "cancelled"], root.status) || isSupervised(folder)) return undefined;
  const queued = new Set((await bus.tasks({ statuses: ["queued"] })).map(({ event }) => event));
  const events = queued.size > 0 ? await bus.eventsAfter(0) : [];
  const steering = events.findLast(({ id, source }) => queued.has(id) && source === "operator");
  if (steering)
    return { dir: folder.dir, state: "steered", isMeant: !asksForOther(run, project, options, steering.ts) };
  const isAsking = (await bus.tasks({ statuses: ASKING })).length > 0;
  return isAsking ? { dir: folder.dir, state: "asking", isMeant: false } : undefined;
}

/** Returns the user's latest run that a person has left waiting, for whoever is about to start another with these options. */
export async function findWaitingRun(host: Host, options: ProjectOptions): Promise<WaitingRun | undefined> {
  const project = readProject(host, options);
  const found: WaitingRun[] = [];
  for (const dir of findRuns(host, options).own.slice(-MOST_RUNS).toReversed()) {
    try {
      const runDir = listSideRuns(host, dir, FOLLOW_UP).at(-1) ?? dir;
      if (findAnswerOutcome(openRunFolder(host.fs, runDir).task(ROOT))) continue;
      const waiting = await lookAtRun(host, { runDir }, (run) => readWaiting(run, project, options));
      if (waiting) found.push(waiting);
    } catch {
      // A run that cannot be opened could not go on either, and must not keep a new one from starting.
    }
  }
  return found.find(({ isMeant }) => isMeant) ?? found[0];
}
