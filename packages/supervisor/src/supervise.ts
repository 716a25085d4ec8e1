import { SpawnerError } from "./spawner-calls.ts";
import { Supervisor, type SupervisorOptions } from "./supervisor.ts";

export interface SuperviseOptions extends Omit<SupervisorOptions, "onExit"> {
  /** This runs once the last supervisor's attempts are accounted for, and before anything starts. */
  readonly onRecovered?: () => Promise<void>;
  /** This may throw, to end the supervising with every attempt left as it is. */
  readonly beforeTick?: () => void;
  readonly onTick?: () => Promise<void>;
  /** Aborting pauses the run, and kills what has not stopped five seconds later. */
  readonly signal?: AbortSignal;
  /** Aborting pauses the run, and kills at once. */
  readonly kill?: AbortSignal;
}

const INTERRUPT_GRACE_MS = 5000;

/** Polling slows from the first to the second while nothing happens. */
const [BRISK_MS, SLACK_MS] = [5, 200];

/** Supervises a run until nothing is running and nothing more can start. The caller holds the run's lock. */
export async function supervise(options: SuperviseOptions): Promise<void> {
  const { clock, signal, kill, onRecovered, beforeTick, onTick } = options;
  let alarm = new AbortController();
  const supervisor = new Supervisor({ ...options, onExit: () => alarm.abort("an attempt has ended") });
  const isInterrupted = () => signal?.aborted === true || kill?.aborted === true;
  try {
    await supervisor.recover();
    await onRecovered?.();
    for (let nap = BRISK_MS; ; nap = Math.min(nap * 1.3, SLACK_MS)) {
      alarm = new AbortController();
      beforeTick?.();
      if (isInterrupted()) await supervisor.pause(kill?.aborted ? 0 : INTERRUPT_GRACE_MS);
      const tick = await supervisor.tick();
      await onTick?.();
      if (tick === "still") return;
      if (tick === "changed") nap = BRISK_MS;
      else await clock.sleep(nap, alarm.signal);
    }
  } catch (error) {
    // Workers hear of a pause through the bus, so an interrupt stops them even when the spawner cannot.
    if (error instanceof SpawnerError && isInterrupted()) await options.bus.setPaused(true);
    throw error;
  }
}
