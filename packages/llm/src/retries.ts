import type { ModelFault } from "@ancalagon/contracts";
import { NAME_THE_KEY } from "./settings.ts";
import type { RequestError, RequestErrorKind } from "./errors.ts";

interface RetryPolicy {
  /** The kind of fault that the call ends with once the retries are spent. */
  readonly ends: ModelFault["kind"];
  /** This follows "The model server at <address>". */
  readonly what: string;
  readonly remedy?: string;
  /** The most retries, whatever `max_retries` allows. */
  readonly retries: number;
  /** The first wait, which doubles each time. */
  readonly waitMs?: number;
  readonly blame?: ModelFault["blame"];
  /** Set if this one request may be the cause, and not an outage. */
  readonly mayBeRequest?: boolean;
}

const UNREACHABLE = {
  ends: "unavailable",
  what: "cannot be reached",
  remedy: "Start it, or correct base_url.",
  blame: "address",
} as const;

const POLICIES: Readonly<Record<RequestErrorKind, RetryPolicy>> = {
  unreachable: { ...UNREACHABLE, retries: 3, waitMs: 250 },
  // The system has already tried again for as long as the connection was waited for.
  connect_timeout: { ...UNREACHABLE, retries: 0 },
  untrusted: { ...UNREACHABLE, retries: 0, remedy: "To trust its certificate, name its file in NODE_EXTRA_CA_CERTS." },
  not_a_model: {
    ends: "unavailable",
    what: "did not answer as a model server does",
    remedy: "Check base_url, which usually ends in /v1.",
    retries: 2,
    waitMs: 500,
    blame: "address",
    mayBeRequest: true,
  },
  not_found: {
    ends: "unavailable",
    what: "has no such model or path",
    remedy: "Check the model's name, api and base_url, which usually ends in /v1.",
    retries: 0,
    blame: "address",
    mayBeRequest: true,
  },
  timeout: {
    ends: "unavailable",
    what: "went silent",
    remedy: "If the model is only slow, raise that limit.",
    retries: 2,
    waitMs: 500,
    mayBeRequest: true,
  },
  key: { ends: "unavailable", what: "refused the key", retries: 0, blame: "key" },
  forbidden: {
    ends: "unavailable",
    what: "refused the key or the request",
    retries: 0,
    blame: "key",
    mayBeRequest: true,
  },
  quota: { ends: "unavailable", what: "says the quota is spent", remedy: "Add credit.", retries: 0, blame: "key" },
  rate_limit: {
    ends: "unavailable",
    what: "is limiting the rate of requests",
    remedy: "Wait, or lower max_concurrent_agents.",
    retries: Infinity,
    waitMs: 1000,
    mayBeRequest: true,
  },
  broken: { ends: "unavailable", what: "failed", retries: Infinity, waitMs: 500, mayBeRequest: true },
  bad_tool_call: { ends: "failed", what: "could not read the model's tool call", retries: 3 },
  overflow: { ends: "overflow", what: "found the request too long", retries: 0 },
  reply_too_large: { ends: "failed", what: "sent too much", retries: 0 },
  refused: { ends: "failed", what: "refused the request", retries: 0, mayBeRequest: true },
};

const LONGEST_BACKOFF_MS = 30_000;
/** A server that asks for more than this pauses the run, so that a person decides. */
const LONGEST_WAIT_MS = 120_000;

function asksTooLongAWait({ waitMs = 0 }: RequestError): boolean {
  return waitMs > LONGEST_WAIT_MS;
}

/** Returns how long to wait before asking again after the last of `errors`, or undefined to give up. */
export function chooseRetryWait(errors: readonly RequestError[], maxRetries: number): number | undefined {
  const last = errors.at(-1);
  if (!last || asksTooLongAWait(last) || errors.length > maxRetries) return undefined;
  const { retries, waitMs = 0 } = POLICIES[last.kind];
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
  return `The model server at ${server.address} ${POLICIES[kind].what} (${server.quote(message)}).`;
}

/** Returns the fault that a call gives up with, which says what to do next. */
export function toModelFault(error: RequestError, server: ServerLabel): ModelFault {
  const { ends, blame, retries, remedy, mayBeRequest } = POLICIES[error.kind];
  const what = describeError(error, server);
  if (retries > 0 && asksTooLongAWait(error)) {
    return { kind: "unavailable", reason: `${what} It asks for a wait of ${Math.ceil((error.waitMs ?? 0) / 1000)} s.` };
  }
  const onKey = server.keyVariable === undefined ? `${NAME_THE_KEY}.` : `Check the key in ${server.keyVariable}.`;
  const advice = remedy ?? (blame === "key" ? onKey : undefined);
  const reason = advice === undefined ? what : `${what} ${advice}`;
  return { kind: ends, reason, cause: what, blame, mayBeRequest, isRateLimit: error.kind === "rate_limit" };
}
