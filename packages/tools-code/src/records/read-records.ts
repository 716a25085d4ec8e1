import { setImmediate } from "node:timers/promises";
import { formatCount, isRefusal, Ordinal, Refusal, visible } from "@ancalagon/contracts";
import { RecordOptions, streamRecords, Where, type Progress, type RecordPlan } from "@ancalagon/mainframe";
import { defineTool, Encoding, omittable, Path, recordRead, type ResolvedPath, type Tool } from "@ancalagon/tools";
import * as v from "valibot";
import type { CodeSettings } from "../settings.ts";
import type { ParserContext } from "../structure/parse-files.ts";
import { describePlan, describeRecord } from "./describe-records.ts";
import { planFile } from "./load-layouts.ts";
import { Copybook } from "./record-layout.ts";

const DEFAULT_COUNT = 10;

/** One call gives no more records once it has so many characters. */
const MOST_LENGTH = 2_000_000;

const { format, record_length, machine } = RecordOptions.entries;

const Arguments = v.object({
  path: Path,
  copybook: Copybook,
  record: omittable(v.string(), "The record to read by, or one alternative of a REDEFINES"),
  encoding: omittable(v.string(), 'The data\'s, such as "cp037" (EBCDIC) or "latin1"'),
  start: omittable(Ordinal, "The first record, counting from 1"),
  count: omittable(Ordinal, `How many records; the default is ${DEFAULT_COUNT}`),
  // Some providers refuse the schema of an object with free keys, so this is checked when the tool runs.
  where: omittable(
    v.unknown(),
    `Only records that pass: text such as "TYPE = 'C' AND AMOUNT > 0", or an object such as {"TYPE": "C"}`,
  ),
  format: omittable(format.wrapped, "By default the file's bytes tell"),
  record_length: omittable(record_length.wrapped, "Of fixed records, if it is not the layout's"),
  machine: omittable(machine.wrapped, "For COMP-5 and floats; the default is ibm for EBCDIC"),
  copybook_encoding: Encoding,
});

/** Returns the text of the records that a plan asks for, and why it stops early if it does. */
async function gather({ workspace, signal }: ParserContext, place: ResolvedPath, plan: RecordPlan, seconds: number) {
  const deadline = performance.now() + seconds * 1000;
  const progress: Progress = { number: 0, undecided: 0, isAtEnd: false };
  const texts: string[] = [];
  let [length, invalid, fault] = [0, 0, ""];
  async function read(offset: number, size: number): Promise<Uint8Array> {
    await setImmediate(undefined, { signal });
    if (performance.now() > deadline)
      throw new Refusal(`The search stopped after ${seconds} s. Go on with start ${progress.number + 1}.`);
    return workspace.fs.readBytes(place.real, { offset, length: size });
  }
  try {
    for await (const record of streamRecords(plan, read, progress)) {
      texts.push(describeRecord(record));
      invalid += Number(Object.values(record.fields).some(({ value }) => value === null));
      if ((length += texts.at(-1)?.length ?? 0) > MOST_LENGTH) break;
    }
  } catch (error) {
    if (!isRefusal(error)) throw error;
    fault = error.message;
  }
  return { texts, invalid, fault, ...progress };
}

export function defineReadRecords({ limits }: CodeSettings): Tool {
  return defineTool({
    name: "read_records",
    description:
      "Decode a mainframe data file by its COBOL copybook. Gives each value with its range of bytes, for cite.",
    effect: "none",
    whenCut: "To get less, lower count, or name a group as the record.",
    input: Arguments,
    async run({ path, copybook, ...rest }, ctx) {
      if (!v.is(v.nullish(Where), rest.where))
        throw new Refusal("where: give text, or an object of names and their values.");
      const given = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== null));
      const options = v.parse(v.object({ ...RecordOptions.entries, copybook_encoding: v.optional(v.string()) }), given);
      const { plan, places } = await planFile(ctx, {
        path,
        copybook,
        ...options,
        count: options.count ?? DEFAULT_COUNT,
      });
      for (const place of places) recordRead(ctx.workspace, place);
      const { texts, invalid, fault, number, undecided, isAtEnd } = await gather(ctx, places[0], plan, limits.seconds);
      const ending = isAtEnd ? `The file ends after record ${number}.` : `Go on with start ${number + 1}.`;
      const remarks = [
        ...describePlan(places[0].shown, plan),
        ...(undecided > 0
          ? [`[Passed over: ${formatCount(undecided, "record")} in which a field that \`where\` tests is invalid.]`]
          : []),
        `[Shown: ${formatCount(texts.length, "record")}${invalid > 0 ? `, ${invalid} with an invalid field` : ""}. ${fault || ending}]`,
      ];
      return visible([...remarks, ...texts].join("\n"));
    },
  });
}
