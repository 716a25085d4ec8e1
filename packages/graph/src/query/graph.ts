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
});
export type GraphReference = v.InferOutput<typeof GraphReference>;

export const Graph = v.object({
  files: v.array(GraphFile),
  symbols: v.array(GraphSymbol),
  references: v.array(GraphReference),
});
export type Graph = v.InferOutput<typeof Graph>;
