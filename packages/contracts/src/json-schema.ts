import { runInNewContext } from "node:vm";
import { Validator, type OutputUnit, type SchemaDraft } from "@cfworker/json-schema";
import { isRecord, type Contract, type JsonSchema } from "./contract.ts";
import { TOP_LEVEL } from "./faults.ts";

const CHECK_MS = 5000;

/** Keywords whose fault says only that something below them has one. */
const WRAPPERS = /^(properties|patternProperties|additionalProperties|items|prefixItems|allOf|\$ref)$/;

function describeErrors(errors: readonly OutputUnit[]): string[] {
  const spellPlace = (error: OutputUnit) => decodeURI(error.instanceLocation).slice(2).replaceAll("/", ".");
  const own = errors.filter(({ keyword }) => !WRAPPERS.test(keyword));
  // A known key whose value is wrong is reported a second time, as a key that is not known.
  const isEcho = (error: OutputUnit) =>
    error.keyword === "false" &&
    own.some((other) => other !== error && `${spellPlace(other)}.`.startsWith(`${spellPlace(error)}.`));
  const faults = own
    .slice(0, 200)
    .filter((error) => !isEcho(error))
    .map(
      (error) => `${spellPlace(error) || TOP_LEVEL}: ${error.keyword === "false" ? "not a known key" : error.error}`,
    );
  return [...new Set(faults)];
}

/** Leaves out a pattern that JavaScript cannot compile, which would refuse every value. The schema's author still checks it. */
function withoutForeignPattern(key: string, value: unknown): unknown {
  try {
    if (key === "pattern" && typeof value === "string") RegExp(value, "u");
    return value;
  } catch {
    return undefined;
  }
}

/** Returns the contract of a JSON Schema that came from outside, such as an MCP server's or a generated program's. */
export function contractFromSchema({ $schema, ...jsonSchema }: JsonSchema): Contract {
  const draft: SchemaDraft = String($schema).includes("draft-07") ? "7" : "2020-12";
  // The validator marks the schema that it is given, so it gets a copy.
  const copy: unknown = JSON.parse(JSON.stringify(jsonSchema, withoutForeignPattern));
  const validator = new Validator(isRecord(copy) ? copy : {}, draft, false);
  const hasPattern = JSON.stringify(jsonSchema).includes('"pattern');
  return {
    jsonSchema,
    parse(value) {
      let errors: readonly OutputUnit[] = [];
      const check = () => void ({ errors } = validator.validate(value ?? null));
      // A stranger's regular expression can backtrack for ever, and nothing else interrupts one.
      if (hasPattern) runInNewContext("check()", { check }, { timeout: CHECK_MS });
      else check();
      return errors.length === 0 ? { kind: "valid", value } : { kind: "invalid", faults: describeErrors(errors) };
    },
  };
}
