import { Count, Ordinal, toContract, type Contract } from "@ancalagon/contracts";
import type { Walk } from "@ancalagon/traversal";
import * as v from "valibot";
import { RuleKind } from "./account.ts";

const Lines = v.object({ start_line: Ordinal, end_line: Ordinal });

/** This is `LineEvidence` in fewer words, since every item pays for its schema. The gate checks the rest. */
const Quote = v.object({ path: v.string(), start_line: v.number(), end_line: v.number(), quote: v.string() });

/** A forecast takes the example for each answer, so that later asks have about their real length. */
const prose = (example: string) => v.pipe(v.string(), v.nonEmpty(), v.examples([example]));

/** The gate adds `dropped` to an answer. A model is not told of it. */
function allowDropped<Entries extends v.ObjectEntries>(entries: Entries) {
  const whole = toContract(v.object({ ...entries, dropped: v.optional(Count) }));
  return { jsonSchema: toContract(v.object(entries)).jsonSchema, parse: (value: unknown) => whole.parse(value) };
}

const QUOTES =
  "A quote is whole words, copied exactly from one or a few of the numbered lines, and occurs once in the range that you give.";

const Unit = v.object({
  name: v.string(),
  path: v.string(),
  ...Lines.entries,
  /** The unit goes on in these lines. Those between belong to units inside it. */
  continues: v.optional(v.array(Lines)),
  part: v.optional(v.string()),
});

const describe = {
  input: Unit,
  answer: allowDropped({
    purpose: prose("Posts a payment to the customer's account, unless that is closed or would go over its limit."),
    evidence: v.array(Quote),
    rules: v.array(v.object({ kind: RuleKind, text: v.string(), evidence: Quote })),
  }),
  instructions: `Describe each function, paragraph or job step that the input names. Lines outside its range are definitions that it uses, and the background says what its callees do.
purpose: one sentence on what it is for, with one quote of it as evidence.
rules: each validation, calculation or decision in its own lines that someone rewriting it must keep, with exact conditions and values, and a quote. Leave out routine plumbing; there may be none.
${QUOTES} Keep line numbers out of prose, and do not guess.`,
  show: ({ path, start_line, end_line, continues = [] }: v.InferOutput<typeof Unit>) =>
    [{ start_line, end_line }, ...continues].map((lines) => ({ path, ...lines })),
  share: 12,
};

const Holdings = v.object({ name: v.string(), kind: v.string(), holds: v.array(v.string()) });

const summarize = {
  input: Holdings,
  answer: v.object({
    summary: prose("Keeps the accounts: opens and closes them, posts payments, and works out monthly interest."),
  }),
  instructions:
    "Say in one to three sentences what each file, folder or long function in the input is for. " +
    "Go by the descriptions of what it holds, and by any of its lines that are shown. Do not list its parts, and do not guess.",
  share: 20,
};

const system = {
  input: v.object({ entry_points: v.array(v.string()), parts: v.array(v.string()) }),
  answer: v.object({ summary: v.pipe(v.string(), v.nonEmpty()) }),
  instructions:
    "The input describes the parts of a software system. For someone who is new to it, say in two or three short paragraphs of plain " +
    "text what the system does, what its main parts are and how they work together, and where to start reading. Do not guess.",
};

const Site = v.object({ name: v.string(), path: v.string(), ...Lines.entries, candidates: v.array(v.string()) });

const bridge = {
  input: Site,
  answer: allowDropped({ targets: v.array(v.object({ id: v.string(), evidence: Quote })) }),
  instructions: `Each item is a call through a pointer or a variable, in the lines that it names. Code could not tell where it leads.
Give those of its candidates that the lines shown prove it can reach, each with its id exactly as listed, and a quote of the line that ties the two together. If nothing proves any, give none.
${QUOTES}`,
  show: ({ path, start_line, end_line }: v.InferOutput<typeof Site>) => [{ path, start_line, end_line }],
  share: 20,
};

export const TOUCHPOINTS = { describe, summarize, system, bridge };

type Output<Schema> = Schema extends v.GenericSchema
  ? v.InferOutput<Schema>
  : Schema extends Contract<infer T>
    ? T
    : never;
type Halves<Half extends "input" | "answer"> = {
  [Name in keyof typeof TOUCHPOINTS]: Output<(typeof TOUCHPOINTS)[Name][Half]>;
};

export type AskModel = Walk<Halves<"input">, Halves<"answer">>["ask"];
