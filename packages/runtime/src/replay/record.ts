import {
  Access,
  LedgerEntry,
  readJournal,
  readJson,
  runFiles,
  Spec,
  Step,
  taskFiles,
  type AgentEvent,
  type Message,
  type TaskState,
} from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { exchangesIn, type Exchange } from "@ancalagon/session";
import { readTranscript } from "@ancalagon/transcript";
import type { AttemptLog } from "../attempt-log.ts";
import type { Run } from "../run-folder.ts";

/** All that a run holds about one task. */
export interface TaskRecord {
  readonly task: TaskState;
  readonly dir: PurePath;
  readonly spec: Spec;
  readonly messages: readonly Message[];
  /** By effect id. */
  readonly exchanges: ReadonlyMap<string, Exchange>;
  readonly ledger: readonly LedgerEntry[];
  readonly steps: readonly Step[];
  readonly accesses: readonly Access[];
  readonly attempts: readonly AttemptLog[];
  readonly children: readonly TaskState[];
  readonly childEvents: readonly AgentEvent[];
}

/** Adds a task's files to what the bus says of it. What a live run wrote after `now` is left out. */
export function readRecord(
  { host: { fs }, dir: runDir }: Run,
  known: Pick<TaskRecord, "task" | "attempts" | "children" | "childEvents">,
  now: string,
): TaskRecord {
  const dir = runFiles(runDir).task(known.task.name);
  const files = taskFiles(dir);
  const ended = new Set(known.attempts.flatMap(({ agent, ended: ending }) => (ending ? [agent] : [])));
  const all = readTranscript(fs, dir);
  const messages = all.slice(0, all.findLastIndex(({ agent, ts }) => ended.has(agent) || ts < now) + 1);
  return {
    ...known,
    dir,
    messages,
    spec: readJson(fs, files.spec, Spec),
    exchanges: new Map(exchangesIn(messages).map((exchange) => [exchange.effect, exchange])),
    ledger: readJournal(fs, files.ledger, LedgerEntry),
    steps: readJournal(fs, files.steps, Step),
    accesses: readJournal(fs, files.access, Access),
  };
}

/** The messages that an attempt wrote itself lie from `start` up to `end`. Steering or compacting may have added more under its number. */
export function spanOf({ messages }: TaskRecord, { agent, ended }: AttemptLog): { start: number; end: number } {
  const start = messages.findLastIndex((message) => message.agent < agent) + 1;
  const isAside = (message: Message) =>
    message.role === "checkpoint" ||
    (message.role === "user" && message.origin !== "harness" && message.note === undefined && message.seq > 1);
  const isOwn = (message: Message) =>
    message.agent === agent && !isAside(message) && (!ended || message.ts <= ended.ts);
  return { start, end: Math.max(start, messages.findLastIndex(isOwn) + 1) };
}
