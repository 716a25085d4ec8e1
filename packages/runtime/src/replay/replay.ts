import { timestamp, type Spec } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import type { Role } from "@ancalagon/session";
import { attemptsIn } from "../run/state/attempt-log.ts";
import { boundaryOf } from "../attempt/boundary.ts";
import { refuseFaults } from "../project/check.ts";
import type { Host, Setting } from "../host.ts";
import type { Project } from "../project/read-project.ts";
import { projectOf, specUnder } from "../rerun.ts";
import { loadRole } from "../project/load-role.ts";
import type { RunChoice } from "../run/choose-run.ts";
import { lookAtRun, type Run } from "../run/open-run.ts";
import { withSetting } from "../project/project.ts";
import { findOutdatedAsks } from "../walks.ts";
import type { Difference } from "./difference.ts";
import { writtenBy } from "./effects.ts";
import { readRecord, type TaskRecord } from "./record.ts";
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

async function recordsOf(run: Run, now: string): Promise<TaskRecord[]> {
  const [tasks, events] = [await run.bus.tasks(), await run.bus.eventsAfter(0)];
  const attempts = attemptsIn(events);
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

/** Loads each role once, from the code as it is today. */
function roleLoader(setting: Setting, project: Project): (spec: Spec["role"]) => Promise<Role> {
  const loaded = new Map<string, Role>();
  return async (spec) => {
    const known = loaded.get(JSON.stringify(spec));
    if (known) return known;
    const { role, faults } = await loadRole(setting, spec);
    refuseFaults(
      project,
      faults.map(({ key, message }) => ({ key: `roles.${spec.name}.${key}`, message })),
    );
    if (!role) throw new TypeError("A role with no faults can be put together.");
    loaded.set(JSON.stringify(spec), role);
    return role;
  };
}

async function replay(run: Run, choice: RunChoice, now: string): Promise<Replay> {
  const project = projectOf(run, choice);
  const all = await recordsOf(run, now);
  const outdated = new Set(all.flatMap(({ task }) => findOutdatedAsks(run.host.fs, run.dir, task.name)));
  // A parent comes before its children, so this takes in all that lies below an outdated ask, such as its reviews.
  for (const { task } of all) if (outdated.has(task.parent ?? "")) outdated.add(task.name);
  const records = all.filter(({ task }) => !outdated.has(task.name));
  return withSetting(run.host, project, async (setting) => {
    const roleOf = roleLoader(setting, project);
    const cast: { record: TaskRecord; role: Role }[] = [];
    for (const record of records.filter(({ messages }) => messages.length > 0)) {
      const { role } = choice.config === undefined ? record.spec : specUnder(project, record.spec);
      cast.push({ record, role: await roleOf(role) });
    }
    const boundary = boundaryOf({ dir: run.dir, stored: { ...run.stored, config: project.config } }, project.base);
    const written = cast.flatMap(({ record, role }) => writtenBy(record, role, boundary));
    const isOwnWork = (shown: string) => {
      const path = project.base.join(shown);
      return written.some((place) => path.isWithin(place) || place.isWithin(path));
    };
    const followers = [];
    for (const { record, role } of cast)
      followers.push(...(await replayTask({ run, setting, boundary, isOwnWork }, record, role)));

    const foreign = records.filter(({ messages, task }) => messages.length === 0 && task.status === "completed");
    return {
      dir: run.dir,
      tasks: new Set(followers.map(({ record }) => record)).size,
      messages: followers.reduce((sum, { counts }) => sum + counts.messages, 0),
      served: followers.reduce((sum, { counts }) => sum + counts.served, 0),
      differences: followers.flatMap(({ difference }) => difference ?? []).toSorted((a, b) => a.ts.localeCompare(b.ts)),
      skipped: [
        ...all.flatMap(({ task }) => (outdated.has(task.name) ? [{ task: task.name, reason: OUTDATED }] : [])),
        ...foreign.map(({ task }) => ({ task: task.name, reason: "it left no transcript" })),
        ...followers.flatMap(({ record, skipped }) => (skipped ? [{ task: record.task.name, reason: skipped }] : [])),
      ],
    };
  });
}

/** Each task runs alone, among its children as the record had them at each step, so no order of finishing can come into it. */
export function replayRun(host: Host, choice: RunChoice): Promise<Replay> {
  const now = timestamp(host.clock);
  return lookAtRun(host, choice, (run) => replay(run, choice, now));
}
