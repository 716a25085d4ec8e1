import type { ModelFault } from "@ancalagon/contracts";

/** What is said and done about one kind of error. */
interface ErrorPolicy {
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
  /** Set if the server asks for fewer requests. All callers of the model then slow down, and their shared pace sets the waits. */
  readonly isPushback?: boolean;
}

const UNREACHABLE = {
  ends: "unavailable",
  what: "cannot be reached",
  remedy: "Start it, or correct base_url.",
  blame: "address",
} as const;

const PUSHBACK = { ends: "unavailable", retries: Infinity, mayBeRequest: true, isPushback: true } as const;

const FILTERED = {
  ends: "failed",
  remedy: "Reword the goal, leave out what set it off, or use another model.",
} as const;

const POLICIES = {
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
  rate_limit: { ...PUSHBACK, what: "is limiting the rate of requests", remedy: "Wait, or raise the limit." },
  overloaded: { ...PUSHBACK, what: "is overloaded, and limiting requests", remedy: "Wait." },
  // The same request would be flagged again, and providers hold that against an account. A reply may come out otherwise.
  filtered_request: { ...FILTERED, what: "blocked the request with its content filter", retries: 0 },
  filtered_reply: { ...FILTERED, what: "stopped the reply with its content filter", retries: 1 },
  broken: { ends: "unavailable", what: "failed", retries: Infinity, waitMs: 500, mayBeRequest: true },
  bad_tool_call: { ends: "failed", what: "could not read the model's tool call", retries: 3 },
  overflow: { ends: "overflow", what: "found the request too long", retries: 0 },
  cut_off: {
    ends: "failed",
    what: "cut replies off before they made a call",
    remedy: "Raise max_output_tokens, or lower reasoning_effort.",
    retries: 0,
  },
  reply_too_large: { ends: "failed", what: "sent too much", retries: 0 },
  refused: { ends: "failed", what: "refused the request", retries: 0, mayBeRequest: true },
} satisfies Record<string, ErrorPolicy>;

/** Why a request brought no reply. */
export type RequestErrorKind = keyof typeof POLICIES;

export const ERROR_POLICIES: Readonly<Record<RequestErrorKind, ErrorPolicy>> = POLICIES;
