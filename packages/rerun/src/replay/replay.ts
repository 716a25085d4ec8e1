import { childName, timestamp } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import type { Role } from "@ancalagon/profiles";
import {
  loadRole,
  makeBoundary,
  openRun,
  refuseFaults,
  type Host,
  type Project,
  type RunChoice,
} from "@ancalagon/runtime";
import { chooseProject, withProjectRole } from "../choose-project.ts";
import type { Difference } from "./difference.ts";
import { listWritten } from "./recorded-effects.ts";
import { replayTask } from "./replay-task.ts";
import { readRecords, type TaskRecord } from "./task-record.ts";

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

const DISCARDED = "the files that it was asked about changed during the run";

/** Returns the names of the tasks whose answers a parent has discarded, and of all below them, such as their reviews. */
function findDiscarded({ addOns }: Host, records: readonly TaskRecord[]): Set<string> {
  const discarded = new Set<string>();
  for (const { task, folder } of records) {
    if (discarded.has(task.parent ?? "")) discarded.add(task.name);
    for (const id of addOns.flatMap((addOn) => addOn.listDiscarded?.(folder) ?? []))
      discarded.add(childName(task.name, id));
  }
  return discarded;
}

/** Pairs each record with its role, which is loaded once, from the code as it is today. */
async function loadRoles(project: Project, records: readonly TaskRecord[], isOtherConfig: boolean) {
  const loaded = new Map<string, Awaited<ReturnType<typeof loadRole>>>();
  const roles = new Map<TaskRecord, Role>();
  for (const record of records) {
    const { role: config } = isOtherConfig ? withProjectRole(project, record.spec) : record.spec;
    const { role, faults } = loaded.get(JSON.stringify(config)) ?? (await loadRole(project, config));
    loaded.set(JSON.stringify(config), { role, faults });
    refuseFaults(project, faults);
    if (!role) throw new TypeError("A role with no faults can be put together.");
    roles.set(record, role);
  }
  return [...roles];
}

/**
 * Runs a recorded run again with no model, and writes nothing. With `config`, that file's roles stand in for the run's.
 * Each task runs alone, among its children as the record had them at each step, so no order of finishing can come into it.
 */
export async function replayRun(host: Host, choice: RunChoice): Promise<Replay> {
  const now = timestamp(host.clock);
  await using run = await openRun(host, choice, "look");
  await using project = chooseProject(run, choice);
  const records = await readRecords(run, now);
  const discarded = findDiscarded(host, records);
  const runnable = records.filter(({ task, messages }) => !discarded.has(task.name) && messages.length > 0);
  const roles = await loadRoles(project, runnable, choice.config !== undefined);

  const boundary = makeBoundary(project, run.folder.dir, run.stored);
  const written = roles.flatMap(([record, role]) => listWritten(record, role, boundary));
  const mayHaveWritten = (shown: string) => {
    const path = project.base.join(shown);
    return written.some((place) => path.isWithin(place) || place.isWithin(path));
  };
  const context = { run: { ...run, project }, boundary, mayHaveWritten };
  const checkers = [];
  for (const [record, role] of roles) checkers.push(...(await replayTask(context, record, role)));

  const leftOut = records.flatMap(({ task: { name: task, status }, messages }) => {
    if (discarded.has(task)) return [{ task, reason: DISCARDED }];
    return messages.length === 0 && status === "completed" ? [{ task, reason: "it left no transcript" }] : [];
  });
  const givenUp = checkers.flatMap(({ record, skipped: reason }) =>
    reason ? [{ task: record.task.name, reason }] : [],
  );
  return {
    dir: run.folder.dir,
    tasks: new Set(checkers.map(({ record }) => record)).size,
    messages: checkers.reduce((sum, { done, attempt }) => sum + done - attempt.start, 0),
    served: checkers.reduce((sum, { served }) => sum + served, 0),
    differences: checkers.flatMap(({ difference }) => difference ?? []).toSorted((a, b) => a.ts.localeCompare(b.ts)),
    skipped: [...leftOut, ...givenUp],
  };
}
