import { Count, Ordinal } from "@ancalagon/contracts";
import * as v from "valibot";

// What passes between a walk and its host. It is all JSON, because the walk may be in the sandbox.

const Schema = v.record(v.string(), v.unknown());

export const Touchpoint = v.object({ instructions: v.string(), input: Schema, answer: Schema });
export type Touchpoint = v.InferOutput<typeof Touchpoint>;

/** The content of contracts.json. */
export const Contracts = v.object({ input: Schema, answer: Schema, touchpoints: v.record(v.string(), Touchpoint) });
export type Contracts = v.InferOutput<typeof Contracts>;

/** Some lines of a file, from 1 and with both ends included. By default, all of them. */
export const Lines = v.object({
  path: v.string(),
  start_line: v.optional(Ordinal),
  end_line: v.optional(Ordinal),
  encoding: v.optional(v.string()),
});
export type Lines = v.InferOutput<typeof Lines>;

export const Asked = v.object({ touchpoint: v.string(), input: v.optional(v.unknown()), show: v.array(Lines) });
export type Asked = v.InferOutput<typeof Asked>;

const path = v.string();
const globs = v.pipe(v.array(v.string()), v.readonly());
const range = { offset: v.optional(Count), length: v.optional(Count) };

export const FileRequest = v.variant("op", [
  v.object({ op: v.literal("files"), path, globs }),
  v.object({ op: v.literal("list"), path }),
  v.object({ op: v.literal("read"), path, encoding: v.optional(v.string()), ...range }),
  v.object({ op: v.literal("bytes"), path, ...range }),
  v.object({ op: v.literal("outline"), path, globs }),
  v.object({ op: v.literal("search"), path, globs, pattern: v.string() }),
]);
export type FileRequest = v.InferOutput<typeof FileRequest>;

/** An answer that fitted its JSON Schema, but not the contract behind that. */
const Misfit = v.object({ task: v.string(), reason: v.string() });
export type Misfit = v.InferOutput<typeof Misfit>;

/** A walk declares its contracts, then reads and asks, and at last gives its answer. */
export const Request = v.variant("op", [
  v.object({ op: v.literal("declare"), contracts: Contracts }),
  FileRequest,
  v.object({ op: v.literal("ask"), asks: v.array(Asked) }),
  v.object({ op: v.literal("answer"), answer: v.optional(v.unknown()), misfits: v.array(Misfit) }),
]);
export type Request = v.InferOutput<typeof Request>;

export const Response = v.object({ value: v.optional(v.unknown()), refusal: v.optional(v.string()) });
export type Response = v.InferOutput<typeof Response>;

/** A reply as the host sends it. A "placeholder" stands in for an answer, and is not held to the contract. */
export const Settled = v.variant("kind", [
  v.object({ kind: v.picklist(["answered", "placeholder"]), task: v.string(), answer: v.optional(v.unknown()) }),
  v.object({ kind: v.literal("unanswered"), task: v.string(), reason: v.string() }),
]);
export type Settled = v.InferOutput<typeof Settled>;

/** Serves one request. It rejects to end the walk where it stands, which the walk's own code cannot catch. */
export type Serve = (request: Request) => Promise<Response>;

/** Runs a walk from the top, wherever its code is. It resolves once the answer has been served. */
export type Walker = (serve: Serve) => Promise<void>;
