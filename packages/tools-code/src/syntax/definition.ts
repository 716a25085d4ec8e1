import * as v from "valibot";

/** Lines and columns count from 1, and the last line is included. */
export const Span = v.object({ start_line: v.number(), end_line: v.number(), column: v.number() });

/** A definition is something that a file gives a name to. */
export const SymbolDefinition = v.object({
  ...Span.entries,
  name: v.string(),
  kind: v.string(),
  /** These name what it belongs to, outermost first. */
  scope: v.array(v.string()),
  /** So many other definitions enclose it. */
  depth: v.number(),
  /** This is the start of the line that names it. */
  signature: v.string(),
  /** This is true for a variable inside a function. */
  isLocal: v.boolean(),
});
export type SymbolDefinition = v.InferOutput<typeof SymbolDefinition>;

/** An outline is a file's definitions, in order. Where the parser met errors, some may be missing. */
export const Outline = v.object({ definitions: v.array(SymbolDefinition), hasErrors: v.boolean() });
export type Outline = v.InferOutput<typeof Outline>;

/** Does as `toOneLine` in contracts does. The helper process starts for each call, so it loads none of our packages. */
export function shorten(text: string, length: number): string {
  const start = text.slice(0, length * 4);
  const line = start.replaceAll(/\s+/g, " ").trim();
  return line.length > length || start !== text ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
}
