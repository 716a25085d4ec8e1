import {
  formatCount,
  head,
  inline,
  isAmong,
  joinText,
  listCalls,
  LIVE,
  Message,
  setApart,
  ToolResult,
  visibleJson,
  wasTurnedAway,
  type TaskState,
} from "@ancalagon/contracts";
import { findTask, isSupervised, lookAtRun, type Run } from "@ancalagon/runtime";
import { formatLine } from "./format.ts";

export type TaskMessage = { readonly task: string } & Message;

const POLL_MS = 250;

/** Makes a function that returns a task's new messages. It skips a task at rest until that task has another event. */
function makeMessageReader({ folder }: Run): (task: TaskState) => TaskMessage[] {
  const seen = new Map<string, { event: number; size: number; count: number }>();
  return ({ name, event, status }) => {
    const known = seen.get(name) ?? { event: 0, size: 0, count: 0 };
    if (known.event === event && !isAmong(LIVE, status)) return [];
    const { transcript } = folder.task(name);
    const { size } = folder.fs.stat(transcript.path);
    const fresh = size === known.size ? [] : transcript.read().slice(known.count);
    seen.set(name, { event, size, count: known.count + fresh.length });
    return fresh.map((message) => ({ task: name, ...message }));
  };
}

/** Yields the messages of a run or of one task, and then each as it is written, until no supervisor is at work. */
export async function* watchRun(run: Run, only?: string): AsyncGenerator<TaskMessage> {
  const { host, folder } = run;
  const name = only === undefined ? undefined : (await findTask(run, only)).name;
  const readUnseen = makeMessageReader(run);
  for (;;) {
    // This is asked first, so that the last look comes after the last write.
    const isOver = !isSupervised(folder);
    const tasks = await lookAtRun(host, { runDir: folder.dir }, ({ bus }) => bus.tasks());
    yield* sortByTime(tasks.filter((task) => name === undefined || task.name === name).map(readUnseen));
    if (isOver) return;
    await host.clock.sleep(POLL_MS);
  }
}

/** Merges the tasks' messages by time, and keeps each task's own order even if the clock was set back. */
function sortByTime(tasks: readonly (readonly TaskMessage[])[]): TaskMessage[] {
  const timed = tasks.flatMap((messages) => {
    let time = 0;
    return messages.map((message) => ({ message, time: (time = Math.max(time, Date.parse(message.ts))) }));
  });
  return timed.toSorted((a, b) => a.time - b.time).map(({ message }) => message);
}

/** Returns a tool's name as a model wrote it: in quotes, unless it has the form of a real one. */
export function nameTool(name: string): string {
  return /^[\w-]{1,64}$/.test(name) ? name : visibleJson(head(name, 64));
}

/** Returns the word for what became of a call. It was refused if it never reached its tool, or the tool forbade it. */
export function nameResult(result: ToolResult): string {
  return wasTurnedAway(result) || result.forbidden ? "refused" : result.status;
}

/** Says who speaks in a message, or which tool gave it and how that went. */
export function nameSpeaker(message: Message): string {
  if (message.role === "checkpoint")
    return `${message.handover ? "handover" : "checkpoint"} of messages 1 to ${message.through}`;
  if (message.role !== "tool")
    return message.role === "assistant" && message.origin === "data" ? "model" : message.origin;
  const [result] = message.blocks;
  return `${nameTool(result.name)} ${result.status === "ok" ? "result" : nameResult(result)}${result.cut ? " (cut)" : ""}`;
}

const SHOWN = { lines: 4, length: 160 };
const GUTTER = "    > ";

/** Returns `text` behind the gutter. Unless it is to be whole, what is left out of it is counted outside the gutter. */
function quoteBlock(text: string, isWhole: boolean): string[] {
  if (text === "") return [];
  if (isWhole) return [setApart(text, GUTTER)];
  const lines = text.split(/\r?\n/);
  const left = lines.length - SHOWN.lines;
  const cut = (line: string) => (line.length > SHOWN.length ? `${head(line, SHOWN.length)}…` : line);
  const start = setApart(lines.slice(0, SHOWN.lines).map(cut).join("\n"), GUTTER);
  return [start, ...(left > 0 ? [`    …and ${formatCount(left, "more line")}`] : [])];
}

/** Returns a heading with the message set apart below it, so that none of its lines can pass for a heading or a call. */
export function describeSaid(message: TaskMessage, isWhole: boolean): string {
  const heading = `${message.ts.slice(11, 19)} ${inline(message.task)} #${message.seq} ${nameSpeaker(message)}`;
  const text = message.role === "tool" ? message.blocks[0].text : joinText(message);
  const calls = listCalls(message).map(
    (call) => `    → ${nameTool(call.name)} ${formatLine(call.arguments, isWhole ? Infinity : SHOWN.length)}`,
  );
  return [heading, ...quoteBlock(text, isWhole), ...calls].join("\n");
}
