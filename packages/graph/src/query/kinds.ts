import type { GraphReference, GraphSymbol } from "./graph.ts";

const RUNNABLE = new Set([
  "function",
  "method",
  "constructor",
  "destructor",
  "operator",
  "property",
  "paragraph",
  "step",
]);

/** Returns whether a symbol is a function, or what another language has in place of one. */
export const isRunnable = ({ kind, scope }: GraphSymbol) =>
  RUNNABLE.has(kind) || (kind === "section" && !/^(DATA|ENVIRONMENT)$/i.test(scope.at(-1) ?? ""));

/** Returns whether a symbol stands for a file of the folder. A file that a program declares has the same kind. */
export const isSourceFile = ({ id, path }: GraphSymbol) => id === path;

/** To enter one of these is to run what it holds. */
const UNITS = new Set(["program", "section", "procedure", "job"]);

/** Pairs each runnable symbol with each program, section, procedure or job around it, as far out as the nearest program. */
export function listUnitParts(symbols: readonly GraphSymbol[]): { unit: GraphSymbol; part: GraphSymbol }[] {
  let open: GraphSymbol[] = [];
  return symbols.flatMap((part) => {
    open = open.filter(({ path, scope, name }) => path === part.path && part.scope[scope.length] === name);
    const start = Math.max(
      0,
      open.findLastIndex(({ kind }) => kind !== "section"),
    );
    const pairs = isRunnable(part) ? open.slice(start).map((unit) => ({ unit, part })) : [];
    if (UNITS.has(part.kind)) open.push(part);
    return pairs;
  });
}

/** Returns whether a reference passes control to its target. */
export const passesControl = ({ kind }: GraphReference) =>
  kind === "call" || kind === "jump" || kind === "transfer" || kind === "run";

export const qualify = ({ scope, name }: Pick<GraphSymbol, "scope" | "name">) => [...scope, name].join(".");

/** Returns whether a symbol has a name such as "parse", "Lexer.parse" or "Lexer::parse". */
export function isCalled(symbol: Pick<GraphSymbol, "scope" | "name">, wanted: string, ignoresCase = false): boolean {
  const spell = (name: string) => `.${(ignoresCase ? name.toLowerCase() : name).replaceAll(/::|\\/g, ".")}`;
  return spell(qualify(symbol)).endsWith(spell(wanted));
}
