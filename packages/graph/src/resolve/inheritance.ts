import type { SymbolDefinition } from "../read/definition.ts";
import { CONSTRUCTOR, type FunctionTerm, type TypeTerm } from "../read/facts.ts";
import type { Evaluator } from "./evaluator.ts";
import { addTo } from "./folder.ts";

/** This type has every method of that interface, by name. */
export interface Implementation {
  readonly type: TypeTerm;
  readonly of: TypeTerm;
}

/** Returns the methods that some types declare, by name. */
function listMethods({ types }: Evaluator, terms: readonly (TypeTerm | FunctionTerm)[]): Map<string, FunctionTerm[]> {
  const methods = new Map<string, FunctionTerm[]>();
  for (const [name, bound] of terms
    .flatMap((term) => types.listScopes(term))
    .flatMap(({ names }) => [...(names ?? [])])) {
    for (const term of bound) if (term.kind === "function" && name !== CONSTRUCTOR) addTo(methods, name, term);
  }
  return methods;
}

function listLineage({ types }: Evaluator, term: TypeTerm): (TypeTerm | FunctionTerm)[] {
  const lineage = types.listLineage({ kind: "type", term, args: [], isInstance: true });
  return lineage.flatMap((value) => (value.kind === "type" ? value.term : []));
}

function listTypes({ program }: Evaluator): TypeTerm[] {
  return [...program.files.values()].flatMap(({ declared }) => declared.filter((term) => term.kind === "type"));
}

/** Finds which types implement which interfaces, in a language where they do not say so. */
export function findImplementations(evaluator: Evaluator): Implementation[] {
  if (!evaluator.program.semantics.isStructural) return [];
  const all = listTypes(evaluator).map((type) => ({
    type,
    methods: listMethods(evaluator, listLineage(evaluator, type)),
  }));
  const byMethod = new Map<string, typeof all>();
  for (const one of all) for (const name of one.type.isInterface ? [] : one.methods.keys()) addTo(byMethod, name, one);
  return all.flatMap(({ type: of, methods: wanted }) => {
    const lists = of.isInterface ? [...wanted.keys()].map((name) => byMethod.get(name) ?? []) : [];
    const [rarest = []] = lists.toSorted((a, b) => a.length - b.length);
    return rarest
      .filter(({ methods }) => [...wanted].every(([name, [fn]]) => methods.get(name)?.[0]?.most === fn?.most))
      .map(({ type }) => ({ type, of }));
  });
}

/** Returns, for each method, the inherited methods that it stands in for. */
export function findOverrides(evaluator: Evaluator, implementations: readonly Implementation[]) {
  const { hasOverloads } = evaluator.program.semantics;
  const interfaces = Map.groupBy(implementations, ({ type }) => type);
  const overrides = new Map<SymbolDefinition, SymbolDefinition[]>();
  for (const type of listTypes(evaluator)) {
    const implied = interfaces.get(type)?.flatMap(({ of }) => listLineage(evaluator, of)) ?? [];
    const scopes = [...listLineage(evaluator, type).slice(1), ...implied].flatMap((term) =>
      evaluator.types.listScopes(term),
    );
    for (const [name, own] of scopes.length > 0 ? listMethods(evaluator, [type]) : []) {
      const inherited = scopes
        .flatMap(({ names }) => names?.get(name) ?? [])
        .filter((term) => term.kind === "function");
      for (const { definition, most } of own) {
        const matching = inherited.flatMap((base) =>
          hasOverloads && base.most !== most ? [] : (base.definition ?? []),
        );
        if (definition && matching.length > 0) overrides.set(definition, [...new Set(matching)]);
      }
    }
  }
  return overrides;
}
