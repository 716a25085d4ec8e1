import { isRecord, parseJson } from "@ancalagon/contracts";
import * as v from "valibot";
import type { RequestErrorKind } from "./error-kinds.ts";

/** One request's failure. Its message quotes the server, so it may hold a key. */
export class RequestError extends Error {
  override readonly name = "RequestError";
  readonly kind: RequestErrorKind;
  /** The server's own message, codes and field names. Decisions read this, and never `message`, which we word. */
  readonly serverText: string;
  /** How long the server asked us to wait. */
  readonly waitMs: number | undefined;

  constructor(kind: RequestErrorKind, message: string, details: { serverText?: string; waitMs?: number } = {}) {
    super(message);
    this.kind = kind;
    this.serverText = details.serverText ?? "";
    this.waitMs = details.waitMs;
  }
}

/** An error is read no further than this many characters. */
const LONGEST_ERROR = 4000;
const PROSE = ["error", "errors", "message", "detail", "loc", "msg", "metadata", "raw"];
const CODES = [...PROSE, "code", "type", "param", "status", "details", "reason"];

/** Collects the text under `keys`, at any depth. Other keys are skipped because they echo the request or the model's output. */
function collectTexts(value: unknown, keys: readonly string[], depth = 8): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  if (depth === 0) return [];
  const inside: unknown[] = isRecord(value) ? keys.map((key) => value[key]) : Array.isArray(value) ? value : [];
  return inside.flatMap((each) => collectTexts(each, keys, depth - 1));
}

const OUT_OF_CREDIT =
  /insufficient.(quota|balance|credit|funds)|credit balance|credits? (are|is) depleted|billing.(hard|not|error)|spend(ing)? (limit|cap)|api usage limit|\blimit: 0\b/i;
const OVER_QUOTA = /exceeded your current quota/i;
const FILTERED =
  /content.(filter|policy|management|exists risk)|(cyber|usage).polic|\bflagged\b|requires moderation|prohibited.content|inappropriate content|ResponsibleAIPolicy|for safety reasons/i;
/** These words show that the whole account is shut out, whatever content led to that. */
const SHUT_OUT =
  /(account|resource|organi[sz]ation|key)\b.{0,30}\b(blocked|suspended|disabled|deactivated|terminated)|access\b.{0,80}\b(limited|revoked)/i;
const BAD_KEY = /(invalid|incorrect|valid|missing).(x-)?api.?key|api.?key.(not.valid|invalid|expired)|authentication/i;
const BAD_TOOL_CALL =
  /tool_use_failed|output_parse_failed|malformed_function_call|(error parsing|failed to parse) tool call/i;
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

const BY_STATUS: Readonly<Record<number, RequestErrorKind>> = {
  401: "key",
  402: "quota",
  403: "forbidden",
  404: "not_found",
  405: "not_found",
  407: "key",
  408: "broken",
  409: "broken",
  410: "not_found",
  413: "overflow",
  429: "rate_limit",
  529: "overloaded",
};

const BY_TEXT: readonly (readonly [RequestErrorKind, RegExp])[] = [
  ["bad_tool_call", BAD_TOOL_CALL],
  ["rate_limit", THROTTLED],
  ["overloaded", /overloaded_error|(model|engine) is (currently )?(overloaded|experiencing high demand)/i],
  ["overflow", OVERFLOW],
  ["forbidden", BAD_KEY],
  ["not_found", NO_MODEL],
];

function isFiltered(status: number, serverText: string): boolean {
  // An error inside a stream has the status 500 if it names none.
  return status !== 401 && status !== 429 && status <= 500 && FILTERED.test(serverText) && !SHUT_OUT.test(serverText);
}

function classify(status: number, serverText: string, waitMs: number | undefined): RequestErrorKind {
  // OpenAI's sentence for a spent account is also Google's for a busy minute.
  const isBusy = waitMs !== undefined || /RESOURCE_EXHAUSTED|ai\.google\.dev/.test(serverText);
  if (OUT_OF_CREDIT.test(serverText) || (OVER_QUOTA.test(serverText) && !isBusy)) return "quota";
  if (isFiltered(status, serverText)) return "filtered_request";
  // One request that is over the limit for a whole minute will never pass, but a smaller one will.
  if (status === 429 && /request too large/i.test(serverText)) return "overflow";
  const plain = status >= 500 ? "broken" : "refused";
  return BY_STATUS[status] ?? BY_TEXT.find(([, sign]) => sign.test(serverText))?.[0] ?? plain;
}

/** Turns a rate limit that is below the `tokens` that one request counts for into an overflow, because only a smaller request can pass. */
export function detectOverflow(error: RequestError, tokens: number): RequestError {
  const limit = /(\d[\d,]*) (?:input )?tokens per min/i.exec(error.serverText)?.[1]?.replaceAll(",", "");
  return error.kind === "rate_limit" && tokens > Number(limit) ? new RequestError("overflow", error.message) : error;
}

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Reads the wait out of a sentence such as "Please try again in 1m12.5s", or out of Google's `retryDelay`. */
function parseWait(text: string): number | undefined {
  const lead = /(?:(?:try again|retry) (?:in|after) |retryDelay\W+)((?:[\d.]+ ?(?:ms|[smh]))+)/i;
  const span = lead.exec(text.replaceAll(/milliseconds?/gi, "ms"))?.[1]?.toLowerCase();
  const terms = span?.matchAll(/([\d.]+) ?(ms|[smh])/g) ?? [];
  const ms = [...terms].reduce((sum, [, count, unit = ""]) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0);
  return ms > 0 ? ms : undefined;
}

/** Reads the wait that a response's headers ask for. Retry-After is seconds or a date. */
export function readRetryAfter(headers: Headers, now: number): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const exact = Number.parseFloat(headers.get("retry-after-ms") ?? "");
  const ms = [exact, /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - now].find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(0, ms);
}

/** Returns the start of a body, without its tags if it is a web page. */
export function stripMarkup(page: string): string {
  const start = page.slice(0, LONGEST_ERROR * 4);
  return /^\s*</.test(start) ? start.replaceAll(/<(script|style)\b[^]*?(<\/\1>|$)|<[^<>]*>/gi, " ") : start;
}

/** Finds the status of an error that came inside a 200: the one that it names, or else a guess from its codes. */
function findStatus(error: unknown, serverText: string): number {
  const named = collectTexts(error, ["error", "code", "status"]).find((code) => /^[45]\d\d$/.test(code));
  return named === undefined ? (/invalid_|policy/.test(serverText) ? 400 : 500) : Number(named);
}

function decode(error: unknown): unknown {
  const json = typeof error === "string" ? parseJson(v.unknown(), error) : undefined;
  return json?.kind === "valid" ? json.value : error;
}

/** Classifies a server's error by its status and, since servers share no codes, by its text. `error` is its body, parsed or not. */
export function diagnose(error: unknown, http?: { status: number; waitMs: number | undefined }): RequestError {
  const body = decode(error);
  const read = (keys: readonly string[]) => stripMarkup(collectTexts(body, keys).join(" ")).slice(0, LONGEST_ERROR);
  const serverText = read(CODES);
  const delays = collectTexts(body, ["error", "details", "retryDelay"]).map((delay) => ` retryDelay ${delay}`);
  const waitMs = http?.waitMs ?? parseWait(serverText + delays.join(""));
  const status = http?.status ?? findStatus(body, serverText);
  const code = collectTexts(body, ["error", "code"]).find((text) => /^[a-z]+(_[a-z]+)+$/i.test(text));
  const parts = new Set([http && `HTTP ${status}`, read(PROSE) || serverText || JSON.stringify(body), code]);
  const message = [...parts].filter(Boolean).join(": ");
  return new RequestError(classify(status, serverText, waitMs), message, { serverText, waitMs });
}
