// A file's facts are all that its own text says, so they can be cached by that text. They are plain objects that point at
// each other. What a name means is left open, as a term, until the resolver has the facts of every file.
import type { ReferenceKind } from "../query/graph.ts";
import type { LineRange, SymbolDefinition } from "./definition.ts";

/** A scope is a stretch of code with names of its own. */
export interface Scope {
  readonly kind: "file" | "type" | "function" | "block";
  readonly parent?: Scope;
  names?: Map<string, Term[]>;
  /** The members of these are in view too, as after `import *` or `using`. */
  opens?: Term[];
  /** What the scope declares belongs to this namespace or package, which other files may add to. */
  namespace?: string;
  /** This is the type or the module whose members the scope holds. */
  owner?: Term;
}

/** This says what a name must be, in a language where a type, a field and a method may share one. */
export type Wanted = "type" | "function" | "value";

/** A name is looked up by this. `args` choose among overloads, and `typeArity` among types. */
export interface Query {
  readonly name: string;
  readonly wants?: Wanted;
  readonly args?: readonly Term[];
  readonly typeArity?: number;
}

export interface NameTerm extends Query {
  readonly kind: "name";
  scope: Scope;
}

export interface MemberTerm extends Query {
  readonly kind: "member";
  readonly of: Term;
}

/**
 * This is something that a container holds: what an index gives, what a loop gives, or what lies at one position of a
 * tuple. "target" is what a pointer, a smart pointer or an iterator points at.
 */
export interface ItemTerm {
  readonly kind: "item";
  readonly of: Term;
  readonly which: "index" | "each" | "target" | number;
}

interface Declaration {
  readonly name: string;
  /** A local variable, a parameter and anything with no name has none. */
  definition?: SymbolDefinition;
  /** This only announces what is defined elsewhere. */
  isPrototype?: boolean;
  /** Only its own file can name it, and the files that include that one. */
  isStatic?: boolean;
}

/** This is a variable, a field, a parameter or a type's alias. */
export interface VariableTerm extends Declaration {
  readonly kind: "variable";
  readonly type?: Term;
  /** All of these are assigned to it somewhere. */
  readonly values: Term[];
  readonly isAlias?: boolean;
  /** A parameter belongs to this. */
  readonly owner?: FunctionTerm;
}

/** This is a function, a method or a macro. */
export interface FunctionTerm extends Declaration {
  readonly kind: "function";
  readonly parameters: VariableTerm[];
  /** A call must give it from `least` to `most` arguments. */
  least: number;
  most: number;
  /** It is declared to return this type. */
  type?: Term;
  /** It returns all of these somewhere. */
  readonly values: Term[];
  /** To name it is to call it, as with a property. */
  isGetter?: boolean;
  /** A macro calls its arguments at these positions. */
  calledPositions?: readonly number[];
  /** A macro names none of its parameters. */
  dropsArguments?: boolean;
}

/** This is a class, a struct, an interface, or an object that is written out. */
export interface TypeTerm extends Declaration {
  readonly kind: "type";
  readonly scope: Scope;
  readonly supers: Term[];
  arity: number;
  isInterface?: boolean;
  isPartial?: boolean;
}

/** This is a type parameter. It has a `position` if it is a type's, and none if it is a function's. */
export interface ParameterTerm {
  readonly kind: "parameter";
  readonly position?: number;
  readonly bounds: Term[];
}

/** This is any symbol that has the site's name, for a language whose scopes are not followed. */
export interface NamesakeTerm {
  readonly kind: "namesake";
  /** It lies in the same language, or else in the same file if that has one and anywhere if not. */
  readonly reach: "language" | "nearest";
  readonly ignoresCase?: boolean;
  readonly kinds?: readonly string[];
}

/** A term is an expression, a type or a declaration, cut down to what decides its meaning. */
export type Term =
  | NameTerm
  | MemberTerm
  | ItemTerm
  | VariableTerm
  | FunctionTerm
  | TypeTerm
  | ParameterTerm
  /** These are what a call returns, a value of a type, and the same value as its supertypes see it. */
  | { readonly kind: "call" | "instance" | "super"; readonly of: Term }
  | { readonly kind: "generic"; readonly of: Term; readonly args: readonly Term[] }
  | { readonly kind: "either"; readonly options: readonly Term[] }
  /** This is an argument that is passed by name. */
  | { readonly kind: "keyword"; readonly name: string; readonly of: Term }
  /** This is what an import names. It is looked for from the file that `scope` is in. */
  | { readonly kind: "module"; readonly name: string; readonly scope: Scope }
  | { readonly kind: "namespace"; readonly name: string }
  /** This is a type that the language has built in, and a value of one, which may hold the values `args`. */
  | { readonly kind: "builtIn" | "literal"; readonly name: string; readonly args?: readonly Term[] }
  | NamesakeTerm
  | { readonly kind: "unknown" };

/** A site is a place that refers to something. */
export interface Site {
  kind: ReferenceKind;
  term: Term;
  readonly name: string;
  readonly line: number;
  /** This is the function or the type around it. */
  readonly from: SymbolDefinition | undefined;
  args?: readonly Term[];
  /** The text names nothing here, so there is a reference only if the folder has a function for it to call. */
  isImplied?: boolean;
  /** In C, it lies in the arguments of this call, which a macro may drop. */
  inside?: Site;
}

/** A part gives members or supertypes to a type that is declared elsewhere, as Rust's `impl` does. */
export interface Part {
  readonly owner: Term;
  readonly scope: Scope;
  readonly supers: readonly Term[];
}

/** A step is a directive of C that decides what is compiled. `text` is its condition, its macro's name or its header's. */
export interface Step {
  readonly name: string;
  readonly line: number;
  readonly text: string;
  /** A #define gives its macro this text. */
  readonly body?: string;
}

export interface Facts {
  readonly lines: number;
  readonly definitions: readonly SymbolDefinition[];
  readonly gaps: readonly LineRange[];
  /** This says why there are gaps, unless it is that the parser met errors. */
  readonly reason?: string;
  readonly sites: readonly Site[];
  readonly steps?: readonly Step[];
  readonly top: Scope;
  /** This has the names that other files may import. */
  readonly exports: Scope;
  /** These scopes have a `namespace`. */
  readonly shared: readonly Scope[];
  readonly parts: readonly Part[];
  /** These are all the types, and the other declarations that have a definition. */
  readonly declared: readonly (VariableTerm | FunctionTerm | TypeTerm)[];
}

/** A type's scope has its constructors under this name, and what runs when one of its values is called under the next. */
export const CONSTRUCTOR = "<new>";
export const CALL_OPERATOR = "<call>";

/** A namespace's name is followed through no more parts than this. */
export const MOST_NAMESPACE_DEPTH = 50;

export const UNKNOWN: Term = { kind: "unknown" };

/** This value is null or the like. It has no members, so it counts for nothing beside another. */
export const NOTHING: Term = { kind: "either", options: [] };

export const instanceOf = (of: Term): Term => (of.kind === "unknown" ? of : { kind: "instance", of });
export const itemOf = (of: Term, which: ItemTerm["which"]): Term =>
  of.kind === "unknown" ? of : { kind: "item", of, which };
export const memberOf = (of: Term, name: string, wants?: Wanted): Term => ({ kind: "member", of, name, wants });
export const either = (options: readonly Term[]): Term => ({ kind: "either", options });
export const builtIn = (name: string): Term => ({ kind: "builtIn", name });
export const literal = (name: string, args?: readonly Term[]): Term => ({ kind: "literal", name, args });
export const generic = (of: Term, args: readonly Term[]): Term => ({ kind: "generic", of, args });
export const stripGeneric = (term: Term): Term => (term.kind === "generic" ? term.of : term);
export const arrayOf = (item: Term): Term => generic(builtIn("array"), [item]);
export const tupleOf = (items: readonly Term[]): Term => generic(builtIn("tuple"), items);
