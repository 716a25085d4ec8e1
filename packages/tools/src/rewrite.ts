import { isRecord, type Contract, type Parsed } from "@ancalagon/contracts";

const placeOf = (fault: string) => fault.split(": ")[0];

const kindOf = (value: unknown): unknown => value !== undefined && value !== null && Object.getPrototypeOf(value);

/** `parsed` with the defaults that it gained and without the keys that it lost, but otherwise as it was `given`. */
function untransformed(parsed: unknown, given: unknown): unknown {
  if (kindOf(parsed) !== kindOf(given)) return parsed;
  if (Array.isArray(parsed) && Array.isArray(given) && parsed.length === given.length) {
    return parsed.map((item, index) => untransformed(item, given[index]));
  }
  if (!isRecord(parsed) || !isRecord(given) || kindOf(parsed) !== Object.prototype) return given;
  return Object.fromEntries(Object.entries(parsed).map(([key, item]) => [key, untransformed(item, given[key])]));
}

/**
 * Checks a hook's `value`, which takes the place of `old`. Both are the contract's output and not its input, so nothing
 * is transformed again, and a place at which even `old` no longer fits cannot be judged.
 */
export function rewritten(contract: Contract, old: unknown, value: unknown): Parsed<unknown> {
  const parsed = contract.parse(value);
  if (parsed.kind === "valid") return { kind: "valid", value: untransformed(parsed.value, value) };
  const again = contract.parse(old);
  const transformed = new Set(again.kind === "invalid" ? again.faults.map(placeOf) : []);
  const faults = parsed.faults.filter((fault) => !transformed.has(placeOf(fault)));
  return faults.length > 0 ? { kind: "invalid", faults } : { kind: "valid", value };
}
