import { isRecord, type JsonSchema } from "@ancalagon/contracts";

type Schema = Record<string, unknown>;

/** Keywords that every server takes. */
const KEPT = ["type", "description", "enum", "required", "minimum", "maximum"];
/** Keywords that some server refuses, or cannot turn into a grammar. The model reads them in the description. */
const TOLD = [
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

interface Scope {
  readonly root: JsonSchema;
  /** The references being expanded, outermost first. */
  readonly open: readonly string[];
  readonly spent: { expansions: number };
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const recordOf = (value: unknown): Schema => (isRecord(value) ? value : {});
const distinct = <T>(values: readonly T[]) => [...new Map(values.map((each) => [JSON.stringify(each), each])).values()];

function mapValues(record: Schema, change: (value: unknown, key: string) => unknown): Schema {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

function noting(schema: Schema, notes: readonly string[]): Schema {
  if (notes.length === 0) return schema;
  return { ...schema, description: [schema.description, `(${notes.join("; ")})`].filter(Boolean).join(" ") };
}

function either(options: readonly Schema[]): Schema {
  const [first = {}, ...others] = distinct(options);
  if (others.length === 0) return first;
  const isOneEnum = options.every((option) => option.enum && option.type === first.type && !option.description);
  if (!isOneEnum) return { anyOf: [first, ...others] };
  return { ...first, enum: distinct(options.flatMap((option) => listOf(option.enum))) };
}

function both(a: Schema, b: Schema): Schema {
  // A union must stand alone, so what is beside it goes into each of its options.
  const [union, { description, ...other }] = a.anyOf ? [a, b] : [b, a];
  if (union.anyOf) {
    const anyOf = listOf(union.anyOf).map((option) => both(other, recordOf(option)));
    return { description, ...union, anyOf };
  }
  if (!a.properties || !b.properties) return { ...a, ...b, ...requiredOf([a, b]) };
  return { ...a, ...b, properties: { ...recordOf(a.properties), ...recordOf(b.properties) }, ...requiredOf([a, b]) };
}

function requiredOf(schemas: readonly Schema[]): Schema {
  const required = distinct(schemas.flatMap((schema) => listOf(schema.required)));
  return required.length > 0 ? { required } : {};
}

function expanded(reference: string, scope: Scope): Schema {
  const steps = reference.split("/").slice(1);
  const target = steps.reduce<Schema>(
    (schema, step) => recordOf(schema[step.replaceAll("~1", "/").replaceAll("~0", "~")]),
    reference.startsWith("#") ? scope.root : {},
  );
  if (scope.open.includes(reference) || ++scope.spent.expansions > MOST_EXPANSIONS) {
    return noting(target.type === "object" ? { type: "object", additionalProperties: true } : {}, [
      "nests in the same shape",
    ]);
  }
  return convert(target, { ...scope, open: [...scope.open, reference] });
}

function valuesOf(schema: Schema): Schema {
  const values = "const" in schema ? [schema.const] : listOf(schema.enum);
  const [type, ...others] = distinct(values.map((value) => (value === null ? "null" : typeof value)));
  if (type === undefined) return {};
  return { ...(schema.type === undefined && others.length === 0 && { type }), enum: values };
}

function itemsOf(schema: Schema, scope: Scope): Schema {
  if (schema.type !== "array") return {};
  const tuple = listOf(schema.prefixItems ?? schema.items);
  const rest = [schema.items, schema.additionalItems].filter(isRecord);
  return { items: either([...tuple, ...rest].map((item) => convert(item, scope))) };
}

function propertiesOf({ type, properties, additionalProperties: others }: Schema, scope: Scope): Schema {
  if (type !== undefined && type !== "object") return {};
  return {
    ...(isRecord(properties) && { properties: mapValues(properties, (property) => convert(property, scope)) }),
    ...(others !== undefined && { additionalProperties: isRecord(others) ? convert(others, scope) : others }),
  };
}

function convert(given: unknown, scope: Scope): Schema {
  const schema = recordOf(given);
  if (Array.isArray(schema.type)) {
    const { description, ...rest } = schema;
    const options = listOf(schema.type).map((type) => convert(type === "null" ? { type } : { ...rest, type }, scope));
    return { description, ...either(options) };
  }
  const own = {
    ...Object.fromEntries(KEPT.filter((key) => key in schema).map((key) => [key, schema[key]])),
    ...valuesOf(schema),
    ...itemsOf(schema, scope),
    ...propertiesOf(schema, scope),
  };
  const options = listOf(schema.anyOf ?? schema.oneOf).map((option) => convert(option, scope));
  const parts = [
    ...(typeof schema.$ref === "string" ? [expanded(schema.$ref, scope)] : []),
    ...listOf(schema.allOf).map((part) => convert(part, scope)),
    ...(options.length > 0 ? [either(options)] : []),
    own,
  ];
  const notes = TOLD.filter((key) => key in schema).map((key) => {
    const value = schema[key];
    return `${key}: ${typeof value === "string" && value !== "" ? value : JSON.stringify(value)}`;
  });
  return noting(parts.reduce(both), notes);
}

function optionsOf(schema: Schema): Schema[] {
  return schema.anyOf ? listOf(schema.anyOf).map(recordOf).flatMap(optionsOf) : [schema];
}

/** One object that admits every option of a union, with the options told in words. */
function flattened(union: Schema): Schema {
  const options = optionsOf(union).map(({ properties, required }) => ({
    fields: recordOf(properties),
    needs: listOf(required).map(String),
  }));
  const fields = Object.fromEntries(options.flatMap((option) => Object.entries(option.fields)));
  const properties = mapValues(fields, (_, key) =>
    either(options.map((option) => option.fields[key]).filter(isRecord)),
  );
  const required = Object.keys(fields).filter((key) => options.every(({ needs }) => needs.includes(key)));
  const shapes = options.map((option) => {
    const names = Object.entries(option.fields).map(([key, field]) => {
      const values = listOf(recordOf(field).enum);
      return `${key}${option.needs.includes(key) ? "" : "?"}${values.length === 1 ? `: ${JSON.stringify(values[0])}` : ""}`;
    });
    return `{${names.join(", ")}}`;
  });
  return noting({ description: union.description, properties, required }, [`one of: ${shapes.join(" or ")}`]);
}

/** A schema for a tool's arguments that any server takes. It may admit more than `schema`, whose check has the last word. */
export function portable(schema: JsonSchema): JsonSchema {
  const converted = convert(schema, { root: schema, open: ["#"], spent: { expansions: 0 } });
  return { type: "object", properties: {}, ...(converted.anyOf ? flattened(converted) : converted) };
}
