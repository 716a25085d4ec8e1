import { isRecord, memoize, type JsonSchema } from "@ancalagon/contracts";

const NAMED_SCHEMAS = new Set(["properties", "$defs"]);
const SCHEMAS = new Set(["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf"]);

/** Applies `change` to a schema and to each one inside it. */
function rewriteSchema(schema: JsonSchema, change: (schema: JsonSchema) => JsonSchema): JsonSchema {
  function visit(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(visit);
    return isRecord(value) ? rewriteSchema(value, change) : value;
  }
  const entries = Object.entries(schema).map(([keyword, value]): [string, unknown] => {
    if (NAMED_SCHEMAS.has(keyword) && isRecord(value))
      return [keyword, Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, visit(inner)]))];
    return [keyword, SCHEMAS.has(keyword) ? visit(value) : value];
  });
  return change(Object.fromEntries(entries));
}

export const dropDescriptions = (schema: JsonSchema) =>
  rewriteSchema(schema, (own) => ({ ...own, description: undefined }));

const quotesBy = (option: unknown, field: string) =>
  isRecord(option) && isRecord(option.properties) && field in option.properties && "quote" in option.properties;

/** Leaves only the form with lines of each `Evidence`. */
export const dropByteEvidence = memoize((schema: JsonSchema) =>
  rewriteSchema(schema, (own) => {
    const { anyOf, ...rest } = own;
    const options: unknown[] = Array.isArray(anyOf) ? anyOf : [];
    const [lines, bytes, ...others] = options;
    const isEvidence = quotesBy(lines, "start_line") && quotesBy(bytes, "offset") && others.length === 0;
    return isEvidence && isRecord(lines) ? { ...lines, ...rest } : own;
  }),
);
