import { openPostgresBus } from "@ancalagon/bus";
import { SYSTEM_CLOCK, type BusAddress, type Spawner, type Worker } from "@ancalagon/contracts";
import { DISK, errorMessage, PurePath } from "@ancalagon/fs";
import { readBusUrl } from "@ancalagon/runtime";
import { openRunFolder } from "@ancalagon/store";
import { Queue } from "bullmq";
import { createLeaseMonitor, type LeaseMonitor } from "./lease-monitor.ts";
import { Pool } from "./pool.ts";
import { connectRedis, DEFAULT_QUEUE, parseOptions, PREFIX, type QueuedAttempt } from "./redis.ts";

/** What a later supervisor needs to watch the attempt, and to send its job again. `task` starts at the config's folder. */
export interface LeaseHandle extends BusAddress {
  readonly task: string;
  readonly agent: number;
  readonly queue: string;
  readonly leaseMs: number;
}

const [RESEND_MS, LATE_MS, KILL_POLL_MS, SPARE_MS] = [2000, 5000, 20, 30_000];

const makeJobId = ({ schema, agent }: LeaseHandle) => `${schema}-${agent}`;

/** Has agent hosts run the attempts. BullMQ only places them: who has one, and whether it lives, is a lease in the bus. */
export async function bullmqSpawner(given: unknown, worker: Pick<Worker, "folder">): Promise<Spawner<LeaseHandle>> {
  const [{ url_env, lease_s }, env] = [parseOptions(given), { ...process.env }];
  const base = PurePath.of(worker.folder ?? ".");
  const connection = await connectRedis(env, url_env, { maxRetriesPerRequest: 1 });
  const [queues, monitors] = [new Pool<Queue<QueuedAttempt>>(), new Pool<Promise<LeaseMonitor>>()];
  /** For each job that no host has taken: when it was last sent, and whether the operator knows that it waits. */
  const waiting = new Map<string, { readonly sent: number; readonly isReported: boolean }>();
  /** Why the latest job could not be sent, if it could not. */
  let sendError: string | undefined;
  const keepError = (error: unknown) => (sendError = errorMessage(error));

  function openMonitor({ schema, ...address }: BusAddress): Promise<LeaseMonitor> {
    const url = readBusUrl({ env }, address);
    return monitors.get(schema, async () => createLeaseMonitor(await openPostgresBus({ schema, url })));
  }
  const openBus = async (address: BusAddress) => (await openMonitor(address)).bus;
  const findLease = async (handle: LeaseHandle) => (await openMonitor(handle)).find(handle.agent, handle.leaseMs);

  /** Queues a job, unless the queue still has it. Redis may lose it in any case, so nothing waits for the result. */
  function send(handle: LeaseHandle, isReported: boolean): void {
    const { schema, task, agent, queue, leaseMs } = handle;
    const job = { schema, taskDir: base.join(task).text, agent, leaseMs };
    queues
      .get(queue, () => new Queue<QueuedAttempt>(queue, { connection, prefix: PREFIX }).on("error", keepError))
      .add("attempt", job, { jobId: makeJobId(handle), removeOnComplete: true, removeOnFail: true })
      .then(() => (sendError = undefined), keepError);
    waiting.set(makeJobId(handle), { sent: performance.now(), isReported });
  }

  /** Sends a waiting job again, in case Redis has lost it, and says once why nothing happens. */
  async function resend(handle: LeaseHandle, waitingSince: number): Promise<void> {
    const { sent = -Infinity, isReported = false } = waiting.get(makeJobId(handle)) ?? {};
    if (performance.now() - sent < RESEND_MS) return;
    const isLate = performance.now() - waitingSince >= LATE_MS;
    send(handle, isLate);
    if (!isLate || isReported) return;
    const awaited = sendError ? `Redis: ${sendError}` : `an agent-host on the queue ${handle.queue}`;
    await (await openBus(handle)).report(handle.agent, `waiting for ${awaited}`);
  }

  return {
    isRemote: true,
    // A kill waits out the lease of a host that has died.
    patienceMs: lease_s * 1000 + SPARE_MS,

    async spawn(taskDir, agent) {
      const dir = PurePath.of(taskDir);
      const folder = openRunFolder(DISK, dir.parent.parent);
      const address = folder.busAddress.find();
      if (!address) throw new Error("other machines cannot use a bus in SQLite");
      const { queue = DEFAULT_QUEUE } = folder.task(dir.name).spec.read().role;
      const handle = { ...address, task: dir.relativeTo(base), agent, queue, leaseMs: lease_s * 1000 };
      await (await openMonitor(address)).offer(agent);
      send(handle, false);
      return handle;
    },

    async alive(handle) {
      const lease = await findLease(handle);
      if (lease?.state === "offered") await resend(handle, lease.since);
      return lease !== undefined;
    },

    async age(handle) {
      const lease = await findLease(handle);
      return lease?.host ? lease.age_ms + performance.now() - lease.since : undefined;
    },

    async kill(handle) {
      waiting.delete(makeJobId(handle));
      if (await findLease(handle)) await (await openBus(handle)).leases.revoke(handle.agent);
      while (await findLease(handle)) await SYSTEM_CLOCK.sleep(KILL_POLL_MS);
    },

    cause: async (handle) => (await (await openBus(handle)).leases.of(handle.agent))?.why ?? undefined,

    async close() {
      await queues.close();
      connection.disconnect();
      await monitors.close();
    },
  };
}
