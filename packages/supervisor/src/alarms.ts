import { DamagedFile, runFiles, stampOf, watchesIn, type TaskState, type Watches } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import type { Ports } from "./attempts.ts";

/** Watched files are looked at this often. */
const LOOK_MS = 1000;

interface Alarm {
  /** Infinity with no timer. */
  readonly at: number;
  readonly watches: Watches;
}

/** The timers and watched files of idle tasks. All of it is read from stored state, so a new supervisor misses nothing. */
export class Alarms {
  readonly #ports: Ports;
  readonly #base: PurePath;
  readonly #set = new Map<string, Alarm>();
  /** Nothing can ring before this. */
  #next = Infinity;

  /** Watched paths start at `base`. */
  constructor(ports: Ports, base: PurePath) {
    this.#ports = ports;
    this.#base = base;
  }

  get areSet(): boolean {
    return this.#set.size > 0;
  }

  /** Gives the reason for an idle task to wake now, or else remembers what it waits for. */
  arm({ name, since, wake }: TaskState): string | undefined {
    const { fs, clock, runDir } = this.#ports;
    let watches: Watches;
    try {
      watches = watchesIn(fs, runFiles(runDir).task(name));
    } catch (error) {
      if (error instanceof DamagedFile) return "its watches could not be read";
      throw error;
    }
    const alarm = { at: Date.parse(since) + (wake?.after_s ?? Infinity) * 1000, watches };
    const reason = this.#reasonOf(alarm);
    if (reason === undefined && (alarm.at < Infinity || watches.length > 0)) {
      this.#set.set(name, alarm);
      this.#schedule(alarm, clock.now());
    }
    return reason;
  }

  clear(name: string): void {
    this.#set.delete(name);
  }

  /** The tasks whose time has come, or whose files have changed. */
  ringing(): string[] {
    const now = this.#ports.clock.now();
    if (now < this.#next) return [];
    this.#next = Infinity;
    const names: string[] = [];
    for (const [name, alarm] of this.#set) {
      if (this.#reasonOf(alarm) === undefined) this.#schedule(alarm, now);
      else names.push(name);
    }
    return names;
  }

  #schedule({ at, watches }: Alarm, now: number): void {
    this.#next = Math.min(this.#next, at, watches.length > 0 ? now + LOOK_MS : Infinity);
  }

  #reasonOf({ at, watches }: Alarm): string | undefined {
    const { fs, clock } = this.#ports;
    const changed = watches.find(({ path, stamp }) => stampOf(fs, this.#base.join(path)) !== stamp);
    if (changed) return `${changed.path} changed`;
    return clock.now() >= at ? "its time has come" : undefined;
  }
}
