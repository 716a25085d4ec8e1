import { DamagedFile } from "@ancalagon/contracts";
import { takeStamp } from "@ancalagon/store";
import type { Sleeper, WakeCondition, WakeVerdict } from "./condition.ts";

const LOOK_EVERY_MS = 1000;

function checkWatches({ folder, base, now }: Sleeper): WakeVerdict {
  const watches = folder.watches.read();
  const changed = watches.find(({ path, stamp }) => takeStamp(folder.fs, base.join(path)) !== stamp);
  if (changed) return { kind: "met", reason: `${changed.path} changed` };
  return { kind: "unmet", lookAgainAt: watches.length > 0 ? now + LOOK_EVERY_MS : undefined };
}

/** Wakes a task when a path that it watches has changed. Each attempt starts with a note of all such changes. */
export const FILES: WakeCondition = {
  isAlarmSet: ({ folder }) => folder.watches.read().length > 0,

  check(sleeper) {
    try {
      return checkWatches(sleeper);
    } catch (error) {
      // The attempt meets the same damage and fails with its name, while the rest of the run goes on.
      if (error instanceof DamagedFile) return { kind: "met", reason: "its watches could not be read" };
      throw error;
    }
  },
};
