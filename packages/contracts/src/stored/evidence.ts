import * as v from "valibot";
import { Count, Ordinal } from "../contract.ts";

const path = v.pipe(v.string(), v.description("The file, as you would give it to read_file"));
const quote = v.pipe(v.string(), v.description("Text copied exactly from that range, without line numbers"));
const encoding = v.optional(v.pipe(v.string(), v.description("Only if you gave one to read the file")));

/** A quote from a range of lines. Both ends count from 1 and are included. */
export const LineEvidence = v.object({ path, start_line: Ordinal, end_line: Ordinal, encoding, quote });
export type LineEvidence = v.InferOutput<typeof LineEvidence>;

/** A quote from a range of bytes, counted from 0. */
export const ByteEvidence = v.object({ path, offset: Count, length: Ordinal, encoding, quote });
export type ByteEvidence = v.InferOutput<typeof ByteEvidence>;

/** A place in a file, and what it says there. */
export const Evidence = v.union([LineEvidence, ByteEvidence]);
export type Evidence = v.InferOutput<typeof Evidence>;

/** One line of citations.jsonl: what a call of `cite` noted. */
export const Citation = v.object({
  evidence: Evidence,
  note: v.string(),
  data: v.optional(v.unknown()),
  /** A digest of the cited range, where a key is withheld from the quote. */
  sha256: v.optional(v.string()),
  agent: Ordinal,
  ts: v.string(),
});
export type Citation = v.InferOutput<typeof Citation>;

/** What a task keeps of one quote in its answer: a digest of the whole cited range, or why the quote did not hold. */
export const AcceptedQuote = v.union([
  v.object({ sha256: v.string(), lines_before: Count }),
  v.object({ fault: v.string() }),
]);
export type AcceptedQuote = v.InferOutput<typeof AcceptedQuote>;

/** The content of cited-lines.json, by a digest of each piece of Evidence. */
export const AcceptedQuotes = v.record(v.string(), AcceptedQuote);
export type AcceptedQuotes = v.InferOutput<typeof AcceptedQuotes>;
