import { isRecord, type JsonSchema } from "@ancalagon/contracts";
import { toJsonSchema } from "@valibot/to-json-schema";
import { makeConfigSchema, type AddOnTables } from "./schema.ts";

/** Returns the JSON Schema of ancalagon.toml, for editors. What only code can judge is left to `ancalagon check`. */
export function makeConfigJsonSchema(tables: AddOnTables = {}): JsonSchema {
  const { $defs = {}, ...schema } = toJsonSchema(makeConfigSchema(tables), { errorMode: "ignore", typeMode: "input" });

  // More editors follow a definition that is written out in place than one behind a `$ref`.
  function inlineDefinition(_key: string, node: unknown): unknown {
    if (!isRecord(node) || typeof node.$ref !== "string") return node;
    const { $ref, ...own } = node;
    return Object.assign({}, $defs[$ref.slice($ref.lastIndexOf("/") + 1)], own);
  }

  return Object.assign({ title: "ancalagon.toml" }, JSON.parse(JSON.stringify(schema, inlineDefinition)) as unknown);
}
