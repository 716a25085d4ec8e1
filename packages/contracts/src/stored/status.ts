import * as v from "valibot";

/** An attempt is waiting to start, or has a process. */
export const LIVE = ["queued", "claimed", "running"] as const;

/** The task has answered. */
export const ANSWERED = ["completed", "exhausted"] as const;

/** The task stopped without an answer, and may be retried. */
export const RETRYABLE = ["failed", "crashed", "timed_out"] as const;

/** The task cannot go on until somebody else acts. */
export const ASKING = ["needs_input", "blocked"] as const;

/** The task will go on by itself, so its parent waits. */
export const WORKING = [...LIVE, "idling", "paused"] as const;

/** The task has something for its parent to collect. */
export const SETTLED = [...ANSWERED, ...RETRYABLE, ...ASKING, "cancelled"] as const;

/** The task has neither answered nor been cancelled. */
export const UNFINISHED = [...WORKING, ...RETRYABLE, ...ASKING] as const;

/** Where a task's latest attempt stands. */
export const Status = v.picklist([...WORKING, ...SETTLED]);
export type Status = v.InferOutput<typeof Status>;

/** Returns whether `status` is one of `group`. */
export function isAmong<S extends Status>(group: readonly S[], status: Status): status is S {
  return group.some((member) => member === status);
}
