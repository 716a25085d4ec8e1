import { parseJson, type ModelSettings } from "@ancalagon/contracts";
import { errorCode, errorMessage } from "@ancalagon/fs";
import { createParser } from "eventsource-parser";
import type { ModelApi, RawReply, ReplyReader } from "../apis/api.ts";
import { Fields } from "../apis/fields.ts";
import { diagnose, RequestError, stripMarkup } from "../errors.ts";
import type { RequestBody } from "./body.ts";
import type { PostJson } from "./client.ts";

const TIMEOUT_S = 600;
const IDLE_TIMEOUT_S = 300;
const TAIL_LENGTH = 8000;

function isError(event: Fields): boolean {
  return Boolean(event.error) || event.type === "error" || event.object === "error";
}

function readJson(reader: ReplyReader, event: Fields): boolean {
  if (isError(event)) throw diagnose(event);
  return reader.read(event);
}

function readEvent(reader: ReplyReader, name: string | undefined, data: string): boolean {
  if (name === "error") throw diagnose(data);
  // Keep-alives come as empty data, or as a word.
  if (name === "ping" || /^[\w\s-]*$/.test(data)) return false;
  const json = parseJson(Fields, data);
  if (json.kind === "valid") return readJson(reader, { type: name, ...json.value });
  if (reader.hasStopped()) return false;
  throw new RequestError("broken", `the stream is garbled: ${data}`);
}

function readWholeBody(reader: ReplyReader, body: string): RawReply {
  const text = body.replaceAll(/(^|\n):[^\n]*/g, "").trim();
  if (text === "") throw new RequestError("broken", "the reply is empty");
  if (text.startsWith("[")) throw diagnose(text);
  if (!text.startsWith("{")) throw new RequestError("not_a_model", stripMarkup(text));
  const json = parseJson(Fields, text);
  if (json.kind === "invalid") throw new RequestError("broken", `the reply is garbled: ${text}`);
  if (!readJson(reader, json.value)) throw diagnose(json.value);
  return reader.finish(true);
}

/** Some servers end with an error that is no event: in a field of its own, or as bare JSON after their events. */
function throwTrailingError(tail: string, isStream: boolean): void {
  // What comes before the first break is only the end of a line.
  for (const line of tail.split("\n").slice(1)) {
    if (line.startsWith("error:")) throw diagnose(line.slice("error:".length).trim());
    const json = isStream && line.startsWith("{") ? parseJson(Fields, line) : undefined;
    if (json?.kind === "valid" && isError(json.value)) throw diagnose(json.value);
  }
}

/** A reply that has said why it ended is kept, whatever then becomes of the connection. */
async function* ignoreLateErrors(
  body: AsyncIterable<Uint8Array> | null,
  reader: ReplyReader,
): AsyncIterable<Uint8Array> {
  try {
    yield* body ?? [];
  } catch (error) {
    if (!reader.hasStopped()) throw error;
  }
}

/** One try at a request, and what has come of it so far. */
export interface Transfer {
  readonly api: ModelApi;
  readonly json: RequestBody;
  readonly reader: ReplyReader;
  /** How many characters have come since the last event, or of a body that has none. */
  unparsed: number;
}

/** Reads a stream or a whole body, by what it holds: servers ignore `stream`, and mislabel what they send. */
async function readReply(
  body: AsyncIterable<Uint8Array> | null,
  transfer: Transfer,
  progress: () => void,
): Promise<RawReply> {
  const { reader } = transfer;
  const seen = { text: "", tail: "\n", opening: "", event: false, end: false };
  const parser = createParser({
    onEvent({ event, data }) {
      seen.event = true;
      seen.end ||= data.trim() === "[DONE]";
      if (!seen.end && readEvent(reader, event, data)) progress();
      seen.end ||= reader.isDone();
      transfer.unparsed = 0;
    },
  });
  const decoder = new TextDecoder();
  for await (const chunk of ignoreLateErrors(body, reader)) {
    const text = decoder.decode(chunk, { stream: true });
    transfer.unparsed += text.length;
    parser.feed(text);
    seen.tail = (seen.tail + text).slice(-TAIL_LENGTH);
    if (seen.end) break;
    if (seen.event) continue;
    seen.text += text;
    seen.opening ||= text.trim().charAt(0);
    if (seen.opening === "{" && text.trim() !== "") progress();
  }
  if (!seen.end) parser.feed("\n\n");
  throwTrailingError(seen.tail, seen.event);
  return seen.event ? reader.finish(seen.end) : readWholeBody(reader, seen.text);
}

/** Sends one request and reads its reply, within the time limits. It rejects only when `signal` aborts, or for a bug. */
export async function exchange(
  post: PostJson,
  transfer: Transfer,
  settings: ModelSettings,
  signal: AbortSignal,
): Promise<RawReply | RequestError> {
  const { timeout_s = TIMEOUT_S, idle_timeout_s = Math.min(timeout_s, IDLE_TIMEOUT_S) } = settings;
  const watchdog = new AbortController();
  const limit = (seconds: number, key: string) =>
    setTimeout(() => watchdog.abort(new RequestError("timeout", `nothing within ${key} = ${seconds}`)), seconds * 1000);
  let timer = limit(timeout_s, "timeout_s");
  try {
    const body = await post(transfer.api, transfer.json, AbortSignal.any([signal, watchdog.signal]));
    clearTimeout(timer);
    timer = limit(idle_timeout_s, "idle_timeout_s");
    return await readReply(body, transfer, () => timer.refresh());
  } catch (error) {
    signal.throwIfAborted();
    const cause: unknown = watchdog.signal.reason ?? error;
    if (cause instanceof RequestError) return cause;
    if (errorCode(cause) === "") throw cause;
    return new RequestError("broken", `the connection was lost: ${errorMessage(cause)}`);
  } finally {
    clearTimeout(timer);
  }
}
