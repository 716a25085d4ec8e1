import { Count, formatCount, Ordinal, Refusal, type Evidence } from "@ancalagon/contracts";
import * as v from "valibot";
import { Encoding, omittable, Path } from "../core/argument-schemas.ts";
import { defineTool } from "../core/define-tool.ts";
import { recordRead } from "../files/access-records.ts";
import { openCitedFile, type CitedFile, type RangeContent } from "./cited-file.ts";
import { describeRange, normaliseQuote, type CitedRange } from "./range.ts";

/** A quote of this length still leaves the result short enough to be shown whole. */
const LONGEST_QUOTE = 8000;

const Arguments = v.object({
  path: Path,
  start_line: omittable(Ordinal, "The first line, counting from 1"),
  end_line: omittable(Ordinal, "The last line; the default is start_line"),
  offset: omittable(Count, "In place of lines: the first byte, counting from 0"),
  length: omittable(Ordinal, "With offset: how many bytes"),
  encoding: Encoding,
  note: v.pipe(v.string(), v.description("What this range shows")),
  data: omittable(v.unknown(), "Any JSON to keep with the note"),
});

function parseRange({ start_line, end_line, offset, length }: v.InferOutput<typeof Arguments>): CitedRange {
  if (start_line && !length) return { start_line, end_line: end_line ?? start_line };
  if (length && typeof offset === "number" && !start_line) return { offset, length };
  throw new Refusal("Give one range: start_line and end_line, or offset and length.");
}

function takeQuote({ bytes, codec }: CitedFile, content: RangeContent, range: CitedRange, where: string): string {
  const refusal = (why: string) => new Refusal(`Cannot cite ${where}: ${why}.`);
  if (content.kind === "fault") throw refusal(content.fault);
  const quote = normaliseQuote(content.text);
  if (quote.trim() === "") throw refusal("it is blank");
  if (quote.length > LONGEST_QUOTE) {
    const most = formatCount(LONGEST_QUOTE, "character");
    throw refusal(`a quote has at most ${most}. Take fewer lines, or a range of bytes within a very long one`);
  }
  const cited = "offset" in range ? bytes?.subarray(range.offset, range.offset + range.length) : bytes;
  if (quote.includes("\uFFFD") && !(cited && codec.isValid(cited))) {
    throw refusal('not all of it is text in this encoding. Give another, such as "latin1", or "hex" with a byte range');
  }
  return quote;
}

export const cite = defineTool({
  name: "cite",
  description:
    "Note what a range of a file shows. Gives Evidence with the quote filled in, to copy into your answer as it is.",
  effect: "none",
  input: Arguments,
  async run(args, { workspace }) {
    const range = parseRange(args);
    const encoding = args.encoding ?? undefined;
    const source = await openCitedFile(workspace, { path: args.path, encoding }, "offset" in range ? [] : [range]);
    const path = source.place.shown;
    const quote = takeQuote(source, await source.read(range), range, `${path}, ${describeRange(range)}`);
    const evidence: Evidence = { path, ...range, encoding, quote };
    recordRead(workspace, source.place, "offset" in range ? undefined : [range.start_line, range.end_line]);
    const sha256 = source.mask(quote) === quote ? undefined : await source.digest(range);
    workspace.recordCitation({ evidence, note: args.note, data: args.data ?? undefined, sha256 });
    return JSON.stringify(evidence);
  },
});
