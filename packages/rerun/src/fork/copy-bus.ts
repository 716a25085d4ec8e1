import { ROOT, Status, Wake, type AgentEvent, type Bus, type Change, type TaskState } from "@ancalagon/contracts";
import { openRunBus, readOutcome, type Run } from "@ancalagon/runtime";
import type { RunFolder } from "@ancalagon/store";
import * as v from "valibot";
import type { RunCut } from "./run-cut.ts";

const Sleeper = v.object({ wake: v.optional(Wake) });

const FORKED = { source: "operator", summary: "the run was forked" } as const;

/** Makes the source's changes again, in order and under the same rules, so that agents and events keep their numbers. */
function makeReenactor(source: Run, tasks: readonly TaskState[], bus: Bus, done: readonly AgentEvent[]) {
  const byName = new Map(tasks.map((task) => [task.name, task]));
  const queued = done.filter(({ status }) => status === "queued");
  const [made, keys] = [new Set(queued.map(({ task }) => task)), new Set(queued.map(({ key }) => key))];

  function queue(task: TaskState, event: AgentEvent): Promise<Change> {
    // One cancellation queues many tasks under one key, which would pass for a repeat here.
    const cause = { ...event, key: keys.has(event.key) ? undefined : event.key };
    const isNew = !made.has(task.name);
    made.add(task.name);
    keys.add(event.key);
    return isNew ? bus.create(task, cause) : bus.enqueue(task.name, Status.options, cause);
  }

  function move(task: TaskState, event: AgentEvent, status: Status): Promise<Change> {
    const outcome = status === "idling" ? readOutcome(source, { ...task, agent: event.agent, status }) : {};
    return bus.record(event.agent, status, { ...event, wake: v.parse(Sleeper, outcome).wake });
  }

  return async (event: AgentEvent): Promise<void> => {
    const { id, agent, status, key = "" } = event;
    if (status === "collected") return bus.collect([agent], key);
    const task = byName.get(event.task);
    const change = task && (await (status === "queued" ? queue(task, event) : move(task, event, status)));
    if (change?.task.event !== id || change.task.agent !== agent) {
      throw new Error(`Event ${id} of ${source.folder.dir.text} does not follow from those before it.`);
    }
  };
}

/** The last event of the root, and of each task that was at work, unless the task is queued. */
function findStopped(events: readonly AgentEvent[]): AgentEvent[] {
  const latest = new Map(events.filter(({ status }) => status !== "collected").map((event) => [event.task, event]));
  return [...latest.values()].filter(
    ({ task, status }) => status === "claimed" || status === "running" || (task === ROOT && status !== "queued"),
  );
}

/**
 * Makes the bus of a fork: the source's history up to the cut, with the root and all that was at work queued again.
 * It goes on from wherever an earlier try stopped.
 */
export async function copyBus(source: Run, cut: RunCut, target: RunFolder): Promise<void> {
  let time = cut.moment;
  const clock = { ...source.host.clock, now: () => Date.parse(time) };
  const tasks = await source.bus.tasks();
  target.fs.makeFolder(target.paths.tasks);
  await using bus = await openRunBus({ ...source.host, clock }, target);
  await bus.migrate();
  const done = cut.events.slice(0, (await bus.cursors()).event);
  const reenact = makeReenactor(source, tasks, bus, done);
  for (const event of cut.events.slice(done.length)) {
    time = event.ts;
    await reenact(event);
  }
  // The bus refuses each of the changes below when it has been made already.
  const stopped = findStopped(cut.events);
  time = cut.moment;
  for (const { agent } of stopped) await bus.record(agent, "paused", FORKED);
  clock.now = () => source.host.clock.now();
  for (const { task } of stopped) await bus.enqueue(task, Status.options, FORKED);
}
