import { Refusal, toOneLine } from "@ancalagon/contracts";
import * as v from "valibot";
import { prefer } from "../prefer.ts";
import type { Charset } from "./charset.ts";
import { compareWith, readLiteral, type Compare, type Literal } from "./compare.ts";
import { findFields, flatten, isNamed, splitName, type Field } from "./field.ts";

/** This is the values that fields must have, or text such as "TYPE = 'C' AND AMOUNT > 0". A condition's name may stand for a test. */
export const Where = v.union([v.record(v.string(), v.union([v.string(), v.number()])), v.string()]);
export type Where = v.InferOutput<typeof Where>;

/** A record is wanted if some occurrence of the field has a value that passes. */
export interface Test {
  readonly field: Field;
  /** This gives undefined if the field is invalid. */
  readonly passes: (...field: Parameters<Compare>) => boolean | undefined;
}

const OPERATORS = new Map<string, (order: number) => boolean>([
  ["=", (order) => order === 0],
  ["==", (order) => order === 0],
  ["!=", (order) => order !== 0],
  ["<>", (order) => order !== 0],
  ["<", (order) => order < 0],
  ["<=", (order) => order <= 0],
  [">", (order) => order > 0],
  [">=", (order) => order >= 0],
]);

const NAME = String.raw`[^\s=<>!]+(?:\s+(?:OF|IN)\s+[^\s=<>!]+)*`;
const VALUE = String.raw`(?:ALL\s+)?(?:X?(?:(?:"[^"]*")+|(?:'[^']*')+)|[^\s"']+)`;
const TEST = new RegExp(String.raw`\s*(${NAME})(?:\s*([=<>!]{1,2})\s*(${VALUE}))?(?:\s+AND\s|\s*$)`, "giy");

/** A name is looked for in `record`, and means a field of `near` if that has one. */
export interface Subject {
  readonly record: Field;
  readonly near: Field | undefined;
  readonly charset: Charset;
}

/** Picks the field that a name means. Twins count as one if they read the same bytes in the same way. */
function pickField(
  { record, near }: Subject,
  name: string,
  candidates: readonly Field[],
  describe: (field: Field) => unknown,
): Field {
  const inner = new Set(near ? flatten(near) : []);
  const found = prefer(candidates, (field) => inner.has(field));
  const [field] = found;
  if (!field)
    throw new Refusal(
      `where: ${record.name} has no field or condition ${toOneLine(name, 60)}. record_layout lists them.`,
    );
  if (
    new Set(found.map((one) => JSON.stringify([one.offset, one.size, one.type, one.scale, one.sign, describe(one)])))
      .size > 1
  )
    throw new Refusal(
      `where: several fields or conditions are called ${name}. Put a group's name before it, as in GROUP.${name}.`,
    );
  return field;
}

function testValue(subject: Subject, name: string, operator: string, read: (field: Field) => Literal): Test {
  const field = pickField(subject, name, findFields([subject.record], name), () => "");
  const accepts = OPERATORS.get(operator);
  if (!accepts) throw new Refusal(`where: ${operator} is not one of ${[...OPERATORS.keys()].join(" ")}.`);
  if (field.type === "edited" && accepts(-1) !== accepts(1))
    throw new Refusal(`where: ${field.name} is edited text, so it can only be tested with = or <>.`);
  const compare = compareWith(field, read(field), subject.charset);
  function passes(...given: Parameters<Compare>): boolean | undefined {
    const order = compare(...given);
    return order === undefined ? undefined : accepts?.(order);
  }
  return { field, passes };
}

function testCondition(subject: Subject, name: string): Test {
  const { record, charset } = subject;
  const parts = splitName(name);
  const groups = parts.length > 1 ? findFields([record], parts.slice(0, -1).join(".")) : [record];
  const listValues = ({ conditions }: Field) => conditions.find((one) => isNamed(one, parts.at(-1) ?? ""))?.values;
  const owners = groups.flatMap(flatten).filter(listValues);
  if (owners.length === 0 && findFields([record], name).length > 0)
    throw new Refusal(`where: ${name} needs a value, as in ${name} = 'A'.`);
  const field = pickField(subject, name, owners, listValues);
  function compareWithEnd(written: string): Compare {
    const literal = readLiteral(written, field, charset);
    if (literal === undefined)
      throw new Refusal(`where: ${name} has the value ${written}, which is not read. Test ${field.name} itself.`);
    return compareWith(field, literal, charset);
  }
  const ranges = (listValues(field) ?? []).map(({ from, to = from }) => [compareWithEnd(from), compareWithEnd(to)]);
  function passes(...given: Parameters<Compare>): boolean | undefined {
    const orders = ranges.map((ends) => ends.map((compare) => compare(...given)));
    return (
      orders.some(([low = -1, high = 1]) => low >= 0 && high <= 0) ||
      (orders.flat().includes(undefined) ? undefined : false)
    );
  }
  return { field, passes };
}

/** Returns the tests that a record must pass. It refuses any that it cannot tell the meaning of. */
export function parseWhere(subject: Subject, where: Where = {}): Test[] {
  if (typeof where !== "string")
    return Object.entries(where).map(([name, value]) => testValue(subject, name, "=", () => String(value)));
  const matches = [...where.matchAll(TEST)];
  const understood = matches.map(([text]) => text).join("");
  if (understood.trim() !== where.trim())
    throw new Refusal("where: write tests such as TYPE = 'C' AND AMOUNT > 0. There is no OR, and no parentheses.");
  return matches.map(([, name = "", operator, written = ""]) => {
    if (operator === undefined) return testCondition(subject, name);
    return testValue(subject, name, operator, (field) => {
      const literal = readLiteral(written, field, subject.charset);
      if (literal === undefined && (/["']/.test(written) || findFields([subject.record], written).length > 0))
        throw new Refusal(
          `where: ${toOneLine(written, 40)} is not a value. Two fields cannot be compared, and text goes in quotes.`,
        );
      return literal ?? written;
    });
  });
}

/** Lists the names that a `where` tests, without their groups. */
export function listTested(where: Where = {}): string[] {
  const names = typeof where === "string" ? [...where.matchAll(TEST)].map(([, name = ""]) => name) : Object.keys(where);
  return names.flatMap((name) => splitName(name).slice(-1));
}
