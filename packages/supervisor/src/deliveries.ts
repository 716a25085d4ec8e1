import { isAmong, SETTLED, type TaskState } from "@ancalagon/contracts";
import type { SupervisorPorts } from "./attempts.ts";

/** These say how a supervisor treats dispatched tasks. */
export interface DeliveryOptions {
  /** This many may run at once, and it is 0 while the dispatcher is off. */
  readonly capacity: number;
  readonly retentionMs: number;
  /** Leaves a settled task's result for its sender. With `mayRepeat`, an earlier supervisor may have done so already. */
  readonly deliver: (task: TaskState, mayRepeat: boolean) => Promise<void>;
}

const ARCHIVE_EVERY_MS = 3_600_000;

/** Delivers the results of dispatched tasks and archives old ones, whether or not any may start. */
export class Deliveries {
  readonly #ports: SupervisorPorts;
  readonly #options: DeliveryOptions;
  #archiveAt = 0;

  constructor(ports: SupervisorPorts, options: DeliveryOptions) {
    this.#ports = ports;
    this.#options = options;
  }

  /** Delivers what settled while no supervisor was there to do it. */
  async recover(): Promise<void> {
    for (const task of await this.#ports.bus.tasks({ dispatched: true, archived: false, statuses: SETTLED }))
      await this.deliver(task, true);
  }

  /** Delivers the result of `task`, if it is a dispatched one that has one waiting. Collecting it records that. */
  async deliver(task: TaskState, mayRepeat = false): Promise<void> {
    const isWaiting = isAmong(SETTLED, task.status) && task.collectedBy === undefined;
    if (!task.dispatched || task.parent !== undefined || !isWaiting) return;
    await this.#options.deliver(task, mayRepeat);
    await this.#ports.bus.collect([task.agent], "dispatcher");
  }

  async archiveIfDue(): Promise<void> {
    const { bus, clock } = this.#ports;
    if (clock.now() < this.#archiveAt) return;
    this.#archiveAt = clock.now() + ARCHIVE_EVERY_MS;
    await bus.archive(new Date(clock.now() - this.#options.retentionMs).toISOString());
  }
}
