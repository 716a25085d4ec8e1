import { MOST_JSON_LEVELS } from "@ancalagon/contracts";
import { shortenPath, UsageError, type Run } from "@ancalagon/runtime";

export const isNested = (value: unknown): value is object => typeof value === "object" && value !== null;

/** Refuses a stored value that is too deep to go through. It takes one level at a time, so no depth overflows it. */
export function refuseIfTooDeep({ folder: { dir } }: Run, what: string, value: unknown): void {
  let level = [value].filter(isNested);
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > MOST_JSON_LEVELS) {
      const fault = `${what} in ${shortenPath(dir)} is nested more than ${MOST_JSON_LEVELS} deep`;
      throw new UsageError(
        `${fault}, which is the limit for this command. Read it from the task's folder, under tasks/.`,
      );
    }
    level = level.flatMap((item) => Object.values(item).filter(isNested));
  }
}
