import { Count, Ordinal } from "@ancalagon/contracts";
import { RecordOptions } from "@ancalagon/mainframe/records";
import * as v from "valibot";

// A walk and the engine exchange these messages. They are all JSON, because the walk may be in the sandbox.

const Schema = v.record(v.string(), v.unknown());

/** No more asks than this share a task. */
export const MOST_SHARING = 100;

const Touchpoint = v.object({
  instructions: v.string(),
  input: Schema,
  answer: Schema,
  share: v.optional(v.pipe(Ordinal, v.maxValue(MOST_SHARING))),
});

export const TraversalContracts = v.object({
  input: Schema,
  answer: Schema,
  touchpoints: v.record(v.string(), Touchpoint),
});
export type TraversalContracts = v.InferOutput<typeof TraversalContracts>;

/** This names lines, which count from 1 with both ends included, or bytes, which count from 0. By default it is the whole file. */
export const Selection = v.pipe(
  v.object({
    path: v.string(),
    start_line: v.optional(Ordinal),
    end_line: v.optional(Ordinal),
    offset: v.optional(Count),
    length: v.optional(Ordinal),
    encoding: v.optional(v.string()),
  }),
  v.check(
    ({ start_line, end_line, offset, length }) =>
      (start_line ?? end_line) === undefined || (offset ?? length) === undefined,
    "give lines or bytes, not both",
  ),
);
export type Selection = v.InferOutput<typeof Selection>;

/** A walk may add these to one ask. */
export const AskExtras = v.object({
  /** These are shown after what the touch point shows. */
  show: v.optional(v.array(Selection)),
  /** The model is told these, but an earlier answer is taken whatever they were. */
  hints: v.optional(v.array(v.string())),
  /** These are not shown, but an earlier answer is taken only if their text is the same. */
  rests_on: v.optional(v.array(Selection)),
});
export type AskExtras = v.InferOutput<typeof AskExtras>;

export const AskRequest = v.object({
  ...AskExtras.entries,
  touchpoint: v.string(),
  input: v.optional(v.unknown()),
  show: v.array(Selection),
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
  v.object({ op: v.literal("graph"), path, globs, source_only: v.optional(v.boolean()) }),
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
