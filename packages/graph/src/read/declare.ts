// A language's rules call these to say what a node declares.
import { shorten, type SymbolDefinition } from "./definition.ts";
import {
  memberOf,
  MOST_NAMESPACE_DEPTH,
  UNKNOWN,
  type FunctionTerm,
  type ParameterTerm,
  type Scope,
  type Term,
} from "./facts.ts";
import type { TypeTerm, VariableTerm } from "./facts.ts";
import type { Reader } from "./reader.ts";
import type { SyntaxNode } from "./syntax-node.ts";

const SIGNATURE_LENGTH = 120;

/** A heading says how a declaration is listed. With no `name` or no `kind` it is not listed. */
export interface Heading {
  readonly node: SyntaxNode;
  readonly name: SyntaxNode | undefined;
  readonly kind: string | undefined;
  /** It belongs to the type of this name without lying inside it. */
  readonly owner?: readonly string[];
  /** It is bound to its name in this scope, in place of the current one. Null binds it nowhere. */
  readonly bindIn?: Scope | null;
  /** It is bound to this, in place of its name. */
  readonly key?: string;
}

export const readName = (node: { readonly text: string } | undefined) =>
  shorten(node?.text.replaceAll(/^["']|["']$/g, "") ?? "", 200);

/** Returns the start of the line that names a definition, as the file has it. */
function cutSignature({ source }: Reader, node: SyntaxNode, name: SyntaxNode): string {
  const { line, column } = name;
  const first = Math.max(node.line === line ? node.column : 1, column - SIGNATURE_LENGTH / 2);
  const last = node.lastLine === line ? node.end - node.source.findStart(line) : Infinity;
  const start = source.findStart(line);
  const [text = ""] = source.text
    .slice(start + first - 1, start + Math.min(last, first + SIGNATURE_LENGTH * 2))
    .split("\n");
  return shorten(text, SIGNATURE_LENGTH);
}

/** Lists a definition. */
export function define(r: Reader, { node, name, kind, owner = [] }: Heading): SymbolDefinition | undefined {
  if (!name || !kind) return undefined;
  const { outer, fn } = r.place;
  const definition = {
    start_line: node.line,
    end_line: node.lastLine,
    column: node.column,
    name: readName(name),
    kind,
    scope: outer ? [...outer.scope, outer.name, ...owner] : [...owner],
    depth: outer ? outer.depth + 1 : 0,
    signature: cutSignature(r, node, name),
    isLocal: kind === "variable" && fn !== undefined,
  };
  r.definitions.push(definition);
  return definition;
}

function register(r: Reader, term: VariableTerm | FunctionTerm | TypeTerm, { bindIn, key, name }: Heading): void {
  if (term.definition || term.kind === "type") r.declared.push(term);
  if (bindIn !== null && (key ?? name)) r.bind(key ?? term.name, term, bindIn);
}

/** Declares a function, and runs `read` inside it for its parameters, its type and its body. */
export function declareFunction(r: Reader, heading: Heading, read: (fn: FunctionTerm) => void): FunctionTerm {
  const definition = define(r, heading);
  const name = definition?.name ?? "";
  const fn: FunctionTerm = { kind: "function", name, definition, parameters: [], least: 0, most: 0, values: [] };
  register(r, fn, heading);
  const { scope, outer, holder, locals } = r.place;
  const place = {
    fn,
    scope: { kind: "function", parent: scope } as const,
    outer: definition ?? outer,
    holder: definition ?? holder,
    locals: r.syntax.isDynamic ? undefined : { names: new Map<string, Term>(), outer: locals },
  };
  r.within(place, () => read(fn));
  return fn;
}

/** Declares a parameter of the current function. It may have no name. */
export function declareParameter(r: Reader, name: string, type?: Term, mode?: "optional" | "rest"): VariableTerm {
  const { fn } = r.place;
  const parameter: VariableTerm = { kind: "variable", name, type, values: [], owner: fn };
  bindLocal(r, name, parameter);
  fn?.parameters.push(parameter);
  if (fn && !mode) fn.least = fn.parameters.length;
  if (fn) fn.most += mode === "rest" ? Infinity : 1;
  return parameter;
}

function bindLocal(r: Reader, name: string, term: Term, scope?: Scope): void {
  if (r.place.locals) r.place.locals.names.set(name, term);
  else r.bind(name, term, scope);
}

/** Declares a variable that no outline lists, such as a loop's. */
export function declareLocal(r: Reader, name: string, content: { type?: Term; value?: Term }): void {
  bindLocal(r, name, { kind: "variable", name, type: content.type, values: content.value ? [content.value] : [] });
}

export interface VariableContent {
  readonly type?: Term;
  /** Reads its first value. Definitions in that are nested in the variable's own. */
  readonly readValue?: () => Term | undefined;
  readonly isAlias?: boolean;
}

/** Declares a variable, a field, a constant or a type's alias. */
export function declareVariable(
  r: Reader,
  heading: Heading,
  { readValue, ...declared }: VariableContent,
): VariableTerm {
  const listed = define(r, heading);
  const value = readValue && r.within({ outer: listed ?? r.place.outer }, readValue);
  const definition = listed?.isLocal ? undefined : listed;
  const name = readName(heading.name);
  const term: VariableTerm = { kind: "variable", name, values: value ? [value] : [], ...declared };
  if (definition) term.definition = definition;
  // A lambda is known by the variable that holds it.
  if (value?.kind === "function") value.definition ??= definition;
  if (listed?.isLocal) bindLocal(r, name, term, heading.bindIn ?? undefined);
  else register(r, term, heading);
  return term;
}

/** Declares a type parameter. `position` counts those of a type, and is left out for a function's. */
export function declareTypeParameter(r: Reader, name: SyntaxNode | undefined, position?: number): ParameterTerm {
  const parameter: ParameterTerm = { kind: "parameter", position, bounds: [] };
  if (name) r.bind(name.text, parameter);
  return parameter;
}

export interface TypeContent {
  /** Reads the type's parameters and its supertypes, which do not see its members. */
  readonly readHead?: (type: TypeTerm) => void;
  readonly readBody: (type: TypeTerm) => void;
}

export function declareType(r: Reader, heading: Heading, { readHead, readBody }: TypeContent): TypeTerm {
  const definition = define(r, heading);
  const head: Scope = { kind: "block", parent: r.place.scope };
  const scope: Scope = { kind: "type", parent: head };
  const type: TypeTerm = { kind: "type", name: definition?.name ?? "", definition, scope, supers: [], arity: 0 };
  scope.owner = type;
  register(r, type, heading);
  const { outer, holder, fn } = r.place;
  // What a class does as it is set up belongs to the function that declares it, if one does.
  const place = { outer: definition ?? outer, holder: definition ?? holder };
  if (readHead) r.within({ ...place, scope: head }, () => readHead(type));
  const inner = {
    ...place,
    holder: fn && holder ? holder : place.holder,
    scope,
    self: type,
    supers: type.supers,
    fn: undefined,
  };
  r.within(inner, () => readBody(type));
  return type;
}

/** Reads a supertype, and records the reference to it. */
export function inherit(r: Reader, node: SyntaxNode, term = r.read(node)): Term {
  r.recast("inherit", term, node);
  return term;
}

/** Runs `read` where what is declared becomes a member of `owner`, a type that is declared elsewhere. */
export function extendType<T>(r: Reader, owner: Term, supers: readonly Term[], read: () => T): T {
  const scope: Scope = { kind: "type", parent: r.place.scope, owner };
  r.parts.push({ owner, scope, supers });
  return r.within({ scope, self: owner }, read);
}

/** Returns the scope of a namespace that lies in the current one. `names` are the parts of a name such as `a.b`. */
export function openNamespace(r: Reader, names: readonly string[]): Scope {
  return names.slice(0, MOST_NAMESPACE_DEPTH).reduce((parent, name) => {
    const scope: Scope = { kind: "file", parent, namespace: parent.namespace ? `${parent.namespace}.${name}` : name };
    r.shared.push(scope);
    return scope;
  }, r.place.scope);
}

/** Puts the file's top level in a namespace, or in the global one. */
export function shareTop(r: Reader, namespace = ""): void {
  if (r.top.namespace === undefined) r.shared.push(r.top);
  r.top.namespace = namespace;
}

/** Returns the term for a path such as `a.b.C` that starts in the global namespace. */
export function fromGlobal(names: readonly string[]): Term {
  return names
    .slice(0, MOST_NAMESPACE_DEPTH)
    .reduce<Term>((of, name) => memberOf(of, name), { kind: "namespace", name: "" });
}

/** Records an import of a module, and returns its term. */
export function importModule(r: Reader, name: string, { line }: { readonly line: number }): Term {
  return r.refer("import", { kind: "module", name, scope: r.top }, { text: name, line });
}

/** Records that the current function returns `value`. Only a function with no declared type needs it. */
export function returnValue(r: Reader, value: Term): void {
  const { fn } = r.place;
  if (fn && !fn.type) fn.values.push(value);
}

/** Returns the innermost scope around the reader that passes a test, or else the file's. */
export function findScope(r: Reader, passes: (scope: Scope) => boolean): Scope {
  let scope: Scope | undefined = r.place.scope;
  while (scope && !passes(scope)) scope = scope.parent;
  return scope ?? r.top;
}

/** Declares a module that is written in line. Its members are in view inside it, as in any block. */
export function declareModule(r: Reader, heading: Heading, read: () => void): void {
  const definition = define(r, heading);
  const scope: Scope = { kind: "block", parent: r.place.scope };
  scope.owner = { kind: "type", name: definition?.name ?? "", definition, scope, supers: [], arity: 0 };
  if (definition) r.bind(definition.name, scope.owner);
  r.within({ scope, outer: definition }, read);
}

/** Returns the type that a constructor passes on to. */
export const findSuperclass = ({ place }: Reader): Term => place.supers?.[0] ?? UNKNOWN;

/** Returns the name by which a term was written. */
export function nameTerm(term: Term): string {
  if (term.kind === "generic") return nameTerm(term.of);
  return "name" in term ? term.name : "";
}
