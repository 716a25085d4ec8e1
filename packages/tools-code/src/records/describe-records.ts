import { formatCount } from "@ancalagon/contracts";
import { isNumeric, openPlan, type DataRecord, type FieldValue, type RecordPlan } from "@ancalagon/mainframe";
import { listSome } from "@ancalagon/tools";

function describeValue({ value, hex, type }: FieldValue): string {
  if (value === null) return `invalid ${type}, ${hex ? `bytes ${hex}` : "with no bytes"}`;
  return isNumeric({ type }) ? value : type === "opaque" ? `bytes ${value}` : JSON.stringify(value);
}

export function describeRecord({ number, offset, length, fields, fault }: DataRecord): string {
  const values = Object.entries(fields).map(
    ([name, field]) => `  ${name} = ${describeValue(field)} (offset ${field.offset}, length ${field.length})`,
  );
  return [
    `Record ${number} (offset ${offset}, length ${length}):`,
    ...values,
    ...(fault ? [`  [${fault}.]`] : []),
  ].join("\n");
}

function describeFraming({ framing, start, end }: RecordPlan): string {
  if (framing.kind === "lines") return "one record a line";
  if (framing.kind === "counted") return "records as long as their counters make them";
  if (framing.kind === "prefixed")
    return `records with a length prefix of ${framing.prefix.size} bytes${framing.is_blocked ? ", in blocks" : ""}`;
  const count = Math.floor((end - start + framing.gap) / (framing.length + framing.gap));
  return `${formatCount(count, "record")} of ${formatCount(framing.length, "byte")}${framing.gap > 0 ? " and a line ending" : ""}`;
}

/** Says how a file was read, and what is in doubt about that. */
export function describePlan(path: string, plan: RecordPlan): string[] {
  const runs = openPlan(plan).view.unchosen.map((run) => run.map(({ name }) => name).join(" or "));
  return [
    `${path}, read as ${plan.options.record ?? plan.layout.name} in ${plan.encoding}: ${describeFraming(plan)}.`,
    ...(plan.misfit ? [`[${plan.misfit}]`] : []),
    ...(runs.length > 0
      ? [
          `[The same bytes are shown in each of their forms, though only one may hold: ${listSome(runs)}. Name one as \`record\`, and pick its records with \`where\`.]`,
        ]
      : []),
  ];
}
