import type { Part, Scope, Term } from "../read/facts.ts";
import { addTo } from "./folder.ts";
import { identify, instantiate, substitute, sure } from "./meaning.ts";
import type { Meaning, OutsideValue, TypeValue, Value } from "./meaning.ts";

/** A type can have no more supertypes than this, direct or not. */
const MOST_ANCESTORS = 200;

/** This is a function that is called like a method of a type which does not declare it. */
export interface Extension {
  readonly term: Term;
  readonly owner: Value | undefined;
}

/** No value of one of these can be passed for another, or for a type of the folder. */
const SCALARS = new Map([
  ...["byte", "short", "int", "long", "float", "double", "char"].map((name) => [name, "number"] as const),
  ...["boolean", "String", "string", "array"].map((name) => [name, name.toLowerCase()] as const),
]);

/** This knows what each type is made of: its own scope, the parts that are declared elsewhere, and its supertypes. */
export class Types {
  readonly evaluate: (term: Term) => Meaning;
  readonly #parts = new Map<Term, Part[]>();
  readonly #extensions = new Map<string, Extension[]>();
  readonly #ancestors = new Map<Term, readonly (TypeValue | OutsideValue)[]>();
  #depth = 0;

  constructor(evaluate: (term: Term) => Meaning) {
    this.evaluate = evaluate;
  }

  /** Gives a part to the type that it is for. The members of a part for any other type become extensions. */
  attach(part: Part): void {
    const { values } = this.evaluate(part.owner);
    const own = values.filter((value) => value.kind === "type" || value.kind === "function");
    for (const { term } of own) addTo(this.#parts, term, part);
    for (const [name, terms] of own.length > 0 ? [] : (part.scope.names ?? [])) {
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

  listScopes(term: TypeValue["term"]): Scope[] {
    const added = this.#parts.get(term)?.map(({ scope }) => scope) ?? [];
    return term.kind === "type" ? [term.scope, ...added.filter((scope) => scope !== term.scope)] : added;
  }

  /** Lists the members of one name that a type declares itself. */
  listMembers(term: TypeValue["term"], name: string): readonly Term[] | undefined {
    if (!this.#parts.has(term)) return term.kind === "type" ? term.scope.names?.get(name) : undefined;
    return this.listScopes(term).flatMap(({ names }) => names?.get(name) ?? []);
  }

  /** Lists all that a type inherits from, nearest first. One that is reached twice comes after all its subtypes. */
  #findAncestors(term: TypeValue["term"]): readonly (TypeValue | OutsideValue)[] {
    const known = this.#ancestors.get(term);
    if (known || this.#depth > MOST_ANCESTORS) return known ?? [];
    // A type that inherits from itself finds this.
    this.#ancestors.set(term, []);
    const supers = [
      ...(term.kind === "type" ? term.supers : []),
      ...(this.#parts.get(term) ?? []).flatMap((part) => part.supers),
    ];
    this.#depth++;
    const all = supers
      .flatMap((one) => instantiate(this.evaluate(one)).values)
      .flatMap((value) => (value.kind === "type" ? this.listLineage(value) : value.kind === "outside" ? [value] : []));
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
    if (wanted && given) return wanted !== given;
    return Boolean((wanted && value.kind === "type") || (given && type.kind === "type"));
  }
}

export const asType = (term: TypeValue["term"]): Meaning => sure({ kind: "type", term, args: [], isInstance: false });
