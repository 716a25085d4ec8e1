import { Cursor } from "../cobol/cursor.ts";
import type { Node } from "../cobol/syntax.ts";
import { unquote, type Token } from "../cobol/tokens.ts";
import { judge } from "../estate/report.ts";
import type { Context } from "./context.ts";
import { imply, type Operand } from "./operands.ts";

type Access = "read" | "write";

const BY_CLAUSE = new Map<string, readonly Access[]>([
  ["OPEN INPUT", ["read"]],
  ["OPEN OUTPUT", ["write"]],
  ["OPEN EXTEND", ["write"]],
  ["OPEN I-O", ["read", "write"]],
  ...["READ ", "RETURN ", "START ", "SORT USING", "MERGE USING"].map((key) => [key, ["read"]] as const),
  ...["WRITE ", "REWRITE ", "RELEASE ", "DELETE ", "SORT GIVING", "MERGE GIVING"].map(
    (key) => [key, ["write"]] as const,
  ),
]);

export const FILE_VERBS = new Set([...BY_CLAUSE.keys()].map((key) => key.replace(/ .*/, "")));

/** WRITE and its like name a record in place of its file. */
function linkAccess(context: Context, { token, items, isLiteral }: Operand, access: Access): void {
  const { accesses } = context.compilation;
  const file = context.scope.findFile(token.key) ?? items[0]?.entry?.file;
  if (file) accesses.set(file, (accesses.get(file) ?? new Set<Access>()).add(access));
  if (file || (items.length === 0 && !isLiteral))
    context.add(token, access, judge(context.define([file]), context.judgeUnknown(token)), file?.name);
}

/** Adds what a statement does with files, and the moves of its INTO or FROM. */
export function linkFileStatement(context: Context, verb: string, operands: readonly Operand[]): void {
  const { scope } = context;
  const [first] = operands;
  const records = scope.listRecords(scope.findFile(first?.token.key ?? ""));
  const source = operands.find(({ clause, role }) => clause === "FROM" && role === "value");
  for (const operand of operands) {
    const { token, clause, items, role } = operand;
    const accesses = role === "value" ? (BY_CLAUSE.get(`${verb} ${clause}`) ?? []) : [];
    for (const access of accesses) linkAccess(context, operand, access);
    if (clause === "INTO" && role === "value") {
      const origins = records.map((record) => imply([record], token));
      context.move(operand, origins, origins[0]);
    } else if (operand === first && source && items.length > 0) context.move(operand, [source], source);
    else if (accesses.length === 0 || items.length > 0) context.use([operand]);
  }
}

/** Returns the token that names a SELECT entry's file to the system. */
function findAssignment(heading: readonly Token[]): Token | undefined {
  const cursor = new Cursor(heading);
  cursor.takeUntil(({ key }) => key === "ASSIGN");
  cursor.skip("ASSIGN", "TO", "USING", "EXTERNAL", "DYNAMIC");
  if (cursor.peek(1)?.kind === "string") cursor.accept("DISK", "PRINTER");
  return cursor.peek();
}

/** Notes the DD of a SELECT entry, and adds a use of each data item that the entry names, such as its key. */
export function linkSelect(context: Context, { name, heading }: Node): void {
  const { scope, compilation } = context;
  const [file, token] = [scope.findFile(name.toUpperCase()), findAssignment(heading)];
  const named = heading.map((word) => imply(scope.findItems(word.key), word)).filter(({ items }) => items.length > 0);
  context.use(named);
  const [definition] = context.define([file]);
  if (!file || !token || !definition) return;
  compilation.later.push(() => {
    const variable = named.find((operand) => operand.token === token);
    const { names = [] } = variable ? compilation.values.find(variable) : {};
    // Only what follows the last hyphen names the DD, as in UT-S-REPORT.
    const written = token.kind === "word" && !variable ? token.text.replace(/.*-/, "") : (unquote(token) ?? token.text);
    const accesses = compilation.accesses.get(file) ?? new Set();
    for (const dd of names.length > 0 ? names : [written])
      compilation.estate.files.add(context.program, {
        definition,
        site: context.place(token),
        dd,
        accesses,
        datasets: new Set(),
      });
  });
}
