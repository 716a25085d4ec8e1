import type { FunctionTerm, ParameterTerm, Term, TypeTerm, VariableTerm } from "../read/facts.ts";

/** This is a type of the folder, or a value of one. In JavaScript a function may serve as a type. */
export interface TypeValue {
  readonly kind: "type";
  readonly term: TypeTerm | FunctionTerm;
  readonly args: readonly Meaning[];
  readonly isInstance: boolean;
}

/** This is not in the folder. `args` are what it holds, if it is a container. */
export interface OutsideValue {
  readonly kind: "outside";
  readonly name: string;
  readonly args: readonly Meaning[];
  readonly isInstance: boolean;
}

export interface FunctionValue {
  readonly kind: "function";
  readonly term: FunctionTerm;
  /** It was found as a member of this, whose arguments stand for the type parameters in its result. */
  readonly receiver?: TypeValue;
}

export interface ModuleValue {
  readonly kind: "module";
  /** The file `from` imports it by this name. */
  readonly name: string;
  readonly from: string;
  readonly paths: readonly string[];
}

/** A value is one thing that a term may stand for. */
export type Value =
  | TypeValue
  | OutsideValue
  | FunctionValue
  | ModuleValue
  | { readonly kind: "variable"; readonly term: VariableTerm; readonly receiver?: TypeValue }
  /** This is whatever callers pass for a parameter. */
  | { readonly kind: "argument"; readonly term: VariableTerm }
  | { readonly kind: "parameter"; readonly term: ParameterTerm }
  | { readonly kind: "namespace"; readonly name: string };

/** A term stands for one of `values`. Unless `isSure`, it may also stand for something else. */
export interface Meaning {
  readonly values: readonly Value[];
  readonly isSure: boolean;
}

export const UNCLEAR: Meaning = { values: [], isSure: false };

/** A term has this meaning while it is being worked out, so one that rests on itself is unclear. */
export const PENDING: Meaning = { ...UNCLEAR };

/** A term that may stand for more things than this is as good as unclear, and would be slow to follow. */
export const MOST_VALUES = 32;

/** With more things of one name than this, not even the arguments of a call can bring them down to a useful few. */
export const MOST_NAMESAKES = MOST_VALUES * 8;

/** Type arguments are followed so deep and so wide, since each level of inheritance can double them. */
const MOST_ARGUMENT_DEPTH = 3;
const MOST_ARGUMENTS = 8;

export const sure = (value: Value): Meaning => ({ values: [value], isSure: true });
export const doubt = ({ values }: Meaning): Meaning => ({ values, isSure: false });
export const outside = (name: string, isInstance = false): Meaning =>
  sure({ kind: "outside", name, args: [], isInstance });

/** Returns what two values have in common if they are the same thing. */
export function identify(value: Value): Term | string {
  if ("term" in value) return value.term;
  return value.kind === "module" ? `module ${value.paths[0] ?? value.name}` : `${value.kind} ${value.name}`;
}

/** Containers of one type are still told apart, since each may hold something else. */
const isSame = (a: Value, b: Value) =>
  a.kind === b.kind &&
  identify(a) === identify(b) &&
  !(b.kind === "outside" && b.args.some(({ values }) => values.length > 0));

export function unite(meanings: readonly Meaning[]): Meaning {
  if (meanings.length === 1 && meanings[0]) return meanings[0];
  const values: Value[] = [];
  for (const value of meanings.flatMap((meaning) => meaning.values)) {
    if (!values.some((other) => isSame(other, value))) values.push(value);
    if (values.length > MOST_VALUES) return UNCLEAR;
  }
  return { values, isSure: meanings.every(({ isSure }) => isSure) };
}

/** Follows each value of a meaning to a further one. */
export function follow(meaning: Meaning, next: (value: Value) => Meaning): Meaning {
  if (meaning.values.length === 0) return meaning;
  const [only] = meaning.values;
  const united = only && meaning.values.length === 1 ? next(only) : unite(meaning.values.map(next));
  return meaning.isSure ? united : doubt(united);
}

/** Turns types into values of those types. */
export function instantiate(meaning: Meaning): Meaning {
  return follow(meaning, (value) => {
    if (value.kind === "type" || value.kind === "outside") return sure({ ...value, isInstance: true });
    if (value.kind === "function") return sure({ kind: "type", term: value.term, args: [], isInstance: true });
    return value.kind === "parameter" ? sure(value) : UNCLEAR;
  });
}

/** Puts the arguments of `receiver` in place of its type's parameters. */
export function substitute(meaning: Meaning, receiver: TypeValue | undefined, depth = 0): Meaning {
  if (!receiver || receiver.args.length === 0) return meaning;
  if (depth > MOST_ARGUMENT_DEPTH) return UNCLEAR;
  return follow(meaning, (value) => {
    if (value.kind === "type" || value.kind === "outside")
      return sure({
        ...value,
        args: value.args.slice(0, MOST_ARGUMENTS).map((arg) => substitute(arg, receiver, depth + 1)),
      });
    const given = value.kind === "parameter" ? receiver.args[value.term.position ?? -1] : undefined;
    return given && given.values.length > 0 ? given : sure(value);
  });
}
