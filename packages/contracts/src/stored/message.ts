import * as v from "valibot";
import { Count, Ordinal } from "../contract.ts";
import { Checkpoint, describeCheckpoint } from "./checkpoint.ts";
import { Ending } from "./outcome.ts";
import { Round } from "./round.ts";

/** Tokens of one model call. `input` includes those that were read from the provider's cache, and those written to it. */
export const Usage = v.object({
  input: Count,
  output: Count,
  cached: Count,
  cache_write: v.optional(Count),
  estimated: v.boolean(),
});
export type Usage = v.InferOutput<typeof Usage>;

export const TextBlock = v.object({ kind: v.literal("text"), text: v.string() });
export type TextBlock = v.InferOutput<typeof TextBlock>;

/** A call as the model wrote it: `name` may be no tool's, and `arguments` may not be JSON. `id` is unique in its transcript. */
export const ToolCall = v.object({
  kind: v.literal("tool_call"),
  id: v.string(),
  name: v.string(),
  arguments: v.string(),
});
export type ToolCall = v.InferOutput<typeof ToolCall>;

/**
 * What became of a call.
 *
 * - "ok": the tool did its work.
 * - "failed": the tool was reached, and it or an after hook reported a failure.
 * - "refused": a before hook turned the call away.
 * - "not_run": the tool was unknown or not on offer, the arguments were invalid, or the budget or the operator forbade it.
 * - "interrupted": the attempt ended while the call may have been running.
 * - "rejected": the call submitted an answer, and the reviewer did not approve it.
 */
export const CallStatus = v.picklist(["ok", "failed", "refused", "not_run", "interrupted", "rejected"]);
export type CallStatus = v.InferOutput<typeof CallStatus>;

/** Returns whether a call was stopped before it reached its tool. */
export function wasTurnedAway({ status }: { readonly status: CallStatus }): boolean {
  return status === "refused" || status === "not_run";
}

export const ToolResult = v.object({
  kind: v.literal("tool_result"),
  /** The id of the call that this answers. */
  call: v.string(),
  name: v.string(),
  text: v.string(),
  status: CallStatus,
  /** Set when the call failed because the tool itself found that a rule forbids it. */
  forbidden: v.optional(v.literal(true)),
  /** Set when `text` holds only the start of the output. */
  cut: v.optional(v.literal(true)),
  /** The first and the last line of a file that `text` shows. */
  lines: v.optional(v.tuple([Ordinal, Ordinal])),
  /** Where the whole output is, as a path that the model can read. */
  saved: v.optional(v.string()),
  /** Set when the call ends the attempt, so that the ending survives a crash before the outcome is written. */
  ending: v.optional(Ending),
  /** How often the model had made this same call, once that is often enough to tell it so. */
  times: v.optional(Ordinal),
});
export type ToolResult = v.InferOutput<typeof ToolResult>;

/** Whose words a message carries. Only "operator" speaks with a person's authority. */
export const Origin = v.picklist(["operator", "parent", "harness", "data"]);
export type Origin = v.InferOutput<typeof Origin>;

const stamp = { seq: Ordinal, agent: Ordinal, ts: v.string() };

export const UserMessage = v.object({
  role: v.literal("user"),
  origin: Origin,
  blocks: v.array(TextBlock),
  /** The note that this message delivers. */
  note: v.optional(Ordinal),
  /** The wake condition whose news this message carries. */
  wake: v.optional(v.string()),
  /** The last bus event that this message reports on. */
  news_through: v.optional(Ordinal),
  /** Set when the operator asks this after an answer, and it needs an answer of its own. */
  follow_up: v.optional(v.literal(true)),
  /** The round that this message closes. */
  round: v.optional(Round),
  ...stamp,
});
export type UserMessage = v.InferOutput<typeof UserMessage>;

/** What a provider wants back unchanged, such as reasoning. Only the model named by `source` is ever sent it. */
export const Opaque = v.object({ source: v.string(), data: v.unknown() });
export type Opaque = v.InferOutput<typeof Opaque>;

export const Reply = v.object({
  role: v.literal("assistant"),
  origin: Origin,
  blocks: v.array(v.variant("kind", [TextBlock, ToolCall])),
  /** The turn's id in the ledger. */
  turn: v.string(),
  model: v.optional(v.string()),
  usage: v.optional(Usage),
  opaque: v.optional(Opaque),
  /** The tools on offer, when that was fewer than the role has. */
  offered: v.optional(v.array(v.string())),
  /** The tool that this, the attempt's last turn, had to call. */
  forced: v.optional(v.string()),
  ...stamp,
});
export type Reply = v.InferOutput<typeof Reply>;

export const ToolMessage = v.object({
  role: v.literal("tool"),
  origin: Origin,
  blocks: v.tuple([ToolResult]),
  ...stamp,
});
export type ToolMessage = v.InferOutput<typeof ToolMessage>;

/** Stands in for the messages up to `through` when the transcript is sent. They stay on disk. */
export const CheckpointMessage = v.object({
  role: v.literal("checkpoint"),
  origin: Origin,
  blocks: v.tuple([Checkpoint]),
  through: Ordinal,
  /** Set when the operator closed the conversation here, to start afresh. */
  handover: v.optional(v.literal(true)),
  model: v.string(),
  usage: Usage,
  ...stamp,
});
export type CheckpointMessage = v.InferOutput<typeof CheckpointMessage>;

/** One line of transcript.jsonl. */
export const Message = v.variant("role", [UserMessage, Reply, ToolMessage, CheckpointMessage]);
export type Message = v.InferOutput<typeof Message>;

/** A message before the transcript has stamped it. */
export type Draft<M extends Message = Message> = M extends Message ? Omit<M, keyof typeof stamp> : never;

/** Returns the calls among a message's blocks. */
export function listCalls(message: { readonly blocks: readonly Message["blocks"][number][] }): ToolCall[] {
  return message.blocks.filter((block) => block.kind === "tool_call");
}

/** Returns the prose among a message's blocks. */
export function joinText(message: { readonly blocks: readonly Message["blocks"][number][] }): string {
  return message.blocks
    .flatMap((block) =>
      block.kind === "checkpoint" ? describeCheckpoint(block) : block.kind === "text" ? block.text : [],
    )
    .join("\n");
}

/** Returns the rounds that `messages` close, oldest first. */
export function listRounds(messages: readonly Message[]): Round[] {
  return messages.flatMap((message) => (message.role === "user" && message.round) || []);
}
