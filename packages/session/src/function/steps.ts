import { Step, timestamp } from "@ancalagon/contracts";
import { sha256 } from "@ancalagon/tools";
import type { Attempt } from "../attempt.ts";

/** What a step gave, and the child that it changed. */
type StepResult = Pick<Step, "text" | "results" | "child">;

/**
 * Steps are a function's memory from one run to the next. What it has merely seen is saved only once it acts, since until
 * then nothing rests on it, and a later run may as well look again.
 */
export type Steps = ReturnType<typeof openSteps>;

export const digestStep = (text: string) => sha256(text).slice(0, 16);

export function openSteps({ folder, fs, agent, clock }: Attempt) {
  const journal = folder.steps.open();
  const earlier = journal.records;
  const places = new Map(earlier.map(({ step }, index) => [step, index]));
  const lastChanges = new Map(earlier.map(({ child }, index) => [child, index]));
  const times = new Map<string, number>();
  const unsaved = new Set<StepResult & { step: string }>();
  return {
    /** Names a step by what it asks and how often this run has asked that, which is the same on every run. */
    name(...asked: readonly unknown[]): string {
      const digest = digestStep(JSON.stringify(asked));
      times.set(digest, (times.get(digest) ?? 0) + 1);
      return `${digest}-${times.get(digest)}`;
    },
    recall: (step: string): StepResult | undefined => earlier[places.get(step) ?? -1],
    /** Returns whether an earlier run went on from `step` to change `child`. */
    wentOnToChange: (step: string, child: string) => (lastChanges.get(child) ?? -1) > (places.get(step) ?? Infinity),
    /** Keeps a copy of the result, because the function may change what it is given. */
    remember: (step: string, result: StepResult) => void unsaved.add({ step, ...structuredClone(result) }),
    /** Syncs all that has been remembered, after all that it rests on. */
    async save(): Promise<void> {
      const seen = [...unsaved];
      await fs.sync();
      // Another branch may have saved some of them meanwhile.
      for (const entry of seen) if (unsaved.delete(entry)) journal.append({ ...entry, agent, ts: timestamp(clock) });
      await fs.sync();
    },
  };
}
