import { expandTabs } from "../text.ts";
import { listHolders, shorten, type SymbolDefinition } from "./definition.ts";
import type { Facts, Site } from "./facts.ts";
import type { LineRules } from "./line-rules.ts";
import { SourceText } from "./source-text.ts";

interface Heading {
  readonly index: number;
  readonly kind: string;
  readonly name: string;
  readonly level: number;
}

/** Returns the lines of `text`, each cut to its code. A comment becomes an empty line, so that the numbers hold. */
function cutToCode(text: string, { columns, comment, ignore_case }: LineRules): string[] {
  const remark = comment === undefined ? undefined : new RegExp(comment, ignore_case ? "i" : "");
  return text
    .split("\n")
    .map((line) => (columns ? expandTabs(line).slice(columns[0] - 1, columns[1]) : line).trimEnd())
    .map((line) => (remark?.test(line) ? "" : line));
}

/** Patterns run over the whole text, so that one can reach a name on the next line. The first rule to match wins. */
function findHeadings(code: string, { symbols, ignore_case }: LineRules): Heading[] {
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

function findDefinitions(lines: readonly string[], rules: LineRules): SymbolDefinition[] {
  const definitions: SymbolDefinition[] = [];
  const open: { level: number; definition: SymbolDefinition }[] = [];
  let [row, rowStart] = [0, 0];

  function close(level: number, before: number): void {
    let last = before;
    while (lines[last - 1] === "") last--;
    for (let top = open.at(-1); top && top.level >= level; top = open.at(-1)) {
      top.definition.end_line = Math.max(last, top.definition.start_line);
      open.pop();
    }
  }

  for (const { index, kind, name, level } of findHeadings(lines.join("\n"), rules)) {
    while (index > rowStart + (lines[row] ?? "").length) rowStart += (lines[row++] ?? "").length + 1;
    close(level, row);
    const scope = open.map(({ definition }) => definition.name);
    const span = { start_line: row + 1, end_line: row + 1, column: 1 };
    const signature = shorten(lines[row] ?? "", 120);
    const definition = { ...span, name, kind, scope, depth: scope.length, signature, isLocal: false };
    definitions.push(definition);
    open.push({ level, definition });
  }
  close(0, lines.length);
  return definitions;
}

function findSites(code: SourceText, definitions: readonly SymbolDefinition[], rules: LineRules): Site[] {
  const holders = listHolders(definitions, code.lineCount);
  const { references = [], ignore_case: ignoresCase } = rules;
  return references
    .flatMap(({ kind, pattern, to: kinds }) =>
      [...code.text.matchAll(new RegExp(pattern, ignoresCase ? "dgim" : "dgm"))].flatMap(
        ({ groups, indices }): Site[] => {
          const [name, line] = [groups?.name, code.findLine(indices?.groups?.name?.[0] ?? 0)];
          return name
            ? [
                {
                  kind,
                  name,
                  line,
                  from: holders[line],
                  term: { kind: "namesake", reach: "nearest", ignoresCase, kinds },
                },
              ]
            : [];
        },
      ),
    )
    .toSorted((a, b) => a.line - b.line);
}

/** Returns the facts that `rules` find in `text`. */
export function readLines(text: string, rules: LineRules): Facts {
  const code = cutToCode(text, rules);
  const definitions = findDefinitions(code, rules);
  const sites = findSites(new SourceText(code.join("\n")), definitions, rules);
  const lines = new SourceText(text).lineCount;
  // Line rules know no errors, but if they find nothing at all, the file probably has another layout.
  const gaps =
    definitions.length + sites.length === 0 && text.trim() !== "" ? [{ start_line: 1, end_line: lines }] : [];
  const reason = rules.references ? undefined : "its line rules name no references";
  const top = { kind: "file" } as const;
  return { lines, definitions, gaps, reason, sites, top, exports: top, shared: [], parts: [], declared: [] };
}
