import { CONSTRUCTOR, type NameTerm, type Query, type Scope, type Term } from "../read/facts.ts";
import { memoize } from "../maps.ts";
import {
  doubt,
  follow,
  identify,
  instantiate,
  MOST_NAMESAKES,
  MOST_VALUES,
  outside,
  PENDING,
  sure,
  UNCLEAR,
  unite,
} from "./meaning.ts";
import type { Meaning, ModuleValue, OutsideValue, TypeValue, Value } from "./meaning.ts";
import { chooseOverloads, narrow } from "./narrow.ts";
import { isDeclaration, type Declared, type Program } from "./program.ts";
import type { Types } from "./types.ts";

/** A name is looked for in no more modules than this that only pass on what others have. */
const MOST_OPENED = 500;

/** A library's base class may well have a member of one of these names, which would hide any from further out. */
const USUAL_MEMBERS =
  /^(add|at|begin|clear|close|contains|count|empty|end|find|flush|get|insert|interrupt|isEmpty|put|read|remove|reset|run|set|size|start|stop|swap|write)$/i;

/** These base classes from outside hide nothing. */
const EMPTY_BASES = /^(object|ABC|Generic|Protocol|Runnable|Callable|Comparable|Comparator|Serializable|Cloneable)$/i;

/** The file `from` looks for a name. If it `isStrict`, a function that cannot take its arguments is passed over. */
interface Search extends Query {
  readonly from: string;
  readonly isStrict: boolean;
  readonly isExact?: boolean;
  /** These scopes' wildcards have been searched, so that modules which import each other come to an end. */
  opened?: Set<Scope>;
}

/** A name may be bound to any term, so looking it up needs these of the evaluator. */
interface Terms {
  denote(term: Term): Meaning;
  evaluate(term: Term): Meaning;
}

/** This finds what a name means in a scope, or as a member of something. Methods return undefined if it is not there. */
export class Names {
  readonly #program: Program;
  readonly #types: Types;
  readonly #evaluator: Terms;
  readonly #opened = new Map<readonly Term[], readonly Meaning[]>();

  constructor(program: Program, types: Types, evaluator: Terms) {
    this.#program = program;
    this.#types = types;
    this.#evaluator = evaluator;
  }

  /** Returns what a name means where it stands. */
  lookUp(term: NameTerm): Meaning {
    const from = this.#program.findPath(term.scope);
    const found = this.#tryBoth(term, from, (search) => this.#findAround(term.scope, search));
    if (found) return found;
    if (this.#program.semantics.builtIns?.test(term.name)) return outside(term.name);
    const namesakes = this.#listGlobals(term.name);
    if (namesakes.length > MOST_VALUES) return UNCLEAR;
    const guess = this.#tryBoth(term, from, (search) => this.#choose(namesakes, search));
    return guess ? doubt(guess) : outside(term.name);
  }

  /** Returns what a member of `value` means. */
  lookUpMember(value: Value, query: Query, from: string): Meaning {
    const found = this.#tryBoth(query, from, (search) => this.#findMember(value, search));
    if (found) return found;
    const lineage = value.kind === "type" ? this.#types.listLineage(value) : [value];
    // Rust's macros lie in the global namespace, by whatever path they are named.
    const macro =
      value.kind === "module" &&
      query.name.endsWith("!") &&
      this.#findInNamespace("", { ...query, from, isStrict: false });
    if (macro) return macro;
    return this.#findExtensions(lineage, query, from) ?? this.#findBeyond(value, lineage, query, from);
  }

  /** Returns what a member means that no type of the folder has for this value. */
  #findBeyond(value: Value, lineage: readonly Value[], query: Query, from: string): Meaning {
    const { isDynamic, hasOverloads, builtIns } = this.#program.semantics;
    if (!lineage.some(({ kind }) => kind === "outside" || kind === "namespace")) return UNCLEAR;
    // In a dynamic language the value may be of a subclass, which the folder declares.
    if (
      isDynamic &&
      (value.kind === "type" || (value.kind === "outside" && value.isInstance && /Error$|Exception$/.test(value.name)))
    )
      return UNCLEAR;
    // A library's type may pass the members of its argument on, as `Draft<T>` and `MutexGuard<T>` do.
    const mayWrap =
      value.kind === "outside" && !hasOverloads && /^[A-Z]/.test(value.name) && !builtIns?.test(value.name);
    const [inner] = mayWrap ? (value.args[0]?.values ?? []) : [];
    const passed = inner && this.#tryBoth(query, from, (search) => this.#findMember(inner, search));
    return passed ? doubt(passed) : outside(query.name);
  }

  /** Returns the constructors that a call of a type runs. Only dynamic languages inherit them. */
  findConstructors(type: TypeValue, args: Query["args"]): Meaning | undefined {
    const lineage = this.#program.semantics.isDynamic ? this.#types.listLineage(type) : [type];
    return this.#tryBoth({ name: CONSTRUCTOR, args }, "", (search) => this.#findInherited(lineage, search));
  }

  /** Searches for a function that fits the arguments, and then for any, since the types here are only a sketch. */
  #tryBoth({ name, wants, args, typeArity }: Query, from: string, find: (search: Search) => Meaning | undefined) {
    const isStrict = Boolean(args && this.#program.semantics.hasOverloads);
    const found = find({ name, wants, args, typeArity, from, isStrict });
    return found ?? (isStrict ? find({ name, wants, args, typeArity, from, isStrict: false }) : undefined);
  }

  readonly #listGlobals = memoize(
    (name: string) => this.#program.byName.get(name)?.filter((term) => this.#mayBeGlobal(term)) ?? [],
  );

  /** What a module declares can be reached only by importing it. A script has no exports of its own. */
  #mayBeGlobal(term: Declared): boolean {
    const { definition, isStatic } = term;
    const facts = definition && this.#program.files.get(this.#program.findPathOf(definition) ?? "");
    // A nested type may be in view in a way that is not followed here.
    if (!facts || isStatic || (term.kind !== "type" && this.#program.members.has(term))) return false;
    return this.#program.semantics.isDynamic
      ? definition.depth === 0 && (facts.exports === facts.top || !facts.exports.names)
      : true;
  }

  /** Returns what a search means among the terms that have its name. They were found in `receiver`, if that is given. */
  #choose(terms: readonly Term[] | undefined, search: Search, receiver?: TypeValue): Meaning | undefined {
    if (!terms?.length) return undefined;
    if (terms.length > MOST_NAMESAKES) return UNCLEAR;
    // An import such as `use a::a` must not find itself.
    const meanings = terms.map((term) => this.#evaluator.denote(term)).filter((meaning) => meaning !== PENDING);
    if (meanings.length === 0) return undefined;
    const all = meanings.length === 1 && meanings[0] ? meanings[0].values : meanings.flatMap(({ values }) => values);
    if (all.length === 0) return UNCLEAR;
    const fitting =
      search.isStrict && search.args ? chooseOverloads(all, search.args, this.#types, search.isExact ?? false) : all;
    const values = narrow(fitting, search).map((value) =>
      receiver?.args.length && (value.kind === "function" || value.kind === "variable")
        ? { ...value, receiver }
        : value,
    );
    const isSure = meanings.every((meaning) => meaning.isSure);
    if (values.length < 2) return values.length === 0 ? undefined : { values, isSure };
    return follow({ values, isSure }, sure);
  }

  #findAround(start: Scope, search: Search): Meaning | undefined {
    const { semantics, linker } = this.#program;
    let isBehindLibrary = false;
    for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
      if (scope.kind === "type" && !semantics.seesMembers && !(scope === start && semantics.seesClassBody)) continue;
      const owner = semantics.seesMembers ? scope.owner : undefined;
      const found = owner ? this.#findOwn(scope, owner, search) : this.#findIn(scope, search);
      if (found) return isBehindLibrary ? doubt(found) : found;
      isBehindLibrary ||= owner !== undefined && USUAL_MEMBERS.test(search.name) && this.#hasLibraryBase(owner);
    }
    const found = this.#findOpened(linker.opens, search) ?? this.#findInNamespace("", search);
    return found ?? (semantics.seesPackages ? this.findModule(search.name, search.from) : undefined);
  }

  #hasLibraryBase(owner: Term): boolean {
    const lineage = this.#evaluator
      .evaluate(owner)
      .values.flatMap((value) => (value.kind === "type" ? this.#types.listLineage(value) : []));
    return lineage.some((type) => type.kind === "outside" && !EMPTY_BASES.test(type.name));
  }

  /** Finds a member that is named with no `this`. */
  #findOwn(scope: Scope, owner: Term, search: Search): Meaning | undefined {
    for (const value of instantiate(this.#evaluator.evaluate(owner)).values) {
      const found =
        value.kind === "outside" ? this.#findExtensions([value], search, search.from) : this.#findMember(value, search);
      if (found?.isSure || (found && value.kind !== "outside")) return found;
    }
    return this.#findIn(scope, search);
  }

  #findIn(scope: Scope, search: Search): Meaning | undefined {
    const bound = scope.names?.get(search.name);
    if (bound && bound.length > MOST_NAMESAKES) return UNCLEAR;
    const isShared = scope.namespace !== undefined;
    const found =
      this.#choose(isShared ? bound?.filter((term) => !isDeclaration(term)) : bound, search) ??
      (isShared
        ? this.#findInNamespace(this.#program.nameNamespace(scope, this.#program.findPath(scope)), search)
        : undefined);
    if (found || !scope.opens || search.opened?.has(scope) || search.opened?.size === MOST_OPENED) return found;
    (search.opened ??= new Set()).add(scope);
    return this.#findOpened(scope.opens, search);
  }

  /** Works out what a scope opens. Each of them sees only those before it, so that none rests on itself. */
  listOpened(opens: readonly Term[]): readonly Meaning[] {
    const known = this.#opened.get(opens);
    if (known) return known;
    const meanings: Meaning[] = [];
    this.#opened.set(opens, meanings);
    for (const term of opens) meanings.push(this.#evaluator.evaluate(term));
    return meanings;
  }

  #findOpened(opens: readonly Term[] | undefined, search: Search): Meaning | undefined {
    for (const { values, isSure } of opens ? this.listOpened(opens) : []) {
      for (const value of values) {
        const found = this.#findMember(value, search, "wildcard");
        if (found) return isSure ? found : doubt(found);
      }
    }
    return undefined;
  }

  #findInNamespace(namespace: string, search: Search): Meaning | undefined {
    const found = this.#choose(this.#program.listShared(namespace, search.name, search.from), search);
    const name = namespace === "" ? search.name : `${namespace}.${search.name}`;
    return found ?? (!search.args && this.#program.hasNamespace(name) ? sure({ kind: "namespace", name }) : undefined);
  }

  #findMember(value: Value, search: Search, how?: "wildcard"): Meaning | undefined {
    if (value.kind === "type")
      return this.#findInherited(this.#types.listLineage(value), search) ?? this.#findPassedOn(value, search);
    if (value.kind === "function")
      return this.#findInherited([{ kind: "type", term: value.term, args: [], isInstance: false }], search);
    if (value.kind === "namespace") return this.#findInNamespace(value.name, search);
    if (value.kind === "module") return this.#findInModule(value, search, how);
    if (value.kind !== "parameter") return undefined;
    const bounds = value.term.bounds.flatMap((bound) => instantiate(this.#evaluator.evaluate(bound)).values);
    const lineage = bounds.flatMap((bound) => (bound.kind === "type" ? this.#types.listLineage(bound) : []));
    return this.#findInherited(lineage, search);
  }

  /** A module that is written in line passes on what it opens. */
  #findPassedOn({ term }: TypeValue, search: Search): Meaning | undefined {
    return term.kind === "type" && term.scope.opens ? this.#findIn(term.scope, search) : undefined;
  }

  #findInherited(lineage: readonly (TypeValue | OutsideValue)[], search: Search): Meaning | undefined {
    // An inherited overload that fits exactly beats a nearer one that only fits.
    const isContest = search.isStrict && !search.isExact && lineage.length > 1 && Boolean(search.args?.length);
    const exact = isContest ? this.#findInherited(lineage, { ...search, isExact: true }) : undefined;
    if (exact) return exact;
    let isBehindLibrary = false;
    for (const type of lineage) {
      isBehindLibrary ||= type.kind === "outside" && !EMPTY_BASES.test(type.name);
      const found =
        type.kind === "type" && this.#choose(this.#types.listMembers(type.term).get(search.name), search, type);
      if (found) return isBehindLibrary && this.#program.semantics.isDynamic ? doubt(found) : found;
    }
    return undefined;
  }

  #findInModule({ name, from, paths }: ModuleValue, search: Search, how?: "wildcard"): Meaning | undefined {
    const { files, linker } = this.#program;
    // The files of a package share one namespace, so any of them leads to all.
    const isPackage = files.get(paths[0] ?? "")?.exports.namespace !== undefined;
    const scopes = (isPackage ? paths.slice(0, 1) : paths)
      .map((path) => files.get(path)?.exports)
      .filter((scope) => scope !== undefined);
    const meanings = scopes.map((scope) => this.#findIn(scope, search)).filter((meaning) => meaning !== undefined);
    const found = meanings.length > 0 ? unite(meanings) : undefined;
    const submodule = how || found?.values.length ? undefined : linker.nameSubmodule?.(name, search.name);
    return (submodule === undefined ? undefined : this.findModule(submodule, from)) ?? found;
  }

  findModule(name: string, from: string): Meaning | undefined {
    const found = this.#program.findModule(name, from);
    return found && { values: [{ kind: "module", name, from, paths: found.paths }], isSure: found.isSure };
  }

  /** Finds functions that were declared for one of these types, or else for a type that may stand for it. */
  #findExtensions(lineage: readonly Value[], query: Query, from: string): Meaning | undefined {
    const extensions = this.#types.listExtensions(query.name);
    if (extensions.length === 0) return undefined;
    const known = new Set(lineage.map(identify));
    const exact = extensions.filter(({ owner }) => owner && known.has(identify(owner)));
    const isInstance = lineage.some(
      (value) => value.kind === "parameter" || ("isInstance" in value && value.isInstance),
    );
    const terms = (exact.length > 0 || !isInstance ? exact : extensions).map(({ term }) => term);
    const found = this.#tryBoth(query, from, (search) => this.#choose(terms, search));
    // Where there are no overloads, the type may have a member of its own with that name.
    const isSure = exact.length > 0 && this.#program.semantics.hasOverloads;
    return found && (isSure ? found : doubt(found));
  }
}
