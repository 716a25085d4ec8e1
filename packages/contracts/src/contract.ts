import { toJsonSchema, type ConversionConfig } from "@valibot/to-json-schema";
import * as v from "valibot";
import { memoize } from "./memoize.ts";
import { TOP_LEVEL } from "./faults.ts";
import {
  checkStandardSchema,
  describeStandardSchema,
  isStandardSchema,
  type StandardSchema,
} from "./standard-schema.ts";

/** A JSON Schema document. */
export type JsonSchema = Readonly<Record<string, unknown>>;

/** A value that fits, or every reason it does not, each starting with the place. */
export type Parsed<T> =
  | { readonly kind: "valid"; readonly value: T }
  | { readonly kind: "invalid"; readonly faults: readonly string[] };

/** What a value must be: a schema to show a model, and the check that has the last word. */
export interface Contract<T = unknown> {
  readonly jsonSchema: JsonSchema;
  /** The schema that says which keys a tool's call may hold, where that is more than `jsonSchema` lists. */
  readonly keysSchema?: JsonSchema;
  parse(value: unknown): Parsed<T>;
}

/** A valibot schema, a Standard Schema that gives its JSON Schema, or a contract from any other source. */
export type ContractLike<T = unknown> = v.GenericSchema<unknown, T> | StandardSchema<T> | Contract<T>;

/** What `isContractLike` takes, in words for a message. */
export const A_SCHEMA =
  "a valibot schema or a Standard Schema that gives a JSON Schema, as zod 4 and ArkType do, and not an async one";

/** Returns whether a value is an object and not an array. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !JSON.isRawJSON(value);
}

/** This goes by shape, because the value may come from another copy of valibot. Async schemas do not count. */
export function isContractLike(value: unknown): value is ContractLike {
  if (isStandardSchema(value)) return true;
  if (!isRecord(value)) return false;
  if (value.kind === "schema") return value.async === false && typeof value["~run"] === "function";
  return isRecord(value.jsonSchema) && typeof value.parse === "function";
}

/** Returns the contract that `source` describes. */
export function toContract<T>(source: ContractLike<T>): Contract<T> {
  if (!("~standard" in source)) return source;
  return "~run" in source ? fromValibot(source) : fromStandardSchema(source);
}

function fromStandardSchema<T>(source: StandardSchema<T>): Contract<T> {
  return { jsonSchema: describeStandardSchema(source), parse: (value) => checkStandardSchema(source, value) };
}

function fromValibot<T>(source: v.GenericSchema<unknown, T>): Contract<T> {
  return {
    get jsonSchema() {
      return describeValues(source);
    },
    get keysSchema() {
      return describeKeys(source);
    },
    parse(value) {
      const result = v.safeParse(source, value);
      if (result.success) return { kind: "valid", value: result.output };
      return { kind: "invalid", faults: result.issues.map(describeIssue) };
    },
  };
}

/** Returns `contract` for a caller whose extra keys are no mistake, so that a tool does not refuse them. */
export function allowAnyKey<T>(contract: Contract<T>): Contract<T> {
  return { jsonSchema: contract.jsonSchema, keysSchema: {}, parse: (value) => contract.parse(value) };
}

/** A loose object keeps other keys and a plain one drops them, yet both convert to the same JSON Schema. */
const markLooseObject: ConversionConfig["overrideSchema"] = ({ valibotSchema, jsonSchema }) =>
  valibotSchema.type === "loose_object" ? { ...jsonSchema, additionalProperties: true } : undefined;

function describe(schema: v.GenericSchema, overrideSchema?: ConversionConfig["overrideSchema"]): JsonSchema {
  // What JSON Schema cannot say (a custom check, a transform) is left out here and still enforced by `parse`.
  const { $schema: _, ...described } = toJsonSchema(schema, { errorMode: "ignore", typeMode: "input", overrideSchema });
  return described;
}

const describeValues = memoize((schema: v.GenericSchema) => describe(schema));
const describeKeys = memoize((schema: v.GenericSchema) => describe(schema, markLooseObject));

function describeIssue(issue: v.BaseIssue<unknown>): string {
  const place = v.getDotPath(issue) ?? TOP_LEVEL;
  if (issue.path?.at(-1)?.origin !== "key" || !issue.message.startsWith("Invalid key")) {
    return `${place}: ${issue.message}`;
  }
  return `${place}: ${issue.expected === "never" ? "not a known key" : "required, but missing"}`;
}

/** Parses JSON text against a contract. Text that is not JSON is a fault like any other. */
export function parseJson<T>(source: ContractLike<T>, text: string): Parsed<T> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { kind: "invalid", faults: [`not valid JSON: ${String(error).replace(/^SyntaxError: /, "")}`] };
  }
  return toContract(source).parse(value);
}

/** How deep arrays and objects may nest in JSON that comes from a model, a person or a file. What is stored has no limit. */
export const MOST_JSON_LEVELS = 256;

/** Says so if JSON text nests too deep, once it is put inside `outerLevels` others. The text need not be valid. */
export function findDepthFault(text: string, outerLevels = 0): string | undefined {
  let level = outerLevels;
  let isInString = false;
  for (let at = 0; at < text.length && level <= MOST_JSON_LEVELS; at++) {
    const character = text.charAt(at);
    if (character === '"') isInString = !isInString;
    else if (isInString) at += character === "\\" ? 1 : 0;
    else if ("[{".includes(character)) level++;
    else if ("]}".includes(character)) level--;
  }
  return level > MOST_JSON_LEVELS ? `nested more than ${MOST_JSON_LEVELS} levels deep, which is the limit` : undefined;
}

/** Parses as `parseJson` does, but text that comes from a model, a person or a file. JSON that nests too deep is a fault. */
export function parseGivenJson<T>(source: ContractLike<T>, text: string): Parsed<T> {
  const fault = findDepthFault(text);
  return fault === undefined ? parseJson(source, text) : { kind: "invalid", faults: [fault] };
}

/** The input and the answer of a role that declares none. */
export const FreeText = v.object({ text: v.string() });
export type FreeText = v.InferOutput<typeof FreeText>;

/** A whole number from 0. */
export const Count = v.pipe(v.number(), v.integer(), v.minValue(0));

/** A whole number from 1. */
export const Ordinal = v.pipe(v.number(), v.integer(), v.minValue(1));
