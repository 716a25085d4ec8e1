import type { Semantics } from "../languages/language.ts";
import type { Part, Term } from "../read/facts.ts";
import { addTo } from "../maps.ts";
import { identify, instantiate, substitute, sure } from "./meaning.ts";
import type { Meaning, OutsideValue, TypeValue, Value } from "./meaning.ts";

/** A type can have no more supertypes than this, direct or not. */
const MOST_ANCESTORS = 200;

/** This is a function that is called like a method of a type which does not declare it. */
export interface Extension {
  readonly term: Term;
  readonly owner: Value | undefined;
}

/** An overload that needs one of these converted to another, or to a type of the folder, is taken only if no other fits. */
const SCALARS = new Map([
  ...["byte", "short", "int", "long", "float", "double", "char"].map((name) => [name, "number"] as const),
  ...["boolean", "String", "string", "array"].map((name) => [name, name.toLowerCase()] as const),
]);

type Members = ReadonlyMap<string, readonly Term[]>;

const NO_MEMBERS: Members = new Map();

/** This knows what each type is made of: its own scope, the parts that are declared elsewhere, and its supertypes. */
export class Types {
  readonly evaluate: (term: Term) => Meaning;
  readonly #semantics: Semantics;
  /** These are the members and the supertypes of the types that have parts. */
  readonly #members = new Map<Term, Map<string, Term[]>>();
  readonly #supers = new Map<Term, Term[]>();
  readonly #extensions = new Map<string, Extension[]>();
  readonly #ancestors = new Map<Term, readonly (TypeValue | OutsideValue)[]>();
  #depth = 0;

  constructor(evaluate: (term: Term) => Meaning, semantics: Semantics) {
    this.evaluate = evaluate;
    this.#semantics = semantics;
  }

  /** Gives a part to the type that it is for. The members of a part for any other type become extensions. */
  attach({ owner, scope, supers }: Part): void {
    const { values } = this.evaluate(owner);
    const own = values.filter((value) => value.kind === "type" || value.kind === "function");
    for (const { term } of own.filter((value) => value.term.kind !== "type" || value.term.scope !== scope)) {
      const members =
        this.#members.get(term) ?? new Map([...this.listMembers(term)].map(([name, terms]) => [name, [...terms]]));
      this.#members.set(term, members);
      for (const [name, terms] of scope.names ?? []) for (const member of terms) addTo(members, name, member);
      for (const one of supers) addTo(this.#supers, term, one);
    }
    if (own.length > 0) return;
    const inherited = supers.flatMap((one) =>
      this.evaluate(one).values.flatMap((value) => (value.kind === "type" ? [...this.listMembers(value.term)] : [])),
    );
    for (const [name, terms] of new Map([...inherited, ...(scope.names ?? [])])) {
      for (const term of terms) addTo(this.#extensions, name, { term, owner: values[0] });
    }
  }

  /** Forgets the supertypes that were worked out before every part was attached. */
  reset(): void {
    this.#ancestors.clear();
  }

  listExtensions(name: string): readonly Extension[] {
    return this.#extensions.get(name) ?? [];
  }

  /** Returns the members that a type declares itself, by name. */
  listMembers(term: TypeValue["term"]): Members {
    return this.#members.get(term) ?? (term.kind === "type" ? term.scope.names : undefined) ?? NO_MEMBERS;
  }

  /** Lists all that a type inherits from, nearest first. One that is reached twice comes after all its subtypes. */
  #findAncestors(term: TypeValue["term"]): readonly (TypeValue | OutsideValue)[] {
    const known = this.#ancestors.get(term);
    if (known || this.#depth > MOST_ANCESTORS) return known ?? [];
    // A type that inherits from itself finds this.
    this.#ancestors.set(term, []);
    const supers = [...(term.kind === "type" ? term.supers : []), ...(this.#supers.get(term) ?? [])];
    this.#depth++;
    const lineages = supers
      .flatMap((one) => instantiate(this.evaluate(one)).values)
      .map((value) => (value.kind === "type" ? this.listLineage(value) : value.kind === "outside" ? [value] : []));
    // Where types are embedded, the one that lies least deep comes first.
    const byDepth = () => [
      ...lineages.flatMap((lineage) => lineage.slice(0, 1)),
      ...lineages.flatMap((lineage) => lineage.slice(1)),
    ];
    const all = this.#semantics.isStructural ? byDepth() : lineages.flat();
    this.#depth--;
    const last = new Map(all.map((value, index) => [identify(value), index]));
    const ancestors = all.filter((value, index) => last.get(identify(value)) === index).slice(0, MOST_ANCESTORS);
    this.#ancestors.set(term, ancestors);
    return ancestors;
  }

  /** Lists a type and then its ancestors, each with the arguments that it has here. */
  listLineage(value: TypeValue): (TypeValue | OutsideValue)[] {
    const ancestors = this.#findAncestors(value.term);
    if (value.args.length === 0) return [value, ...ancestors];
    return [value, ...ancestors.map((one) => ({ ...one, args: one.args.map((arg) => substitute(arg, value)) }))];
  }

  /** Returns whether a value can never be passed for a parameter of a type. */
  excludes(type: Value, value: Value): boolean {
    const [wanted, given] = [type, value].map((one) => (one.kind === "outside" ? SCALARS.get(one.name) : undefined));
    if (type.kind === "type" && value.kind === "type")
      return !this.listLineage(value).some((one) => identify(one) === type.term);
    if (value.kind === "outside" && /^object$/i.test(value.name))
      return type.kind !== "parameter" && identify(type) !== identify(value);
    if (wanted && given) return wanted !== given;
    return Boolean((wanted && value.kind === "type") || (given && type.kind === "type"));
  }
}

export const asType = (term: TypeValue["term"]): Meaning => sure({ kind: "type", term, args: [], isInstance: false });
