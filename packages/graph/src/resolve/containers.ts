import type { ItemTerm } from "../read/facts.ts";
import { doubt, sure, UNCLEAR, unite, type Meaning, type OutsideValue } from "./meaning.ts";

// A library's types are known only by their names, which say which of their arguments is what they hold.

const KEYED = /map|dict|record|table|cache|entry|pair/i;
const POINTERS = /ptr$|pointer$|optional$/i;
const HOLDS_FIRST = /^(array|vector|Result|Generator|unique_ptr)$/;

/** Returns what a container from outside the folder holds. */
export function findItem(container: OutsideValue, which: ItemTerm["which"]): Meaning {
  const { name, args } = container;
  // A plain pointer has no type of its own here, so it already stands for its target.
  if (which === "target" && name !== "array" && !POINTERS.test(name))
    return name.endsWith("iterator") ? UNCLEAR : sure(container);
  if (typeof which === "number" && /tuple|pair/i.test(name)) return args[which] ?? UNCLEAR;
  // What a loop over a map gives differs from language to language.
  if (KEYED.test(name)) return (which === "index" ? args.at(-1) : undefined) ?? UNCLEAR;
  return args.length > 1 && !HOLDS_FIRST.test(name) ? doubt(unite(args)) : (args[0] ?? UNCLEAR);
}
