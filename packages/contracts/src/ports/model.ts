import type { JsonSchema } from "../contract.ts";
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

/** Some servers refuse a user message straight after a tool result, so a view has this reply between the two. */
export const BRIDGE_TEXT = "Noted.";

export interface ModelRequest {
  /** The task's name, and which of its replies this is, from 1. Neither is sent to a server. */
  readonly task: string;
  readonly turn: number;
  /** Set on a request for the checkpoint that comes before that turn, or on one that only tests the server. */
  readonly purpose?: "checkpoint" | "probe";
  /** Set when a failure is not to be retried. A rate limit is still waited out. */
  readonly isSingleTry?: boolean;
  /** Whether an earlier call of the task has this id, even one that a checkpoint keeps out of `messages`. By default those are searched. */
  readonly isIdTaken?: (id: string) => boolean;
  readonly system: string;
  readonly messages: readonly ViewMessage[];
  readonly tools: readonly ToolSpec[];
  /** The tool that must be called. It is then the only one in `tools`. */
  readonly force?: string;
  readonly signal: AbortSignal;
  /** Tells the person watching of a retry or a warning. */
  readonly notify: (text: string) => void;
  /** Hears the reply's prose as it streams. A try that is made again starts it afresh. */
  readonly onText?: (text: string) => void;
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
