import * as v from "valibot";

/** This says how an item's bytes are to be read. */
export const FieldType = v.object({
  /** "edited" is text that shows a number or a date, and "opaque" is a pointer, an index or double-byte text. */
  type: v.picklist(["group", "text", "edited", "national", "zoned", "packed", "binary", "float", "opaque"]),
  /** A number has so many digits. The last `scale` of them follow the point, and a scale below zero adds zeros. */
  digits: v.optional(v.number()),
  scale: v.optional(v.number()),
  /** A number with none is unsigned. Only a zoned one has any but the first. */
  sign: v.optional(v.picklist(["trailing", "leading", "trailing separate", "leading separate"])),
  /** Its form is that of the machine that wrote it. */
  is_native: v.optional(v.boolean()),
  /** It is packed with no half-byte for a sign, as COMP-6 is. */
  is_signless: v.optional(v.boolean()),
  is_blank_when_zero: v.optional(v.boolean()),
});
export type FieldType = v.InferOutput<typeof FieldType>;

/** A condition, of level 88, holds if its field has one of these values. A range has both ends. */
const Condition = v.object({
  name: v.string(),
  values: v.array(v.object({ from: v.string(), to: v.optional(v.string()) })),
});

const Description = v.object({
  ...FieldType.entries,
  name: v.string(),
  level: v.number(),
  /** This counts bytes from the start of the record, from 0. In a table it is that of the first occurrence. */
  offset: v.number(),
  /** One occurrence has so many bytes. */
  size: v.number(),
  picture: v.optional(v.string()),
  usage: v.optional(v.string()),
  occurs: v.optional(v.object({ least: v.number(), most: v.number(), depends_on: v.optional(v.string()) })),
  redefines: v.optional(v.string()),
  conditions: v.array(Condition),
  /** Its entry starts here. */
  path: v.string(),
  line: v.number(),
});

/** A field is a record, a group or an elementary item. Offsets and sizes count each table at its largest. */
export interface Field extends v.InferOutput<typeof Description> {
  fields: Field[];
}

export const Field: v.GenericSchema<Field> = v.object({ ...Description.entries, fields: v.array(v.lazy(() => Field)) });

/** Lists a field and all within it, in order. */
export const flatten = (field: Field): Field[] => [field, ...field.fields.flatMap(flatten)];

export const isNumeric = ({ type }: Pick<Field, "type">) => ["zoned", "packed", "binary", "float"].includes(type);

export const isNamed = (field: { readonly name: string }, name: string) =>
  field.name.toUpperCase() === name.toUpperCase();

/** Returns the parts of a name such as "INVOICE.AMOUNT" or "AMOUNT OF INVOICE", outermost first. */
export function splitName(name: string): string[] {
  return name
    .trim()
    .split(/\s+(?:OF|IN)\s+/i)
    .toReversed()
    .flatMap((part) => part.split("."));
}

/** Lists the fields of some records that have a name, which may be qualified. Outer ones come first. */
export function findFields(records: readonly Field[], name: string): Field[] {
  const narrow = (groups: readonly Field[], part: string) =>
    [...new Set(groups.flatMap(flatten))].filter((one) => isNamed(one, part));
  return splitName(name).reduce(narrow, [...records]);
}
