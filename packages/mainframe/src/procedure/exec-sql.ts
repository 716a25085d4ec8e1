import { setOf, type ReferenceKind } from "@ancalagon/graph";
import { unquote, type Token } from "../cobol/tokens.ts";
import { UNRESOLVED } from "../estate/report.ts";
import type { Context } from "./context.ts";
import { linkJumps } from "./labels.ts";
import { imply } from "./operands.ts";

/** Each of these ends a FROM clause. */
const AFTER_FROM = setOf(
  "WHERE GROUP ORDER HAVING FETCH FOR UNION EXCEPT INTERSECT WITH OPTIMIZE LIMIT OFFSET SET INTO WHEN QUERYNO SKIP",
);

/** These stand where a table could, and are not one. */
const NOT_TABLES = setOf("TABLE FINAL OLD NEW LATERAL UNNEST XMLTABLE SELECT VALUES SET OF FROM");

/** This is the state of one level of parentheses. Outside a query, FROM is part of a function such as EXTRACT. */
interface Level {
  isQuery: boolean;
  isInFrom: boolean;
}

/** A table follows each of these pairs of words. An empty first word is the start of the statement. */
const BEFORE_TABLE = new Map<string, ReferenceKind>([
  ...["DELETE FROM", "INSERT INTO", "MERGE INTO", " UPDATE", "( UPDATE", " DELETE", " TRUNCATE"].map(
    (words) => [words, "write"] as const,
  ),
  ...["TRUNCATE", "CREATE", "DROP", "ALTER"].map((verb) => [`${verb} TABLE`, "write"] as const),
  ["LOCK TABLE", "use"],
  ["TEMPORARY TABLE", "use"],
]);

/** Returns what the statement does with a table, if one comes after the token at `index`. */
function findAccess(keys: readonly string[], index: number, { isInFrom }: Level): ReferenceKind | undefined {
  const [before = "", key = ""] = [keys[index - 1], keys[index]];
  if (key === "DECLARE") return keys[keys[2] === "." ? 4 : 2] === "TABLE" ? "use" : undefined;
  const isListed = isInFrom && (key === "," || (key === "FROM" && before !== "DISTINCT"));
  const isRead = isListed || key === "JOIN" || (key === "USING" && keys[0] === "MERGE");
  return BEFORE_TABLE.get(`${before} ${key}`) ?? (isRead ? "read" : undefined);
}

/** Returns the parts of a name such as SCHEMA.TABLE that starts at `index`. */
function readName(tokens: readonly Token[], index: number): Token[] {
  const parts: Token[] = [];
  for (let at = index, token = tokens[at]; token && parts.length < 3; token = tokens[(at += 2)]) {
    if (token.kind === "word" || token.text.startsWith('"')) parts.push(token);
    if (parts.at(-1) !== token || tokens[at + 1]?.key !== ".") break;
  }
  return parts;
}

/** Lists the names that WITH gives to queries. Each comes before AS and a parenthesis, or before its own list of columns. */
function listQueryNames(keys: readonly string[]): Set<string | undefined> {
  const names = new Set<string | undefined>();
  let opened = 0;
  for (const [index, key] of keys.entries()) {
    if (key === "AS" && keys[index + 1] === "(") names.add(keys[keys[index - 1] === ")" ? opened - 1 : index - 1]);
    if (key === "(") opened = index;
  }
  return names;
}

function addTable(
  context: Context,
  kind: ReferenceKind,
  parts: readonly Token[],
  queries: ReadonlySet<string | undefined>,
): void {
  const [table, schema] = parts.toReversed();
  if (!table || (!schema && (NOT_TABLES.has(table.key) || queries.has(table.key)))) return;
  const [site, name] = [context.place(table), unquote(table) ?? table.text];
  context.compilation.estate.tables.push({ site, kind, name, schema: schema && unquote(schema)?.toUpperCase() });
}

function linkTables(context: Context, tokens: readonly Token[]): void {
  const keys = tokens.map(({ key }) => key);
  const queries = listQueryNames(keys);
  const outermost = { isQuery: false, isInFrom: false };
  const levels: Level[] = [];
  for (const [index, key] of keys.entries()) {
    const level = levels.at(-1) ?? outermost;
    // A parenthesis right after FROM may hold a join.
    const holdsJoin = key === "(" && level.isInFrom && /^(?:FROM|JOIN)$/.test(keys[index - 1] ?? "");
    if (key === "(") levels.push({ isQuery: false, isInFrom: false });
    else if (key === ")") levels.pop();
    else if (key === "SELECT") Object.assign(level, { isQuery: true, isInFrom: false });
    else if (key === "FROM" && keys[index - 1] !== "DISTINCT") level.isInFrom = level.isQuery;
    else if (AFTER_FROM.has(key)) level.isInFrom = false;
    const kind = holdsJoin ? "read" : findAccess(keys, index, level);
    if (kind) addTable(context, kind, readName(tokens, index + 1), queries);
  }
}

/** A host variable follows a colon, and its group may come before it, as in :RECORD.FIELD. */
function linkHostVariables(context: Context, tokens: readonly Token[]): void {
  let isInto = tokens[0]?.key === "SET";
  for (const [index, { key }] of tokens.entries()) {
    if (key === "INTO") isInto = tokens[index + 1]?.key === ":";
    else if (key === "FROM" || key === "=" || key === "USING") isInto = false;
    const [token, ...groups] = key === ":" ? readName(tokens, index + 1).toReversed() : [];
    if (!token) continue;
    const items = context.scope.findItems(
      token.key,
      groups.map((group) => group.key),
    );
    const operand = imply(items, token);
    if (isInto) context.move(operand, []);
    else context.use([operand]);
  }
}

/** Links a statement of SQL. `tokens` start after EXEC SQL. */
export function linkSql(context: Context, tokens: readonly Token[]): void {
  const [first, second] = tokens;
  if (first?.key === "WHENEVER") {
    const jump = tokens.findIndex(({ key }) => key === "GO" || key === "GOTO");
    if (jump > 0)
      linkJumps(
        context,
        tokens.slice(jump + 1).filter(({ key }) => key !== ":"),
      );
    return;
  }
  linkHostVariables(context, tokens);
  // The text of a dynamic statement is only known when the program runs.
  if (first?.key === "PREPARE" || (first?.key === "EXECUTE" && second?.key === "IMMEDIATE"))
    return context.add(first, "use", UNRESOLVED);
  if (first?.key !== "CALL") return linkTables(context, tokens);
  const procedure = readName(tokens, 1).at(-1);
  if (procedure) context.add(procedure, "call", context.findProgram(procedure.key, context.place(procedure)));
  else context.add(tokens[2] ?? first, "call", UNRESOLVED);
}
