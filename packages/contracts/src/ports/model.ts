import * as v from "valibot";
import { Count, type JsonSchema } from "../contract.ts";
import type { Opaque, TextBlock, ToolCall, ToolResult, Usage } from "../stored/message.ts";

/** A tool as a model is told of it. */
export interface ToolSpec {
  readonly name: string;
  readonly description: string;
  readonly parameters: JsonSchema;
}

/** One message of the view that a model is sent. */
export type ViewMessage =
  | { readonly role: "user"; readonly text: string }
  | { readonly role: "assistant"; readonly blocks: readonly (TextBlock | ToolCall)[]; readonly opaque?: Opaque }
  | { readonly role: "tool"; readonly result: ToolResult };

export interface ModelRequest {
  /** The task's name, and which of its replies this is, from 1. Neither is sent to a server. */
  readonly task: string;
  readonly turn: number;
  /** Set on a request for the checkpoint that comes before that turn, or on one that only tests the server. */
  readonly purpose?: "checkpoint" | "probe";
  /** Set when a failure is not to be retried. */
  readonly isSingleTry?: boolean;
  /** Whether a call that a checkpoint keeps out of `messages` has this id, which no new call may then take. */
  readonly isIdCovered?: (id: string) => boolean;
  readonly system: string;
  readonly messages: readonly ViewMessage[];
  readonly tools: readonly ToolSpec[];
  /** The tool that must be called. It is then the only one in `tools`. */
  readonly force?: string;
  readonly signal: AbortSignal;
  /** Tells the person watching of a retry or a warning. */
  readonly notify: (text: string) => void;
  /** Counts the tokens of a try that brought no reply. */
  readonly countLost?: (usage: Usage) => Promise<void>;
  /** Hears the estimate for the whole of a try so far, so that its tokens count even if the process is killed. */
  readonly countSoFar?: (usage: Usage) => Promise<void>;
  /** Awaited before each further try. It resolves to the reason when a limit forbids one. */
  readonly checkLimits?: () => Promise<string | undefined>;
}

export interface ModelReply {
  readonly kind: "reply";
  /** Every call has an id that no other call here or in the request has. */
  readonly blocks: readonly (TextBlock | ToolCall)[];
  readonly usage: Usage;
  readonly opaque?: Opaque;
}

/**
 * "overflow": the request did not fit, and a smaller one may. "unavailable": no request will work until a person acts
 * (a key, a quota, a server that is down), so the run pauses. "failed": this request will not work.
 */
export interface ModelFault {
  readonly kind: "overflow" | "unavailable" | "failed";
  readonly reason: string;
  /** The setting at fault, when that is known. */
  readonly blame?: "address" | "key";
  /** Set when one request cannot show whether the server is down, or fails only on what this request holds. */
  readonly mayBeRequest?: boolean;
  /** Set for a rate limit, which a small request may pass while a large one is refused. */
  readonly isRateLimit?: boolean;
  /** The reason without its advice, which is for an outage. */
  readonly cause?: string;
}

/** Whatever answers a turn. `complete` rejects only when its signal aborts. */
export interface Model {
  readonly name: string;
  /** In tokens, when known. */
  readonly contextWindow?: number;
  complete(request: ModelRequest): Promise<ModelReply | ModelFault>;
}

const Text = v.pipe(v.string(), v.nonEmpty("must not be empty"));
const Price = v.pipe(v.number(), v.minValue(0));

/** A time limit. The cap keeps it within what a timer can hold. */
export const Seconds = v.pipe(v.number(), v.gtValue(0), v.maxValue(2_000_000));

function isPlainAddress(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && url.username === "" && url.password === "";
}

/** Where a model server is. */
export const Address = v.pipe(
  v.string(),
  v.check(isPlainAddress, 'must be an http(s) address with no password in it, such as "http://127.0.0.1:8080/v1"'),
);

/** The name of an environment variable. */
export const Variable = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable, such as "OPENAI_API_KEY", never the key'),
);

/** A `[model]` or `[models.<name>]` table. It holds no secret, only the names of variables that do. */
export const ModelSettings = v.strictObject({
  name: Text,
  base_url: v.optional(Address),
  api: v.optional(v.picklist(["chat", "responses"])),
  api_key_env: v.optional(Variable),
  headers: v.optional(v.record(v.string(), v.string())),
  /** Header name to the variable that holds its value. */
  headers_env: v.optional(v.record(v.string(), Variable)),
  extra_body: v.optional(v.record(v.string(), v.unknown())),
  stream: v.optional(v.boolean()),
  timeout_s: v.optional(Seconds),
  idle_timeout_s: v.optional(Seconds),
  max_retries: v.optional(Count),
  max_output_tokens: v.optional(Count),
  context_window: v.optional(Count),
  reasoning_effort: v.optional(Text),
  /** The fields that switch reasoning off, in place of `reasoning_effort = "none"`. */
  reasoning_off: v.optional(v.record(v.string(), v.unknown())),
  /** Declares that the server answers several requests at once. */
  concurrent_requests: v.optional(v.boolean()),
  cache_markers: v.optional(v.boolean()),
  /** Money for a million tokens, in any one currency. */
  price: v.optional(v.strictObject({ input: Price, output: Price, cached: v.optional(Price) })),
  /** A run folder whose replies are played back in place of a server's. */
  recording: v.optional(Text),
});
export type ModelSettings = v.InferOutput<typeof ModelSettings>;
