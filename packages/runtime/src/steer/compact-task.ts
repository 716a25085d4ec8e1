import {
  ANSWERED,
  isAmong,
  LIVE,
  readJson,
  Refusal,
  runFiles,
  Spec,
  taskFiles,
  WORKING,
  type CheckpointMessage,
  type Draft,
  type Message,
  type TaskState,
} from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import { modelFor, notesRead, summarise, viewLimit, type Scribe } from "@ancalagon/session";
import type { Transcript } from "@ancalagon/store";
import { cutFor, lastReply, openCalls, readTranscript } from "@ancalagon/transcript";
import { commandFor } from "../commands.ts";
import { isSupervised } from "../run/lock.ts";
import { meterFor } from "../attempt/meter.ts";
import { settingsFor, withRememberedAddress } from "../project/models.ts";
import type { Run } from "../run/open-run.ts";
import { openTask } from "../project/secrets.ts";

/** How a compaction or a handover went. Unless it is "done", the transcript is as it was. */
export type Upkeep =
  | { readonly kind: "done"; readonly through: number }
  | { readonly kind: "needless" }
  | { readonly kind: "failed"; readonly reason: string };

/** A task at rest, and its transcript as it was read. */
interface Resting {
  readonly run: Run;
  readonly task: TaskState;
  readonly messages: readonly Message[];
}

const POLL_MS = 200;
const MOVED_ON = "The task was started, cancelled or written to meanwhile.";

const folderOf = ({ run, task }: Omit<Resting, "messages">) => runFiles(run.dir).task(task.name);

function atRest(run: Run, task: TaskState): Resting {
  if (isAmong(LIVE, task.status)) {
    const advice = isSupervised(run.dir)
      ? `Wait until it rests, or stop it first:\n  ${commandFor(run.dir, "pause")}`
      : `No supervisor is at work to bring it to rest. Continue the run first:\n  ${commandFor(run.dir, "run")}`;
    throw new Refusal(`Task ${task.name} is ${task.status}. ${advice}`);
  }
  return { run, task, messages: readTranscript(run.host.fs, folderOf({ run, task })) };
}

function scribeFor({ run, task }: Resting, signal: AbortSignal): Scribe {
  const { host, stored, bus } = run;
  const { role } = readJson(host.fs, taskFiles(folderOf({ run, task })).spec, Spec);
  const settings = role.run ? undefined : settingsFor(stored.config, role);
  if (!settings) throw new Refusal(`Task ${task.name} has no model, and so no conversation to summarise.`);
  const model = modelFor(withRememberedAddress(run, settings), { ...host, base: run.dir.join(stored.base.path) });
  const meter = meterFor(bus, stored.config.limits, settings);
  return { task: task.name, agent: task.agent, model, meter, clock: host.clock, signal, onEvent: () => undefined };
}

/** Resolves once the task's status changes, or `over` aborts. */
async function change({ run: { bus, host }, task }: Resting, over: AbortSignal): Promise<void> {
  while (!over.aborted && (await bus.task(task.name))?.event === task.event) await host.clock.sleep(POLL_MS, over);
}

/** Has the summary written. No lock is held meanwhile, so it is given up as soon as the task moves on. */
async function summaryOf(resting: Resting, cut: number): Promise<Draft<CheckpointMessage> | string> {
  const { run, task, messages } = resting;
  const stop = new AbortController();
  const scribe = scribeFor(resting, stop.signal);
  const limit = viewLimit({ ...scribe, compactAboveTokens: run.stored.config.limits.compact_above_tokens });
  // A call that was killed under this number must not be settled with this one's usage.
  await scribe.meter.close({ agent: task.agent, seq: messages.length + 1 }, undefined);
  const watch = change(resting, stop.signal).finally(() => stop.abort(new Error(MOVED_ON)));
  try {
    const summary = await summarise(scribe, { messages, cut, limit });
    return summary.kind === "written" ? summary.draft : summary.reason;
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    return messageOf(stop.signal.reason);
  } finally {
    stop.abort();
    await watch;
  }
}

/** Appends to the transcript as its one writer, unless it or the task has changed since it was read. */
async function commit(resting: Resting, write: (transcript: Transcript) => void): Promise<boolean> {
  const { run, task, messages } = resting;
  let isWritten = false;
  await run.bus.whileUnchanged(task, () => {
    const writer = { agent: messages.at(-1)?.agent ?? task.agent, clock: run.host.clock };
    const transcript = openTask(run, task.name).transcript.open(writer);
    isWritten = transcript.messages.length === messages.length;
    if (isWritten) write(transcript);
  });
  return isWritten;
}

/** Covers all but the latest turn of a task at rest with a checkpoint. */
export async function compactTask(run: Run, task: TaskState): Promise<Upkeep> {
  const resting = atRest(run, task);
  const through = cutFor(resting.messages, 0);
  if (through === undefined) return { kind: "needless" };
  const draft = await summaryOf(resting, through);
  if (typeof draft === "string") return { kind: "failed", reason: draft };
  const isSaved = await commit(resting, (transcript) => transcript.append(draft));
  return isSaved ? { kind: "done", through } : { kind: "failed", reason: MOVED_ON };
}

/** What a fresh conversation would lose or leave hanging. */
async function looseEnds({ run, task, messages }: Resting): Promise<string[]> {
  const children = await run.bus.tasks({ parent: task.name });
  const pending = children.filter(({ status, awaited, collectedBy }) =>
    isAmong(WORKING, status) ? awaited : collectedBy === undefined,
  );
  const notes = openTask(run, task.name).notes.after(notesRead(messages));
  return [
    ...openCalls(messages).map(({ call }) => `its call to ${call.name} has no result`),
    ...notes.map(({ id }) => `it has not read note ${id}`),
    ...pending.map(({ name }) => `it has not collected ${name}`),
  ];
}

async function requireHandable(resting: Resting): Promise<void> {
  const { name, status } = resting.task;
  if (isAmong([...ANSWERED, "cancelled"], status)) throw new Refusal(`Task ${name} is ${status}, and will not go on.`);
  if (!lastReply(resting.messages))
    throw new Refusal(`Task ${name} has had no turn, so there is nothing to hand over.`);
  const ends = await looseEnds(resting);
  if (ends.length > 0) throw new Refusal(`Task ${name} has undelivered work: ${ends.join("; ")}. Let it go on first.`);
}

/** Closes a task's conversation under a summary. With instructions it is queued; without, it waits for the operator. */
export async function handOverTask(run: Run, task: TaskState, instructions?: string): Promise<Upkeep> {
  const resting = atRest(run, task);
  await requireHandable(resting);
  const through = resting.messages.length;
  const draft = await summaryOf(resting, through);
  if (typeof draft === "string") return { kind: "failed", reason: draft };
  const isSaved = await commit(resting, (transcript) => {
    transcript.append({ ...draft, handover: true });
    if (instructions === undefined) return;
    transcript.append({
      role: "user",
      origin: "operator",
      blocks: [{ kind: "text", text: instructions }],
    });
  });
  if (!isSaved) return { kind: "failed", reason: MOVED_ON };
  if (instructions !== undefined) {
    await run.bus.enqueue(task.name, [task.status], { source: "operator", summary: "it was handed over" });
  }
  return { kind: "done", through };
}
