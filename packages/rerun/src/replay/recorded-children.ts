import {
  childName,
  NO_BUS,
  Refusal,
  type AgentBus,
  type AgentEvent,
  type Bus,
  type Children,
  type Message,
  type TaskState,
} from "@ancalagon/contracts";
import { createChildren, type AttemptContext, type AttemptLog } from "@ancalagon/runtime";
import { compareAsJson, type Contrast } from "./difference.ts";
import type { TaskRecord } from "./task-record.ts";

/** The children as they stood after `events`, which are the start of their log. */
function statesAfter(children: readonly TaskState[], events: readonly AgentEvent[]): Map<string, TaskState> {
  const latest = new Map(children.map((child) => [child.name, child]));
  const states = new Map<string, TaskState>();
  for (const { task, id: event, ts: since, agent, status, summary, key = "" } of events) {
    const known = states.get(task) ?? latest.get(task);
    if (!known) continue;
    const change =
      status === "collected" ? { collectedBy: key } : { agent, status, summary, event, since, collectedBy: undefined };
    states.set(task, { ...known, ...change });
  }
  return states;
}

/** The real `Children`, over a bus that shows `states()` and can change nothing else. */
function childrenAmong(
  attemptContext: AttemptContext,
  states: () => Map<string, TaskState>,
  isTaken: (child: TaskState) => boolean = () => true,
): Children {
  const bus: Bus = {
    ...attemptContext.run.bus,
    task: (name) => Promise.resolve(states().get(name)),
    tasks({ statuses } = {}) {
      const all = [...states().values()];
      return Promise.resolve(statuses ? all.filter((child) => statuses.includes(child.status) && isTaken(child)) : all);
    },
    collect(agents, collectedBy) {
      const taken = new Set(agents);
      for (const [name, child] of states()) if (taken.has(child.agent)) states().set(name, { ...child, collectedBy });
      return Promise.resolve();
    },
  };
  return createChildren({ ...attemptContext, run: { ...attemptContext.run, bus } });
}

/** The last event that an attempt certainly knew of, once `done` messages were written. */
function findHorizon(record: TaskRecord, { agent, running, ended }: AttemptLog, done: number): number {
  const [last, next] = [record.messages[done - 1], record.messages[done]];
  const newsIn = (message?: Message) =>
    (message?.role === "user" && message.agent === agent && message.news_through) || 0;
  // News is made before the first reply and must come out exactly, so until then time, which can tie, is not trusted.
  const hasReplied = record.messages.some(
    (message) => message.seq <= done && message.agent === agent && message.role === "assistant",
  );
  const [lastTime, lastEvent] = [last?.ts ?? "", ended?.id ?? Infinity];
  const isKnown = ({ id, ts, key = "" }: AgentEvent) => {
    const own = record.exchanges.get(key);
    if (own) return (own.result?.seq ?? Infinity) <= done;
    return hasReplied && ts < lastTime && id < lastEvent;
  };
  const told = record.messages.slice(0, done).map(newsIn);
  return Math.max(
    running?.id ?? 0,
    newsIn(next),
    ...told.filter(Boolean),
    record.childEvents.findLast(isKnown)?.id ?? 0,
  );
}

/** A conversing attempt's children, each time as the record had them at the message that the replay has reached. */
export function childrenAsTheyWere(
  attemptContext: AttemptContext,
  record: TaskRecord,
  attempt: AttemptLog,
  done: () => number,
): Children {
  return childrenAmong(attemptContext, () => {
    const horizon = record.children.length > 0 ? findHorizon(record, attempt, done()) : 0;
    return statesAfter(
      record.children,
      record.childEvents.filter(({ id }) => id <= horizon),
    );
  });
}

/** A function's children, as they were when it ended. It collects again those that it collected then, and no others. */
export function childrenAsTheyEnded(
  attemptContext: AttemptContext,
  record: TaskRecord,
  { queued, ended }: AttemptLog,
): Children {
  const events = record.childEvents.filter(({ id }) => id < (ended?.id ?? Infinity));
  const taken = new Set(events.flatMap(({ status, agent }) => (status === "collected" ? [agent] : [])));
  const states = statesAfter(
    record.children,
    events.filter(({ id, status }) => status !== "collected" || id < queued.id),
  );
  return childrenAmong(
    attemptContext,
    () => states,
    ({ agent }) => taken.has(agent),
  );
}

/** A bus that does nothing, and tells `differ` of a delegation that is not the recorded one. */
export function recordedBus({ run, task }: AttemptContext, differ: (contrast: Contrast) => void): AgentBus {
  const nothing = () => Promise.resolve();
  return {
    answer: nothing,
    retry: nothing,
    cancel: nothing,
    review: nothing,
    dispatch: () => Promise.resolve("Accepted."),
    watch: () => undefined,
    exclusively: (change) => NO_BUS.exclusively(change),
    requireWaker: nothing,
    delegate(role, { task_id, goal, input }) {
      const spec = run.folder.task(childName(task.name, task_id)).spec.find();
      const recorded = spec && { role: spec.role.name, goal: spec.goal, input: spec.input };
      const contrast = compareAsJson(`task ${task_id} is delegated otherwise`, recorded, { role, goal, input });
      if (!contrast) return nothing();
      differ(contrast);
      return Promise.reject(new Refusal(contrast.what));
    },
  };
}
