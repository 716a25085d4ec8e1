import type { ModelSettings, TextBlock, ToolCall, ToolSpec } from "@ancalagon/contracts";
import * as v from "valibot";
import type { Quirks } from "../quirks.ts";

/** Any JSON object. */
export const Fields = v.record(v.string(), v.unknown());
export type Fields = v.InferOutput<typeof Fields>;

/** Text that a server may also leave out or send as null. */
export const Words = v.nullish(v.string(), "");

/** An id, which some servers send as a number. */
export const Id = v.pipe(v.nullish(v.union([v.string(), v.number()]), ""), v.transform(String));

/** A call's arguments as text, also when they came as an object. */
export const Arguments = v.pipe(
  v.nullish(v.unknown(), ""),
  v.transform((value) => (typeof value === "string" ? value : JSON.stringify(value))),
);

/** A block with the fields that its server wants back beside it. */
export type Part = (TextBlock | ToolCall) & { readonly carried: Fields };

/** What a model said, with the fields that its server wants back. */
export interface Said {
  readonly parts: readonly Part[];
  readonly carried: Fields;
}

/** A reply as a server gave it: its ids may clash or be empty. */
export interface Heard extends Said {
  /** The server's word for why the reply ended. */
  readonly stop: string;
}

/** One message, fit to send. */
export type Turn =
  | { readonly role: "user"; readonly text: string }
  | ({ readonly role: "assistant" } & Said)
  | { readonly role: "tool"; readonly call: string; readonly text: string };

/** A request in no API's form yet, with nothing left in it that a server would refuse. */
export interface Prompt {
  readonly system: string;
  readonly turns: readonly Turn[];
  readonly tools: readonly ToolSpec[];
  readonly choice: "required" | { readonly name: string } | undefined;
  readonly stream: boolean;
}

/** How much of a reply has come, whole or not: the characters that the model wrote, and the server's own counts. */
export interface Received {
  readonly characters: number;
  readonly usage: unknown;
}

/** Puts a reply together from a stream's events, or from one whole body. */
export interface Listener {
  /** Takes one JSON value. False when it added nothing, as a keep-alive does. Throws `Trouble` for an error. */
  hear(event: Fields): boolean;
  /** True once the model has stopped, though its usage may be still to come. */
  hasStopped(): boolean;
  /** True once nothing more is needed. */
  isOver(): boolean;
  measure(): Received;
  /** `isWhole` when the body is known not to have been cut short. Throws `Trouble` if there is no reply. */
  finish(isWhole: boolean): Heard;
}

/** One API. */
export interface Wire {
  readonly path: string;
  write(prompt: Prompt, settings: ModelSettings, quirks: Quirks): object;
  listen(): Listener;
}
