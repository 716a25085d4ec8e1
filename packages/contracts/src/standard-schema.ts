import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import * as v from "valibot";
import { TOP_LEVEL } from "./faults.ts";

/** A schema of any library that follows standardschema.dev, and can also give its JSON Schema. */
export type StandardSchema<T = unknown> = StandardSchemaV1<unknown, T> & StandardJSONSchemaV1<unknown, T>;

/** Some libraries' schemas are functions. */
function readKey(value: unknown, key: string): unknown {
  return (typeof value === "object" && value !== null) || typeof value === "function"
    ? Reflect.get(value, key)
    : undefined;
}

export function isStandardSchema(value: unknown): value is StandardSchema {
  const standard = readKey(value, "~standard");
  const methods = [readKey(standard, "validate"), readKey(readKey(standard, "jsonSchema"), "input")];
  return methods.every((method) => typeof method === "function");
}

/** These tell zod and ArkType to leave out what JSON Schema cannot say, such as a custom check. It is still enforced. */
const LEAVE_OUT = { unrepresentable: "any", fallback: (context: { base: unknown }) => context.base };

const SELF = "#/$defs/self";
const WithDefinitions = v.looseObject({ $defs: v.optional(v.record(v.string(), v.unknown())) });

/** Returns the JSON Schema of what may be given. It refers to itself by a definition, so that it can be put inside another. */
export function describeStandardSchema(schema: StandardSchema): Record<string, unknown> {
  const { $schema: _, ...described } = schema["~standard"].jsonSchema.input({
    target: "draft-2020-12",
    libraryOptions: LEAVE_OUT,
  });
  const text = JSON.stringify(described);
  if (!text.includes('"$ref":"#"')) return described;
  const { $defs, ...self } = v.parse(WithDefinitions, JSON.parse(text.replaceAll('"$ref":"#"', `"$ref":"${SELF}"`)));
  return { ...self, $defs: { ...$defs, self } };
}

function describeIssue({ path = [], message }: StandardSchemaV1.Issue): string {
  const keys = Array.from(path, (step) => String(typeof step === "object" ? step.key : step));
  return `${keys.join(".") || TOP_LEVEL}: ${message}`;
}

/** Checks a value. It throws for a schema that is async, which shows only when it is used. */
export function checkStandardSchema<T>(schema: StandardSchema<T>, value: unknown) {
  const result = schema["~standard"].validate(value);
  if (result instanceof Promise) {
    // zod also answers with a promise when a check throws, and that must not end the process.
    result.catch(() => undefined);
    throw new TypeError("A contract must not be async, and its checks must not throw. Put such a check in a hook.");
  }
  if (result.issues) return { kind: "invalid", faults: Array.from(result.issues, describeIssue) } as const;
  return { kind: "valid", value: result.value } as const;
}
