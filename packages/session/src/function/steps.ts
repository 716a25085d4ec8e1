import { Step, timestamp } from "@ancalagon/contracts";
import { sha256 } from "@ancalagon/tools";
import type { Attempt } from "../attempt.ts";

/** What a step gave, and the child that it changed. */
export type Given = Pick<Step, "text" | "results" | "child">;

/**
 * A function's memory from one run to the next. What it has merely seen is saved only once it acts, since until then
 * nothing rests on it, and a later run may as well look again.
 */
export interface Steps {
  /** Names a step by what it asks and how often this run has asked that, which is the same on every run. */
  name(...asked: readonly unknown[]): string;
  recall(step: string): Given | undefined;
  /** Whether an earlier run went on from `step` to change `child`. */
  wentOnToChange(step: string, child: string): boolean;
  note(step: string, given: Given): void;
  /** Syncs all that has been noted. */
  save(): void;
}

export function digestOf(text: string): string {
  return sha256(text).slice(0, 16);
}

export function openSteps({ folder, agent, clock }: Attempt): Steps {
  const journal = folder.steps.open();
  const earlier = [...journal.records];
  const places = new Map(earlier.map(({ step }, index) => [step, index]));
  const lastChanges = new Map(earlier.map(({ child }, index) => [child, index]));
  const times = new Map<string, number>();
  const unsaved: (Given & { step: string })[] = [];
  return {
    name(...asked) {
      const digest = digestOf(JSON.stringify(asked));
      times.set(digest, (times.get(digest) ?? 0) + 1);
      return `${digest}-${times.get(digest)}`;
    },
    recall: (step) => earlier[places.get(step) ?? -1],
    wentOnToChange: (step, child) => (lastChanges.get(child) ?? -1) > (places.get(step) ?? Infinity),
    // A copy, because the function may change what it is given.
    note: (step, given) => void unsaved.push({ step, ...structuredClone(given) }),
    save() {
      for (const entry of unsaved.splice(0)) journal.append({ ...entry, agent, ts: timestamp(clock) });
    },
  };
}
