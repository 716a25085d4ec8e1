import type { WakeCondition } from "./condition.ts";

/** Wakes a task that has a note to read. */
export const NOTES: WakeCondition = {
  check: ({ folder, wake }) =>
    folder.notes.has(wake.notes + 1) ? { kind: "met", reason: "a note arrived" } : { kind: "unmet" },
};
