// A hook works on a contract's output, and a contract checks only input. Where it transforms, the two differ.
import { isDeepStrictEqual } from "node:util";
import { isRecord, jsonOf, type Contract, type Parsed } from "@ancalagon/contracts";

/** A call's arguments as the contract was given them, and as it gave them back. */
export interface Sides {
  readonly input: unknown;
  readonly output: unknown;
}

const kindOf = (value: unknown): unknown => value !== undefined && value !== null && Object.getPrototypeOf(value);

const isPlain = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && kindOf(value) === Object.prototype;

const mapped = (record: Record<string, unknown>, change: (item: unknown, key: string) => unknown) =>
  Object.fromEntries(Object.entries(record).map(([key, item]) => [key, change(item, key)]));

/** `value` with the input in place of each part that is still as the contract gave it. */
function asInput(value: unknown, { input, output }: Sides): unknown {
  if (isDeepStrictEqual(value, output)) return input;
  if (Array.isArray(value) && Array.isArray(input) && Array.isArray(output) && input.length === output.length) {
    const places = new Map(output.map((item, index) => [jsonOf(item), index]));
    return value.map((item, index) => {
      const at = places.get(jsonOf(item)) ?? index;
      return asInput(item, { input: input[at], output: output[at] });
    });
  }
  if (!isPlain(value) || !isPlain(input) || !isPlain(output)) return value;
  return mapped(value, (item, key) => asInput(item, { input: input[key], output: output[key] }));
}

/** `parsed` with the defaults that it gained and without the keys that it lost, but otherwise as it was `given`. */
function untransformed(parsed: unknown, given: unknown): unknown {
  if (kindOf(parsed) !== kindOf(given)) return parsed;
  if (Array.isArray(parsed) && Array.isArray(given) && parsed.length === given.length) {
    return parsed.map((item, index) => untransformed(item, given[index]));
  }
  return isPlain(parsed) && isPlain(given) ? mapped(parsed, (item, key) => untransformed(item, given[key])) : given;
}

/** Checks a hook's `value`, which takes the place of what `oldInput` gave, and transforms nothing in it a second time. */
export function rewritten(contract: Contract, oldInput: unknown, value: unknown): Parsed<Sides> {
  // Parsed anew, since the hook may have changed the old output in place.
  const again = contract.parse(oldInput);
  const input = again.kind === "valid" ? asInput(value, { input: oldInput, output: again.value }) : value;
  const parsed = contract.parse(input);
  return parsed.kind === "valid"
    ? { kind: "valid", value: { input, output: untransformed(parsed.value, value) } }
    : parsed;
}

/** `contract`, giving both sides. */
export function twoSided(contract: Contract): Contract<Sides> {
  return {
    jsonSchema: contract.jsonSchema,
    keysSchema: contract.keysSchema,
    parse(input) {
      const parsed = contract.parse(input);
      return parsed.kind === "valid" ? { kind: "valid", value: { input, output: parsed.value } } : parsed;
    },
  };
}
