import type { ModelFault } from "@ancalagon/contracts";
import { ERROR_POLICIES } from "./error-kinds.ts";
import type { RequestError } from "./errors.ts";
import type { Pushback } from "./pace/rules.ts";
import { NAME_THE_KEY } from "./settings.ts";

const LONGEST_BACKOFF_MS = 30_000;
/** A server that asks for more than this pauses the run, so that a person decides. */
const LONGEST_WAIT_MS = 120_000;

function asksTooLongAWait({ waitMs = 0 }: RequestError): boolean {
  return waitMs > LONGEST_WAIT_MS;
}

/** Returns what a server asks for, if `error` is its call to slow down and the wait is one that a run can sit out. */
export function findPushback(error: RequestError): Pushback | undefined {
  if (!ERROR_POLICIES[error.kind].isPushback || asksTooLongAWait(error)) return undefined;
  return { askedMs: error.waitMs, isLimit: error.kind === "rate_limit" };
}

/** Returns how long to wait before asking again after the last of `errors`, or undefined to give up. */
export function chooseRetryWait(errors: readonly RequestError[], maxRetries: number): number | undefined {
  const last = errors.at(-1);
  // Being told to slow down uses up no retry.
  const failures = errors.filter(({ kind }) => !ERROR_POLICIES[kind].isPushback);
  if (!last || asksTooLongAWait(last) || failures.length > maxRetries) return undefined;
  const { retries, waitMs = 0 } = ERROR_POLICIES[last.kind];
  const count = errors.filter(({ kind }) => kind === last.kind).length;
  if (count > retries) return undefined;
  // The jitter keeps agents that failed together from coming back together.
  return last.waitMs ?? Math.min(waitMs * 2 ** (count - 1), LONGEST_BACKOFF_MS) * (1 - Math.random() / 4);
}

/** What a message needs in order to name and quote a server. */
export interface ServerLabel {
  readonly address: string;
  /** This is undefined if the server is sent no key. */
  readonly keyVariable: string | undefined;
  /** Makes the server's words safe to show. */
  quote(text: string): string;
}

/** Says what went wrong, in one sentence. */
export function describeError({ kind, message }: RequestError, server: ServerLabel): string {
  return `The model server at ${server.address} ${ERROR_POLICIES[kind].what} (${server.quote(message)}).`;
}

/** Returns the fault that a call gives up with, which says what to do next. */
export function toModelFault(error: RequestError, server: ServerLabel): ModelFault {
  const { ends, blame, retries, remedy, mayBeRequest, isPushback } = ERROR_POLICIES[error.kind];
  const what = describeError(error, server);
  if (retries > 0 && asksTooLongAWait(error)) {
    return { kind: "unavailable", reason: `${what} It asks for a wait of ${Math.ceil((error.waitMs ?? 0) / 1000)} s.` };
  }
  const onKey = server.keyVariable === undefined ? `${NAME_THE_KEY}.` : `Check the key in ${server.keyVariable}.`;
  const advice = remedy ?? (blame === "key" ? onKey : undefined);
  const reason = advice === undefined ? what : `${what} ${advice}`;
  return { kind: ends, reason, cause: what, blame, mayBeRequest, isRateLimit: isPushback === true };
}
