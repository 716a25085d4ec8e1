import { UsageError, VariableName } from "@ancalagon/config";
import { Ordinal } from "@ancalagon/contracts";
import { errorCode, errorMessage } from "@ancalagon/fs";
import type { Host } from "@ancalagon/runtime";
import { Redis, type RedisOptions } from "ioredis";
import * as v from "valibot";

/** A job's data, which is all that passes through Redis. It says where to find an attempt. */
export const QueuedAttempt = v.object({ schema: v.string(), taskDir: v.string(), agent: Ordinal, leaseMs: v.number() });
export type QueuedAttempt = v.InferOutput<typeof QueuedAttempt>;

/** BullMQ's keys start with this, so that the same Redis can serve other programs. */
export const PREFIX = "ancalagon";
export const DEFAULT_QUEUE = "default";
const RECONNECT_MS = 500;

const LEASE = "lease_s must be a number of seconds from 1 to 3600";

const BullmqOptions = v.strictObject(
  {
    url_env: v.optional(v.message(VariableName, "url_env must be the name of a variable, not a URL"), "REDIS_URL"),
    lease_s: v.optional(v.pipe(v.number(LEASE), v.minValue(1, LEASE), v.maxValue(3600, LEASE)), 30),
  },
  "the options are url_env and lease_s",
);

/** Checks `[spawner.options]`. */
export function parseOptions(given: unknown): v.InferOutput<typeof BullmqOptions> {
  const parsed = v.safeParse(BullmqOptions, given);
  if (parsed.success) return parsed.output;
  throw new UsageError(parsed.issues.map(({ message }) => message).join("; "));
}

/** Connects to the Redis whose URL is in the variable `name`. Once it has, it reconnects for as long as it takes. */
export async function connectRedis(env: Host["env"], name: string, options: RedisOptions): Promise<Redis> {
  const url = env[name]?.trim() ?? "";
  if (!/^rediss?:\/\/./.test(url) || !URL.canParse(url))
    throw new UsageError(`Set ${name} to the URL of Redis, such as redis://:password@host:6379`);
  const redis = new Redis(url, { ...options, lazyConnect: true, retryStrategy: () => RECONNECT_MS });
  // Connecting fails only with "Connection is closed". The reason comes in an event.
  let reason: unknown;
  redis.on("error", (error) => (reason = error));
  await redis.connect().catch((error: unknown) => {
    redis.disconnect();
    throw new UsageError(
      `The Redis in ${name} cannot be reached: ${errorMessage(reason ?? error) || errorCode(reason)}.`,
    );
  });
  return redis;
}
