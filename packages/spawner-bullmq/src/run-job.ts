import type { StoredBus } from "@ancalagon/bus";
import { messageOf, PurePath } from "@ancalagon/fs";
import { checkReadiness, LEASE_VARIABLE, type Host } from "@ancalagon/runtime";
import { subprocessSpawner } from "@ancalagon/spawner";
import type { QueuedAttempt } from "./job.ts";
import { Tenure } from "./lease-holder.ts";

/** What an agent host brings to each of its jobs. */
export interface Post {
  readonly host: Host;
  readonly name: string;
  /** The variable with the URL of Redis, which workers do not get. */
  readonly redisEnv: string;
  /** Aborting kills the workers. */
  readonly kill: AbortSignal;
  readonly log: (line: string) => void;
}

/** Runs the worker for as long as the lease lasts. Says why, if it was this host that cut it short. */
async function work(
  post: Post,
  job: QueuedAttempt,
  { bus, tenure, base }: { bus: StoredBus; tenure: Tenure; base: PurePath },
) {
  const command = ["env", "-u", post.redisEnv, `${LEASE_VARIABLE}=${tenure.file.text}`, ...post.host.workerCommand];
  const spawner = subprocessSpawner({}, { command, folder: base.text });
  const [kept, killed] = [tenure.keep(bus.leases), Promise.withResolvers<unknown>()];
  const handle = await spawner.spawn(job.taskDir, job.agent);
  try {
    post.kill.addEventListener("abort", killed.resolve);
    if (!post.kill.aborted) await Promise.race([spawner.exited?.(handle), kept, killed.promise]);
    if (post.kill.aborted) return `its host ${post.name} was shut down`;
    return tenure.hasLapsed ? `its host ${post.name} could not renew its lease in time` : undefined;
  } finally {
    post.kill.removeEventListener("abort", killed.resolve);
    await spawner.kill(handle);
  }
}

/** Crashing what it cannot run, one bad host would get through a whole queue. A pause loses nothing, and stops the rest. */
async function refuse({ name, log }: Post, { agent }: QueuedAttempt, bus: StoredBus, why: string): Promise<undefined> {
  const summary = `The host ${name} refused the attempt. It ${why}`;
  log(summary);
  await bus.record(agent, "paused", { source: "worker", summary });
  return undefined;
}

/** Acts on one delivery of a job. Only the first delivery anywhere gets the lease, and the others do nothing. */
export async function attend(post: Post, job: QueuedAttempt, bus: StoredBus): Promise<void> {
  const tenure = new Tenure(post.host, job);
  if (!(await bus.leases.take(job.agent, post.name))) return;
  post.log(`${job.taskDir}: agent ${job.agent} taken`);
  let why: string | undefined;
  try {
    const readiness = checkReadiness(post.host, PurePath.of(job.taskDir), job.schema);
    why = await (readiness.kind === "ready"
      ? work(post, job, { bus, tenure, ...readiness })
      : refuse(post, job, bus, readiness.why));
  } catch (error) {
    await refuse(post, job, bus, `could not start it: ${messageOf(error)}`);
  } finally {
    tenure.giveUp();
  }
  if (why) post.log(`${job.taskDir}: agent ${job.agent} stopped, as ${why}`);
  await bus.leases.end(job.agent, why);
}
