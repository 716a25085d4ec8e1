import { constants } from "node:os";
import { tell } from "./output/terminal.ts";

/** A launcher such as npm passes Ctrl-C on, so one press can arrive twice. */
const SAME_PRESS_MS = 500;

const STOPPING = "Stopping where the run can be continued. Press Ctrl-C again not to wait.";

export interface Interrupts {
  /** What a shell expects after the signal, if there was one. */
  exitCode(): number | undefined;
}

/** Turns Ctrl-C, a plain `kill` and a closed terminal into aborting `stop`, and a second of them into aborting `kill`. */
export function catchInterrupts(stop: AbortController, kill: AbortController, notice = STOPPING): Interrupts {
  let first: { readonly code: number; readonly at: number } | undefined;
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(name, () => {
      if (first) {
        if (performance.now() - first.at > SAME_PRESS_MS) kill.abort();
        return;
      }
      first = { code: 128 + constants.signals[name], at: performance.now() };
      tell(`\n${notice}`);
      stop.abort();
    });
  }
  return { exitCode: () => first?.code };
}
