import { isRecord, type JsonSchema } from "@ancalagon/contracts";

type SchemaNode = Record<string, unknown>;

/** Keywords that every server takes. */
const KEPT = ["type", "description", "enum", "required", "minimum", "maximum"];
/** Keywords that some server refuses, or cannot turn into a grammar. The model reads them in the description. */
const DESCRIBED = [
  "pattern",
  "format",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "uniqueItems",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "default",
];
/** Definitions that each use the next twice would otherwise grow without bound. */
const MOST_EXPANSIONS = 500;

interface SchemaScope {
  readonly root: JsonSchema;
  /** The references being expandReference, outermost first. */
  readonly open: readonly string[];
  readonly spent: { expansions: number };
}

const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const asRecord = (value: unknown): SchemaNode => (isRecord(value) ? value : {});
const distinct = <T>(values: readonly T[]) => [...new Map(values.map((each) => [JSON.stringify(each), each])).values()];

function mapValues(record: SchemaNode, change: (value: unknown, key: string) => unknown): SchemaNode {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

function addNotes(schema: SchemaNode, notes: readonly string[]): SchemaNode {
  if (notes.length === 0) return schema;
  return { ...schema, description: [schema.description, `(${notes.join("; ")})`].filter(Boolean).join(" ") };
}

function unite(options: readonly SchemaNode[]): SchemaNode {
  const [first = {}, ...others] = distinct(options);
  if (others.length === 0) return first;
  const isOneEnum = options.every((option) => option.enum && option.type === first.type && !option.description);
  if (!isOneEnum) return { anyOf: [first, ...others] };
  return { ...first, enum: distinct(options.flatMap((option) => asList(option.enum))) };
}

function intersect(a: SchemaNode, b: SchemaNode): SchemaNode {
  // A union must stand alone, so what is beside it goes into each of its options.
  const [union, { description, ...other }] = a.anyOf ? [a, b] : [b, a];
  if (union.anyOf) {
    const anyOf = asList(union.anyOf).map((option) => intersect(other, asRecord(option)));
    return { description, ...union, anyOf };
  }
  if (!a.properties || !b.properties) return { ...a, ...b, ...mergeRequired([a, b]) };
  return { ...a, ...b, properties: { ...asRecord(a.properties), ...asRecord(b.properties) }, ...mergeRequired([a, b]) };
}

function mergeRequired(schemas: readonly SchemaNode[]): SchemaNode {
  const required = distinct(schemas.flatMap((schema) => asList(schema.required)));
  return required.length > 0 ? { required } : {};
}

function expandReference(reference: string, scope: SchemaScope): SchemaNode {
  const steps = reference.split("/").slice(1);
  const target = steps.reduce<SchemaNode>(
    (schema, step) => asRecord(schema[step.replaceAll("~1", "/").replaceAll("~0", "~")]),
    reference.startsWith("#") ? scope.root : {},
  );
  if (scope.open.includes(reference) || ++scope.spent.expansions > MOST_EXPANSIONS) {
    return addNotes(target.type === "object" ? { type: "object", additionalProperties: true } : {}, [
      "nests in the same shape",
    ]);
  }
  return convert(target, { ...scope, open: [...scope.open, reference] });
}

function convertValues(schema: SchemaNode): SchemaNode {
  const values = "const" in schema ? [schema.const] : asList(schema.enum);
  const [type, ...others] = distinct(values.map((value) => (value === null ? "null" : typeof value)));
  if (type === undefined) return {};
  return { ...(schema.type === undefined && others.length === 0 && { type }), enum: values };
}

function convertItems(schema: SchemaNode, scope: SchemaScope): SchemaNode {
  if (schema.type !== "array") return {};
  const tuple = asList(schema.prefixItems ?? schema.items);
  const rest = [schema.items, schema.additionalItems].filter(isRecord);
  return { items: unite([...tuple, ...rest].map((item) => convert(item, scope))) };
}

function convertProperties(
  { type, properties, additionalProperties: others }: SchemaNode,
  scope: SchemaScope,
): SchemaNode {
  if (type !== undefined && type !== "object") return {};
  return {
    ...(isRecord(properties) && { properties: mapValues(properties, (property) => convert(property, scope)) }),
    ...(others !== undefined && { additionalProperties: isRecord(others) ? convert(others, scope) : others }),
  };
}

function convert(given: unknown, scope: SchemaScope): SchemaNode {
  const schema = asRecord(given);
  if (Array.isArray(schema.type)) {
    const { description, ...rest } = schema;
    const options = asList(schema.type).map((type) => convert(type === "null" ? { type } : { ...rest, type }, scope));
    return { description, ...unite(options) };
  }
  const own = {
    ...Object.fromEntries(KEPT.filter((key) => key in schema).map((key) => [key, schema[key]])),
    ...convertValues(schema),
    ...convertItems(schema, scope),
    ...convertProperties(schema, scope),
  };
  const options = asList(schema.anyOf ?? schema.oneOf).map((option) => convert(option, scope));
  const parts = [
    ...(typeof schema.$ref === "string" ? [expandReference(schema.$ref, scope)] : []),
    ...asList(schema.allOf).map((part) => convert(part, scope)),
    ...(options.length > 0 ? [unite(options)] : []),
    own,
  ];
  const notes = DESCRIBED.filter((key) => key in schema).map((key) => {
    const value = schema[key];
    return `${key}: ${typeof value === "string" && value !== "" ? value : JSON.stringify(value)}`;
  });
  return addNotes(parts.reduce(intersect), notes);
}

function listOptions(schema: SchemaNode): SchemaNode[] {
  return schema.anyOf ? asList(schema.anyOf).map(asRecord).flatMap(listOptions) : [schema];
}

/** Returns one object schema that admits every option of a union, and lists the options in its description. */
function flattenUnion(union: SchemaNode): SchemaNode {
  const options = listOptions(union).map(({ properties, required }) => ({
    fields: asRecord(properties),
    needs: asList(required).map(String),
  }));
  const fields = Object.fromEntries(options.flatMap((option) => Object.entries(option.fields)));
  const properties = mapValues(fields, (_, key) => unite(options.map((option) => option.fields[key]).filter(isRecord)));
  const required = Object.keys(fields).filter((key) => options.every(({ needs }) => needs.includes(key)));
  const shapes = options.map((option) => {
    const names = Object.entries(option.fields).map(([key, field]) => {
      const values = asList(asRecord(field).enum);
      return `${key}${option.needs.includes(key) ? "" : "?"}${values.length === 1 ? `: ${JSON.stringify(values[0])}` : ""}`;
    });
    return `{${names.join(", ")}}`;
  });
  return addNotes({ description: union.description, properties, required }, [`one of: ${shapes.join(" or ")}`]);
}

/** Returns a schema for a tool's arguments that any server takes. It may admit more than `schema`, whose check has the last word. */
export function toPortableSchema(schema: JsonSchema): JsonSchema {
  const converted = convert(schema, { root: schema, open: ["#"], spent: { expansions: 0 } });
  return { type: "object", properties: {}, ...(converted.anyOf ? flattenUnion(converted) : converted) };
}
