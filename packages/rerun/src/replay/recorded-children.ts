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
import { createChildren, type Run } from "@ancalagon/runtime";
import { compareAsJson } from "./difference.ts";
import type { ReplayChecker } from "./replay-checker.ts";

/** Returns the children as they stood after `events`, which are the start of their log. */
function rewindChildren(children: readonly TaskState[], events: readonly AgentEvent[]): Map<string, TaskState> {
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

/** Returns the real `Children`, over a bus that shows `getStates()` and can change nothing else. */
function showChildren(
  run: Run,
  task: TaskState,
  getStates: () => Map<string, TaskState>,
  mayCollect: (child: TaskState) => boolean = () => true,
): Children {
  const bus: Bus = {
    ...run.bus,
    task: (name) => Promise.resolve(getStates().get(name)),
    tasks({ statuses } = {}) {
      const all = [...getStates().values()];
      return Promise.resolve(
        all.filter((child) => !statuses || (statuses.includes(child.status) && mayCollect(child))),
      );
    },
    collect(agents, collectedBy) {
      const [taken, states] = [new Set(agents), getStates()];
      for (const [name, child] of states) if (taken.has(child.agent)) states.set(name, { ...child, collectedBy });
      return Promise.resolve();
    },
  };
  return createChildren({ run: { ...run, bus }, task });
}

/** Returns the children's events that an attempt certainly knew of, at the message that its replay has reached. */
function listKnownEvents({ record, attempt, done }: ReplayChecker): readonly AgentEvent[] {
  const { messages, calls, childEvents } = record;
  if (childEvents.length === 0) return [];
  const listOwn = (count: number): Message[] => messages.slice(0, count).filter(({ agent }) => agent === attempt.agent);
  // News is told before the first reply and must come out exactly, so until then times, which can tie, are not trusted.
  const hasReplied = listOwn(done).some(({ role }) => role === "assistant");
  const isKnown = ({ id, ts, key = "" }: AgentEvent) => {
    const cause = calls.get(key);
    if (cause) return (cause.result?.seq ?? Infinity) <= done;
    return hasReplied && ts < (messages[done - 1]?.ts ?? "") && id < (attempt.ended?.id ?? Infinity);
  };
  const told = listOwn(done + 1).flatMap((message) => (message.role === "user" && message.news_through) || []);
  const last = Math.max(attempt.running?.id ?? 0, ...told, childEvents.findLast(isKnown)?.id ?? 0);
  return childEvents.filter(({ id }) => id <= last);
}

/** Shows a model its children as the record had them at each of its messages. */
export function showChildrenToModel(run: Run, checker: ReplayChecker): Children {
  const { task, children } = checker.record;
  return showChildren(run, task, () => rewindChildren(children, listKnownEvents(checker)));
}

/** Shows a function its children as they were when it ended. It collects those that it collected then, and no others. */
export function showChildrenToFunction(run: Run, { record, attempt }: ReplayChecker): Children {
  const events = record.childEvents.filter(({ id }) => id < (attempt.ended?.id ?? Infinity));
  const collected = new Set(events.flatMap(({ status, agent }) => (status === "collected" ? [agent] : [])));
  const wasCollected = ({ agent }: TaskState) => collected.has(agent);
  const uncollected = events.filter(({ id, status }) => status !== "collected" || id < attempt.queued.id);
  const states = rewindChildren(record.children, uncollected);
  return showChildren(run, record.task, () => states, wasCollected);
}

/** Returns a bus that does nothing, and tells the checker of a delegation that is not the recorded one. */
export function createRecordedBus({ folder }: Run, checker: ReplayChecker): AgentBus {
  const nothing = () => Promise.resolve();
  return {
    ...NO_BUS,
    answer: nothing,
    retry: nothing,
    cancel: nothing,
    review: nothing,
    dispatch: () => Promise.resolve("Accepted."),
    watch: () => undefined,
    requireWaker: nothing,
    delegate(role, { task_id, goal, input }) {
      const spec = folder.task(childName(checker.record.task.name, task_id)).spec.find();
      const recorded = spec && { role: spec.role.name, goal: spec.goal, input: spec.input };
      const mismatch = compareAsJson(`task ${task_id} is delegated otherwise`, recorded, { role, goal, input });
      if (!mismatch) return nothing();
      checker.differ(mismatch);
      return Promise.reject(new Refusal(mismatch.what));
    },
  };
}
