import * as v from "valibot";

const Traffic = v.object({ requests: v.number(), tokens: v.number(), ms: v.number() });

/** What a server's refusals have shown of its rate limit. Times are in milliseconds since 1970. */
export const Pace = v.object({
  /** The time at which the server last made everybody slow down. */
  refusedAt: v.number(),
  /** No request starts before this time. */
  openAt: v.number(),
  /** The time by which the present rate will have allowed all that has been sent. */
  dueAt: v.number(),
  /** How often in a row the server has refused, with no request answered in between, and when that began. */
  streak: v.number(),
  streakSince: v.number(),
  /** What the server took between earlier refusals, which gives its rate. */
  measured: Traffic,
  /** What has been sent since then. Its `ms` runs up to `refusedAt`. */
  recent: Traffic,
  /** The rate is at least this many tokens a millisecond, whatever the measure says. */
  leastRate: v.number(),
  /** For how much of `recent.ms` a request could have started, and none wanted to. */
  idleMs: v.number(),
  /** When a request last gave up, if none has been answered since. Those that were waiting then give up too. */
  gaveUpAt: v.optional(v.number()),
});
export type Pace = v.InferOutput<typeof Pace>;
