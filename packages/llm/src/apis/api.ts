import type { ModelSettings, TextBlock, ToolCall, ToolSpec, Usage } from "@ancalagon/contracts";
import type { Quirks } from "../quirks.ts";
import type { Fields } from "./fields.ts";

/** One block of a reply. `carried` holds the fields that the server wants back with it, such as signed reasoning. */
export type ReplyPart = (TextBlock | ToolCall) & { readonly carried: Fields };

/** What a model wrote. `carried` holds the fields that the server wants back with the whole reply. */
export interface ReplyContent {
  readonly parts: readonly ReplyPart[];
  readonly carried: Fields;
}

/** A reply as a server gave it. The ids of its calls may clash or be empty. */
export interface RawReply extends ReplyContent {
  /** The server's word for why the reply ended. */
  readonly stop: string;
  /** What more it said of that. */
  readonly explanation?: string;
}

export type PromptMessage =
  | { readonly role: "user"; readonly text: string }
  | ({ readonly role: "assistant" } & ReplyContent)
  | { readonly role: "tool"; readonly call: string; readonly text: string };

/** A request in no API's form yet, with nothing left in it that a server would refuse. */
export interface ModelPrompt {
  readonly system: string;
  readonly messages: readonly PromptMessage[];
  readonly tools: readonly ToolSpec[];
  readonly choice: "required" | { readonly name: string } | undefined;
  /** This is true if no later request is likely to repeat these messages. */
  readonly isLast: boolean;
  readonly stream: boolean;
}

/** Puts one reply together from a stream's events, or from one whole body. */
export interface ReplyReader {
  /** Takes one JSON value. Returns false if it added nothing, as a keep-alive does. Throws `RequestError` for an error. */
  read(event: Fields): boolean;
  /** Returns true once the model has stopped, though its usage may be still to come. */
  hasStopped(): boolean;
  /** Returns true once the reader needs no more events. */
  isDone(): boolean;
  /** Returns how many characters the model has written so far, and the server's usage object if one has come. */
  measure(): { readonly characters: number; readonly usage: unknown };
  /** Returns the reply, or throws `RequestError`. `isWhole` says that the body is known not to have been cut short. */
  finish(isWhole: boolean): RawReply;
}

/** The tokens that a server counted. A count that it left out is 0. */
export type TokenCounts = Omit<Usage, "estimated">;

/** Everything that differs from one API to another. */
export interface ModelApi {
  /** The endpoint, below `base_url`. */
  readonly path: string;
  /** This goes before `path` if `base_url` ends in no version of its own. */
  readonly version?: string;
  /** Returns the headers that the API needs. `key` is "" if there is none. */
  writeHeaders(key: string): Readonly<Record<string, string>>;
  writeRequest(prompt: ModelPrompt, settings: ModelSettings, quirks: Quirks): object;
  /** `onText` hears a stream's prose as it comes, without the reasoning that the server marks as such. */
  createReader(onText: (text: string) => void): ReplyReader;
  /** Reads the usage object that a reader's `measure` gave. */
  readUsage(usage: unknown): TokenCounts;
}
