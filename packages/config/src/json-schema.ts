import { isRecord, type JsonSchema } from "@ancalagon/contracts";
import { toJsonSchema } from "@valibot/to-json-schema";
import { DESCRIPTIONS } from "./descriptions.ts";
import { Config } from "./schema.ts";

/** The description of a key. `[model]` and each of `[models]` have the same keys, and so do all references. */
function descriptionOf(path: readonly string[]): string | undefined {
  const key = path.join(".");
  const shared = [key.replace(/^models\.\*/, "model"), key.replace(/^roles\..+\.(?=module$|name$)/, "reference.")];
  return [key, ...shared].map((candidate) => DESCRIPTIONS[candidate]).find(Boolean);
}

/** `node` with each of its keys described, and with `definitions` written out in place, which more editors follow. */
function described(node: unknown, path: readonly string[], definitions: unknown): unknown {
  if (!isRecord(node)) return node;
  const inner = (child: unknown, ...keys: string[]) => described(child, [...path, ...keys], definitions);
  const { $ref, properties, additionalProperties, items, anyOf } = node;
  if (typeof $ref === "string" && isRecord(definitions)) return inner(definitions[$ref.split("/").at(-1) ?? ""]);
  const property = ([key, child]: [string, unknown]) =>
    [key, Object.assign({ description: descriptionOf([...path, key]) }, inner(child, key))] as const;
  return {
    ...node,
    properties: isRecord(properties) ? Object.fromEntries(Object.entries(properties).map(property)) : undefined,
    additionalProperties: inner(additionalProperties, "*"),
    items: inner(items),
    anyOf: Array.isArray(anyOf) ? anyOf.map((option) => inner(option)) : undefined,
  };
}

/** The JSON Schema of ancalagon.toml, for editors. What only code can judge is left to `ancalagon check`. */
export function configJsonSchema(): JsonSchema {
  const { $defs, ...schema } = toJsonSchema(Config, { errorMode: "ignore", typeMode: "input" });
  return Object.assign({ title: "ancalagon.toml" }, described(schema, [], $defs));
}
