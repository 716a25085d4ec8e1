import { Wake } from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import { openRunFolder } from "@ancalagon/store";
import * as v from "valibot";
import type { SupervisorPorts } from "../attempts.ts";
import { checkConditions } from "./conditions.ts";

/** Remembers when to look at each idle task, and queues one when a condition is met. */
export class Waker {
  readonly #ports: SupervisorPorts & { readonly base: PurePath };
  readonly #lookAt = new Map<string, number>();

  constructor(ports: SupervisorPorts & { readonly base: PurePath }) {
    this.#ports = ports;
  }

  /** This says whether some task may yet wake with no further event. */
  get hasAlarms(): boolean {
    return this.#lookAt.size > 0;
  }

  /** Makes the next call of `wakeDue` look at the task. */
  checkSoon(name: string): void {
    this.#lookAt.set(name, 0);
  }

  forget(name: string): void {
    this.#lookAt.delete(name);
  }

  /** Looks at each task that is due. Returns whether it queued any. */
  async wakeDue(): Promise<boolean> {
    const now = this.#ports.clock.now();
    let hasWoken = false;
    for (const [name, at] of this.#lookAt) {
      if (at <= now && (await this.#wake(name, now))) hasWoken = true;
    }
    return hasWoken;
  }

  async #wake(name: string, now: number): Promise<boolean> {
    const { bus, fs, runDir, base } = this.#ports;
    const task = await bus.task(name);
    this.forget(name);
    if (task?.status !== "idling") return false;

    const folder = openRunFolder(fs, runDir).task(name);
    const verdict = await checkConditions({ task, wake: task.wake ?? v.parse(Wake, {}), folder, bus, base, now });
    if (verdict.kind === "unmet") {
      const { lookAgainAt = Infinity } = verdict;
      if (lookAgainAt < Infinity) this.#lookAt.set(name, Math.max(lookAgainAt, now + 1));
      return false;
    }
    const prepare = () => verdict.note && folder.notes.post(verdict.note);
    await bus.enqueue(name, ["idling"], { source: "supervisor", summary: verdict.reason, prepare });
    return true;
  }
}
