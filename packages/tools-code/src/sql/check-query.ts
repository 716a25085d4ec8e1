import { Refusal } from "@ancalagon/contracts";

const TOKEN =
  /--[^\n]*|\/\*.*?(?:\*\/|$)|'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|\[[^\]]*\]|[\w$\P{ASCII}]+|<>|[<>]=|\S/gsu;

const QUERIES = new Set(["select", "with", "values"]);
const PRAGMAS = /^(table_(x?info|list)|index_(x?info|list)|foreign_key_list)$/;

/** Returns the words and signs of some SQL in lower case, with no comments, and no quotes around names. */
export function listTokens(sql: string): string[] {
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
