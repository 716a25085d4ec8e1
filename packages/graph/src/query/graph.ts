import * as v from "valibot";
import { LineRange } from "../read/definition.ts";

/** Every file of the folder has one of these, whether or not it could be read. */
export const GraphFile = v.object({
  path: v.string(),
  /** This is null for a file in no known language. */
  language: v.nullable(v.string()),
  /** This is 0 for a file that was skipped. */
  lines: v.number(),
  status: v.picklist(["parsed", "partly", "skipped"]),
  reason: v.optional(v.string()),
  /** These lines were not understood. */
  gaps: v.array(LineRange),
});
export type GraphFile = v.InferOutput<typeof GraphFile>;

/** This says where a data item lies, which tells what else has its bytes. */
const Storage = v.object({
  /** It has so many bytes, each of the times that it `occurs`. */
  size: v.number(),
  occurs: v.optional(v.number()),
  /** It lies at `offset` in each of these. An item of a copybook may have another group in each program. */
  within: v.array(v.object({ id: v.string(), offset: v.number() })),
});

export const GraphSymbol = v.object({
  /** This is made of the path, the scope and the name, so it stays the same when lines move. */
  id: v.string(),
  kind: v.string(),
  name: v.string(),
  /** These name what it belongs to, outermost first. */
  scope: v.array(v.string()),
  path: v.string(),
  ...LineRange.entries,
  /** A method stands in for these, which its type inherits. */
  overrides: v.optional(v.array(v.string())),
  storage: v.optional(Storage),
});
export type GraphSymbol = v.InferOutput<typeof GraphSymbol>;

export const ReferenceKind = v.picklist([
  "call",
  "jump",
  "use",
  "import",
  "inherit",
  "transfer",
  "run",
  "read",
  "write",
  "move",
]);
export type ReferenceKind = v.InferOutput<typeof ReferenceKind>;

export const GraphReference = v.object({
  kind: ReferenceKind,
  /** This is the id of the innermost named function around it, or else of its type or its file. */
  from: v.string(),
  /** This is the target as it is written, without quotes or qualifier. */
  name: v.string(),
  path: v.string(),
  line: v.number(),
  status: v.picklist(["resolved", "possible", "external", "unresolved"]),
  to: v.array(v.string()),
  by: v.picklist(["code", "model"]),
  /** A move takes its value from the item with this id. */
  source: v.optional(v.string()),
  /** A move copies bytes as they are, from one offset in its source to one in its target. With no `length`, it takes all. */
  bytes: v.optional(v.object({ from: v.number(), to: v.number(), length: v.optional(v.number()) })),
  /** Where `name` is a variable, it was found to hold these names. */
  values: v.optional(v.array(v.string())),
  /** There may be targets beyond those in `to`, which code cannot tell. */
  is_open: v.optional(v.boolean()),
  /** A model gave this quote for a reference that it added. */
  evidence: v.optional(v.object({ path: v.string(), ...LineRange.entries, quote: v.string() })),
});
export type GraphReference = v.InferOutput<typeof GraphReference>;

/** This is a program, a copybook or the like that is named but is not in the folder. */
export const MissingMember = v.object({
  kind: v.string(),
  name: v.string(),
  /** Its name is that of something which comes with the operating system, the database or the like. */
  is_system: v.boolean(),
  named_at: v.array(v.object({ path: v.string(), line: v.number() })),
});
export type MissingMember = v.InferOutput<typeof MissingMember>;

export const Graph = v.object({
  files: v.array(GraphFile),
  symbols: v.array(GraphSymbol),
  references: v.array(GraphReference),
  missing: v.array(MissingMember),
  /** These are the ids of the members that nothing in the folder names. Only an add-on's languages have members. */
  unused: v.array(v.string()),
});
export type Graph = v.InferOutput<typeof Graph>;
