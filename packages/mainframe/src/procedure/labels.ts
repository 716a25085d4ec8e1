import { Cursor } from "../cobol/cursor.ts";
import type { Node } from "../cobol/syntax.ts";
import type { Token } from "../cobol/tokens.ts";
import { CLAUSES, RESERVED } from "../cobol/words.ts";
import { judge } from "../estate/report.ts";
import type { Context } from "./context.ts";

interface Label {
  readonly token: Token;
  readonly nodes: readonly Node[];
}

/** A range lists so many paragraphs, and then says that it has more. */
const MOST_RANGE = 256;

function takeLabel({ scope, holder }: Context, cursor: Cursor): Label | undefined {
  const token = cursor.peek();
  if (token?.kind !== "word") return undefined;
  const isQualified = cursor.key(1) === "OF" || cursor.key(1) === "IN";
  const nodes = scope.findLabels(token.key, isQualified ? cursor.key(2) : undefined, holder);
  const isOther =
    CLAUSES.has(token.key) ||
    RESERVED.has(token.key) ||
    cursor.key(1) === "TIMES" ||
    scope.findItems(token.key).length > 0;
  if (nodes.length === 0 && isOther) return undefined;
  cursor.at += isQualified ? 3 : 1;
  return { token, nodes };
}

function link(context: Context, kind: "call" | "jump", { token, nodes }: Label): void {
  context.add(token, kind, judge(context.define(nodes), context.judgeUnknown(token)));
}

/** Links the names of paragraphs that stand at the start of some tokens, and returns the rest. */
export function linkJumps(context: Context, tokens: readonly Token[]): Token[] {
  const cursor = new Cursor(tokens);
  cursor.skip("TO");
  for (let label = takeLabel(context, cursor); label; label = takeLabel(context, cursor)) link(context, "jump", label);
  return tokens.slice(cursor.at);
}

/** Links "A" or "A THRU B" likewise. The reference to A leads to all that the range runs. */
export function linkRange(context: Context, tokens: readonly Token[]): Token[] {
  const cursor = new Cursor(tokens);
  cursor.skip("IS");
  const first = cursor.key(1) === "TIMES" ? undefined : takeLabel(context, cursor);
  const last = first && cursor.accept("THRU", "THROUGH") ? takeLabel(context, cursor) : undefined;
  const { labels, positions } = context.scope;
  const [start = 0, end = 0] = [first, last].map((label) =>
    label?.nodes.length === 1 ? positions.get(label.nodes[0]) : NaN,
  );
  if (first && start < end) {
    const to = context.define(labels.slice(start, Math.min(end + 1, start + MOST_RANGE)));
    context.add(first.token, "call", { status: "resolved", to, ...(end - start >= MOST_RANGE && { is_open: true }) });
  } else if (first) link(context, "call", first);
  if (last) link(context, "call", last);
  return tokens.slice(cursor.at);
}

/** ALTER makes the GO TO of one paragraph lead to another. */
export function linkAlter(context: Context, tokens: readonly Token[]): void {
  const cursor = new Cursor(tokens);
  for (let altered = takeLabel(context, cursor); altered; altered = takeLabel(context, cursor)) {
    cursor.skip("TO", "PROCEED", "TO");
    const [[from], target] = [context.define(altered.nodes), takeLabel(context, cursor)];
    context.add(altered.token, "use", judge(from ? [from] : [], context.judgeUnknown(altered.token)));
    if (!from || !target) continue;
    const found = judge(context.define(target.nodes), context.judgeUnknown(target.token));
    const status = found.to.length > 0 ? "possible" : found.status;
    context.compilation.estate.report.add({ ...context.place(target.token), from }, "jump", target.token.text, {
      ...found,
      status,
    });
  }
}
