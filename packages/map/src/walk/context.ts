import { toOneLine } from "@ancalagon/contracts";
import { isRunnable, isSourceFile, type GraphSymbol } from "@ancalagon/graph/query";
import type { Selection } from "@ancalagon/traversal";
import type { Lines, System } from "./system.ts";

const LONGEST_COMMENT = 400;
const MOST_COMMENT_LINES = 30;

/** A definition is shown up to so many lines, unless it is longer than so many characters. */
const MOST_DEFINITION_LINES = 6;
const LONGEST_DEFINITION = 600;

/** These say what a name means. The rest come after them, while there is room. */
const TELLING = new Set(["macro", "constant", "condition", "variable", "enum"]);

/** The first line of these says nothing that their name does not. */
const UNTELLING = new Set([
  "prototype",
  "program",
  "entry",
  "procedure",
  "dataset",
  "table",
  "namespace",
  "class",
  "interface",
  "struct",
]);

const LEGAL = /copyright|licen[cs]e|warranties|all rights reserved/i;

const DIRECTIVE = /^\s*#\s*(ifn?def|endif|undef|pragma)\b|^#(if|elif|else|define|include)\b/;

export const measureLines = (lines: readonly string[]) => lines.reduce((sum, line) => sum + line.trim().length + 6, 0);

/** Returns the words of some lines of comment, without their frames and sequence numbers. */
function readWords(lines: readonly string[]): string {
  const words = lines.map((line) =>
    line
      .slice(0, 200)
      .replace(/^\d{6}|\d{8}\s*$/g, "")
      .replace(/^[\s/*#-]+/, "")
      .replaceAll(/[*/=-]{2,}/g, ""),
  );
  return toOneLine(words.join(" ").replaceAll(/\s+/g, " "), LONGEST_COMMENT);
}

/** Returns the text that stands just above a line and below line `after`, which is most often a comment. */
export function readCommentAbove(lines: readonly string[], line: number, after: number): string {
  const above = lines.slice(Math.max(after, line - 1 - MOST_COMMENT_LINES), line - 1);
  const end = above.findLastIndex((text) => text.trim() !== "") + 1;
  const block = above.slice(above.slice(0, end).findLastIndex((text) => text.trim() === "") + 1, end);
  return block.some((text) => LEGAL.test(text)) ? "" : readWords(block.filter((text) => !DIRECTIVE.test(text)));
}

/** Returns the words that a file opens with. */
export function readOpening(lines: readonly string[]): string {
  const comments = lines.slice(0, MOST_COMMENT_LINES).filter((line) => /^(\s*|.{6}|\/\/)(\*|\/[*/]|# |""")/.test(line));
  const legal = comments.findIndex((line) => LEGAL.test(line));
  return readWords(legal === -1 ? comments : comments.slice(0, legal));
}

/** Returns the lines that define a symbol. Of one that holds others, that is only the first. */
export function selectDefinition({ path, start_line, end_line, kind }: GraphSymbol): Selection & Lines {
  const isShort = end_line - start_line < MOST_DEFINITION_LINES;
  return {
    path,
    start_line,
    end_line: isShort ? end_line : start_line + (kind === "macro" ? MOST_DEFINITION_LINES - 1 : 0),
  };
}

/** Keeps the selections that fit in `room` characters, in their order. */
export function takeFitting<T extends Selection & Lines>(
  { getLines }: System,
  wanted: readonly T[],
  room: number,
): T[] {
  let left = room;
  return wanted.filter(({ path, start_line, end_line }) => {
    const lines = getLines(path).slice(start_line - 1, end_line);
    const length = measureLines(lines);
    const fits = lines.length > 0 && length <= Math.min(left, LONGEST_DEFINITION);
    left -= fits ? length : 0;
    return fits;
  });
}

/** A condition means nothing without the item that it tests, nor a field without the storage that its group redefines. */
function findTellingParent({ symbols, getLines }: System, { kind, path, scope }: GraphSymbol): GraphSymbol[] {
  const parent = kind === "condition" || kind === "data" ? symbols.get(`${path}#${scope.join(".")}`) : undefined;
  if (!parent) return [];
  const isRedefining = /\bREDEFINES\b/i.test(getLines(path)[parent.start_line - 1] ?? "");
  return kind === "condition" || isRedefining ? [parent] : [];
}

/** Returns the definitions that some lines of a unit use, the most telling first. */
export function listDefinitions(
  system: System,
  unit: GraphSymbol,
  { start_line, end_line }: Lines,
): (Selection & Lines)[] {
  const ids = (system.referencesFrom.get(unit.id) ?? [])
    .filter(({ path, line, to }) => path === unit.path && line >= start_line && line <= end_line && to.length > 0)
    .flatMap(({ status, to, source }) => [
      ...(status === "resolved" ? to.slice(0, 1) : []),
      ...(source ? [source] : []),
    ]);
  const isOwn = (symbol: GraphSymbol) =>
    symbol.path === unit.path && symbol.start_line >= unit.start_line && symbol.start_line <= unit.end_line;
  const used = [...new Set(ids)]
    .flatMap((id) => system.symbols.get(id) ?? [])
    .flatMap((symbol) => [symbol, ...findTellingParent(system, symbol)])
    .filter((symbol) => !isRunnable(symbol) && !isSourceFile(symbol) && !UNTELLING.has(symbol.kind) && !isOwn(symbol));
  return [...new Set(used)]
    .toSorted((a, b) => Number(TELLING.has(b.kind)) - Number(TELLING.has(a.kind)))
    .map(selectDefinition);
}
