import { isRecord, type JsonSchema } from "@ancalagon/contracts";
import type { SettledAsk } from "../program/protocol.ts";
import { runPass, type Ask, type WalkProgram } from "./pass.ts";
import type { TraversalFiles } from "./traversal-files.ts";

/** Below this depth, only what the schema requires is filled in, so that a recursive one comes to an end. */
const FULL_DEPTH = 4;
const MOST_VALUES = 10_000;

const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const numberOr = (value: unknown, otherwise: number) => (typeof value === "number" ? value : otherwise);

/** Makes a value in the shape of a JSON Schema. It does not try to match a pattern or a format. */
function makePlaceholder(root: JsonSchema): unknown {
  let room = MOST_VALUES;

  const makers: Record<string, (schema: JsonSchema, depth: number) => unknown> = {
    string: ({ minLength, maxLength }) =>
      "placeholder".padEnd(Math.min(numberOr(minLength, 0), 10_000), ".").slice(0, numberOr(maxLength, Infinity)),
    boolean: () => true,
    number: ({ minimum, maximum }) => numberOr(minimum, Math.min(1, numberOr(maximum, 1))),
    integer: (schema, depth) => make({ ...schema, type: "number" }, depth),
    array({ items, prefixItems, minItems }, depth) {
      const length = Math.min(Math.max(numberOr(minItems, 0), depth < FULL_DEPTH ? 1 : 0), 100);
      const tuple = asList(prefixItems ?? items);
      return (tuple.length > 0 ? tuple : Array.from({ length }, () => items)).map((item) => make(item, depth + 1));
    },
    object({ properties, required }, depth) {
      const entries = Object.entries(isRecord(properties) ? properties : {});
      const wanted = entries.filter(([key]) => depth < FULL_DEPTH || asList(required).includes(key));
      return Object.fromEntries(wanted.map(([key, schema]) => [key, make(schema, depth + 1)]));
    },
  };

  function makeComposed(schema: JsonSchema, depth: number): unknown {
    const { $ref, anyOf, oneOf, allOf } = schema;
    if (typeof $ref === "string") return make(isRecord(root.$defs) ? root.$defs[$ref.slice(8)] : {}, depth + 1);
    const choices = asList(anyOf ?? oneOf);
    if (choices.length > 0) return make(choices.at(depth < FULL_DEPTH * 2 ? 0 : -1), depth);
    const parts = asList(allOf).map((part) => make(part, depth));
    return parts.every(isRecord) ? Object.fromEntries(parts.flatMap(Object.entries)) : parts[0];
  }

  function make(schema: unknown, depth: number): unknown {
    if (!isRecord(schema) || --room < 0 || depth > FULL_DEPTH * 8) return null;
    if ("const" in schema) return schema.const;
    if (Array.isArray(schema.examples) && schema.examples.length > 0) return schema.examples[0];
    if (Array.isArray(schema.enum)) return schema.enum[0];
    if (schema.type === undefined) return makeComposed(schema, depth);
    const type = [schema.type].flat()[0];
    return Object.entries(makers).find(([name]) => name === type)?.[1](schema, depth) ?? null;
  }

  return make(root, 0);
}

/** Replies to a round's asks. `isGuess` says that an earlier round had placeholders. */
type TrialReplier = (
  asks: readonly Ask[],
  round: { readonly isGuess: boolean },
) => Promise<readonly (SettledAsk | undefined)[]>;

/** Runs a walk to its end with no model, for a check or a dry run. An ask that `reply` leaves open gets a placeholder. */
export async function runTrial(program: WalkProgram, files: TraversalFiles, reply: TrialReplier) {
  const round = { isGuess: false };

  async function settle(asks: readonly Ask[]): Promise<SettledAsk[]> {
    const given = await reply(asks, round);
    const settled = asks.map(
      ({ task, contract }, index): SettledAsk =>
        given[index] ?? { kind: "placeholder", task, answer: makePlaceholder(contract.answer) },
    );
    round.isGuess ||= settled.some(({ kind }) => kind === "placeholder");
    return settled;
  }

  try {
    const pass = await runPass(program, files, settle);
    if (!pass) throw new TypeError("A trial never waits.");
    return { kind: "finished", pass } as const;
  } catch (error) {
    return { kind: "failed", error, isGuess: round.isGuess } as const;
  }
}
