import { once, setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { openPostgresBus, type StoredBus } from "@ancalagon/bus";
import { UsageError, type Config } from "@ancalagon/config";
import { findBusFaults, readBusUrl, type Host } from "@ancalagon/runtime";
import { Worker } from "bullmq";
import * as v from "valibot";
import { Pool } from "./pool.ts";
import { connectRedis, DEFAULT_QUEUE, parseOptions, PREFIX, QueuedAttempt } from "./redis.ts";
import { runJob } from "./run-job.ts";

export interface AgentHostOptions {
  /** Its `[bus]` and `[spawner.options]` say where the servers are. Any run that uses the same ones is served. */
  readonly config: Pick<Config, "bus" | "spawner">;
  /** By default only "default". */
  readonly queues?: readonly string[];
  /** How many attempts of each queue run at once. */
  readonly concurrency: number;
  /** What messages call this host. By default the machine's name and this process's id. */
  readonly name?: string;
  /** Aborting takes no more jobs, and lets those in hand finish. */
  readonly signal: AbortSignal;
  /** Aborting after that kills them. */
  readonly kill: AbortSignal;
  readonly log: (line: string) => void;
}

/** BullMQ's own lock decides only how soon a job moves on from a host that died before it took the lease. */
const STALLED_MS = 5000;
const RETRY_MS = 500;

/** Takes jobs from Redis and starts one worker process for each, until `signal` aborts. */
export async function hostAgents(host: Host, options: AgentHostOptions): Promise<void> {
  const { config, queues = [DEFAULT_QUEUE], concurrency, name = `${hostname()}/${process.pid}` } = options;
  const { signal, kill, log } = options;
  if (!config.bus) throw new UsageError("An agent host needs a config with [bus] url_env, to know its runs' database.");
  const [fault] = await findBusFaults(host, config);
  if (fault) throw new UsageError(fault.message);
  const url = readBusUrl(host, config.bus);
  const { url_env } = parseOptions(config.spawner?.options ?? {});
  const connection = await connectRedis(host.env, url_env, { maxRetriesPerRequest: null });
  setMaxListeners(0, kill);
  // A bus lets go of its connection by itself while it is not used.
  const buses = new Pool<Promise<StoredBus>>();
  const [inHand, logged] = [new Set<Promise<void>>(), new Set<string>()];

  async function take(data: unknown): Promise<void> {
    const job = v.parse(QueuedAttempt, data);
    if (signal.aborted) return;
    const bus = await buses.get(job.schema, () => openPostgresBus({ url, schema: job.schema }));
    await runJob({ host, name, redisEnv: url_env, kill, log }, job, bus).catch(async (error: unknown) => {
      if ((await bus.schemaState()) !== "empty") throw error;
      throw new Error(`this host's database has no schema ${job.schema}. Give it the same one as the supervisor.`);
    });
  }

  function handle({ data }: { data: unknown }): Promise<void> {
    const taken = take(data).catch(logOnce);
    inHand.add(taken);
    return taken.finally(() => inHand.delete(taken));
  }

  /** A server that is down fails every try, and once is enough to say so. */
  function logOnce({ message }: Error): void {
    if (!logged.has(message)) log(`Still trying, after this error: ${message}`);
    logged.add(message);
  }
  connection.on("ready", () => {
    logged.clear();
    log("Redis is back.");
  });

  const timing = { lockDuration: 2 * STALLED_MS, stalledInterval: STALLED_MS, runRetryDelay: RETRY_MS };
  const workers = [...new Set(queues)].map((queue) =>
    new Worker(queue, handle, { connection, prefix: PREFIX, concurrency, ...timing }).on("error", logOnce),
  );
  await Promise.all(workers.map((worker) => worker.waitUntilReady()));
  log(`The host ${name} serves ${queues.join(", ")}, ${concurrency} at a time.`);

  if (!signal.aborted) await once(signal, "abort");
  // A gentle close would wait for Redis, which may be down. The bus has all that matters of the jobs in hand.
  await Promise.all([...workers.map((worker) => worker.close(true)), ...inHand]);
  connection.disconnect();
  await buses.close();
}
