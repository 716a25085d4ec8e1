import { Wake } from "@ancalagon/contracts";
import type { TaskFolder } from "@ancalagon/store";
import { CHILDREN } from "./children.ts";
import type { Sleeper, WakeCondition, WakeVerdict } from "./condition.ts";
import { FILES } from "./files.ts";
import { NOTES } from "./notes.ts";
import { TIMER } from "./timer.ts";

/** Every reason for which an idle task runs again. The first that is met wakes it. */
const CONDITIONS: readonly WakeCondition[] = [NOTES, CHILDREN, FILES, TIMER];

/** Returns the first condition that is met, or else the earliest time at which one may be. */
export async function checkConditions(sleeper: Sleeper): Promise<WakeVerdict> {
  let lookAgainAt = Infinity;
  for (const condition of CONDITIONS) {
    const verdict = await condition.check(sleeper);
    if (verdict.kind === "met") return verdict;
    lookAgainAt = Math.min(lookAgainAt, verdict.lookAgainAt ?? Infinity);
  }
  return { kind: "unmet", lookAgainAt };
}

/** Returns whether a task that slept until `wake` could be woken with no help from another task. */
export function hasAlarm(folder: TaskFolder, wake: Wake): boolean {
  return CONDITIONS.some((condition) => condition.isAlarmSet?.({ folder, wake }));
}
