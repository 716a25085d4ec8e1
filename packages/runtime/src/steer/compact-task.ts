import {
  isAmong,
  LIVE,
  Refusal,
  UNFINISHED,
  WORKING,
  type Draft,
  type Message,
  type TaskState,
} from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import { summarise, viewLimit } from "@ancalagon/session";
import { countNotesRead, findCut, lastReply, listOpenCalls } from "@ancalagon/transcript";
import { openMeteredModel } from "../attempt/meter.ts";
import { formatRunCommand } from "../commands.ts";
import type { Run } from "../contexts.ts";
import { findModelSettings } from "../project/models.ts";
import { isSupervised } from "../run/lock.ts";

/** How a compaction or a handover went. Unless it is "done", the transcript is as it was. */
export type CompactionResult =
  | { readonly kind: "done"; readonly through: number }
  | { readonly kind: "needless" }
  | { readonly kind: "failed"; readonly reason: string };

const POLL_MS = 200;
const MOVED_ON = "The task was started, cancelled or written to meanwhile.";

/** Reads the transcript of a task at rest, and refuses a task that is not. */
function readAtRest({ folder }: Run, task: TaskState): readonly Message[] {
  if (!isAmong(LIVE, task.status)) return folder.task(task.name).transcript.read();
  const advice = isSupervised(folder)
    ? `Wait until it rests, or stop it first:\n  ${formatRunCommand(folder, "pause")}`
    : `No supervisor is at work to bring it to rest. Continue the run first:\n  ${formatRunCommand(folder, "run")}`;
  throw new Refusal(`Task ${task.name} is ${task.status}. ${advice}`);
}

/** Resolves once the task's status changes, or `over` aborts. */
async function awaitChange({ bus, host }: Run, task: TaskState, over: AbortSignal): Promise<void> {
  while (!over.aborted && (await bus.task(task.name))?.event === task.event) await host.clock.sleep(POLL_MS, over);
}

/** Has the task's model summarise the messages up to `cut`. No lock is held, so it gives up as soon as the task moves on. */
async function requestSummary(run: Run, task: TaskState, messages: readonly Message[], cut: number) {
  const { config } = run.project;
  const { role } = run.folder.task(task.name).spec.read();
  const settings = role.run ? undefined : findModelSettings(config, role);
  if (!settings) throw new Refusal(`Task ${task.name} has no model, and so no conversation to summarise.`);
  const stop = new AbortController();
  const context = {
    ...openMeteredModel(run, settings),
    task: task.name,
    agent: task.agent,
    clock: run.host.clock,
    signal: stop.signal,
    onEvent: () => undefined,
  };
  const limit = viewLimit({ ...context, compactAboveTokens: config.limits.compact_above_tokens });
  // A call that was killed under this number must not be settled with this one's usage.
  await context.meter.close({ agent: task.agent, seq: messages.length + 1 }, undefined);
  const watch = awaitChange(run, task, stop.signal).finally(() => stop.abort(new Error(MOVED_ON)));
  try {
    return await summarise(context, { messages, cut, limit });
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    return { kind: "failed", reason: errorMessage(stop.signal.reason) } as const;
  } finally {
    stop.abort();
    await watch;
  }
}

/** Appends `drafts` as the transcript's one writer. Returns false if it or the task has changed since `messages` were read. */
async function appendIfUnchanged(run: Run, task: TaskState, messages: readonly Message[], drafts: readonly Draft[]) {
  let isWritten = false;
  await run.bus.whileUnchanged(task, () => {
    const writer = { agent: messages.at(-1)?.agent ?? task.agent, clock: run.host.clock };
    const transcript = run.folder.task(task.name).transcript.open(writer);
    isWritten = transcript.messages.length === messages.length;
    if (isWritten) for (const draft of drafts) transcript.append(draft);
  });
  return isWritten;
}

/** Covers all but the latest turn of a task at rest with a checkpoint. */
export async function compactTask(run: Run, task: TaskState): Promise<CompactionResult> {
  const messages = readAtRest(run, task);
  const through = findCut(messages, 0);
  if (through === undefined) return { kind: "needless" };
  const summary = await requestSummary(run, task, messages, through);
  if (summary.kind !== "written") return { kind: "failed", reason: summary.reason };
  const isSaved = await appendIfUnchanged(run, task, messages, [summary.draft]);
  return isSaved ? { kind: "done", through } : { kind: "failed", reason: MOVED_ON };
}

/** Refuses a task that has nothing to hand over, or whose fresh conversation would lose something. */
async function requireHandable({ bus, folder }: Run, task: TaskState, messages: readonly Message[]): Promise<void> {
  const { name, status } = task;
  if (!isAmong(UNFINISHED, status)) throw new Refusal(`Task ${name} is ${status}, and will not go on.`);
  if (!lastReply(messages)) throw new Refusal(`Task ${name} has had no turn, so there is nothing to hand over.`);
  const children = await bus.tasks({ parent: name });
  const pending = children.filter((child) =>
    isAmong(WORKING, child.status) ? child.awaited : child.collectedBy === undefined,
  );
  const notes = folder.task(name).notes.after(countNotesRead(messages));
  const ends = [
    ...listOpenCalls(messages).map(({ call }) => `its call to ${call.name} has no result`),
    ...notes.map(({ id }) => `it has not read note ${id}`),
    ...pending.map((child) => `it has not collected ${child.name}`),
  ];
  if (ends.length > 0) throw new Refusal(`Task ${name} has undelivered work: ${ends.join("; ")}. Let it go on first.`);
}

/** Closes a task's conversation under a summary. With instructions it is queued; without, it waits for the operator. */
export async function handOverTask(run: Run, task: TaskState, instructions?: string): Promise<CompactionResult> {
  const messages = readAtRest(run, task);
  await requireHandable(run, task, messages);
  const summary = await requestSummary(run, task, messages, messages.length);
  if (summary.kind !== "written") return { kind: "failed", reason: summary.reason };
  const drafts: Draft[] = [{ ...summary.draft, handover: true }];
  if (instructions !== undefined) {
    drafts.push({ role: "user", origin: "operator", blocks: [{ kind: "text", text: instructions }] });
  }
  if (!(await appendIfUnchanged(run, task, messages, drafts))) return { kind: "failed", reason: MOVED_ON };
  if (instructions !== undefined) {
    await run.bus.enqueue(task.name, [task.status], { source: "operator", summary: "it was handed over" });
  }
  return { kind: "done", through: messages.length };
}
