import { Count, Ordinal } from "@ancalagon/contracts";
import { RecordOptions } from "@ancalagon/mainframe/records";
import * as v from "valibot";

// A walk and the engine exchange these messages. They are all JSON, because the walk may be in the sandbox.

const Schema = v.record(v.string(), v.unknown());

const Touchpoint = v.object({ instructions: v.string(), input: Schema, answer: Schema });

export const TraversalContracts = v.object({
  input: Schema,
  answer: Schema,
  touchpoints: v.record(v.string(), Touchpoint),
});
export type TraversalContracts = v.InferOutput<typeof TraversalContracts>;

/** Lines count from 1, and both ends are included. By default a selection is the whole file. */
export const LineSelection = v.object({
  path: v.string(),
  start_line: v.optional(Ordinal),
  end_line: v.optional(Ordinal),
  encoding: v.optional(v.string()),
});
export type LineSelection = v.InferOutput<typeof LineSelection>;

export const AskRequest = v.object({
  touchpoint: v.string(),
  input: v.optional(v.unknown()),
  show: v.array(LineSelection),
});
export type AskRequest = v.InferOutput<typeof AskRequest>;

const path = v.string();
const globs = v.pipe(v.array(v.string()), v.readonly());
const copybook_encoding = v.optional(v.string());
const range = { offset: v.optional(Count), length: v.optional(Count) };

export const FileRequest = v.variant("op", [
  v.object({ op: v.literal("files"), path, globs }),
  v.object({ op: v.literal("list"), path }),
  v.object({ op: v.literal("read"), path, encoding: v.optional(v.string()), ...range }),
  v.object({ op: v.literal("bytes"), path, ...range }),
  v.object({ op: v.literal("outline"), path, globs }),
  v.object({ op: v.literal("graph"), path, globs }),
  v.object({ op: v.literal("search"), path, globs, pattern: v.string() }),
  v.object({ op: v.literal("layout"), path, record: v.optional(v.string()), copybook_encoding }),
  v.object({ op: v.literal("records"), path, copybook: path, copybook_encoding, options: RecordOptions }),
  /** The walk's records of this file are not all that it holds. */
  v.object({ op: v.literal("misfit"), path, reason: v.pipe(v.string(), v.maxLength(2000)) }),
]);
export type FileRequest = v.InferOutput<typeof FileRequest>;

/** This answer fitted its JSON Schema, but not the contract behind that. */
const RejectedAnswer = v.object({ task: v.string(), reason: v.string() });

/** A walk declares its contracts, then reads and asks, and at last gives its answer. */
export const WalkRequest = v.variant("op", [
  v.object({ op: v.literal("declare"), contracts: TraversalContracts }),
  FileRequest,
  v.object({ op: v.literal("ask"), asks: v.array(AskRequest) }),
  v.object({ op: v.literal("answer"), answer: v.optional(v.unknown()), rejected: v.array(RejectedAnswer) }),
]);
export type WalkRequest = v.InferOutput<typeof WalkRequest>;

export const WalkResponse = v.object({ value: v.optional(v.unknown()), refusal: v.optional(v.string()) });
export type WalkResponse = v.InferOutput<typeof WalkResponse>;

/** The engine replies to an ask with this. A "placeholder" stands in for an answer, and is not held to the contract. */
export const SettledAsk = v.variant("kind", [
  v.object({ kind: v.picklist(["answered", "placeholder"]), task: v.string(), answer: v.optional(v.unknown()) }),
  v.object({ kind: v.literal("unanswered"), task: v.string(), reason: v.string() }),
]);
export type SettledAsk = v.InferOutput<typeof SettledAsk>;

/** Serves one request. It rejects to end the walk where it stands, which the walk's own code cannot catch. */
export type ServeWalk = (request: WalkRequest) => Promise<WalkResponse>;
