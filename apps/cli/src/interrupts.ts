import { constants } from "node:os";
import { tell } from "./output/terminal.ts";

/** A launcher such as npm passes Ctrl-C on, so one press can arrive twice. */
const SAME_PRESS_MS = 500;

/** Makes the signals that end a supervisor or an agent host. `notice` is shown when the first of them aborts. */
export function createInterrupts(notice: string) {
  const [stop, kill] = [new AbortController(), new AbortController()];
  let first: { readonly code: number; readonly at: number } | undefined;

  function interrupt(name: NodeJS.Signals): void {
    if (!first) {
      first = { code: 128 + constants.signals[name], at: performance.now() };
      tell(`\n${notice}`);
      stop.abort();
    } else if (performance.now() - first.at > SAME_PRESS_MS) kill.abort();
  }

  return {
    signals: { signal: stop.signal, kill: kill.signal },
    /** From now on Ctrl-C, a plain `kill` or a closed terminal aborts `signal`, and a second one aborts `kill`. */
    listen: () => ["SIGINT", "SIGTERM", "SIGHUP"].forEach((name) => process.on(name, interrupt)),
    /** Returns what a shell expects after the interrupt, if there was one. */
    findExitCode: () => first?.code,
  };
}
