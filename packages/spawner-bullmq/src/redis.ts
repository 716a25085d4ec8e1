import { UsageError, VariableName } from "@ancalagon/config";
import { codeOf, messageOf } from "@ancalagon/fs";
import type { Host } from "@ancalagon/runtime";
import { Redis, type RedisOptions } from "ioredis";
import * as v from "valibot";

const LEASE = "lease_s must be a number of seconds from 1 to 3600";

const Options = v.strictObject(
  {
    url_env: v.optional(v.message(VariableName, "url_env must be the name of a variable, not a URL"), "REDIS_URL"),
    lease_s: v.optional(v.pipe(v.number(LEASE), v.minValue(1, LEASE), v.maxValue(3600, LEASE)), 30),
  },
  "the options are url_env and lease_s",
);
export type Options = v.InferOutput<typeof Options>;

/** Checks `[spawner.options]`. */
export function optionsFrom(given: unknown): Options {
  const parsed = v.safeParse(Options, given);
  if (parsed.success) return parsed.output;
  throw new UsageError(parsed.issues.map(({ message }) => message).join("; "));
}

const RECONNECT_MS = 500;

/** Connects to the Redis whose URL is in the variable `name`. Once it has, it reconnects for as long as it takes. */
export async function connectRedis(env: Host["env"], name: string, options: RedisOptions): Promise<Redis> {
  const url = env[name]?.trim() ?? "";
  if (!/^rediss?:\/\/./.test(url) || !URL.canParse(url))
    throw new UsageError(`Set ${name} to the URL of Redis, such as redis://:password@host:6379`);
  const redis = new Redis(url, { ...options, lazyConnect: true, retryStrategy: () => RECONNECT_MS });
  // Connecting fails only with "Connection is closed". The reason comes here.
  let reason: unknown;
  redis.on("error", (error) => (reason = error));
  await redis.connect().catch((error: unknown) => {
    redis.disconnect();
    throw new UsageError(`The Redis in ${name} cannot be reached: ${messageOf(reason ?? error) || codeOf(reason)}.`);
  });
  return redis;
}
