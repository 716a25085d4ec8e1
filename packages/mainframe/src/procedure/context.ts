import type { ReferenceKind, SymbolDefinition, Target } from "@ancalagon/graph";
import { present } from "../cards.ts";
import type { Node } from "../cobol/syntax.ts";
import type { Token } from "../cobol/tokens.ts";
import type { Estate } from "../estate/estate.ts";
import { at, EXTERNAL, judge, UNRESOLVED, type Found, type Site } from "../estate/report.ts";
import { isSystemItem } from "../estate/system-names.ts";
import type { Item } from "../records/items.ts";
import type { Operand } from "./operands.ts";
import type { Scope } from "./scope.ts";
import type { Values, Written } from "./values.ts";

/** All the programs of one member have these in common. */
export interface Compilation {
  readonly estate: Estate;
  readonly path: string;
  readonly values: Values;
  /** Some copybook was not found, so it may declare any name. */
  readonly hasHoles: boolean;
  /** Its programs, nested ones too, are found by these names before any other member's. */
  readonly programs: ReadonlyMap<string, Node[]>;
  /** Statements do this with each file. */
  readonly accesses: Map<Node, Set<"read" | "write">>;
  /** These run once every statement has been seen, because they need all the values of a variable. */
  readonly later: (() => void)[];
}

/** Returns the symbol that a node of an expanded program has in the member where it is written. */
export function findDefinition(
  { members }: Estate,
  node: Pick<Node, "first"> | undefined,
): SymbolDefinition | undefined {
  const member = node && members.get(node.first.path);
  return node && member?.kind === "cobol" ? member.findDefinition(node.first) : undefined;
}

function findHolder({ estate, path }: Compilation, node: Node | undefined): Target {
  for (let holder = node; holder; holder = holder.parent) {
    const definition = findDefinition(estate, holder);
    if (definition) return definition;
  }
  return path;
}

/** Says which bytes a move copies as they are. It gives undefined for a number that is converted, or a start that is not known. */
function findCopiedBytes(source: Operand, target: Operand): Found["bytes"] {
  const both = [source, target];
  const [from = 0, to = 0] = both.map(({ part }) => (part?.[0] ?? 1) - 1);
  const length = Math.min(...both.map(({ part }) => part?.[1] || Infinity));
  const isCopied = both.some(({ part, items }) => part ?? /group|text/.test(items[0]?.type.type ?? ""));
  return isCopied && !Number.isNaN(from + to) ? { from, to, ...(length < Infinity && { length }) } : undefined;
}

/** A context adds the references of one statement. */
export class Context {
  readonly compilation: Compilation;
  readonly scope: Scope;
  readonly holder: Node | undefined;
  readonly from: Target;

  constructor(compilation: Compilation, scope: Scope, holder: Node | undefined) {
    this.compilation = compilation;
    this.scope = scope;
    this.holder = holder;
    this.from = findHolder(compilation, holder);
  }

  get program(): Target {
    return findHolder(this.compilation, this.scope.program.node);
  }

  place(token: Token): Site {
    return at(token, this.from);
  }

  add(token: Token, kind: ReferenceKind, found: Found, name = token.text): void {
    this.compilation.estate.report.add(this.place(token), kind, name, found);
  }

  define(nodes: readonly (Pick<Node, "first"> | undefined)[]): SymbolDefinition[] {
    return [...new Set(present(nodes.map((node) => findDefinition(this.compilation.estate, node))))];
  }

  defineItems(items: readonly Item[]): SymbolDefinition[] {
    return this.define(items.map(({ entry }) => entry?.node));
  }

  /** Judges a name that the program does not declare. */
  judgeUnknown({ key }: Token): Found {
    return this.compilation.hasHoles || isSystemItem(key) ? EXTERNAL : UNRESOLVED;
  }

  #find({ token, items, isLiteral }: Operand): Found | undefined {
    if (items.length > 0) return judge(this.defineItems(items), UNRESOLVED);
    const file = this.scope.findFile(token.key);
    if (isLiteral || (!file && this.scope.isMinor(token.key))) return undefined;
    return judge(this.define([file]), this.judgeUnknown(token));
  }

  use(operands: readonly Operand[]): void {
    for (const operand of operands) {
      const found = this.#find(operand);
      if (found) this.add(operand.token, "use", found);
    }
  }

  /** Adds a move to `target` from each of `sources`. `written` is what its bytes become. */
  move(target: Operand, sources: readonly Operand[], written?: Written): void {
    this.compilation.values.addWrite(target, written);
    const found = this.#find(target);
    if (!found) return;
    const bytes = typeof written === "object" ? findCopiedBytes(written, target) : undefined;
    const origins = sources.flatMap(({ items }) => this.defineItems(items));
    if (origins.length === 0) this.add(target.token, "move", found);
    for (const source of origins) this.add(target.token, "move", { ...found, source, ...(bytes && { bytes }) });
  }

  /** Adds a reference to whatever an operand names, be it a literal or a variable. `then` is given the result. */
  follow(
    operand: Operand,
    kind: ReferenceKind,
    find: (name: string, site: Site) => Found,
    then?: (found: Found) => void,
  ): void {
    const { token, isLiteral } = operand;
    this.compilation.later.push(() => {
      const { names, isOpen } = this.compilation.values.find(operand);
      const results = names.map((name) => find(name, this.place(token)));
      const to = [...new Set(results.flatMap((result) => result.to))];
      const status = to.length > 0 ? "possible" : isOpen || names.length === 0 ? "unresolved" : "external";
      const found: Found = names.length === 1 && !isOpen && results[0] ? results[0] : { status, to };
      const more = {
        ...(!isLiteral && names.length > 0 && { values: [...names] }),
        ...(isOpen && to.length > 0 && { is_open: true }),
      };
      this.add(token, kind, { ...found, ...more }, (isLiteral && names[0]) || token.text);
      then?.(found);
    });
  }

  findProgram(name: string, site: Site): Found {
    const { estate, programs } = this.compilation;
    const own = this.define(programs.get(name.toUpperCase()) ?? []);
    return own.length > 0
      ? estate.settle("program", name, site, own, this.program)
      : estate.find("program", name, site, this.program);
  }
}
