import type { ModelFault } from "@ancalagon/contracts";
import { NAME_THE_KEY } from "./settings.ts";
import type { Trouble, TroubleKind } from "./errors.ts";

interface Policy {
  readonly ends: ModelFault["kind"];
  /** Follows "The model server at <address>". */
  readonly what: string;
  readonly remedy?: string;
  /** The most retries, whatever `max_retries` allows. */
  readonly retries: number;
  /** The first wait, which doubles each time. */
  readonly waitMs?: number;
  readonly blame?: ModelFault["blame"];
  readonly mayBeRequest?: boolean;
}

const UNREACHABLE = {
  ends: "unavailable",
  what: "cannot be reached",
  remedy: "Start it, or correct base_url.",
  blame: "address",
} as const;

const POLICIES: Readonly<Record<TroubleKind, Policy>> = {
  unreachable: { ...UNREACHABLE, retries: 3, waitMs: 250 },
  // The system has already tried again for as long as the connection was waited for.
  unanswered: { ...UNREACHABLE, retries: 0 },
  untrusted: { ...UNREACHABLE, retries: 0, remedy: "To trust its certificate, name its file in NODE_EXTRA_CA_CERTS." },
  stranger: {
    ends: "unavailable",
    what: "did not answer as a model server does",
    remedy: "Check base_url, which usually ends in /v1.",
    retries: 2,
    waitMs: 500,
    blame: "address",
    mayBeRequest: true,
  },
  missing: {
    ends: "unavailable",
    what: "has no such model or path",
    remedy: "Check the model's name, api and base_url, which usually ends in /v1.",
    retries: 0,
    blame: "address",
    mayBeRequest: true,
  },
  silent: {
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
  rate: {
    ends: "unavailable",
    what: "is limiting the rate of requests",
    remedy: "Wait, or lower max_concurrent_agents.",
    retries: Infinity,
    waitMs: 1000,
    mayBeRequest: true,
  },
  broken: { ends: "unavailable", what: "failed", retries: Infinity, waitMs: 500, mayBeRequest: true },
  slip: { ends: "failed", what: "could not read the model's tool call", retries: 3 },
  overflow: { ends: "overflow", what: "found the request too long", retries: 0 },
  endless: { ends: "failed", what: "sent too much", retries: 0 },
  refused: { ends: "failed", what: "refused the request", retries: 0, mayBeRequest: true },
};

const LONGEST_BACKOFF_MS = 30_000;
/** A server that asks for more than this pauses the run, so that a person decides. */
const LONGEST_WAIT_MS = 120_000;

function isTooLong({ waitMs = 0 }: Trouble): boolean {
  return waitMs > LONGEST_WAIT_MS;
}

/** How long to wait before asking again after the last of `troubles`, or undefined to give up. */
export function waitAfter(troubles: readonly Trouble[], maxRetries: number): number | undefined {
  const last = troubles.at(-1);
  if (!last || isTooLong(last) || troubles.length > maxRetries) return undefined;
  const { retries, waitMs = 0 } = POLICIES[last.kind];
  const count = troubles.filter(({ kind }) => kind === last.kind).length;
  if (count > retries) return undefined;
  // The jitter keeps agents that failed together from coming back together.
  return last.waitMs ?? Math.min(waitMs * 2 ** (count - 1), LONGEST_BACKOFF_MS) * (1 - Math.random() / 4);
}

/** A server, as messages speak of it. */
export interface Speaker {
  readonly address: string;
  /** Undefined when it is sent no key. */
  readonly keyVariable: string | undefined;
  /** Makes the server's words safe to show. */
  quote(text: string): string;
}

/** One sentence on what went wrong. */
export function describe({ kind, message }: Trouble, speaker: Speaker): string {
  return `The model server at ${speaker.address} ${POLICIES[kind].what} (${speaker.quote(message)}).`;
}

/** The fault to give up with. */
export function faultOf(trouble: Trouble, speaker: Speaker): ModelFault {
  const { ends, blame, retries, remedy, mayBeRequest } = POLICIES[trouble.kind];
  const what = describe(trouble, speaker);
  if (retries > 0 && isTooLong(trouble)) {
    return {
      kind: "unavailable",
      reason: `${what} It asks for a wait of ${Math.ceil((trouble.waitMs ?? 0) / 1000)} s.`,
    };
  }
  const onKey = speaker.keyVariable === undefined ? `${NAME_THE_KEY}.` : `Check the key in ${speaker.keyVariable}.`;
  const advice = remedy ?? (blame === "key" ? onKey : undefined);
  const reason = advice === undefined ? what : `${what} ${advice}`;
  return { kind: ends, reason, cause: what, blame, mayBeRequest, isRateLimit: trouble.kind === "rate" };
}
