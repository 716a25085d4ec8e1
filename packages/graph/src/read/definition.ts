import * as v from "valibot";

/** Lines count from 1, and the last line is included. */
export const LineRange = v.object({ start_line: v.number(), end_line: v.number() });
export type LineRange = v.InferOutput<typeof LineRange>;

/** Columns count from 1 too. */
export const Span = v.object({ ...LineRange.entries, column: v.number() });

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

/** An outline is a file's definitions, in order. Some may be missing in the `gaps`, which the parser did not understand. */
export const Outline = v.object({ definitions: v.array(SymbolDefinition), gaps: v.array(LineRange) });
export type Outline = v.InferOutput<typeof Outline>;

/** Returns the start of `text` on one line, and looks at no more of a long text than that needs. */
export function shorten(text: string, length: number): string {
  const start = text.slice(0, length * 4);
  const line = start.replaceAll(/\s+/g, " ").trim();
  return line.length > length || start !== text ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
}

/** Returns the same lines as ranges that are in order, and neither overlap nor touch. */
export function mergeRanges(ranges: readonly LineRange[]): LineRange[] {
  const merged: LineRange[] = [];
  for (const { start_line, end_line } of ranges.toSorted((a, b) => a.start_line - b.start_line)) {
    const last = merged.at(-1);
    if (last && start_line <= last.end_line + 1) last.end_line = Math.max(last.end_line, end_line);
    else merged.push({ start_line, end_line });
  }
  return merged;
}

/** Returns the definition around each line, by its number. An inner one comes later, and so takes its lines from the outer one. */
export function listHolders(definitions: readonly SymbolDefinition[], lineCount: number) {
  const holders = Array.from<SymbolDefinition | undefined>({ length: lineCount + 2 });
  for (const definition of definitions) holders.fill(definition, definition.start_line, definition.end_line + 1);
  return holders;
}
