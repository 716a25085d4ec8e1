import { contractOf, isRecord, parseJson, type Contract, type JsonSchema, type Parsed } from "@ancalagon/contracts";
import * as v from "valibot";

const ANYTHING = contractOf(v.unknown());

function schemasIn(value: unknown): JsonSchema[] {
  return (Array.isArray(value) ? value : [value]).filter(isRecord);
}

/** The plain schemas that `schema` is a choice or a combination of. */
function branchesOf(schema: JsonSchema, root: JsonSchema): JsonSchema[] {
  const defined = typeof schema.$ref === "string" && isRecord(root.$defs) && root.$defs[schema.$ref.slice(8)];
  const parts = [defined, schema.anyOf, schema.oneOf, schema.allOf].flatMap(schemasIn);
  return parts.length === 0 ? [schema] : parts.flatMap((part) => branchesOf(part, root));
}

function wantsStructure(branches: readonly JsonSchema[]): boolean {
  const types = branches.flatMap((branch) => branch.type ?? "string");
  return !types.includes("string") && (types.includes("array") || types.includes("object"));
}

/** A whole number in some JSON that parsing would round, as it does a 64-bit address. */
function roundedIn(json: string): string | undefined {
  let rounded: string | undefined;
  const look = (_: string, value: unknown, { source = "" }: { source?: string } = {}) => {
    if (/^-?\d{16,21}$/.test(source) && String(value) !== source) rounded = source;
    return value;
  };
  if (/\d{16}/.test(json)) JSON.parse(json, look);
  return rounded;
}

function decode(value: unknown, schemas: readonly JsonSchema[], root: JsonSchema): unknown {
  const branches = schemas.flatMap((schema) => branchesOf(schema, root));
  if (branches.length === 0) return value;
  const parsed = typeof value === "string" && wantsStructure(branches) ? parseJson(ANYTHING, value) : undefined;
  const found = parsed?.kind === "valid" && !roundedIn(String(value)) ? parsed.value : value;
  if (Array.isArray(found)) {
    const items = branches.flatMap((branch) => schemasIn(branch.items));
    return found.map((item) => decode(item, items, root));
  }
  if (!isRecord(found)) return found;
  const at = (key: string) =>
    branches.flatMap(({ properties, additionalProperties }) =>
      schemasIn((isRecord(properties) ? properties[key] : undefined) ?? additionalProperties),
    );
  return Object.fromEntries(Object.entries(found).map(([key, item]) => [key, decode(item, at(key), root)]));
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

/** Checks the arguments that a model wrote. An array or object sent as a string is decoded where the schema wants one. */
export function parseArguments<T>(contract: Contract<T>, text: string): Parsed<T> {
  const json = parseJson(ANYTHING, text.trim() || "{}");
  if (json.kind === "invalid") return json;
  const schema = parametersOf(contract);
  try {
    const rounded = roundedIn(text);
    if (rounded)
      return {
        kind: "invalid",
        faults: [`${rounded} has too many digits for a number. Send it as a string, or rounded to ${Number(rounded)}.`],
      };
    const value = decode(json.value, [schema], schema);
    if (!isWrapped(contract.jsonSchema)) return contract.parse(value);
    if (!isRecord(value)) return { kind: "invalid", faults: ['(top level): send an object, as {"value": …}'] };
    const parsed = contract.parse(value.value);
    if (parsed.kind === "valid") return parsed;
    return { kind: "invalid", faults: parsed.faults.map((fault) => `value.${fault}`.replace(".(top level)", "")) };
  } catch (error) {
    // A contract's own check or transform threw, or the value is nested deeper than the stack.
    return { kind: "invalid", faults: [`(top level): could not be checked: ${String(error)}`] };
  }
}
