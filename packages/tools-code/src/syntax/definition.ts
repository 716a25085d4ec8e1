import * as v from "valibot";

/** Lines and columns count from 1, and the last line is included. */
export const Span = v.object({ start_line: v.number(), end_line: v.number(), column: v.number() });

/** Something that a file gives a name to. */
export const Definition = v.object({
  ...Span.entries,
  name: v.string(),
  kind: v.string(),
  /** The names of what it belongs to, outermost first. */
  scope: v.array(v.string()),
  /** How many other definitions enclose it. */
  depth: v.number(),
  /** The start of the line that names it. */
  signature: v.string(),
  /** True for a variable inside a function. */
  isLocal: v.boolean(),
});
export type Definition = v.InferOutput<typeof Definition>;

/** A file's definitions, in order. Where the parser met errors, some may be missing. */
export const Outline = v.object({ definitions: v.array(Definition), hasErrors: v.boolean() });
export type Outline = v.InferOutput<typeof Outline>;

/** `text` on one line, and no longer than `length`. */
export function brief(text: string, length: number): string {
  const line = text
    .slice(0, length * 4)
    .replaceAll(/\s+/g, " ")
    .trim();
  return line.length > length || text.length > length * 4 ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
}
