import { formatCount, visible } from "@ancalagon/contracts";
import type { Field } from "@ancalagon/mainframe";
import { defineTool, Encoding, listSome, omittable, Path, recordRead } from "@ancalagon/tools";
import * as v from "valibot";
import { loadLayouts } from "./load-layouts.ts";

export const Copybook = v.pipe(Path, v.description("The path of a COBOL copybook or program"));

function describeType({ type, digits, scale = 0, sign, is_native }: Field): string {
  if (!["zoned", "packed", "binary"].includes(type)) return type;
  const places = scale > 0 ? `${scale} after the point` : scale < 0 && `times 10^${-scale}`;
  const signed = sign === undefined ? "unsigned" : type === "zoned" ? `sign ${sign}` : "signed";
  return [type, digits !== undefined && formatCount(digits, "digit"), places, signed, is_native && "native"]
    .filter(Boolean)
    .join(", ");
}

function describeClauses({ picture, usage, occurs, redefines, conditions }: Field): string[] {
  const times =
    occurs && (occurs.depends_on ? `${occurs.least} TO ${occurs.most} DEPENDING ON ${occurs.depends_on}` : occurs.most);
  const spellValues = ({ values }: Field["conditions"][number]) =>
    listSome(values.map(({ from, to }) => (to ? `${from} THRU ${to}` : from)));
  const clauses = [
    picture && `PIC ${picture}`,
    usage,
    times !== undefined && `OCCURS ${times}`,
    redefines && `REDEFINES ${redefines}`,
  ];
  return [
    clauses.filter(Boolean).join(" "),
    ...conditions.map((condition) => `88 ${condition.name}: ${spellValues(condition)}`),
  ].filter(Boolean);
}

/** Returns a line for a field and for each within it. A field's file is named where it is not that of its group. */
function describeField(field: Field, depth: number, around: string): string[] {
  const { level, name, offset, size, path, line, occurs } = field;
  const extent = `offset ${offset}, size ${size}${occurs ? ` each, ${size * occurs.most} in all` : ""}`;
  const parts = [
    extent,
    describeType(field),
    ...describeClauses(field),
    path === around ? `line ${line}` : `${path}:${line}`,
  ];
  const own = `${"  ".repeat(depth)}${String(level).padStart(2, "0")} ${name}: ${parts.join("; ")}`;
  return [own, ...field.fields.flatMap((inner) => describeField(inner, depth + 1, path))];
}

const isVariable = ({ occurs, fields }: Field): boolean => occurs?.depends_on !== undefined || fields.some(isVariable);

export const recordLayout = defineTool({
  name: "record_layout",
  description: "Give the offset, size and type of each field in a COBOL copybook's records.",
  effect: "none",
  whenCut: "To get less, name one record or group.",
  input: v.object({
    copybook: Copybook,
    record: omittable(v.string(), "Only this record or group"),
    copybook_encoding: Encoding,
  }),
  async run({ copybook, record, copybook_encoding }, ctx) {
    const request = { copybook, record: record ?? undefined, copybook_encoding: copybook_encoding ?? undefined };
    const { layouts, places } = await loadLayouts(ctx, request);
    for (const place of places) recordRead(ctx.workspace, place);
    const remark = layouts.some(isVariable)
      ? " Each table counts at its largest; what follows a shorter one moves up."
      : "";
    const lines = layouts.flatMap((layout) => describeField(layout, 0, ""));
    return visible([`[Offsets and sizes are in bytes, and offsets count from 0.${remark}]`, ...lines].join("\n"));
  },
});
