import * as v from "valibot";
import { Count, Ordinal } from "../contract.ts";
import { described } from "./described.ts";
import { Seconds } from "./model-settings.ts";

/** An export of a module. */
export const ModuleReference = v.strictObject({
  module: described("A path from the config's folder, or a package's name.", v.pipe(v.string(), v.nonEmpty())),
  name: described("The export to take.", v.string()),
});
export type ModuleReference = v.InferOutput<typeof ModuleReference>;

const Allowance = v.union([Count, v.literal("infinite")], 'must be a whole number from 0, or "infinite"');

export const Budget = v.strictObject({
  turns: described('Model calls before the answer is forced, or "infinite".', v.optional(Allowance, 30)),
  tool_calls: described('Tool calls before the answer is forced, or "infinite".', v.optional(Allowance, 100)),
});
export type Budget = v.InferOutput<typeof Budget>;

/** When a role's rounds end, if its fitness function has not ended them. */
export const RoundCaps = v.strictObject({
  max: described("The most rounds.", v.optional(Ordinal, 100)),
  max_tokens: described("The most tokens that the task's own calls may use.", v.optional(Ordinal)),
});
export type RoundCaps = v.InferOutput<typeof RoundCaps>;

export const Review = v.strictObject({
  role: described("The reviewer, whose profile is Reviewing.", v.string()),
  max_rejections: described("The task fails at this many rejections in a row.", v.optional(Ordinal, 3)),
});
export type Review = v.InferOutput<typeof Review>;

/** The schema is chosen by the value's type, so that a fault in a table is reported at its key. */
const NameOrReference = v.lazy((input) => {
  if (input === undefined) return v.union([v.string(), ModuleReference]);
  return typeof input === "object" ? ModuleReference : v.string("must be a name, or { module, name }");
});

const Hooks = v.optional(v.record(v.string(), v.array(ModuleReference)), {});

/** Where a role's attempts wait for a machine, under a spawner that has queues. */
export const QueueName = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/, "must be 1 to 64 letters, digits, _ or -"));

/** A `[roles.<name>]` table. */
export const RoleConfig = v.strictObject({
  profile: described(
    "Answering, AnsweringAsFile, Standing, Deterministic, Experiment, Reviewing, or your own as { module, name }.",
    NameOrReference,
  ),
  behaviour: described("The start of the system prompt.", v.optional(v.string(), "")),
  input: described("The schema of a task's input. Default: { text: string }.", v.optional(ModuleReference)),
  answer: described("The schema of the answer. Default: { text: string }.", v.optional(ModuleReference)),
  run: described("What a Deterministic role runs: a defineRun(…) or a traversal.", v.optional(ModuleReference)),
  model: described("The name of one of [models], in place of [model].", v.optional(v.string())),
  queue: described("Which agent hosts may run the role.", v.optional(QueueName)),
  tools: described("Tools by name, and your own as { module, name }.", v.optional(v.array(NameOrReference), [])),
  budget: described("What one attempt may use.", v.optional(Budget, {})),
  before: described("By tool: hooks that accept, rewrite or refuse its arguments.", Hooks),
  after: described("By tool: hooks that accept, rewrite or refuse its output.", Hooks),
  approve: described("Tools that wait for a person's approval of each call.", v.optional(v.array(v.string()), [])),
  on_unknown_effect: described(
    "After a crash inside an unsafe call: wait for a person, or tell the model.",
    v.optional(v.picklist(["block", "tell"]), "block"),
  ),
  wake_after_s: described("Wakes a task this long after it idles.", v.optional(Seconds)),
  fitness: described("A function that judges each round, and decides when to stop.", v.optional(ModuleReference)),
  rounds: described("Caps on a task that works in rounds. They are checked between rounds.", v.optional(RoundCaps)),
  review: described("Has another role approve each answer.", v.optional(Review)),
});
export type RoleConfig = v.InferOutput<typeof RoleConfig>;
