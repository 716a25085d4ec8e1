import type { Candidate, Linker, Semantics } from "../languages/language.ts";
import type { SymbolDefinition } from "../read/definition.ts";
import { MOST_NAMESPACE_DEPTH, type Facts, type Scope, type Term } from "../read/facts.ts";
import { addTo, memoize } from "../maps.ts";
import type { Folder } from "./folder.ts";

export type Declared = Facts["declared"][number];

/** A program is all the files whose languages can refer to each other, indexed for looking names up. */
export class Program {
  readonly semantics: Semantics;
  readonly files: ReadonlyMap<string, Facts>;
  readonly linker: Linker;
  /** This has every declaration that is a symbol, by its name. */
  readonly byName = new Map<string, Declared[]>();
  /** These are members of some type. */
  readonly members = new Set<Term>();
  readonly #namespaces = new Map<string, Map<string, Candidate[]>>();
  /** This has what each file was found to mean among some candidates. */
  readonly #chosen = new Map<readonly Candidate[] | undefined, Map<string, readonly Term[]>>();
  readonly #pathsOfTops = new Map<Scope, string>();
  readonly #pathsOfDefinitions = new Map<SymbolDefinition, string>();

  constructor(semantics: Semantics, folder: Folder) {
    this.semantics = semantics;
    this.files = folder.facts;
    this.linker = semantics.link?.(folder) ?? {};
    for (const [path, facts] of folder.facts) this.#index(path, facts);
  }

  #index(path: string, { top, declared, shared, parts }: Facts): void {
    this.#pathsOfTops.set(top, path);
    for (const term of declared) {
      addTo(this.byName, term.name, term);
      if (term.definition) this.#pathsOfDefinitions.set(term.definition, path);
      if (term.kind === "type") this.#addMembers(term.scope);
    }
    for (const { scope } of parts) this.#addMembers(scope);
    for (const scope of shared) this.share(this.nameNamespace(scope, path), scope, path);
  }

  /** Adds what a file's scope declares to a namespace. */
  share(namespace: string, scope: Scope, path: string): void {
    const table = this.#addNamespace(namespace);
    for (const [name, terms] of scope.names ?? []) {
      for (const term of terms.filter(isDeclaration)) addTo(table, name, { term, path });
      this.#chosen.delete(table.get(name));
    }
  }

  #addMembers({ names }: Scope): void {
    for (const terms of names?.values() ?? []) for (const term of terms) this.members.add(term);
  }

  #addNamespace(name: string): Map<string, Candidate[]> {
    const table = this.#namespaces.get(name) ?? new Map<string, Candidate[]>();
    this.#namespaces.set(name, table);
    const names = name.split(".", MOST_NAMESPACE_DEPTH);
    for (const outer of names.map((_, index) => names.slice(0, index).join("."))) {
      if (!this.#namespaces.has(outer)) this.#namespaces.set(outer, new Map());
    }
    return table;
  }

  nameNamespace({ namespace = "" }: Scope, path: string): string {
    return this.linker.placeNamespace?.(namespace, path) ?? namespace;
  }

  hasNamespace(name: string): boolean {
    return this.#namespaces.has(name);
  }

  /** Lists the files that declare something directly in a namespace. */
  readonly listFilesOf = memoize((namespace: string): readonly string[] => {
    const candidates = [...(this.#namespaces.get(namespace)?.values() ?? [])].flat();
    return [...new Set(candidates.map(({ path }) => path))];
  });

  /** Lists what a file can mean by a name in a namespace. */
  listShared(namespace: string, name: string, from: string): readonly Term[] {
    const candidates = this.#namespaces.get(namespace)?.get(name);
    if (!candidates) return [];
    const byFile = this.#chosen.get(candidates) ?? new Map<string, readonly Term[]>();
    const terms = byFile.get(from) ?? (this.linker.choose?.(candidates, from) ?? candidates).map(({ term }) => term);
    this.#chosen.set(candidates, byFile.set(from, terms));
    return terms;
  }

  /** Returns the path of the file that a scope is in. */
  findPath(scope: Scope): string {
    return scope.parent ? this.findPath(scope.parent) : (this.#pathsOfTops.get(scope) ?? "");
  }

  findPathOf(definition: SymbolDefinition): string | undefined {
    return this.#pathsOfDefinitions.get(definition);
  }

  /** Returns whether other files can name a declaration: its module exports it, or it is global. */
  isExported({ name, definition, isStatic }: Declared): boolean {
    const { exports } = this.files.get((definition && this.findPathOf(definition)) ?? "") ?? {};
    return !isStatic && definition?.depth === 0 && (exports?.names?.has(name) ?? true);
  }

  readonly #modules = memoize((from: string) => memoize((name: string) => this.linker.findModule?.(name, from)));

  findModule(name: string, from: string) {
    return this.#modules(from)(name);
  }
}

/** Any other term that a name is bound to is an import or an alias for it, which stays in its own file. */
export function isDeclaration(term: Term): term is Declared {
  return term.kind === "variable" || term.kind === "function" || term.kind === "type";
}
