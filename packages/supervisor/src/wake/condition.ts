import { Note, Wake, type Bus, type TaskState } from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import type { TaskFolder } from "@ancalagon/store";

/** An idle task, with all that a condition may look at. */
export interface Sleeper {
  readonly task: TaskState;
  readonly wake: Wake;
  readonly folder: TaskFolder;
  readonly bus: Bus;
  /** The paths that a task names start here. */
  readonly base: PurePath;
  readonly now: number;
}

/** What a condition finds. Unless it gives `lookAgainAt`, it is asked again only after an event that concerns the task. */
export type WakeVerdict =
  | {
      readonly kind: "met";
      /** The bus records this for a person. */
      readonly reason: string;
      /** This tells the task why it woke. A condition whose news the task finds by itself needs none. */
      readonly note?: Omit<Note, "id">;
    }
  | { readonly kind: "unmet"; readonly lookAgainAt?: number };

/** One reason for which an idle task runs again. It reads only stored state, so a new supervisor misses nothing. */
export interface WakeCondition {
  check(sleeper: Sleeper): WakeVerdict | Promise<WakeVerdict>;
  /** Returns whether the task has asked for this condition, which can then wake it with no help from another task. */
  isAlarmSet?(sleeper: Pick<Sleeper, "wake" | "folder">): boolean;
}
