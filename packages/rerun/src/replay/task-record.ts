import type { Access, AgentEvent, LedgerEntry, Message, Spec, TaskState } from "@ancalagon/contracts";
import { groupAttempts, type AttemptLog, type Run } from "@ancalagon/runtime";
import type { TaskFolder } from "@ancalagon/store";
import { pairCalls, type PairedCall } from "@ancalagon/transcript";

/** All that a run holds about one task. */
export interface TaskRecord {
  readonly task: TaskState;
  readonly folder: TaskFolder;
  readonly spec: Spec;
  readonly messages: readonly Message[];
  /** The calls in `messages`, by effect id. */
  readonly calls: ReadonlyMap<string, PairedCall>;
  readonly ledger: readonly LedgerEntry[];
  readonly accesses: readonly Access[];
  readonly attempts: readonly RecordedAttempt[];
  readonly children: readonly TaskState[];
  readonly childEvents: readonly AgentEvent[];
}

/** An attempt, with the indexes of the messages that it wrote itself: from `start` up to `end`. */
export type RecordedAttempt = AttemptLog & { readonly start: number; readonly end: number };

/** Finds an attempt's own messages. Steering or compacting may have added others under its number. */
export function findSpan(messages: readonly Message[], attempt: AttemptLog): RecordedAttempt {
  const { agent, ended } = attempt;
  // The message that says why a task woke is written before the attempt's first step, unless a note woke it.
  const isWake = (message: Message) =>
    message.role === "user" && message.wake !== undefined && message.note === undefined;
  const isBefore = (message: Message) => message.agent < agent || (message.agent === agent && isWake(message));
  const isFromOutside = (message: Message) =>
    message.role === "checkpoint" ||
    (message.role === "user" && message.origin !== "harness" && message.note === undefined && message.seq > 1);
  const isOwn = (message: Message) =>
    message.agent === agent && !isFromOutside(message) && (!ended || message.ts <= ended.ts);
  const start = messages.findLastIndex(isBefore) + 1;
  return { ...attempt, start, end: Math.max(start, messages.findLastIndex(isOwn) + 1) };
}

/** Reads the record of each task, parents first. It leaves out what a live run wrote after `now`. */
export async function readRecords(run: Run, now: string): Promise<TaskRecord[]> {
  const [tasks, events] = [await run.bus.tasks(), await run.bus.eventsAfter(0)];
  const attemptsByTask = groupAttempts(events);
  const children = Map.groupBy(tasks, ({ parent }) => parent);
  const childEvents = Map.groupBy(events, ({ parent }) => parent);
  return tasks.map((task) => {
    const [folder, attempts] = [run.folder.task(task.name), attemptsByTask.get(task.name) ?? []];
    const ended = new Set(attempts.map((attempt) => attempt.ended?.agent));
    const all = folder.transcript.read();
    const messages = all.slice(0, all.findLastIndex(({ agent, ts }) => ended.has(agent) || ts < now) + 1);
    return {
      task,
      folder,
      messages,
      attempts: attempts.map((attempt) => findSpan(messages, attempt)),
      children: children.get(task.name) ?? [],
      childEvents: childEvents.get(task.name) ?? [],
      spec: folder.spec.read(),
      calls: new Map(pairCalls(messages).map((paired) => [paired.effect, paired])),
      ledger: folder.ledger.read(),
      accesses: folder.access.read(),
    };
  });
}
