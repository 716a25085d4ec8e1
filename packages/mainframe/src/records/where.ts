import { Refusal, toOneLine } from "@ancalagon/contracts";
import * as v from "valibot";
import { flatten, isNamed, type Field } from "./field.ts";

/** This is the values that fields must have, or text such as "TYPE = 'C' AND AMOUNT > 0". A condition's name may stand for a test. */
export const Where = v.union([v.record(v.string(), v.union([v.string(), v.number()])), v.string()]);
export type Where = v.InferOutput<typeof Where>;

/** A record is wanted if some occurrence of the field has a value that passes. */
export interface Test {
  readonly field: Field;
  readonly passes: (value: string) => boolean;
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

const TEST = /\s*([^\s=<>!]+)(?:\s*([=<>!]{1,2})\s*("[^"]*"|'[^']*'|[^\s"']+))?(?:\s+AND\s|\s*$)/giy;

const FIGURES: Readonly<Record<string, readonly [text: string, number: string]>> = {
  SPACE: ["", ""],
  ZERO: ["0", "0"],
  ZEROE: ["0", "0"],
  "LOW-VALUE": ["\0", ""],
};

/** No field has more decimal places. */
const MOST_SCALE = 80;

function toScaled(number: string): bigint | undefined {
  const [, whole, fraction = ""] = /^([+-]?\d*)(?:\.(\d+))?$/.exec(number) ?? [];
  return /\d/.test(number) && whole !== undefined
    ? BigInt(whole + fraction.slice(0, MOST_SCALE).padEnd(MOST_SCALE, "0"))
    : undefined;
}

const isNumeric = ({ type }: Field) => ["zoned", "packed", "binary"].includes(type);
const order = <T>(a: T, b: T) => (a < b ? -1 : a > b ? 1 : 0);

/** Returns a function that says whether a field's value is below, at or above `wanted`. */
function compareWith(field: Field, wanted: string): (value: string) => number {
  if (field.type !== "float" && !isNumeric(field)) return (value) => order(value, wanted.replace(/ +$/, ""));
  const scaled = toScaled(wanted.trim());
  if (scaled === undefined)
    throw new Refusal(`where: ${field.name} is a number, and "${toOneLine(wanted, 40)}" is not.`);
  return field.type === "float"
    ? (value) => order(Number(value), Number(wanted))
    : (value) => order(toScaled(value), scaled);
}

/** Returns the value that a literal, a figurative constant or a bare word stands for. */
function readLiteral(written: string, field: Field): string {
  const figure = Object.entries(FIGURES).find(([name]) => name === written.toUpperCase().replace(/S$/, ""))?.[1];
  if (figure) return isNumeric(field) ? figure[1] : figure[0].repeat(field.size);
  return /^["']/.test(written) ? written.slice(1, -1) : written;
}

/** Finds a field by its name, which may have those of its groups before it. */
function findField(record: Field, name: string): Field {
  const found = name
    .split(".")
    .reduce((groups, part) => [...new Set(groups.flatMap(flatten))].filter((one) => isNamed(one, part)), [record]);
  const [field] = found;
  if (!field)
    throw new Refusal(
      `where: ${record.name} has no field or condition ${toOneLine(name, 60)}. record_layout lists them.`,
    );
  if (found.some(({ offset, size }) => offset !== field.offset || size !== field.size))
    throw new Refusal(`where: several fields are called ${name}. Put a group's name before it, as in GROUP.${name}.`);
  return field;
}

function testCondition(record: Field, name: string): Test {
  const field = flatten(record).find(({ conditions }) => conditions.some((one) => isNamed(one, name)));
  if (!field) throw new Refusal(`where: ${findField(record, name).name} needs a value, as in ${name} = 'A'.`);
  const values = field.conditions.find((one) => isNamed(one, name))?.values ?? [];
  if (values.some(({ from, to }) => /^(?:X["']|HIGH-|QUOTE)/i.test(from) || /^(?:X["']|HIGH-)/i.test(to ?? "")))
    throw new Refusal(`where: ${name} has a value that is not plain text. Test ${field.name} itself.`);
  const ranges = values.map(({ from, to = from }) =>
    [from, to].map((end) => compareWith(field, readLiteral(end, field))),
  );
  return { field, passes: (value) => ranges.some(([low, high]) => low && high && low(value) >= 0 && high(value) <= 0) };
}

/** Returns the tests that a record must pass. It refuses any that it cannot tell the meaning of. */
export function parseWhere(record: Field, where: Where = {}): Test[] {
  function testValue(field: Field, wanted: string, accepts: (order: number) => boolean): Test {
    const compare = compareWith(field, wanted);
    return { field, passes: (value) => accepts(compare(value)) };
  }
  if (typeof where !== "string")
    return Object.entries(where).map(([name, value]) =>
      testValue(findField(record, name), String(value), (found) => found === 0),
    );
  const matches = [...where.matchAll(TEST)];
  const refusal = new Refusal(
    `where: write tests such as TYPE = 'C' AND AMOUNT > 0, with one of ${[...OPERATORS.keys()].join(" ")}.`,
  );
  if (
    matches
      .map(([text]) => text)
      .join("")
      .trim() !== where.trim()
  )
    throw refusal;
  return matches.map(([, name = "", operator, written = ""]) => {
    if (operator === undefined) return testCondition(record, name);
    const [field, accepts] = [findField(record, name), OPERATORS.get(operator)];
    if (!accepts) throw refusal;
    return testValue(field, readLiteral(written, field), accepts);
  });
}

/** Lists the names that a `where` tests, without their groups. */
export function listTested(where: Where = {}): string[] {
  const names = typeof where === "string" ? [...where.matchAll(TEST)].map(([, name = ""]) => name) : Object.keys(where);
  return names.map((name) => name.slice(name.lastIndexOf(".") + 1));
}
