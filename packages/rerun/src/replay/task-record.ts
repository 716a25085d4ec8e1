import type { Access, LedgerEntry, Spec, AgentEvent, Message, TaskState } from "@ancalagon/contracts";
import type { AttemptLog, Run } from "@ancalagon/runtime";
import { exchangesIn, type Exchange } from "@ancalagon/session";
import type { TaskFolder } from "@ancalagon/store";

/** All that a run holds about one task. */
export interface TaskRecord {
  readonly task: TaskState;
  readonly folder: TaskFolder;
  readonly spec: Spec;
  readonly messages: readonly Message[];
  /** By effect id. */
  readonly exchanges: ReadonlyMap<string, Exchange>;
  readonly ledger: readonly LedgerEntry[];

  readonly accesses: readonly Access[];
  readonly attempts: readonly AttemptLog[];
  readonly children: readonly TaskState[];
  readonly childEvents: readonly AgentEvent[];
}

/** Adds a task's files to what the bus says of it. What a live run wrote after `now` is left out. */
export function readRecord(
  run: Run,
  known: Pick<TaskRecord, "task" | "attempts" | "children" | "childEvents">,
  now: string,
): TaskRecord {
  const folder = run.folder.task(known.task.name);
  const ended = new Set(known.attempts.flatMap(({ agent, ended: ending }) => (ending ? [agent] : [])));
  const all = folder.transcript.read();
  const messages = all.slice(0, all.findLastIndex(({ agent, ts }) => ended.has(agent) || ts < now) + 1);
  return {
    ...known,
    folder,
    messages,
    spec: folder.spec.read(),
    exchanges: new Map(exchangesIn(messages).map((exchange) => [exchange.effect, exchange])),
    ledger: folder.ledger.read(),
    accesses: folder.access.read(),
  };
}

/** The messages that an attempt wrote itself lie from `start` up to `end`. Steering or compacting may have added more under its number. */
export function findSpan({ messages }: TaskRecord, { agent, ended }: AttemptLog): { start: number; end: number } {
  // Word of a wake that came by no note was there before the attempt took its first step.
  const isWord = (message: Message) =>
    message.role === "user" && message.wake !== undefined && message.note === undefined;
  const start =
    messages.findLastIndex((message) => message.agent < agent || (message.agent === agent && isWord(message))) + 1;
  const isAside = (message: Message) =>
    message.role === "checkpoint" ||
    (message.role === "user" && message.origin !== "harness" && message.note === undefined && message.seq > 1);
  const isOwn = (message: Message) =>
    message.agent === agent && !isAside(message) && (!ended || message.ts <= ended.ts);
  return { start, end: Math.max(start, messages.findLastIndex(isOwn) + 1) };
}
