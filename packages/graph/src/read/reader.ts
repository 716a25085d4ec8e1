import type { ReferenceKind } from "../query/graph.ts";
import { mergeRanges, shorten, type LineRange, type SymbolDefinition } from "./definition.ts";
import {
  instanceOf,
  stripGeneric,
  UNKNOWN,
  type Facts,
  type FunctionTerm,
  type Part,
  type Scope,
  type Site,
  type Term,
} from "./facts.ts";
import type { TypeTerm, VariableTerm, Wanted } from "./facts.ts";
import { bindName, settleNames, type Assignment } from "./settle-names.ts";
import { SourceText } from "./source-text.ts";
import type { SyntaxNode } from "./syntax-node.ts";

/** A rule reads one type of node, and returns the term for its value if it has one. */
export type Rule = (node: SyntaxNode, r: Reader) => Term | void;

/** A syntax says how to read a grammar's trees. A node with no rule has its children read, so nothing is passed over. */
export interface Syntax {
  readonly rules: Readonly<Record<string, Rule>>;
  /** This is true if a local variable is in scope above its declaration too, and has no type but what it is given. */
  readonly isDynamic?: boolean;
  /** This is true if a call may be the use of a macro. */
  readonly hasMacros?: boolean;
}

/** These are the local variables so far, in a language that is not dynamic. */
interface Locals {
  readonly names: Map<string, Term>;
  readonly outer: Locals | undefined;
}

/** This is where in a file the reader stands. */
export interface Place {
  readonly scope: Scope;
  /** This is the innermost definition. */
  readonly outer?: SymbolDefinition;
  /** References from here belong to this. */
  readonly holder?: SymbolDefinition;
  readonly fn?: FunctionTerm;
  /** This is the type that `this` has. */
  readonly self?: Term;
  /** These are the supertypes of the type around it. The first is the one that a constructor passes on to. */
  readonly supers?: readonly Term[];
  readonly locals?: Locals;
}

/** The reader's own stack is finite, so code that nests deeper than this waits until the rest has been read. */
const MOST_DEPTH = 500;

/** What still waits after so many rounds is listed as not understood. */
const MOST_ROUNDS = 20;

const MOST_NAME_LENGTH = 200;

/** A reader walks the syntax tree of one file by a language's rules, which tell it the file's facts. */
export class Reader {
  readonly source: SourceText;
  readonly syntax: Syntax;
  readonly top: Scope = { kind: "file" };
  exports = this.top;
  place: Place = { scope: this.top };
  readonly definitions: SymbolDefinition[] = [];
  readonly declared: (VariableTerm | FunctionTerm | TypeTerm)[] = [];
  readonly sites: Site[] = [];
  readonly gaps: LineRange[] = [];
  readonly shared: Scope[] = [];
  readonly parts: Part[] = [];
  /** A name that a scope uses many times is one term, which is then stored and resolved once. */
  readonly #names = new Map<Scope | Term, Map<string, Term>>();
  readonly #selves = new Map<Term, Term>();
  readonly #assignments: Assignment[] = [];
  readonly #waiting: { node: SyntaxNode; place: Place }[] = [];
  #depth = 0;

  constructor(text: string, syntax: Syntax) {
    this.source = new SourceText(text);
    this.syntax = syntax;
  }

  read(node: SyntaxNode | undefined): Term {
    if (!node) return UNKNOWN;
    if (this.#depth >= MOST_DEPTH) {
      this.#waiting.push({ node, place: this.place });
      return UNKNOWN;
    }
    this.#depth++;
    const rule = this.syntax.rules[node.type];
    const term = rule ? rule(node, this) : this.readChildren(node);
    this.#depth--;
    return term ?? UNKNOWN;
  }

  /** Reads a whole tree. */
  readRoot(root: SyntaxNode): void {
    this.read(root);
    for (let round = 1; round < MOST_ROUNDS; round++) {
      for (const { node, place } of this.#waiting.splice(0)) this.within(place, () => this.read(node));
    }
    for (const { node } of this.#waiting.splice(0)) this.gaps.push({ start_line: node.line, end_line: node.lastLine });
  }

  readAll(nodes: readonly SyntaxNode[] = []): Term[] {
    return nodes.map((node) => this.read(node));
  }

  readChildren(node: SyntaxNode | undefined): void {
    for (const part of node?.parts ?? []) if (part.isNamed) this.read(part);
  }

  /** Runs `read` with the place changed. */
  within<T>(changes: Partial<Place>, read: () => T): T {
    const before = this.place;
    this.place = { ...before, ...changes };
    const result = read();
    this.place = before;
    return result;
  }

  /** Runs `read` in a block, whose local variables end with it. */
  inBlock<T>(read: () => T): T {
    const { scope, locals } = this.place;
    if (this.syntax.isDynamic) return this.within({ scope: { kind: "block", parent: scope } }, read);
    return this.within({ locals: { names: new Map(), outer: locals } }, read);
  }

  bind(name: string, term: Term, scope = this.place.scope): void {
    bindName(scope, name, term);
  }

  /** Adds a value to the variable that a name means in `scope`, whose declaration may still be to come. */
  assign(name: string, value: Term, scope = this.place.scope): void {
    this.#assignments.push({ name, value, scope });
  }

  /** Brings the members of a module, a namespace or a type into view. */
  open(term: Term, scope = this.place.scope): void {
    (scope.opens ??= []).push(term);
  }

  /** Finds a local variable that has been declared so far. */
  findLocal(name: string): Term | undefined {
    if (this.syntax.isDynamic) return this.#findDynamicLocal(name);
    for (let locals = this.place.locals; locals; locals = locals.outer) {
      const term = locals.names.get(name);
      if (term) return term;
    }
    return undefined;
  }

  /** This looks no further than the current function, since an outer one may yet declare the name. */
  #findDynamicLocal(name: string): Term | undefined {
    for (let scope: Scope | undefined = this.place.scope; scope?.parent && !scope.owner; scope = scope.parent) {
      const [term, other] = scope.names?.get(name) ?? [];
      if (term)
        return !other && (term.kind === "instance" || (term.kind === "variable" && !term.definition))
          ? term
          : undefined;
      if (scope.kind === "function") break;
    }
    return undefined;
  }

  /** Returns the term for `this`. */
  findSelf(): Term {
    const { self = UNKNOWN } = this.place;
    const term = this.#selves.get(self) ?? instanceOf(self);
    this.#selves.set(self, term);
    return term;
  }

  /** Returns the term for a name in the current scope, or with `of`, for a member of that. It makes no site. */
  lookUp(name: string, wants?: Wanted, of?: Term): Term {
    const local = of || wants === "type" || wants === "function" ? undefined : this.findLocal(name);
    if (local) return local;
    const { scope } = this.place;
    const known = this.#names.get(of ?? scope) ?? new Map<string, Term>();
    this.#names.set(of ?? scope, known);
    const key = wants ? `${name} ${wants}` : name;
    const plain: Term = of ? { kind: "member", of, name } : { kind: "name", scope, name };
    const term = known.get(key) ?? (wants ? { ...plain, wants } : plain);
    known.set(key, term);
    return term;
  }

  /** Records a reference to `term`, and returns that. */
  refer(kind: ReferenceKind, term: Term, at: { readonly text: string; readonly line: number }): Term {
    const name = at.text.length > MOST_NAME_LENGTH ? shorten(at.text, MOST_NAME_LENGTH) : at.text;
    this.sites.push({ kind, term, name, line: at.line, from: this.place.holder });
    return term;
  }

  /** Reads a use of a name. */
  name(node: SyntaxNode | undefined, wants?: Wanted): Term {
    if (!node) return UNKNOWN;
    const term = this.lookUp(node.text, wants);
    return term.kind === "name" ? this.refer("use", term, node) : term;
  }

  /** Reads a use of a member of `of`. */
  member(of: Term, node: SyntaxNode | undefined, wants?: Wanted): Term {
    return node ? this.refer("use", this.lookUp(node.text, wants, of), node) : UNKNOWN;
  }

  /** Makes a reference of another kind out of `term`, which has just been read from `node`. Returns its site. */
  recast(kind: ReferenceKind, term: Term, node: SyntaxNode): Site | undefined {
    const target = stripGeneric(term);
    const { line } = node;
    // The sites of a type's arguments come after its own.
    const earliest = term === target ? this.sites.length - 1 : 0;
    for (let at = this.sites.length - 1; at >= earliest && (this.sites[at]?.line ?? 0) >= line; at--) {
      const site = this.sites[at];
      if (site?.term === target && site.kind === "use") return Object.assign(site, { kind });
    }
    const isNamed = target.kind === "name" || target.kind === "member" || target.kind === "variable";
    this.refer(kind, target, { text: isNamed ? target.name : describeCallee(node), line: node.line });
    return this.sites.at(-1);
  }

  /** Reads a call of `callee`, which has just been read from `node`. Returns the term for its result. */
  call(callee: Term, node: SyntaxNode, argumentNodes: readonly SyntaxNode[] = []): Term {
    // A function that is written out where it is called is no reference to anything.
    const site = callee.kind === "function" ? undefined : this.recast("call", callee, node);
    const before = this.sites.length;
    const args = this.readAll(argumentNodes);
    if (this.syntax.hasMacros) for (const inner of this.sites.slice(before)) inner.inside ??= site;
    return this.pass(site, callee, args);
  }

  /** Gives a call its arguments, and returns the term for its result. */
  pass(site: Site | undefined, callee: Term, args: readonly Term[]): Term {
    const { isDynamic } = this.syntax;
    const isChoice = !isDynamic && (callee.kind === "name" || callee.kind === "member");
    const of = isChoice ? { ...callee, args } : callee;
    if (site && isChoice) site.term = of;
    if (site && (!isDynamic || args.some(mayBeFunction))) site.args = args;
    return { kind: "call", of };
  }

  /** Records a call that the text only implies, such as that of a superclass's constructor. */
  imply(callee: Term, at: { readonly text: string; readonly line: number }, args: readonly Term[] = []): void {
    this.refer("call", callee, at);
    const site = this.sites.at(-1);
    this.pass(site && Object.assign(site, { isImplied: true }), callee, args);
  }

  finish(): Facts {
    const names = [...this.#names.values()].flatMap((known) =>
      [...known.values()].filter((term) => term.kind === "name"),
    );
    const settled = this.syntax.isDynamic ? settleNames(this.sites, names, this.#assignments) : this.sites;
    const { top, exports, shared, parts, declared } = this;
    const definitions = this.definitions.toSorted((a, b) => a.start_line - b.start_line);
    const sites = settled.toSorted((a, b) => a.line - b.line);
    const lines = this.source.lineCount;
    const gaps = mergeRanges(
      this.gaps.map((gap) => ({
        start_line: Math.min(gap.start_line, lines),
        end_line: Math.min(gap.end_line, lines),
      })),
    );
    markCalls(this.source, sites, gaps);
    return { lines, definitions, gaps, sites, top, exports, shared, parts, declared };
  }
}

const mayBeFunction = ({ kind }: Term) => kind !== "unknown" && kind !== "literal";

/** Names a callee that has no name by its text, less what its strings hold. */
function describeCallee({ source, start, end }: SyntaxNode): string {
  const text = source.text.slice(start, Math.min(end, start + MOST_NAME_LENGTH));
  return shorten(text.replaceAll(/(["'`]).*?(\1|$)/gs, "…"), 60);
}

/** Where the parser met errors, it may have parted a call's name from its parenthesis. */
function markCalls(source: SourceText, sites: readonly Site[], gaps: readonly LineRange[]): void {
  const byLine = Map.groupBy(gaps.length > 0 ? sites : [], ({ line }) => line);
  for (const { start_line, end_line } of gaps) {
    for (let line = start_line; line <= end_line; line++) {
      const called = new Set(source.text.slice(source.findStart(line), source.findStart(line + 1)).match(/\b\w+\(/g));
      for (const { name, kind } of byLine.get(line) ?? []) if (kind === "call") called.delete(`${name}(`);
      for (const site of byLine.get(line) ?? [])
        if (site.kind === "use" && called.has(`${site.name}(`)) site.kind = "call";
    }
  }
}
