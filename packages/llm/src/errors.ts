import { isRecord, parseJson } from "@ancalagon/contracts";
import * as v from "valibot";

/** Why a request brought no reply. retries.ts says what is done about each. */
export type TroubleKind =
  | "unreachable"
  | "unanswered"
  | "untrusted"
  | "silent"
  | "broken"
  | "stranger"
  | "missing"
  | "key"
  | "forbidden"
  | "quota"
  | "rate"
  | "slip"
  | "overflow"
  | "endless"
  | "refused";

/** One request's failure. Its text is the server's, so it may hold a key. */
export class Trouble extends Error {
  override readonly name = "Trouble";
  readonly kind: TroubleKind;
  /** The message, with the codes and field names that came with it. */
  readonly words: string;
  /** How long the server asked to be left alone. */
  readonly waitMs: number | undefined;

  constructor(kind: TroubleKind, message: string, details: { words?: string; waitMs?: number } = {}) {
    super(message);
    this.kind = kind;
    this.words = details.words ?? message;
    this.waitMs = details.waitMs;
  }
}

/** An error is read no further than this many characters. */
const LONGEST_ERROR = 4000;
const PROSE = ["error", "errors", "message", "detail", "loc", "msg", "metadata", "raw"];
const CODES = [...PROSE, "code", "type", "param", "status", "details", "reason"];

/** The text under `keys`, at any depth. Other keys are skipped because they echo the request or the model's output. */
function textsIn(value: unknown, keys: readonly string[], depth = 8): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  if (depth === 0) return [];
  const inside: unknown[] = isRecord(value) ? keys.map((key) => value[key]) : Array.isArray(value) ? value : [];
  return inside.flatMap((each) => textsIn(each, keys, depth - 1));
}

const OUT_OF_CREDIT =
  /insufficient.(quota|balance|credit|funds)|credit balance|billing.(hard|not)|spend(ing)? limit|api usage limit/i;
const OVER_QUOTA = /exceeded your current quota/i;
const BAD_KEY = /(invalid|incorrect|valid|missing).(x-)?api.?key|api.?key.(not.valid|invalid|expired)|authentication/i;
const SLIP = /tool_use_failed|output_parse_failed|malformed_function_call|(error parsing|failed to parse) tool call/i;
const THROTTLED = /rate.?limit|too many requests|throttl|resource.exhausted/i;
const NO_MODEL =
  /model.not.found|(unknown|invalid|no such).model|\bmodel\b.{0,100}(not (found|exist)|decommissioned)|not a valid model|no models? loaded/i;
const OVERFLOW = new RegExp(
  [
    "context.?(length|window|size|limit|overflow)",
    "(prompt|input|request|messages?|conversation)( is| was| are)?.too.(long|large)",
    "(prompt|input) (length|tokens?).{0,60}(exceed|longer than|must be)",
    "max(imum)?.(prompt|model|input|sequence).len",
    "reduce the length",
    "token limit|too many (input )?tokens",
  ].join("|"),
  "i",
);

const BY_STATUS: Readonly<Record<number, TroubleKind>> = {
  401: "key",
  402: "quota",
  403: "forbidden",
  404: "missing",
  405: "missing",
  407: "key",
  408: "broken",
  409: "broken",
  410: "missing",
  413: "overflow",
  429: "rate",
};

const BY_WORDS: readonly (readonly [TroubleKind, RegExp])[] = [
  ["slip", SLIP],
  ["rate", THROTTLED],
  ["overflow", OVERFLOW],
  ["forbidden", BAD_KEY],
  ["missing", NO_MODEL],
];

function kindOf(status: number, words: string, waitMs: number | undefined): TroubleKind {
  // The same sentence about quota is used for a spent account and, with a time to wait, for a busy minute.
  if (OUT_OF_CREDIT.test(words) || (OVER_QUOTA.test(words) && waitMs === undefined)) return "quota";
  // One request that is over the limit for a whole minute will never pass, but a smaller one will.
  if (status === 429 && /request too large/i.test(words)) return "overflow";
  const plain = status >= 500 ? "broken" : "refused";
  return BY_STATUS[status] ?? BY_WORDS.find(([, sign]) => sign.test(words))?.[0] ?? plain;
}

/** A rate limit that is below the `tokens` of one request will never let it pass, but will let a smaller one. */
export function weighAgainst(tokens: number, trouble: Trouble): Trouble {
  const limit = /(\d[\d,]*) (?:input )?tokens per min/i.exec(trouble.words)?.[1]?.replaceAll(",", "");
  return trouble.kind === "rate" && tokens > Number(limit) ? new Trouble("overflow", trouble.message) : trouble;
}

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** The wait in words such as "Please try again in 1m12.5s". */
function waitIn(words: string): number | undefined {
  const span = /(?:try again|retry) (?:in|after) ((?:[\d.]+ ?(?:ms|[smh]))+)/i.exec(words)?.[1]?.toLowerCase();
  const terms = span?.matchAll(/([\d.]+) ?(ms|[smh])/g) ?? [];
  const ms = [...terms].reduce((sum, [, count, unit = ""]) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0);
  return ms > 0 ? ms : undefined;
}

/** The wait that a response's headers ask for. Retry-After is seconds or a date. */
export function waitAskedBy(headers: Headers, now: number): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const exact = Number.parseFloat(headers.get("retry-after-ms") ?? "");
  const ms = [exact, /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - now].find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(0, ms);
}

/** A page's words without its markup. */
export function plainText(page: string): string {
  const start = page.slice(0, LONGEST_ERROR * 4);
  return /^\s*</.test(start) ? start.replaceAll(/<(script|style)\b[^]*?(<\/\1>|$)|<[^<>]*>/gi, " ") : start;
}

/** An error inside a 200 has no status but the one that it names. */
function statusIn(error: unknown, words: string): number {
  const named = textsIn(error, ["error", "code", "status"]).find((code) => /^[45]\d\d$/.test(code));
  return named === undefined ? (/invalid_|policy/.test(words) ? 400 : 500) : Number(named);
}

function decoded(error: unknown): unknown {
  const json = typeof error === "string" ? parseJson(v.unknown(), error) : undefined;
  return json?.kind === "valid" ? json.value : error;
}

/** What a server's error means. `error` is its body, parsed or not. */
export function diagnose(error: unknown, http?: { status: number; waitMs: number | undefined }): Trouble {
  const body = decoded(error);
  const read = (keys: readonly string[]) => plainText(textsIn(body, keys).join(" ")).slice(0, LONGEST_ERROR);
  const words = read(CODES);
  const waitMs = http?.waitMs ?? waitIn(words);
  const status = http?.status ?? statusIn(body, words);
  const code = textsIn(body, ["error", "code"]).find((text) => /^[a-z]+(_[a-z]+)+$/i.test(text));
  const message = [http && `HTTP ${status}`, read(PROSE) || words || JSON.stringify(body), code];
  return new Trouble(kindOf(status, words, waitMs), [...new Set(message)].filter(Boolean).join(": "), {
    words,
    waitMs,
  });
}

/** `value` if it has the shape of `schema`. */
export function expected<T>(schema: v.GenericSchema<unknown, T>, value: unknown): T {
  const parsed = v.safeParse(schema, value);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new Trouble("broken", `the reply is malformed at ${v.getDotPath(issue) ?? "its top"}: ${issue.message}`);
}
