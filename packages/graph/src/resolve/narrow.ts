import type { FunctionTerm, Query, Term } from "../read/facts.ts";
import { identify, type Value } from "./meaning.ts";
import type { Types } from "./types.ts";

const isVariable = (value: Value) => value.kind === "variable" && !value.term.isAlias;
const isOnlyType = (value: Value) =>
  (value.kind === "variable" && value.term.isAlias) ||
  (value.kind === "type" && value.term.kind === "type" && value.term.isInterface);
const isMacroValue = (value: Value) => value.kind === "function" && value.term.definition?.kind === "macro";
const isPrototype = (value: Value) =>
  (value.kind === "function" || value.kind === "variable") && value.term.isPrototype;

function isWanted(value: Value, { wants }: Query): boolean {
  if (wants === "type") return !isVariable(value) && (value.kind !== "function" || isMacroValue(value));
  if (wants === "function") return value.kind === "function" || value.kind === "outside";
  return wants !== "value" || value.kind !== "function";
}

/** Returns the values that pass, or all of them if none does. */
function prefer(values: readonly Value[], passes: (value: Value) => unknown): readonly Value[] {
  const passing = values.length > 1 ? values.filter(passes) : values;
  return passing.length > 0 ? passing : values;
}

/** Compares each argument whose type is known with its parameter's. It says "unlike" if one cannot be passed. */
function compareArguments({ parameters, most }: FunctionTerm, args: readonly Term[], types: Types) {
  let likeness: "same" | "like" = most === args.length ? "same" : "like";
  for (const [index, arg] of args.entries()) {
    const { type } = (most === Infinity && index >= parameters.length - 1 ? undefined : parameters[index]) ?? {};
    const [[wanted], given] = [type ? types.evaluate(type).values : [], types.evaluate(arg)];
    const [value] = given.isSure && given.values.length === 1 ? given.values : [];
    if (wanted && value && types.excludes(wanted, value)) return "unlike";
    if (!wanted || !value || identify(wanted) !== identify(value)) likeness = "like";
  }
  return likeness;
}

/** Returns the overloads that a call can mean, which may be none. If it `isExact`, their types must be just those of its arguments. */
export function chooseOverloads(
  values: readonly Value[],
  args: readonly Term[],
  types: Types,
  isExact: boolean,
): readonly Value[] {
  const takes = ({ least, most }: FunctionTerm) => least <= args.length && args.length <= most;
  // Only a prototype has the defaults, so its definition is known by having as many parameters.
  const counts = values.flatMap((value) =>
    isPrototype(value) && value.kind === "function" && takes(value.term) ? value.term.most : [],
  );
  const fitting = values.filter(
    (value) =>
      value.kind !== "function" || isMacroValue(value) || takes(value.term) || counts.includes(value.term.most),
  );
  if (fitting.some(isMacroValue)) return fitting;
  const compare = (value: Value) => (value.kind === "function" ? compareArguments(value.term, args, types) : "like");
  const { same, like = [] } = Object.groupBy(fitting, compare);
  return same ?? (isExact ? [] : like);
}

/** Returns those of the things with one name that a query is for. */
export function narrow(all: readonly Value[], query: Query): readonly Value[] {
  let values: readonly Value[] = query.wants ? all.filter((value) => isWanted(value, query)) : all;
  if (values.length < 2) return values;
  values = prefer(values, (value) => !isPrototype(value));
  values = prefer(values, (value) => (query.wants === "type" ? value.kind === "type" : !isOnlyType(value)));
  if (query.args) values = prefer(values, (value) => value.kind === "function");
  const arity = query.typeArity ?? 0;
  return prefer(values, (value) => value.kind !== "type" || value.term.kind !== "type" || value.term.arity === arity);
}
