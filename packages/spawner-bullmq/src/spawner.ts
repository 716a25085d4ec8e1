import type { StoredBus } from "@ancalagon/bus";
import { SYSTEM_CLOCK, type BusAddress, type Spawner, type Worker } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";
import { readBusUrl } from "@ancalagon/runtime";
import { openRunFolder } from "@ancalagon/store";
import { Buses } from "./pool.ts";
import { Dispatcher } from "./dispatcher.ts";
import { DEFAULT_QUEUE } from "./job.ts";
import { Lookout, type Sighting } from "./lease-monitor.ts";
import { connectRedis, optionsFrom } from "./redis.ts";

/** Enough for a later supervisor to watch the attempt, and to send its job again. `task` is a path from the config's folder. */
export interface LeaseHandle extends BusAddress {
  readonly task: string;
  readonly agent: number;
  readonly queue: string;
  readonly leaseMs: number;
}

const [RESEND_MS, REMARK_MS, KILL_POLL_MS, SPARE_MS] = [2000, 5000, 20, 30_000];

/** Has agent hosts run the attempts. BullMQ only places them: who has one, and whether it lives, is a lease in the bus. */
export async function bullmqSpawner(given: unknown, worker: Pick<Worker, "folder">): Promise<Spawner<LeaseHandle>> {
  const [{ url_env, lease_s }, env] = [optionsFrom(given), { ...process.env }];
  const base = PurePath.of(worker.folder ?? ".");
  const dispatcher = new Dispatcher(await connectRedis(env, url_env, { maxRetriesPerRequest: 1 }));
  const buses = new Buses();
  const lookouts = new Map<StoredBus, Lookout>();
  /** For each job that no host has taken: when it was last sent, and whether the operator knows that it waits. */
  const waiting = new Map<string, { readonly sent: number; readonly isRemarked: boolean }>();
  const keyOf = ({ schema, agent }: LeaseHandle) => `${schema} ${agent}`;

  const busOf = (address: BusAddress) => buses.at({ schema: address.schema, url: readBusUrl({ env }, address) });

  async function lookoutOf(address: BusAddress): Promise<Lookout> {
    const bus = await busOf(address);
    const lookout = lookouts.get(bus) ?? new Lookout(bus.leases);
    lookouts.set(bus, lookout);
    return lookout;
  }

  const find = async (handle: LeaseHandle) => (await lookoutOf(handle)).find(handle.agent, handle.leaseMs);

  function send(handle: LeaseHandle, isRemarked: boolean): void {
    const { schema, task, agent, queue, leaseMs } = handle;
    dispatcher.send(queue, { schema, taskDir: base.join(task).text, agent, leaseMs });
    waiting.set(keyOf(handle), { sent: performance.now(), isRemarked });
  }

  /** Sends a waiting job again, in case Redis has lost it, and says once why nothing happens. */
  async function chase(handle: LeaseHandle, { since }: Sighting): Promise<void> {
    const { sent = -Infinity, isRemarked = false } = waiting.get(keyOf(handle)) ?? {};
    if (performance.now() - sent < RESEND_MS) return;
    const isLate = performance.now() - since >= REMARK_MS;
    send(handle, isLate);
    if (!isLate || isRemarked) return;
    const awaited = dispatcher.trouble ? `Redis: ${dispatcher.trouble}` : `an agent-host on the queue ${handle.queue}`;
    await (await busOf(handle)).report(handle.agent, `waiting for ${awaited}`);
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
      await (await lookoutOf(address)).offer(agent);
      send(handle, false);
      return handle;
    },

    async alive(handle) {
      const seen = await find(handle);
      if (seen?.lease.state === "offered") await chase(handle, seen);
      return seen !== undefined;
    },

    async age(handle) {
      const seen = await find(handle);
      return seen?.lease.host ? seen.lease.age_ms + performance.now() - seen.since : undefined;
    },

    async kill(handle) {
      waiting.delete(keyOf(handle));
      if (await find(handle)) await (await busOf(handle)).leases.revoke(handle.agent);
      while (await find(handle)) await SYSTEM_CLOCK.sleep(KILL_POLL_MS);
    },

    cause: async (handle) => (await (await busOf(handle)).leases.of(handle.agent))?.why ?? undefined,

    async close() {
      await dispatcher.close();
      await buses.close();
    },
  };
}
