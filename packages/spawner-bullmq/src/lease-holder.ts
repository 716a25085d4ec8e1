import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { BusError, type Leases } from "@ancalagon/bus";
import { PurePath } from "@ancalagon/fs";
import type { Host } from "@ancalagon/runtime";
import type { QueuedAttempt } from "./job.ts";

/** A host gives up this far into the supervisor's patience, so that its worker has stopped before it is called crashed. */
const TERM = 0.8;

/** Renewing is also how a host hears that it must kill, so it happens at least this often. */
const MOST_BEAT_MS = 1000;
const BEATS_A_LEASE = 8;

/** A host's side of one lease. It counts from when it asked, which is before the supervisor can have seen the answer. */
export class Tenure {
  /** Where the worker reads until when it may work. */
  readonly file = PurePath.of(tmpdir()).join(`ancalagon-lease-${randomUUID()}`);
  readonly #host: Host;
  readonly #job: QueuedAttempt;
  readonly #begun = performance.now();
  readonly #over = new AbortController();
  #until: number;

  /** Make it before taking the lease. */
  constructor(host: Host, job: QueuedAttempt) {
    this.#host = host;
    this.#job = job;
    this.#until = host.clock.now() + job.leaseMs * TERM;
  }

  get hasLapsed(): boolean {
    return this.#host.clock.now() >= this.#until;
  }

  /** Keeps the lease, and resolves when it is revoked, has lapsed or is given up. */
  keep(leases: Leases): Promise<void> {
    this.#extend(this.#until);
    // A renewal may hang, so the time is watched apart from it.
    return Promise.race([this.#renew(leases), this.#lapse()]);
  }

  giveUp(): void {
    this.#over.abort();
    if (this.#host.fs.stat(this.file).kind === "file") this.#host.fs.remove(this.file);
  }

  #extend(until: number): void {
    this.#until = until;
    this.#host.fs.write(this.file, String(until));
  }

  async #lapse(): Promise<void> {
    const [{ clock }, { signal }] = [this.#host, this.#over];
    while (!signal.aborted && !this.hasLapsed) await clock.sleep(this.#until - clock.now(), signal);
  }

  async #renew(leases: Leases): Promise<void> {
    const [{ clock }, { agent, leaseMs }, { signal }] = [this.#host, this.#job, this.#over];
    const isOver = () => signal.aborted || this.hasLapsed;
    for (;;) {
      await clock.sleep(Math.min(leaseMs / BEATS_A_LEASE, MOST_BEAT_MS), signal);
      if (isOver()) return;
      const asked = clock.now();
      try {
        if (!(await leases.renew(agent, Math.round(performance.now() - this.#begun))) || isOver()) return;
        this.#extend(asked + leaseMs * TERM);
      } catch (error) {
        // The database may be back before the lease runs out.
        if (!(error instanceof BusError)) throw error;
      }
    }
  }
}
