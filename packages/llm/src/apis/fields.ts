import * as v from "valibot";
import { RequestError } from "../errors.ts";

/** Any JSON object. */
export const Fields = v.record(v.string(), v.unknown());
export type Fields = v.InferOutput<typeof Fields>;

/** Text that a server may also leave out or send as null. */
export const OptionalText = v.nullish(v.string(), "");

/** Text that may also come as a list of parts. */
export const TextOrParts = v.union([
  OptionalText,
  v.pipe(
    v.array(v.object({ text: OptionalText })),
    v.transform((parts) => parts.map(({ text }) => text).join("")),
  ),
]);

/** An id, which some servers send as a number. */
export const Id = v.pipe(v.nullish(v.union([v.string(), v.number()]), ""), v.transform(String));

/** A call's arguments as text, also when they came as an object. */
export const Arguments = v.pipe(
  v.nullish(v.unknown(), ""),
  v.transform((value) => (typeof value === "string" ? value : JSON.stringify(value))),
);

/** Anything that is not a count reads as 0, because a bad count is no reason to lose a reply. */
export const Tokens = v.optional(
  v.fallback(v.pipe(v.number(), v.minValue(0), v.maxValue(1e9), v.transform(Math.round)), 0),
  0,
);

/** Parses a piece of a reply. Throws `RequestError` if it does not have the shape of `schema`. */
export function parseFields<T>(schema: v.GenericSchema<unknown, T>, value: unknown): T {
  const parsed = v.safeParse(schema, value);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new RequestError("broken", `the reply is malformed at ${v.getDotPath(issue) ?? "its top"}: ${issue.message}`);
}
