import { parseJson, type ModelSettings } from "@ancalagon/contracts";
import { codeOf, messageOf } from "@ancalagon/fs";
import { createParser } from "eventsource-parser";
import type { Body } from "./body.ts";
import type { Post } from "./client.ts";
import { diagnose, plainText, Trouble } from "../errors.ts";
import { Fields, type Heard, type Listener } from "../apis/api.ts";

const TIMEOUT_S = 600;
const IDLE_TIMEOUT_S = 300;
const TAIL_LENGTH = 8000;

function isError(event: Fields): boolean {
  return Boolean(event.error) || event.type === "error" || event.object === "error";
}

function hear(listener: Listener, event: Fields): boolean {
  if (isError(event)) throw diagnose(event);
  return listener.hear(event);
}

function hearEvent(listener: Listener, name: string | undefined, data: string): boolean {
  if (name === "error") throw diagnose(data);
  // Keep-alives come as empty data, or as a word.
  if (name === "ping" || /^[\w\s-]*$/.test(data)) return false;
  const json = parseJson(Fields, data);
  if (json.kind === "valid") return hear(listener, { type: name, ...json.value });
  if (listener.hasStopped()) return false;
  throw new Trouble("broken", `the stream is garbled: ${data}`);
}

function hearWhole(listener: Listener, body: string): Heard {
  const text = body.replaceAll(/(^|\n):[^\n]*/g, "").trim();
  if (text === "") throw new Trouble("broken", "the reply is empty");
  if (text.startsWith("[")) throw diagnose(text);
  if (!text.startsWith("{")) throw new Trouble("stranger", plainText(text));
  const json = parseJson(Fields, text);
  if (json.kind === "invalid") throw new Trouble("broken", `the reply is garbled: ${text}`);
  if (!hear(listener, json.value)) throw diagnose(json.value);
  return listener.finish(true);
}

/** Some servers end with an error that is no event: in a field of its own, or as bare JSON after their events. */
function hearTail(tail: string, isStream: boolean): void {
  // What comes before the first break is only the end of a line.
  for (const line of tail.split("\n").slice(1)) {
    if (line.startsWith("error:")) throw diagnose(line.slice("error:".length).trim());
    const json = isStream && line.startsWith("{") ? parseJson(Fields, line) : undefined;
    if (json?.kind === "valid" && isError(json.value)) throw diagnose(json.value);
  }
}

/** A reply that has said why it ended is kept, whatever then becomes of the connection. */
async function* salvaged(body: AsyncIterable<Uint8Array> | null, listener: Listener): AsyncIterable<Uint8Array> {
  try {
    yield* body ?? [];
  } catch (error) {
    if (!listener.hasStopped()) throw error;
  }
}

/** One try at a request, and what has come of it so far. */
export interface Transfer {
  readonly path: string;
  readonly json: Body;
  readonly listener: Listener;
  /** The characters that have come since the last event, or of a body that has none. */
  unread: number;
}

/** Reads a stream or a whole body, by what it holds: servers ignore `stream`, and mislabel what they send. */
async function read(body: AsyncIterable<Uint8Array> | null, transfer: Transfer, progress: () => void): Promise<Heard> {
  const { listener } = transfer;
  const seen = { text: "", tail: "\n", opening: "", event: false, end: false };
  const parser = createParser({
    onEvent({ event, data }) {
      seen.event = true;
      seen.end ||= data.trim() === "[DONE]";
      if (!seen.end && hearEvent(listener, event, data)) progress();
      seen.end ||= listener.isOver();
      transfer.unread = 0;
    },
  });
  const decoder = new TextDecoder();
  for await (const chunk of salvaged(body, listener)) {
    const text = decoder.decode(chunk, { stream: true });
    transfer.unread += text.length;
    parser.feed(text);
    seen.tail = (seen.tail + text).slice(-TAIL_LENGTH);
    if (seen.end) break;
    if (seen.event) continue;
    seen.text += text;
    seen.opening ||= text.trim().charAt(0);
    if (seen.opening === "{" && text.trim() !== "") progress();
  }
  if (!seen.end) parser.feed("\n\n");
  hearTail(seen.tail, seen.event);
  return seen.event ? listener.finish(seen.end) : hearWhole(listener, seen.text);
}

/** One request and its reply, within the time limits. Rejects only when `signal` aborts, or for a bug. */
export async function exchange(
  post: Post,
  transfer: Transfer,
  settings: ModelSettings,
  signal: AbortSignal,
): Promise<Heard | Trouble> {
  const { timeout_s = TIMEOUT_S, idle_timeout_s = Math.min(timeout_s, IDLE_TIMEOUT_S) } = settings;
  const watchdog = new AbortController();
  const limit = (seconds: number, key: string) =>
    setTimeout(() => watchdog.abort(new Trouble("silent", `nothing within ${key} = ${seconds}`)), seconds * 1000);
  let timer = limit(timeout_s, "timeout_s");
  try {
    const body = await post(transfer.path, transfer.json, AbortSignal.any([signal, watchdog.signal]));
    clearTimeout(timer);
    timer = limit(idle_timeout_s, "idle_timeout_s");
    return await read(body, transfer, () => timer.refresh());
  } catch (error) {
    signal.throwIfAborted();
    const cause: unknown = watchdog.signal.reason ?? error;
    if (cause instanceof Trouble) return cause;
    if (codeOf(cause) === "") throw cause;
    return new Trouble("broken", `the connection was lost: ${messageOf(cause)}`);
  } finally {
    clearTimeout(timer);
  }
}
