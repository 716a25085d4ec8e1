import { ROOT, Status, Wake, type AgentEvent, type Change, type TaskState } from "@ancalagon/contracts";
import { openRunBus, readOutcome, type Run } from "@ancalagon/runtime";
import type { RunFolder } from "@ancalagon/store";
import * as v from "valibot";

const WithWake = v.object({ wake: v.optional(Wake) });

const FORKED = { source: "operator", summary: "the run was forked" } as const;

/** Returns the last event of each task that was at work, and that of the root unless the root is queued. */
function findStopped(events: readonly AgentEvent[]): AgentEvent[] {
  const latest = new Map(events.filter(({ status }) => status !== "collected").map((event) => [event.task, event]));
  return [...latest.values()].filter(
    ({ task, status }) => status === "claimed" || status === "running" || (task === ROOT && status !== "queued"),
  );
}

/**
 * Makes the bus of a fork. It makes the changes behind `events` again, in order, so that agents and events keep their
 * numbers, and then queues the root and every task that was at work. It goes on from wherever an earlier try stopped.
 */
export async function copyBus(source: Run, events: readonly AgentEvent[], moment: string, to: RunFolder) {
  let time = moment;
  const clock = { ...source.host.clock, now: () => Date.parse(time) };
  const tasks = new Map((await source.bus.tasks()).map((task) => [task.name, task]));
  to.fs.makeFolder(to.paths.tasks);
  await using bus = await openRunBus({ ...source.host, clock }, to);
  await bus.migrate();
  const queued = events.filter(({ status }) => status === "queued");
  const [byTask, byKey] = [Map.groupBy(queued, ({ task }) => task), Map.groupBy(queued, ({ key }) => key)];

  function repeatChange(task: TaskState, event: AgentEvent, status: Status): Promise<Change> {
    if (status !== "queued") {
      const outcome = status === "idling" ? readOutcome(source, { ...task, agent: event.agent, status }) : {};
      return bus.record(event.agent, status, { ...event, wake: v.parse(WithWake, outcome).wake });
    }
    // One cancellation queues many tasks under one key, and the bus would take all but the first for repeats.
    const cause = { ...event, key: byKey.get(event.key)?.[0] === event ? event.key : undefined };
    const isNew = byTask.get(task.name)?.[0] === event;
    return isNew ? bus.create(task, cause) : bus.enqueue(task.name, Status.options, cause);
  }

  async function repeatEvent(event: AgentEvent): Promise<void> {
    const { id, agent, status, key = "" } = event;
    time = event.ts;
    if (status === "collected") return bus.collect([agent], key);
    const task = tasks.get(event.task);
    const change = task && (await repeatChange(task, event, status));
    if (change?.task.event !== id || change.task.agent !== agent) {
      throw new Error(`Event ${id} of ${source.folder.dir.text} does not follow from those before it.`);
    }
  }

  for (const event of events.slice((await bus.cursors()).event)) await repeatEvent(event);
  // The bus refuses each of the changes below when it has been made already.
  const stopped = findStopped(events);
  time = moment;
  for (const { agent } of stopped) await bus.record(agent, "paused", FORKED);
  clock.now = () => source.host.clock.now();
  for (const { task } of stopped) await bus.enqueue(task, Status.options, FORKED);
}
