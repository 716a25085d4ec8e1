import * as v from "valibot";

const Entries = v.array(v.string());

/** What a stretch of conversation came to, in the model's own words. */
export const Checkpoint = v.object({
  kind: v.literal("checkpoint"),
  established: Entries,
  open: Entries,
  ruled_out: Entries,
});
export type Checkpoint = v.InferOutput<typeof Checkpoint>;

/** Returns a checkpoint as text. An entry is one line, so none can pass for a message of its own. */
export function describeCheckpoint({ established, open, ruled_out }: Checkpoint): string {
  const section = (title: string, entries: readonly string[]) =>
    entries.length === 0 ? [] : [`${title}:`, ...entries.map((entry) => `- ${entry.replaceAll(/\s+/g, " ")}`)];
  return [...section("Established", established), ...section("Ruled out", ruled_out), ...section("Open", open)].join(
    "\n",
  );
}
