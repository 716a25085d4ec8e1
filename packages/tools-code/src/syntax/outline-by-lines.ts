import type { LineRules } from "@ancalagon/contracts";
import { brief, type Definition } from "./definition.ts";

interface Heading {
  readonly index: number;
  readonly kind: string;
  readonly name: string;
  readonly level: number;
}

/** A tab reaches the next multiple of eight columns. */
function untabbed(line: string): string {
  return line.split("\t").reduce((done, next) => done + " ".repeat(8 - (done.length % 8)) + next);
}

/** The lines of `text`, each cut to its code. A comment becomes an empty line, so that the numbers hold. */
function codeLines(text: string, { columns, comment, ignore_case }: LineRules): string[] {
  const remark = comment === undefined ? undefined : new RegExp(comment, ignore_case ? "i" : "");
  return text
    .split("\n")
    .map((line) => (columns ? untabbed(line).slice(columns[0] - 1, columns[1]) : line).trimEnd())
    .map((line) => (remark?.test(line) ? "" : line));
}

/** Patterns run over the whole text, so that one can reach a name on the next line. The first rule to match wins. */
function headingsIn(code: string, { symbols, ignore_case }: LineRules): Heading[] {
  const headings = symbols.flatMap(({ kind, pattern, level }) =>
    [...code.matchAll(new RegExp(pattern, ignore_case ? "gim" : "gm"))].map(({ 0: whole, index, groups = {} }) => ({
      index: index + Math.max(0, whole.search(/\S/)),
      kind,
      name: groups.name ?? "",
      level: level + (Number(groups.level) || 0),
    })),
  );
  return headings
    .filter(({ name }) => name !== "")
    .toSorted((a, b) => a.index - b.index)
    .filter(({ index }, at, all) => index !== all[at - 1]?.index);
}

/** The definitions that `rules` find in `text`. */
export function definitionsByLines(text: string, rules: LineRules): Definition[] {
  const lines = codeLines(text, rules);
  const definitions: Definition[] = [];
  const open: { level: number; definition: Definition }[] = [];
  let [row, rowStart] = [0, 0];

  function close(level: number, before: number): void {
    let last = before;
    while (lines[last - 1] === "") last--;
    for (let top = open.at(-1); top && top.level >= level; top = open.at(-1)) {
      top.definition.end_line = Math.max(last, top.definition.start_line);
      open.pop();
    }
  }

  for (const { index, kind, name, level } of headingsIn(lines.join("\n"), rules)) {
    while (index > rowStart + (lines[row] ?? "").length) rowStart += (lines[row++] ?? "").length + 1;
    close(level, row);
    const scope = open.map(({ definition }) => definition.name);
    const span = { start_line: row + 1, end_line: row + 1, column: 1 };
    const definition = {
      ...span,
      name,
      kind,
      scope,
      depth: scope.length,
      signature: brief(lines[row] ?? "", 120),
      isLocal: false,
    };
    definitions.push(definition);
    open.push({ level, definition });
  }
  close(0, lines.length);
  return definitions;
}
