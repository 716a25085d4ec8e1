// These rules find a server's rate from its refusals alone, since servers share no way of stating it. At each refusal the
// allowance is empty, so what was taken between two refusals is what the limit allows in that time.
import type { Pace } from "@ancalagon/contracts";

/** A limit is forgotten when nothing has been sent for this long, or when so many requests in a row have passed. */
const [FORGOTTEN_MS, FORGOTTEN_REQUESTS] = [120_000, 150];

/** Most limits are for a minute, so no request waits longer than that for the one before it. */
const MINUTE_MS = 60_000;

/** The rate rests on about this many of the latest requests. */
const REMEMBERED_REQUESTS = 60;

/** Until there is a measure, the refused request is taken to use up the allowance of this long. */
const FIRST_GAP_MS = 100;

/** After a refusal the pace is this share of the measured rate. It is back at that rate after so many requests, and then passes it. */
const [CAUTION, RECOVERY_REQUESTS] = [0.9, 20];

/** Time that has been spent waiting is made up at this many times the rate. */
const CATCH_UP = 2;

/** The wait doubles with each refusal in a row. */
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [250, 16_000];

/** A stretch of time counts towards the measure only if the run was idle for less than this share of it. */
const IDLE_SHARE = 0.5;

/** A request that has waited for its turn starts no later than this after it. */
const LATE_MS = 100;

const NOTHING_RECENT = { recent: { requests: 0, tokens: 0, ms: 0 }, idleMs: 0 };

/** What a server said as it turned a request away. */
export interface Pushback {
  /** This is the wait that it named. */
  readonly askedMs: number | undefined;
  /** This is false if the server is only overloaded, which says nothing of an allowance. */
  readonly isLimit: boolean;
}

/** A request as the pace knows it. */
export interface SentRequest {
  readonly sentAt: number;
  readonly tokens: number;
  /** This is false if there was no pace yet to count it. */
  readonly isCounted: boolean;
}

/** Returns `pace` if it still holds at `now`. One from the far future was written by a wrong clock. */
export function keepIfCurrent(pace: Pace | undefined, now: number): Pace | undefined {
  if (!pace || pace.refusedAt > now + MINUTE_MS) return undefined;
  return now < pace.openAt + FORGOTTEN_MS && pace.recent.requests < FORGOTTEN_REQUESTS ? pace : undefined;
}

const findRate = ({ measured, leastRate }: Pace) => Math.max(measured.tokens / measured.ms, leastRate);

/** Returns the time that a request of `tokens` takes out of the allowance, at the pace that is now being tried. */
function findGap(pace: Pace, tokens: number): number {
  const { measured, recent } = pace;
  // A rate that rests on few requests is left behind sooner.
  const recovery = Math.min(RECOVERY_REQUESTS, Math.max(RECOVERY_REQUESTS / 2, measured.requests));
  const speed = CAUTION + (1 - CAUTION) * (recent.requests / recovery) ** 3;
  return Math.min(MINUTE_MS, tokens / findRate(pace) / speed);
}

/** Returns the pace after a request has started. */
export function admit(pace: Pace, { sentAt, tokens }: SentRequest): Pace {
  const gap = findGap(pace, tokens);
  const dueAt = Math.min(pace.dueAt + gap, sentAt + MINUTE_MS);
  const recent = { ...pace.recent, requests: pace.recent.requests + 1, tokens: pace.recent.tokens + tokens };
  const idleMs = pace.idleMs + Math.max(0, sentAt - pace.openAt - LATE_MS);
  return { ...pace, dueAt, openAt: Math.max(dueAt, sentAt + gap / CATCH_UP), recent, idleMs };
}

/** Returns how long to wait after the `count`th refusal in a row. The first time, a server that names a wait is believed. */
export function chooseWait(count: number, askedMs: number | undefined): number {
  const backoff = Math.min(FIRST_WAIT_MS * 2 ** (count - 1), LONGEST_WAIT_MS);
  return count === 1 ? (askedMs ?? backoff) : Math.max(askedMs ?? 0, backoff);
}

function addUp(older: Pace["measured"], newer: Pace["recent"]): Pace["measured"] {
  const share = Math.min(1, Math.max(0, REMEMBERED_REQUESTS - newer.requests) / older.requests);
  const sum = (key: keyof typeof older) => older[key] * share + newer[key];
  return { requests: sum("requests"), tokens: sum("tokens"), ms: sum("ms") };
}

/** Returns whether a request was under way when the server refused another one. Its own refusal then tells nothing new. */
export function isOldNews({ refusedAt }: Pace, { sentAt }: SentRequest): boolean {
  return sentAt <= refusedAt;
}

/** Takes a request out of the measure, which had it as taken. */
function takeBack(pace: Pace, { tokens }: SentRequest): Pace {
  const { measured } = pace;
  if (measured.requests < 2 || measured.tokens <= tokens) return pace;
  return { ...pace, measured: { ...measured, requests: measured.requests - 1, tokens: measured.tokens - tokens } };
}

/**
 * A measure of few requests can be far too low, so the rate then falls by half at most. Later it stays above half its best,
 * because some servers refuse a share of the requests at any pace.
 */
function findLeastRate(before: Pace, measured: Pace["measured"]): number {
  if (measured.requests < RECOVERY_REQUESTS) return findRate(before) / 2;
  return before.measured.requests < RECOVERY_REQUESTS ? 0 : Math.max(before.leastRate, findRate(before) / 2);
}

/** Adds to the measure what the server took up to this refusal. */
function measure(pace: Pace, taken: Pace["recent"]): Pace {
  const measured = addUp(pace.measured, taken);
  const next = { ...pace, ...NOTHING_RECENT, measured, leastRate: findLeastRate(pace, measured) };
  // The refused request will empty the allowance again, so the next one waits until there is room for a usual one to spare.
  return { ...next, dueAt: next.dueAt + findGap(next, measured.tokens / measured.requests) };
}

/** Returns the pace after the server has refused a request. */
export function slowDown(pace: Pace | undefined, sent: SentRequest, now: number, { askedMs, isLimit }: Pushback): Pace {
  if (pace && isOldNews(pace, sent)) return sent.isCounted ? takeBack(pace, sent) : pace;
  const streak = (pace?.streak ?? 0) + 1;
  const streakSince = pace?.streak ? pace.streakSince : now;
  const dueAt = Math.max(streakSince, now - MINUTE_MS);
  const wait = { refusedAt: now, openAt: now + chooseWait(streak, askedMs), dueAt, streak, streakSince };
  const guess = { requests: 1, tokens: sent.tokens, ms: FIRST_GAP_MS };
  if (!pace) return { ...wait, ...NOTHING_RECENT, measured: guess, leastRate: 0 };

  const taken = {
    requests: Math.max(0, pace.recent.requests - 1),
    tokens: Math.max(0, pace.recent.tokens - sent.tokens),
    ms: pace.recent.ms + now - pace.refusedAt,
  };
  if (taken.tokens === 0) return { ...pace, ...wait, recent: taken };
  // A run that mostly had nothing to ask has shown its own rate, and not the server's.
  const showsLimit = isLimit && pace.idleMs < taken.ms * IDLE_SHARE;
  return showsLimit ? measure({ ...pace, ...wait }, taken) : { ...pace, ...wait, ...NOTHING_RECENT };
}

/**
 * Returns whether the server has answered nobody for too long. The time doubles with each of `maxRetries`, and with five it is
 * 62 s, which outlasts a limit for a minute.
 */
export function isOutOfPatience({ streakSince, refusedAt }: Pace, maxRetries: number): boolean {
  return refusedAt - streakSince >= 2000 * (2 ** maxRetries - 1);
}
