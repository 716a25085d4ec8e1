import { TIMER_NOTE } from "@ancalagon/contracts";
import type { WakeCondition } from "./condition.ts";

/** Wakes a task `after_s` seconds after it fell asleep. */
export const TIMER: WakeCondition = {
  isAlarmSet: ({ wake }) => wake.after_s !== undefined,

  check({ task, wake: { after_s = Infinity }, now }) {
    const at = Date.parse(task.since) + after_s * 1000;
    if (now < at) return { kind: "unmet", lookAgainAt: at };
    // A round that follows at once has been announced already.
    return { kind: "met", reason: "its time has come", note: after_s > 0 ? TIMER_NOTE : undefined };
  },
};
