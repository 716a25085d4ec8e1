import { Refusal } from "@ancalagon/contracts";
import type { Column } from "./load-csv.ts";

const TOKEN = /--[^\n]*|\/\*.*?(?:\*\/|$)|'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|\[[^\]]*\]|[\w$\P{ASCII}]+|<>|\S/gsu;

const QUERIES = new Set(["select", "with", "values"]);
const PRAGMAS = /^(table_(x?info|list)|index_(x?info|list)|foreign_key_list)$/;

/** These treat what is beside them, or just inside them, as a number or a date. */
const CALCULATIONS =
  /^([<>+*/%-]|between|sum|total|avg|min|max|round|abs|cast|date|datetime|julianday|strftime|order)$/;

/** Returns the words and signs of some SQL in lower case, with no comments, and no quotes around names. */
function listTokens(sql: string): string[] {
  const tokens = sql.toLowerCase().normalize().match(TOKEN) ?? [];
  return tokens
    .filter((token) => !/^(--|\/\*)/.test(token))
    .map((token) => (/^["`[]./s.test(token) ? token.slice(1, -1).replaceAll('""', '"').replace(/^;$/, '";"') : token));
}

/** Refuses all but one query. The database is a copy and read-only, but ATTACH and VACUUM could reach other files. */
export function requireOneQuery(sql: string): void {
  const tokens = listTokens(sql);
  const [first = "", second = ""] = tokens;
  if (!QUERIES.has(first) && !(first === "pragma" && PRAGMAS.test(second)))
    throw new Refusal("Only a read-only query is run. It starts with SELECT, WITH or VALUES.");
  const end = tokens.indexOf(";");
  if (sql.includes("\0") || (end !== -1 && tokens.slice(end).some((token) => token !== ";")))
    throw new Refusal("Give one statement at a time.");
}

/** Returns whether the name at `index` is calculated with, compared by size or ordered by. */
function isCalculated(tokens: readonly string[], index: number): boolean {
  const before = tokens.slice(0, tokens[index - 1] === "." ? index - 2 : index);
  const lead = before.findLast((token) => !/^(\(|=|distinct|by|,|'.*)$/s.test(token)) ?? "";
  const isOrdered = before.findLast((token) => /^(order|select|limit|\(|\))$/.test(token)) === "order";
  // In `SELECT *, name` the star multiplies nothing.
  const isLed = CALCULATIONS.test(lead) && (before.at(-1) !== "," || lead === "strftime");
  return isOrdered || isLed || /^([<>+*/%-]|between)$/.test(tokens[index + 1] ?? "");
}

/** Returns whether the name at `index` is all that a function of dates is given. */
function isTakenForDate(tokens: readonly string[], index: number): boolean {
  return (
    tokens[index + 1] === ")" &&
    /\b(date|datetime|julianday|strftime \( '[^']*') [(,]$/.test(tokens.slice(0, index).join(" "))
  );
}

/** Refuses a query that takes a doubtful column for numbers or dates. Returns a remark on each other column that needs one. */
export function checkColumns(sql: string, columns: readonly Column[]): string[] {
  const tokens = listTokens(sql);
  const takesAll = tokens.some(
    (token, index) => token === "*" && /^(select|distinct|[.,])$/.test(tokens[index - 1] ?? ""),
  );
  return columns.flatMap((column) => {
    const places = tokens.flatMap((token, index) => (token === column.name.toLowerCase() ? index : []));
    if (places.length === 0 && !takesAll) return [];
    if (column.kind === "number" && places.some((index) => isTakenForDate(tokens, index))) {
      throw new Refusal(
        `${column.name} holds numbers, which are dates only by some count. For a spreadsheet's, add 2415018.5. ` +
          "For seconds since 1970, give the modifier 'unixepoch'.",
      );
    }
    if (column.kind === "number") return column.remarks.map((remark) => `In ${column.name}, ${remark}.`);
    if (column.doubt === undefined) return [];
    const cause = `${column.name} is text, because ${column.doubt}.`;
    if (!places.some((index) => isCalculated(tokens, index))) return [cause];
    throw new Refusal(
      `${cause} To add, compare or order it as it is would give a wrong result. ` +
        "First put it right in the query, with replace(), substr(), trim() or nullif().",
    );
  });
}
