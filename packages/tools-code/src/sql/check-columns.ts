// SQLite takes any text for a number, and any number for a date, without a word. So a query may use such a column of a CSV
// only in the ways that are known to be right.
import { Refusal } from "@ancalagon/contracts";
import type { Doubt } from "./cell-types.ts";
import { listTokens } from "./check-query.ts";
import type { Column } from "./load-csv.ts";

const TEXT_FUNCTIONS =
  /^(replace|substr(ing)?|[lr]?trim|nullif|length|instr|lower|upper|count|typeof|group_concat|glob|like)$/;
const TEXT_OPERATORS = /^(=|<>|!|\||is|isnull|notnull|not|in|like|glob)$/;
const CLAUSES = /^(select|from|where|group|partition|having|order|limit|on|case|when|then|else)$/;
const ITEM_STARTS = /^(select|distinct|all|by|[,(])$/;
const ITEM_ENDS = /^(|[,;)]|from|as|asc|desc|having|order|limit|union)$/;

/** This is one place where a query names a column. `around` is the keyword of its clause, or the name of its function. */
interface Use {
  readonly before: string;
  readonly after: readonly string[];
  readonly around: string;
  /** So many items of its list come before it. */
  readonly position: number;
}

function readUse(tokens: readonly string[], index: number): Use {
  const start = tokens[index - 1] === "." ? index - 2 : index;
  const use = { before: tokens[start - 1] ?? "", after: tokens.slice(index + 1, index + 4), around: "", position: 0 };
  for (let [at, depth] = [start - 1, 0]; at >= 0; at--) {
    const token = tokens[at] ?? "";
    depth += Number(token === ")") - Number(token === "(");
    if (depth < 0) return { ...use, around: tokens[at - 1] ?? "" };
    if (depth === 0 && CLAUSES.test(token)) return { ...use, around: token };
    use.position += Number(depth === 0 && token === ",");
  }
  return use;
}

const listUses = (tokens: readonly string[], name: string) =>
  tokens.flatMap((token, index) =>
    token === name && tokens[index - 1] !== "as" && tokens[index + 1] !== "(" ? readUse(tokens, index) : [],
  );

/** Returns what a column is compared with for equality, if it is. */
const findCompared = ({ after }: Use) =>
  /^(=|<>|!|in|is)$/.test(after[0] ?? "") ? after.find((token) => !/^(=|<>|!|in|is|\()$/.test(token)) : undefined;

function isRightAsText(tokens: readonly string[], use: Use, doubt: Doubt, aliases: readonly string[]): boolean {
  const {
    before,
    after: [next = "", alias = ""],
    around,
    position,
  } = use;
  if (/^\d/.test(findCompared(use) ?? "")) return false;
  if (TEXT_OPERATORS.test(next) || /^(=|<>|\|)$/.test(before)) return true;
  if (!ITEM_ENDS.test(next) || !ITEM_STARTS.test(before)) return false;
  if (around !== "select")
    return TEXT_FUNCTIONS.test(around) || ["group", "partition", ...doubt.allowed].includes(around);
  // What is selected may be used again, by another name or by its position.
  const isOrdered = listUses(tokens, String(position + 1)).some((other) => other.around === "order");
  const others = next === "as" && !aliases.includes(alias) ? listUses(tokens, alias) : [];
  return (
    (!isOrdered || doubt.allowed.includes("order")) &&
    others.every((other) => isRightAsText(tokens, other, doubt, [...aliases, alias]))
  );
}

/** Says why a query would be wrong about a column, if it would. */
function findMisuse(tokens: readonly string[], uses: readonly Use[], column: Column): string | undefined {
  const compared = uses.map((use) => findCompared(use) ?? "");
  const asText = "To have it as the file writes it, name it in `text_columns`.";
  if (column.kind === "number") {
    if (column.respelled !== undefined && compared.some((value) => value.startsWith("'")))
      return `is compared with a text, but holds numbers: ${column.respelled}. ${asText}`;
    const isDate = uses.some(
      ({ around, after }) => /^(date(time)?|julianday|strftime)$/.test(around) && after[0] === ")",
    );
    return isDate
      ? "holds numbers, which are dates only by some count. For a spreadsheet's, add 2415018.5. For seconds since 1970, give 'unixepoch'."
      : undefined;
  }
  if (compared.some((value) => value === "true" || value === "false"))
    return "is text. Compare it with a text in quotes.";
  const { doubt } = column;
  if (!doubt || uses.every((use) => isRightAsText(tokens, use, doubt, [column.name.toLowerCase()]))) return undefined;
  return (
    `is text, because ${doubt.cause}. To add, compare or order it as it is would give a wrong result. ` +
    `First put it right, with ${doubt.allowed.includes("cast") ? "CAST" : "replace(), substr(), trim() or nullif()"}. ${asText}`
  );
}

/** Refuses a query that would be wrong about a column. Returns a remark on each that it shows and that was not read plainly. */
export function checkColumns(sql: string, columns: readonly Column[]): string[] {
  const tokens = listTokens(sql);
  const takesAll = listUses(tokens, "*").some(({ around, before }) => around === "select" && ITEM_STARTS.test(before));
  const isOrderedBy = (position: number) =>
    takesAll && listUses(tokens, String(position)).some(({ around }) => around === "order");
  return columns.flatMap((column, index) => {
    const byPosition = isOrderedBy(index + 1) ? [{ before: "by", after: [], around: "order", position: 0 }] : [];
    const uses = [...listUses(tokens, column.name.toLowerCase()), ...byPosition];
    const misuse = findMisuse(tokens, uses, column);
    if (misuse !== undefined) throw new Refusal(`${column.name} ${misuse}`);
    if (uses.length === 0 && !takesAll) return [];
    if (column.kind === "number") return column.remarks.map((remark) => `In ${column.name}, ${remark}.`);
    return column.doubt?.allowed.length === 0 ? `${column.name} is text, because ${column.doubt.cause}.` : [];
  });
}
