import { isRecord, type Contract, type JsonSchema } from "@ancalagon/contracts";
import { listSchemas } from "./position.ts";

/** Returns the plain schemas that `schema` is a choice or a combination of. */
function listBranches(schema: JsonSchema, root: JsonSchema): JsonSchema[] {
  const defined = typeof schema.$ref === "string" && isRecord(root.$defs) && root.$defs[schema.$ref.slice(8)];
  const parts = [defined, schema.anyOf, schema.oneOf, schema.allOf].flatMap(listSchemas);
  return parts.length === 0 ? [schema] : parts.flatMap((part) => listBranches(part, root));
}

/** Servers want an object at the root of a tool's arguments, so anything else travels as `{ value }`. */
export function isWrapped(schema: JsonSchema): boolean {
  return !listBranches(schema, schema).every((branch) => branch.type === "object");
}

/** Returns the schema of an object with `properties`. Their definitions move to the root, where `$ref` looks. */
export function describeObject(properties: Readonly<Record<string, JsonSchema>>): JsonSchema {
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
function dropNull(property: unknown): unknown {
  if (!isRecord(property)) return property;
  const { anyOf, ...rest } = property;
  const [first, second, ...others] = listSchemas(anyOf);
  return second?.type === "null" && others.length === 0 ? { ...first, ...rest } : property;
}

/** Returns the schema that a model is shown for a tool's arguments. */
export function describeParameters({ jsonSchema }: Contract): JsonSchema {
  if (isWrapped(jsonSchema)) return describeObject({ value: jsonSchema });
  const { properties, required } = jsonSchema;
  if (!isRecord(properties)) return jsonSchema;
  const shown = Object.entries(properties).map(([key, property]) => {
    const isRequired = Array.isArray(required) && required.includes(key);
    return [key, isRequired ? property : dropNull(property)] as const;
  });
  return { ...jsonSchema, properties: Object.fromEntries(shown) };
}

/** Returns the arguments that a model would send for `value`. */
export function formatArguments({ jsonSchema }: Contract, value: unknown): string {
  return JSON.stringify(isWrapped(jsonSchema) ? { value } : value) ?? "null";
}
