import {
  ANSWERED,
  isAmong,
  ROOT,
  SETTLED,
  WORKING,
  type AgentEvent,
  type Status,
  type TaskState,
} from "@ancalagon/contracts";
import { errorMessage, type PurePath } from "@ancalagon/fs";
import {
  describeTimeout,
  finishAttempt,
  finishAll,
  launchAttempts,
  trackAttempt,
  type AbnormalEnd,
  type LiveAttempt,
  type SupervisorPorts,
} from "./attempts.ts";
import { Deliveries, type DeliveryOptions } from "./deliveries.ts";
import { Waker } from "./wake/waker.ts";

export interface SupervisorOptions extends SupervisorPorts {
  readonly maxConcurrent: number;
  readonly timeoutMs: number;
  /** The paths that tasks watch start here. */
  readonly base: PurePath;
  readonly dispatching: DeliveryOptions;
  /** The folder inherited these attempts as a copy of another run. Their handles are that run's, and are never used. */
  readonly inherited?: ReadonlySet<number>;
  /** With this set, the supervisor waits for work even when there is none, until the run is cancelled. */
  readonly serves?: boolean;
  /** This is called when an attempt may have ended, so that the next tick need not wait for its poll. */
  readonly onExit?: () => void;
}

/** What a tick found. "still" means that nothing is running and nothing more can start. */
export type Tick = "changed" | "waiting" | "still";

/** Attempts get this long to stop by themselves when the run is paused. */
const PAUSE_GRACE_MS = 30_000;

const NEVER_STARTED = { source: "supervisor", summary: "its supervisor died while starting it" } as const;

const INHERITED: AbnormalEnd = {
  status: "crashed",
  summary: "this folder is a copy, and the attempt was left to the run that it was copied from",
};

/** Claims, spawns, reaps and wakes. It notices and reports; it never restarts. All that it holds can be read again from the bus. */
export class Supervisor {
  readonly #options: SupervisorOptions;
  readonly #live = new Map<number, LiveAttempt>();

  /** While any task is paused, other than one that the operator holds, nothing new starts. */
  readonly #paused = new Set<string>();
  /** The next tick passes these lines, by agent, on to the person watching. */
  readonly #remarks = new Map<number, string>();
  readonly #waker: Waker;
  readonly #deliveries: Deliveries;
  #root: Status | undefined;
  /** Only an event can queue an attempt or free a place, so without one there is nothing new to claim. */
  #mayClaim = true;
  #cursor = 0;
  #stopBy = Infinity;
  #isStopping = false;

  constructor(options: SupervisorOptions) {
    this.#options = options;
    this.#waker = new Waker(options);
    this.#deliveries = new Deliveries(options, options.dispatching);
  }

  /** Takes over from an earlier supervisor: adopts its live workers, reads the outcomes of the rest or reports them crashed. */
  async recover(): Promise<void> {
    const { bus } = this.#options;
    this.#cursor = (await bus.cursors()).event;
    for (const task of await bus.tasks({ statuses: ["claimed", "running", "idling", "paused", "cancelled"] })) {
      if (task.status === "idling") this.#waker.checkSoon(task.name);
      else if (task.status === "paused") await this.#noticePause(task.name);
      else if (task.status === "running" || task.handle !== undefined) await this.#takeOver(task);
      else if (task.status === "claimed") await bus.record(task.agent, "crashed", NEVER_STARTED);
    }
    await this.#reap();
    await this.#deliveries.recover();
    const root = await bus.task(ROOT);
    if (root) await this.#noticeRoot(root.status);
  }

  /** Adopts an attempt that is running, and kills one that was cancelled, unless it is another run's. */
  async #takeOver(task: TaskState): Promise<void> {
    const { spawner, inherited } = this.#options;
    const isOurs = !inherited?.has(task.agent);
    if (task.status !== "running") {
      if (isOurs) await spawner.kill(task.handle);
    } else if (isOurs) this.#live.set(task.agent, trackAttempt(this.#options, task));
    else await finishAttempt(this.#options, trackAttempt(this.#options, task), INHERITED);
  }

  /** Pauses the run. Attempts that have not stopped by themselves within `graceMs` are killed. */
  async pause(graceMs: number): Promise<void> {
    await this.#options.bus.setPaused(true);
    this.#isStopping = true;
    this.#limitGrace(graceMs);
  }

  /** Acts on whatever has changed since the last tick. */
  async tick(): Promise<Tick> {
    const { bus } = this.#options;
    const isPaused = await bus.isPaused();
    if (isPaused) this.#limitGrace(PAUSE_GRACE_MS);
    else this.#stopBy = Infinity;

    await this.#passOnRemarks();
    await this.#reap();
    const events = await bus.eventsAfter(this.#cursor);
    for (const event of events) await this.#notice(event);
    if (await this.#waker.wakeDue()) this.#mayClaim = true;
    await this.#deliveries.archiveIfDue();
    const isHeld = isPaused || this.#paused.size > 0;
    const started = isHeld ? 0 : await this.#startQueued();
    if (events.length + started > 0) return "changed";
    return this.#live.size > 0 || this.#expectsMore(isHeld) ? "waiting" : "still";
  }

  /** An alarm is worth waiting for only while the root sleeps: one that asks or has failed needs a person now. */
  #expectsMore(isHeld: boolean): boolean {
    if (this.#options.serves) return !this.#isStopping && this.#root !== "cancelled";
    return !isHeld && this.#waker.hasAlarms && this.#root === "idling";
  }

  async #passOnRemarks(): Promise<void> {
    for (const [agent, line] of this.#remarks) {
      this.#remarks.delete(agent);
      await this.#options.bus.report(agent, line);
    }
  }

  #limitGrace(graceMs: number): void {
    this.#stopBy = Math.min(this.#stopBy, this.#options.clock.now() + graceMs);
  }

  async #findOverdue({ task }: LiveAttempt): Promise<AbnormalEnd | undefined> {
    const { clock, spawner, timeoutMs } = this.#options;
    const age = spawner.age ? await spawner.age(task.handle) : clock.now() - Date.parse(task.since);
    if (age === undefined) {
      return this.#stopBy < Infinity ? { status: "paused", summary: "The run was paused." } : undefined;
    }
    if (age >= timeoutMs) return describeTimeout(timeoutMs / 1000);
    if (clock.now() < this.#stopBy) return undefined;
    return { status: "paused", summary: "it was killed, as it did not stop for the pause" };
  }

  /** Attempts that have ended are recorded together, so that they share the bus's sync. */
  async #reap(): Promise<void> {
    const ended = new Map<LiveAttempt, AbnormalEnd | undefined>();
    for (const live of this.#live.values()) {
      const isAlive = await this.#options.spawner.alive(live.task.handle);
      const overdue = isAlive ? await this.#findOverdue(live) : undefined;
      if (!isAlive || overdue) ended.set(live, overdue);
    }
    const finish = async ([live, overdue]: [LiveAttempt, AbnormalEnd | undefined]) => {
      await this.#options.spawner.kill(live.task.handle);
      await finishAttempt(this.#options, live, overdue);
      this.#live.delete(live.task.agent);
    };
    await finishAll([...ended].map(finish));
  }

  async #notice({ id, agent, task, parent, status }: AgentEvent): Promise<void> {
    this.#cursor = id;
    this.#mayClaim = true;
    if (status === "collected") return;
    if (status === "paused") await this.#noticePause(task);
    else this.#paused.delete(task);
    if (status === "idling") this.#waker.checkSoon(task);
    else this.#waker.forget(task);
    if (status === "cancelled") await this.#killCancelled(agent);
    if (task === ROOT) await this.#noticeRoot(status);
    else if (isAmong(SETTLED, status)) await this.#announceResult(task, parent);
  }

  async #noticePause(name: string): Promise<void> {
    if (!(await this.#options.bus.task(name))?.held) this.#paused.add(name);
  }

  /** Tells whoever wanted a settled task: its parent, or else its sender. */
  async #announceResult(name: string, parent: string | undefined): Promise<void> {
    const dispatched = parent === undefined ? await this.#options.bus.task(name) : undefined;
    if (dispatched) await this.#deliveries.deliver(dispatched);
    const concerned = parent ?? dispatched?.sender;
    if (concerned !== undefined) this.#waker.checkSoon(concerned);
  }

  async #killCancelled(agent: number): Promise<void> {
    const live = this.#live.get(agent);
    if (live) await this.#options.spawner.kill(live.task.handle);
    this.#live.delete(agent);
  }

  /** Once the root has answered, nobody is left to read what its tasks would find. Dispatched ones go on. */
  async #noticeRoot(status: Status): Promise<void> {
    this.#root = status;
    const cause = { source: "supervisor", summary: "the run had its answer" } as const;
    if (isAmong(ANSWERED, status)) await this.#options.bus.cancel(ROOT, WORKING, cause, { dispatched: false });
  }

  async #startQueued(): Promise<number> {
    if (!this.#mayClaim) return 0;
    this.#mayClaim = false;
    const { bus, maxConcurrent, dispatching } = this.#options;
    const dispatched = [...this.#live.values()].filter(({ task }) => task.dispatched).length;
    const claimed = await bus.claim(maxConcurrent - this.#live.size, dispatching.capacity - dispatched);
    await launchAttempts(this.#options, claimed, (live) => this.#watch(live));
    return claimed.length;
  }

  #watch(live: LiveAttempt): void {
    const { spawner, onExit } = this.#options;
    const { agent, handle } = live.task;
    this.#live.set(agent, live);
    // However it ended, the next tick's `alive` has the last word.
    void spawner
      .exited?.(handle)
      .catch((error: unknown) => this.#remarks.set(agent, errorMessage(error)))
      .then(onExit);
  }
}
