// A hook works on a contract's output, and a contract checks only input. Where it transforms, the two differ.
import { isDeepStrictEqual } from "node:util";
import { isRecord, toJson, type Contract, type Parsed } from "@ancalagon/contracts";

/** A call's arguments have two sides: what the contract was given, and what it gave back. */
export interface Sides {
  readonly input: unknown;
  readonly output: unknown;
}

const getPrototype = (value: unknown): unknown => value !== undefined && value !== null && Object.getPrototypeOf(value);

const isPlain = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && getPrototype(value) === Object.prototype;

const mapValues = (record: Record<string, unknown>, change: (item: unknown, key: string) => unknown) =>
  Object.fromEntries(Object.entries(record).map(([key, item]) => [key, change(item, key)]));

/** Returns `value` with the input in place of each part that is still as the contract gave it. */
function restoreInput(value: unknown, { input, output }: Sides): unknown {
  if (isDeepStrictEqual(value, output)) return input;
  if (Array.isArray(value) && Array.isArray(input) && Array.isArray(output) && input.length === output.length) {
    const places = new Map(output.map((item, index) => [toJson(item), index]));
    return value.map((item, index) => {
      const at = places.get(toJson(item)) ?? index;
      return restoreInput(item, { input: input[at], output: output[at] });
    });
  }
  if (!isPlain(value) || !isPlain(input) || !isPlain(output)) return value;
  return mapValues(value, (item, key) => restoreInput(item, { input: input[key], output: output[key] }));
}

/** Returns `given` with the defaults that parsing added and without the keys that it dropped, but not transformed. */
function undoTransforms(parsed: unknown, given: unknown): unknown {
  if (getPrototype(parsed) !== getPrototype(given)) return parsed;
  if (Array.isArray(parsed) && Array.isArray(given) && parsed.length === given.length) {
    return parsed.map((item, index) => undoTransforms(item, given[index]));
  }
  return isPlain(parsed) && isPlain(given) ? mapValues(parsed, (item, key) => undoTransforms(item, given[key])) : given;
}

/** Checks the `value` that a hook put in place of what `oldInput` gave, and transforms nothing in it twice. */
export function checkRewrite(contract: Contract, oldInput: unknown, value: unknown): Parsed<Sides> {
  // The old input is parsed again, since the hook may have changed the old output in place.
  const again = contract.parse(oldInput);
  const input = again.kind === "valid" ? restoreInput(value, { input: oldInput, output: again.value }) : value;
  const parsed = contract.parse(input);
  return parsed.kind === "valid"
    ? { kind: "valid", value: { input, output: undoTransforms(parsed.value, value) } }
    : parsed;
}

/** Returns a contract that checks as `contract` does, and gives both sides. */
export function keepBothSides(contract: Contract): Contract<Sides> {
  return {
    jsonSchema: contract.jsonSchema,
    keysSchema: contract.keysSchema,
    parse(input) {
      const parsed = contract.parse(input);
      return parsed.kind === "valid" ? { kind: "valid", value: { input, output: parsed.value } } : parsed;
    },
  };
}
