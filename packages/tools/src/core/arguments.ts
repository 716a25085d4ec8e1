import {
  contractOf,
  isRecord,
  isRefusal,
  parseGivenJson,
  type Contract,
  type JsonSchema,
  type Parsed,
} from "@ancalagon/contracts";
import * as v from "valibot";
import { decodeStrings, findRoundedNumber } from "./decode-strings.ts";
import { schemasIn, type Position } from "./position.ts";
import { describeUnknownKey, findUnknownKeys } from "./unknown-keys.ts";

const ANYTHING = contractOf(v.unknown());

/** The plain schemas that `schema` is a choice or a combination of. */
function branchesOf(schema: JsonSchema, root: JsonSchema): JsonSchema[] {
  const defined = typeof schema.$ref === "string" && isRecord(root.$defs) && root.$defs[schema.$ref.slice(8)];
  const parts = [defined, schema.anyOf, schema.oneOf, schema.allOf].flatMap(schemasIn);
  return parts.length === 0 ? [schema] : parts.flatMap((part) => branchesOf(part, root));
}

/** Servers want an object at the root of a tool's arguments, so anything else travels as `{ value }`. */
function isWrapped(schema: JsonSchema): boolean {
  return !branchesOf(schema, schema).every((branch) => branch.type === "object");
}

/** The schema of an object with `properties`, whose own definitions are moved to the root, where `$ref` looks. */
export function objectSchema(properties: Readonly<Record<string, JsonSchema>>): JsonSchema {
  const parts = Object.entries(properties).map(([key, { $defs, ...schema }]) => ({ key, schema, $defs }));
  const definitions = parts.flatMap(({ $defs }) => (isRecord($defs) ? Object.entries($defs) : []));
  return {
    type: "object",
    properties: Object.fromEntries(parts.map(({ key, schema }) => [key, schema])),
    required: Object.keys(properties),
    ...(definitions.length > 0 && { $defs: Object.fromEntries(definitions) }),
  };
}

/** An argument that may be left out is shown without its `null`, which says nothing more and buries its description. */
function withoutNull(property: unknown): unknown {
  if (!isRecord(property)) return property;
  const { anyOf, ...rest } = property;
  const [first, second, ...others] = schemasIn(anyOf);
  return second?.type === "null" && others.length === 0 ? { ...first, ...rest } : property;
}

/** The schema that a model is shown for a tool's arguments. */
export function parametersOf({ jsonSchema }: Contract): JsonSchema {
  if (isWrapped(jsonSchema)) return objectSchema({ value: jsonSchema });
  const { properties, required } = jsonSchema;
  if (!isRecord(properties)) return jsonSchema;
  const shown = Object.entries(properties).map(([key, property]) => {
    const isRequired = Array.isArray(required) && required.includes(key);
    return [key, isRequired ? property : withoutNull(property)] as const;
  });
  return { ...jsonSchema, properties: Object.fromEntries(shown) };
}

/** The arguments that a model would send for `value`. */
export function argumentsFor({ jsonSchema }: Contract, value: unknown): string {
  return JSON.stringify(isWrapped(jsonSchema) ? { value } : value) ?? "null";
}

const invalid = (faults: readonly string[]): Parsed<never> => ({ kind: "invalid", faults });

function checkArguments<T>(contract: Contract<T>, sent: unknown, unknownKeys: UnknownKeys): Parsed<T> {
  const { jsonSchema, keysSchema = jsonSchema } = contract;
  const wrapped = isWrapped(jsonSchema);
  const positionIn = (root: JsonSchema): Position => ({
    root,
    path: [],
    schemas: [wrapped ? { type: "object", properties: { value: root } } : root],
  });
  const value = decodeStrings(sent, positionIn(jsonSchema));
  const unknown = unknownKeys === "refuse" ? findUnknownKeys(value, positionIn(keysSchema)) : [];
  const parsed = wrapped ? parseWrapped(contract, value) : contract.parse(value);
  if (unknown.length === 0) return parsed;
  // A strict contract has named these keys too, but not the ones that it takes.
  const told = new Set(unknown.map(({ place }) => `${place}: not a known key`));
  const others = parsed.kind === "valid" ? [] : parsed.faults.filter((fault) => !told.has(fault));
  return invalid([...unknown.map(describeUnknownKey), ...others]);
}

function parseWrapped<T>(contract: Contract<T>, value: unknown): Parsed<T> {
  if (!isRecord(value)) return invalid(['(top level): send an object, as {"value": …}']);
  const parsed = contract.parse(value.value);
  if (parsed.kind === "valid") return parsed;
  return invalid(parsed.faults.map((fault) => `value.${fault}`.replace(".(top level)", "")));
}

/** A call that is about to run refuses a key that its contract does not know. One that is only read back ignores it. */
type UnknownKeys = "refuse" | "ignore";

/** Checks the arguments that a model wrote. A string is decoded where the schema wants something else that it spells. */
export function parseArguments<T>(contract: Contract<T>, text: string, unknownKeys: UnknownKeys = "ignore"): Parsed<T> {
  const json = parseGivenJson(ANYTHING, text.trim() || "{}");
  if (json.kind === "invalid") return json;
  const rounded = findRoundedNumber(text);
  if (rounded) {
    return invalid([
      `${rounded} has too many digits for a number. Send it as a string, or rounded to ${Number(rounded)}.`,
    ]);
  }
  try {
    return checkArguments(contract, json.value, unknownKeys);
  } catch (error) {
    if (isRefusal(error)) return invalid([error.message]);
    // A contract's own check or transform threw.
    return invalid([`(top level): could not be checked: ${String(error)}`]);
  }
}
