import type { Pace } from "@ancalagon/contracts";
import type { SharedPace } from "@ancalagon/llm";
import type { Run } from "../contexts.ts";

/** A run counts as limited for this long after a request last had to wait. */
const SHOWN_MS = 5000;

/** The file holds only what a server will show again, so a damaged one counts as empty. */
function readPaces({ folder }: Pick<Run, "folder">): Record<string, Pace> {
  const parsed = folder.pace.exists() ? folder.pace.parse() : undefined;
  return parsed?.kind === "valid" ? parsed.value : {};
}

/** Returns the pace that all the run's attempts keep to under one rate limit, in whatever process they are. */
export function shareRunPace(run: Run, limit: string): SharedPace {
  return {
    read: () => readPaces(run)[limit],
    update: (change) =>
      run.bus.exclusively(() => {
        const { [limit]: before, ...others } = readPaces(run);
        const after = change(before);
        if (after !== before) run.folder.pace.write(after ? { ...others, [limit]: after } : others);
      }),
  };
}

/** Returns whether a server's rate limit is holding the run's requests back. */
export function isRateLimited(run: Pick<Run, "folder" | "host">): boolean {
  return Object.values(readPaces(run)).some(({ openAt }) => run.host.clock.now() < openAt + SHOWN_MS);
}
