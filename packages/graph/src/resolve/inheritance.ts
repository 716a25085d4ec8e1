import type { SymbolDefinition } from "../read/definition.ts";
import { CONSTRUCTOR, UNKNOWN, type FunctionTerm, type TypeTerm } from "../read/facts.ts";
import type { Evaluator } from "./evaluator.ts";
import { addTo } from "../maps.ts";
import { identify, MOST_VALUES } from "./meaning.ts";

/** This type has every method of that interface, by name. */
export interface Implementation {
  readonly type: TypeTerm;
  readonly of: TypeTerm;
}

/** Returns the methods that some types declare, by name. */
function listMethods({ types }: Evaluator, terms: readonly (TypeTerm | FunctionTerm)[]): Map<string, FunctionTerm[]> {
  const methods = new Map<string, FunctionTerm[]>();
  for (const [name, bound] of terms.flatMap((term) => [...types.listMembers(term)])) {
    for (const term of bound) if (term.kind === "function" && name !== CONSTRUCTOR) addTo(methods, name, term);
  }
  return methods;
}

/** Lists a type and those of its ancestors that are in the folder. */
function listOwnLineage({ types }: Evaluator, term: TypeTerm): (TypeTerm | FunctionTerm)[] {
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
    methods: listMethods(evaluator, listOwnLineage(evaluator, type)),
  }));
  const counts = new Map<string, number>();
  for (const { methods } of all) for (const name of methods.keys()) counts.set(name, (counts.get(name) ?? 0) + 1);
  const findRarest = (names: Iterable<string>) =>
    [...names].toSorted((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0))[0];
  const byRarest = Map.groupBy(
    all.filter(({ type }) => type.isInterface),
    ({ methods }) => findRarest(methods.keys()),
  );
  return all
    .filter(({ type }) => !type.isInterface)
    .flatMap(({ type, methods }) =>
      [...methods.keys()]
        .flatMap((name) => byRarest.get(name)?.slice(0, MOST_VALUES) ?? [])
        .filter(({ methods: wanted }) => [...wanted].every(([name, [fn]]) => methods.get(name)?.[0]?.most === fn?.most))
        .map(({ type: of }) => ({ type, of })),
    );
}

/** Returns whether two methods of one name have parameters of the same types, as far as those are known. */
function haveSameParameters({ types }: Evaluator, own: FunctionTerm, base: FunctionTerm): boolean {
  const findType = ({ parameters }: FunctionTerm, index: number) => {
    const [value] = types.evaluate(parameters[index]?.type ?? UNKNOWN).values;
    return value && value.kind !== "parameter" ? identify(value) : undefined;
  };
  const differs = (_: unknown, index: number) =>
    new Set([findType(own, index), findType(base, index), undefined]).size > 2;
  return own.most === base.most && !own.parameters.some(differs);
}

/** Returns, for each method, the inherited methods that it stands in for. */
export function findOverrides(evaluator: Evaluator, implementations: readonly Implementation[]) {
  const { hasOverloads } = evaluator.program.semantics;
  const interfaces = Map.groupBy(implementations, ({ type }) => type);
  const overrides = new Map<SymbolDefinition, SymbolDefinition[]>();
  for (const type of listTypes(evaluator)) {
    const implied = interfaces.get(type)?.flatMap(({ of }) => listOwnLineage(evaluator, of)) ?? [];
    const bases = [...listOwnLineage(evaluator, type).slice(1), ...implied];
    for (const [name, methods] of bases.length > 0 ? listMethods(evaluator, [type]) : []) {
      const inherited = bases
        .flatMap((base) => evaluator.types.listMembers(base).get(name) ?? [])
        .filter((term) => term.kind === "function");
      for (const own of methods) {
        const matching = inherited.filter((base) => !hasOverloads || haveSameParameters(evaluator, own, base));
        const definitions = new Set(matching.flatMap(({ definition }) => definition ?? []));
        if (own.definition && definitions.size > 0) overrides.set(own.definition, [...definitions]);
      }
    }
  }
  return overrides;
}
