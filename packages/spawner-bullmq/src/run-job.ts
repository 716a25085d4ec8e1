import type { StoredBus } from "@ancalagon/bus";
import { errorMessage, PurePath } from "@ancalagon/fs";
import { checkReadiness, LEASE_VARIABLE, type Host } from "@ancalagon/runtime";
import { subprocessSpawner } from "@ancalagon/spawner";
import { createLeaseHolder, type LeaseHolder } from "./lease-holder.ts";
import type { QueuedAttempt } from "./redis.ts";

/** What an agent host brings to each of its jobs. */
interface JobContext {
  readonly host: Host;
  readonly name: string;
  /** The variable with the URL of Redis, which workers do not get. */
  readonly redisEnv: string;
  /** Aborting kills the workers. */
  readonly kill: AbortSignal;
  readonly log: (line: string) => void;
}

/** Runs the worker for as long as the lease lasts. Returns the reason, if it was this agent host that cut it short. */
async function runWorker(context: JobContext, job: QueuedAttempt, lease: LeaseHolder, base: PurePath) {
  const { host, name, redisEnv, kill } = context;
  const command = ["env", "-u", redisEnv, `${LEASE_VARIABLE}=${lease.file.text}`, ...host.workerCommand];
  const spawner = subprocessSpawner({}, { command, folder: base.text });
  const [kept, killed] = [lease.keep(), Promise.withResolvers<unknown>()];
  const handle = await spawner.spawn(job.taskDir, job.agent);
  try {
    kill.addEventListener("abort", killed.resolve);
    if (!kill.aborted) await Promise.race([spawner.exited?.(handle), kept, killed.promise]);
    if (kill.aborted) return `its host ${name} was shut down`;
    return lease.hasLapsed() ? `its host ${name} could not renew its lease in time` : undefined;
  } finally {
    kill.removeEventListener("abort", killed.resolve);
    await spawner.kill(handle);
  }
}

/** Acts on one delivery of a job. Only the first delivery anywhere gets the lease, and the others do nothing. */
export async function runJob(context: JobContext, job: QueuedAttempt, bus: StoredBus): Promise<void> {
  const { host, name, log } = context;
  // A refusal pauses the run. If it counted as a crash, one bad agent host would get through a whole queue.
  async function refuse(why: string): Promise<undefined> {
    const summary = `The host ${name} refused the attempt. It ${why}`;
    log(summary);
    await bus.record(job.agent, "paused", { source: "worker", summary });
  }

  const lease = createLeaseHolder(host, bus.leases, job);
  if (!(await bus.leases.take(job.agent, name))) return;
  log(`${job.taskDir}: agent ${job.agent} taken`);
  let why: string | undefined;
  try {
    const readiness = checkReadiness(host, PurePath.of(job.taskDir), job.schema);
    why = await (readiness.kind === "ready" ? runWorker(context, job, lease, readiness.base) : refuse(readiness.why));
  } catch (error) {
    await refuse(`could not start it: ${errorMessage(error)}`);
  } finally {
    lease.release();
  }
  if (why) log(`${job.taskDir}: agent ${job.agent} stopped, as ${why}`);
  await bus.leases.end(job.agent, why);
}
