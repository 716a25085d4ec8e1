import { toOneLine, type Spawner } from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";

const PATIENCE_MS = 20_000;

/** A call may take this much longer once a person has asked the run to stop. */
const INTERRUPTED_PATIENCE_MS = 3000;

/** One call of a spawner's code. */
interface SpawnerCall {
  /** Messages call the spawner by this name. */
  readonly name: string;
  readonly method: string;
  /** With Infinity, the call may take as long as it likes. */
  readonly patienceMs?: number;
  readonly interrupt?: AbortSignal;
}

/** A spawner's code threw, or did not return in time. The message is one line. */
export class SpawnerError extends Error {
  override readonly name = "SpawnerError";
  /** The call had not returned, so it may yet have its effect. */
  readonly isLate: boolean;

  constructor({ name, method }: SpawnerCall, cause: unknown, isLate: boolean) {
    super(`The spawner ${name} failed in ${method}: ${toOneLine(errorMessage(cause), 500).replace(/\.$/, "")}`, {
      cause,
    });
    this.isLate = isLate;
  }
}

/** Runs `action`, which is a spawner's code. Whatever that does, this settles, and it rejects only with a `SpawnerError`. */
export async function callSpawner<T>(call: SpawnerCall, action: () => T | Promise<T>): Promise<T> {
  const { patienceMs = PATIENCE_MS, interrupt } = call;
  const late = Promise.withResolvers<never>();
  const timers: NodeJS.Timeout[] = [];
  const giveUpAfter = (ms: number, why: string) =>
    timers.push(setTimeout(() => late.reject(new SpawnerError(call, why, true)), ms));
  const hurry = () => giveUpAfter(INTERRUPTED_PATIENCE_MS, "it had not returned when the run was interrupted");

  // A longer time is more than a timer can hold.
  if (patienceMs < 2 ** 31) giveUpAfter(patienceMs, `it did not return within ${patienceMs / 1000} s`);
  if (interrupt?.aborted) hurry();
  interrupt?.addEventListener("abort", hurry);
  const acted = (async () => action())().catch((error: unknown) => {
    throw new SpawnerError(call, error, false);
  });
  try {
    return await Promise.race([acted, late.promise]);
  } finally {
    timers.forEach(clearTimeout);
    interrupt?.removeEventListener("abort", hurry);
  }
}

/** Returns `spawner` with each method that a supervisor uses made through `callSpawner`. */
export function guardSpawner(spawner: Spawner, name: string, interrupt: AbortSignal): Spawner {
  const call = <T>(method: string, action: () => T | Promise<T>) =>
    callSpawner({ name, method, patienceMs: spawner.patienceMs, interrupt }, action);
  const kill = (handle: unknown) => call("kill", () => spawner.kill(handle));

  async function spawn(taskDir: string, agent: number): Promise<unknown> {
    const spawned = (async () => spawner.spawn(taskDir, agent))();
    try {
      return await call("spawn", async () => requireStorable(await spawned));
    } catch (error) {
      // No handle is stored, so this is the only chance to end what may have started. The first failure is the one to report.
      spawned.then(kill).catch(() => undefined);
      throw error;
    }
  }

  return {
    spawn,
    kill,
    alive: (handle) => call("alive", () => spawner.alive(handle)),
    age: spawner.age && ((handle) => call("age", () => spawner.age?.(handle))),
    cause: (handle) => call("cause", () => spawner.cause?.(handle)),
    exited:
      spawner.exited &&
      ((handle) => callSpawner({ name, method: "exited", patienceMs: Infinity }, () => spawner.exited?.(handle))),
  };
}

function requireStorable(handle: unknown): unknown {
  try {
    JSON.stringify(handle);
    return handle;
  } catch (error) {
    throw new TypeError(`its handle is not plain JSON (${errorMessage(error)})`, { cause: error });
  }
}
