import type { Token } from "../cobol/tokens.ts";
import { nameItem, type Item } from "../records/items.ts";
import type { Context } from "./context.ts";
import { imply, type Operand } from "./operands.ts";
import { readLiteral } from "./values.ts";

/** A verb takes values from the operands of some clauses, and puts them in those of others. The first clause has no word. */
interface Flow {
  readonly from: readonly string[];
  readonly to: readonly string[];
}

const compute = (...clauses: string[]): Flow[] => [
  { from: ["", ...clauses], to: ["GIVING", "REMAINDER"] },
  { from: [""], to: clauses },
];

/** The first flow that has a target counts. */
const FLOWS = new Map<string, readonly Flow[]>([
  ["MOVE", [{ from: [""], to: ["TO"] }]],
  ["ADD", compute("TO")],
  ["SUBTRACT", compute("FROM")],
  ["MULTIPLY", compute("BY")],
  ["DIVIDE", compute("INTO", "BY")],
  ["COMPUTE", [{ from: ["=", "EQUAL"], to: [""] }]],
  ["STRING", [{ from: ["", "DELIMITED", "BY"], to: ["INTO"] }]],
  ["UNSTRING", [{ from: [""], to: ["INTO", "DELIMITER", "COUNT"] }]],
  ["SET", [{ from: ["TO", "BY"], to: [""] }]],
  ["ACCEPT", [{ from: [], to: [""] }]],
  ["INITIALIZE", [{ from: ["BY"], to: [""] }]],
  ["INITIALISE", [{ from: ["BY"], to: [""] }]],
  ["INSPECT", [{ from: [], to: ["TALLYING"] }]],
  ["PERFORM", [{ from: ["FROM"], to: ["VARYING"] }]],
  ["XML", [{ from: ["FROM"], to: [""] }]],
  [
    "JSON",
    [
      { from: [""], to: ["INTO"] },
      { from: ["FROM"], to: [""] },
    ],
  ],
]);

/** One statement makes so many pairs of a source and a target. */
const MOST_PAIRS = 4096;

/** Lists the pairs of items that CORRESPONDING takes: those of one name, below groups of the same names. */
function listCorresponding(source: Item, target: Item): [Item, Item][] {
  const listAble = ({ children }: Item) =>
    children.filter(({ entry }) => entry?.name && !entry.redefines && !entry.occurs);
  const targets = new Map(listAble(target).map((item) => [nameItem(item), item]));
  return listAble(source).flatMap((from): [Item, Item][] => {
    const to = targets.get(nameItem(from));
    if (!to) return [];
    return from.children.length > 0 && to.children.length > 0 ? listCorresponding(from, to) : [[from, to]];
  });
}

function linkCorresponding(context: Context, verb: string, [source, target]: readonly Operand[]): void {
  const [from, to] = [source?.items[0], target?.items[0]];
  if (!target || !from || !to) return;
  for (const [one, other] of listCorresponding(from, to)) {
    const [origin, token] = [imply([one], target.token), { ...target.token, text: other.entry?.node.name ?? "" }];
    context.move(imply([other], token), [origin], verb === "MOVE" ? origin : undefined);
  }
}

/** Returns what a statement writes into a target, if that is known. */
function findWritten(keys: readonly string[], target: Operand, sources: readonly Operand[]) {
  const [[verb], [source], entry] = [keys, sources, target.items[0]?.entry];
  if (verb === "SET")
    return entry?.level === 88 ? readLiteral(keys.at(-1) === "TRUE" ? entry.values?.[0] : undefined) : undefined;
  if (verb?.startsWith("INITIALI")) return sources.length === 0 ? "" : undefined;
  if (verb !== "MOVE" || source?.role !== "value" || source.before === "ALL") return undefined;
  return source.isLiteral ? readLiteral(source.token) : source;
}

/** Adds the moves of a statement, and a use of every other name in it. */
export function linkMoves(context: Context, tokens: readonly Token[], operands: readonly Operand[]): void {
  const keys = tokens.map(({ key }) => key);
  const [verb = "", second = ""] = keys;
  const values = operands.filter(({ role }) => role !== "aside");
  if (second === "CORR" || second === "CORRESPONDING") {
    linkCorresponding(context, verb, values);
    return context.use(operands);
  }
  const changesFirst = verb === "INSPECT" && (keys.includes("REPLACING") || keys.includes("CONVERTING"));
  const flows = verb === "XML" && second === "PARSE" ? [] : (FLOWS.get(verb) ?? []);
  const listTargets = (clauses: readonly string[]) =>
    values.filter(({ clause, isLiteral, role }) => role === "value" && !isLiteral && clauses.includes(clause));
  const { from = [], to = [] } = flows.find((flow) => listTargets(flow.to).length > 0) ?? {};
  const targets = new Set(listTargets(changesFirst ? ["", ...to] : to));
  const isDelimiter = ({ before }: Operand) => verb === "STRING" && (before === "DELIMITED" || before === "BY");
  const sources = values
    .filter((operand) => from.includes(operand.clause) && !isDelimiter(operand))
    .slice(0, Math.ceil(MOST_PAIRS / targets.size));
  context.use(operands.filter((operand) => !targets.has(operand)));
  for (const target of targets) context.move(target, sources, findWritten(keys, target, sources));
}
