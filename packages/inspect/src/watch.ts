import {
  callsIn,
  counted,
  head,
  inline,
  isAmong,
  LIVE,
  setApart,
  textIn,
  visibleJson,
  wasTurnedAway,
  type Message,
  type TaskState,
} from "@ancalagon/contracts";
import { findTask, isSupervised, lookAtRun, type Run } from "@ancalagon/runtime";
import { oneLine } from "./one-line.ts";

/** A message, and whose it is. */
export type Said = { readonly task: string } & Message;

const POLL_MS = 250;

/** Gives each task's messages that it has not given before. A task at rest is not looked at until it moves. */
function newMessages({ folder }: Run): (task: TaskState) => Said[] {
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

/** The messages of a run, or of one task: those so far, then each as it is written, until no supervisor is at work. */
export async function* watchRun(run: Run, only?: string): AsyncGenerator<Said> {
  const { host, folder } = run;
  const name = only === undefined ? undefined : (await findTask(run, only)).name;
  const unseen = newMessages(run);
  for (;;) {
    // Asked first, so that the last look comes after the last write.
    const isOver = !isSupervised(folder);
    const tasks = await lookAtRun(host, { runDir: folder.dir }, ({ bus }) => bus.tasks());
    yield* inOrder(tasks.filter((task) => name === undefined || task.name === name).map(unseen));
    if (isOver) return;
    await host.clock.sleep(POLL_MS);
  }
}

/** By time, but with each task's own order kept even if the clock was set back. */
function inOrder(tasks: readonly (readonly Said[])[]): Said[] {
  const timed = tasks.flatMap((messages) => {
    let time = 0;
    return messages.map((said) => ({ said, time: (time = Math.max(time, Date.parse(said.ts))) }));
  });
  return timed.toSorted((a, b) => a.time - b.time).map(({ said }) => said);
}

/** Returns a tool's name as a model wrote it: in quotes, unless it has the form of a real one. */
export function nameTool(name: string): string {
  return /^[\w-]{1,64}$/.test(name) ? name : visibleJson(head(name, 64));
}

/** Who speaks in a message, or which tool gives it and how that went. */
export function speakerOf(message: Message): string {
  if (message.role === "checkpoint")
    return `${message.handover ? "handover" : "checkpoint"} of messages 1 to ${message.through}`;
  if (message.role !== "tool")
    return message.role === "assistant" && message.origin === "data" ? "model" : message.origin;
  const [result] = message.blocks;
  const verdict = wasTurnedAway(result) ? "refused" : result.status === "ok" ? "result" : "failed";
  return `${nameTool(result.name)} ${verdict}`;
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
  return [start, ...(left > 0 ? [`    …and ${counted(left, "more line")}`] : [])];
}

/** A heading, and below it the message, set apart so that none of its lines can pass for a heading or a call. */
export function describeSaid(said: Said, isWhole: boolean): string {
  const heading = `${said.ts.slice(11, 19)} ${inline(said.task)} #${said.seq} ${speakerOf(said)}`;
  const text = said.role === "tool" ? said.blocks[0].text : textIn(said);
  const calls = callsIn(said).map(
    (call) => `    → ${nameTool(call.name)} ${oneLine(call.arguments, isWhole ? Infinity : SHOWN.length)}`,
  );
  return [heading, ...quoteBlock(text, isWhole), ...calls].join("\n");
}
