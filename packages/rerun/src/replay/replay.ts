import { childName, timestamp, type NamedRoleConfig } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import {
  groupAttempts,
  loadRole,
  lookAtRun,
  makeBoundary,
  refuseFaults,
  type Host,
  type Project,
  type Run,
  type RunChoice,
} from "@ancalagon/runtime";
import type { Role } from "@ancalagon/session";
import { chooseProject, recastSpec } from "../choose-project.ts";
import type { Difference } from "./difference.ts";
import { writtenBy } from "./recorded-effects.ts";
import { readRecord, type TaskRecord } from "./task-record.ts";
import { replayTask } from "./replay-task.ts";

/** What a replay found. */
export interface Replay {
  readonly dir: PurePath;
  readonly tasks: number;
  /** The messages that came out as recorded, and how many of those were results taken from the record. */
  readonly messages: number;
  readonly served: number;
  /** The first in each task that has one, earliest first. */
  readonly differences: readonly Difference[];
  /** The tasks that could not be run again. Their parents were given their recorded answers. */
  readonly skipped: readonly { readonly task: string; readonly reason: string }[];
}

const OUTDATED = "the files that it was asked about changed during the run";

async function readRecords(run: Run, now: string): Promise<TaskRecord[]> {
  const [tasks, events] = [await run.bus.tasks(), await run.bus.eventsAfter(0)];
  const attempts = groupAttempts(events);
  const [children, childEvents] = [
    Map.groupBy(tasks, ({ parent }) => parent),
    Map.groupBy(events, ({ parent }) => parent),
  ];
  return tasks.map((task) => {
    const own = <T>(groups: ReadonlyMap<string | undefined, readonly T[]>) => groups.get(task.name) ?? [];
    return readRecord(
      run,
      { task, attempts: own(attempts), children: own(children), childEvents: own(childEvents) },
      now,
    );
  });
}

/** Returns the full names of the children whose answers a task has discarded. */
function listDiscarded({ host, folder }: Run, task: string): string[] {
  return host.addOns
    .flatMap((addOn) => addOn.listDiscarded?.(folder.task(task)) ?? [])
    .map((id) => childName(task, id));
}

/** Loads each role once, from the code as it is today. */
function makeRoleLoader(project: Project): (spec: NamedRoleConfig) => Promise<Role> {
  const loaded = new Map<string, Role>();
  return async (spec) => {
    const known = loaded.get(JSON.stringify(spec));
    if (known) return known;
    const { role, faults } = await loadRole(project, spec);
    refuseFaults(project, faults);
    if (!role) throw new TypeError("A role with no faults can be put together.");
    loaded.set(JSON.stringify(spec), role);
    return role;
  };
}

async function replay(run: Run, choice: RunChoice, now: string): Promise<Replay> {
  await using project = chooseProject(run, choice);
  const all = await readRecords(run, now);
  const outdated = new Set(all.flatMap(({ task }) => listDiscarded(run, task.name)));
  // A parent comes before its children, so this takes in all that lies below a discarded task, such as its reviews.
  for (const { task } of all) if (outdated.has(task.parent ?? "")) outdated.add(task.name);
  const records = all.filter(({ task }) => !outdated.has(task.name));

  const roleOf = makeRoleLoader(project);
  const cast: { record: TaskRecord; role: Role }[] = [];
  for (const record of records.filter(({ messages }) => messages.length > 0)) {
    const { role } = choice.config === undefined ? record.spec : recastSpec(project, record.spec);
    cast.push({ record, role: await roleOf(role) });
  }
  const boundary = makeBoundary(project, run.folder.dir, run.stored);
  const written = cast.flatMap(({ record, role }) => writtenBy(record, role, boundary));
  const isOwnWork = (shown: string) => {
    const path = project.base.join(shown);
    return written.some((place) => path.isWithin(place) || place.isWithin(path));
  };
  const checkers = [];
  for (const { record, role } of cast)
    checkers.push(...(await replayTask({ run: { ...run, project }, boundary, isOwnWork }, record, role)));

  const foreign = records.filter(({ messages, task }) => messages.length === 0 && task.status === "completed");
  return {
    dir: run.folder.dir,
    tasks: new Set(checkers.map(({ record }) => record)).size,
    messages: checkers.reduce((sum, { counts }) => sum + counts.messages, 0),
    served: checkers.reduce((sum, { counts }) => sum + counts.served, 0),
    differences: checkers.flatMap(({ difference }) => difference ?? []).toSorted((a, b) => a.ts.localeCompare(b.ts)),
    skipped: [
      ...all.flatMap(({ task }) => (outdated.has(task.name) ? [{ task: task.name, reason: OUTDATED }] : [])),
      ...foreign.map(({ task }) => ({ task: task.name, reason: "it left no transcript" })),
      ...checkers.flatMap(({ record, skipped }) => (skipped ? [{ task: record.task.name, reason: skipped }] : [])),
    ],
  };
}

/**
 * Runs a recorded run again with no model, and writes nothing. With `config`, that file's roles stand in for the run's.
 * Each task runs alone, among its children as the record had them at each step, so no order of finishing can come into it.
 */
export function replayRun(host: Host, choice: RunChoice): Promise<Replay> {
  const now = timestamp(host.clock);
  return lookAtRun(host, choice, (run) => replay(run, choice, now));
}
