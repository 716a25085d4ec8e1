import * as v from "valibot";
import { Count, Ordinal } from "./contract.ts";

const path = v.pipe(v.string(), v.description("The file, as you would give it to read_file"));
const quote = v.pipe(v.string(), v.description("Text copied exactly from that range, without line numbers"));

/** A quote from a range of lines. Both ends count from 1 and are included. */
export const LineEvidence = v.object({ path, start_line: Ordinal, end_line: Ordinal, quote });
export type LineEvidence = v.InferOutput<typeof LineEvidence>;

/** A quote from a range of bytes, counted from 0. */
export const ByteEvidence = v.object({ path, offset: Count, length: Ordinal, encoding: v.optional(v.string()), quote });
export type ByteEvidence = v.InferOutput<typeof ByteEvidence>;

/** A place in a file, and what it says there. */
export const Evidence = v.union([LineEvidence, ByteEvidence]);
export type Evidence = v.InferOutput<typeof Evidence>;
