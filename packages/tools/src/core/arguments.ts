import {
  isRecord,
  isRefusal,
  nestFaults,
  parseGivenJson,
  TOP_LEVEL,
  type Contract,
  type JsonSchema,
  type Parsed,
} from "@ancalagon/contracts";
import * as v from "valibot";
import { decodeStrings, findRoundedNumber } from "./decode-strings.ts";
import { isWrapped } from "./parameters.ts";
import type { Position } from "./position.ts";
import { describeUnknownKey, findUnknownKeys } from "./unknown-keys.ts";

/** A call that is about to run refuses a key that its contract does not know. One that is only read back ignores it. */
type UnknownKeys = "refuse" | "ignore";

const invalid = (...faults: string[]): Parsed<never> => ({ kind: "invalid", faults });

function parseWrapped<T>(contract: Contract<T>, value: unknown): Parsed<T> {
  if (!isRecord(value)) return invalid(`${TOP_LEVEL}: send an object, as {"value": …}`);
  const parsed = contract.parse(value.value);
  return parsed.kind === "valid" ? parsed : { kind: "invalid", faults: nestFaults("value", parsed.faults) };
}

function checkArguments<T>(contract: Contract<T>, sent: unknown, unknownKeys: UnknownKeys): Parsed<T> {
  const { jsonSchema, keysSchema = jsonSchema } = contract;
  const wrapped = isWrapped(jsonSchema);
  const startAt = (root: JsonSchema): Position => ({
    root,
    path: [],
    schemas: [wrapped ? { type: "object", properties: { value: root } } : root],
  });
  const value = decodeStrings(sent, startAt(jsonSchema));
  const unknown = unknownKeys === "refuse" ? findUnknownKeys(value, startAt(keysSchema)) : [];
  const parsed = wrapped ? parseWrapped(contract, value) : contract.parse(value);
  if (unknown.length === 0) return parsed;
  // A strict contract has its own fault at each of these places, which does not name the keys that it takes.
  const places = new Set(unknown.map(({ place }) => place));
  const others =
    parsed.kind === "valid" ? [] : parsed.faults.filter((fault) => !places.has(fault.replace(/: .*/s, "")));
  return { kind: "invalid", faults: [...unknown.map(describeUnknownKey), ...others] };
}

/** Checks the arguments that a model wrote. It decodes a string that spells what the schema wants. */
export function parseArguments<T>(contract: Contract<T>, text: string, unknownKeys: UnknownKeys = "ignore"): Parsed<T> {
  const json = parseGivenJson(v.unknown(), text.trim() || "{}");
  if (json.kind === "invalid") return json;
  const rounded = findRoundedNumber(text);
  if (rounded) {
    return invalid(
      `${rounded} has too many digits for a number. Send it as a string, or rounded to ${Number(rounded)}.`,
    );
  }
  try {
    return checkArguments(contract, json.value, unknownKeys);
  } catch (error) {
    // Anything but a refusal comes from the contract's own check or transform.
    return invalid(isRefusal(error) ? error.message : `${TOP_LEVEL}: could not be checked: ${String(error)}`);
  }
}
