import { Access, isAmong, Message, wasTurnedAway, type Ending, type Letterbox } from "@ancalagon/contracts";
import type { FileSystem, Overlay, PurePath } from "@ancalagon/fs";
import type { AttemptLog } from "@ancalagon/runtime";
import type { Transcript } from "@ancalagon/store";
import * as v from "valibot";
import { between, compareAsJson, describe, type Contrast, type Difference } from "./difference.ts";
import type { ReplayedAttempt } from "./recorded-effects.ts";
import { findSpan, type TaskRecord } from "./task-record.ts";

/** The endings that an attempt comes to by itself. Any other could have struck at any step. */
const REACHED = ["completed", "exhausted", "needs_input", "idling", "blocked", "failed"] as const;

/** Follows one attempt as it runs again, and stops it at the first message that is not the recorded one. */
export class ReplayChecker implements ReplayedAttempt {
  readonly record: TaskRecord;
  readonly fs: Overlay;
  difference?: Difference;
  skipped?: string;
  /** Messages that came out as recorded, and results that were taken from the record. */
  readonly counts = { messages: 0, served: 0 };
  /** How many of the task's messages lie behind. */
  done: number;

  readonly #attempt: AttemptLog;
  readonly #end: number;
  readonly #isOwnWork: (path: string) => boolean;
  readonly #stop = new AbortController();
  /** What has been looked at since the last message. */
  #touched: Access[] = [];

  /** `isOwnWork` tells whether the run itself may have changed a file or a folder. */
  constructor(record: TaskRecord, attempt: AttemptLog, fs: Overlay, isOwnWork: (path: string) => boolean) {
    this.record = record;
    this.fs = fs;
    this.#attempt = attempt;
    this.#isOwnWork = isOwnWork;
    ({ start: this.done, end: this.#end } = findSpan(record, attempt));
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** The file system for the attempt, which is how this sees what it writes. */
  watchedFs(): FileSystem {
    const files = this.record.folder.paths;
    const append = (path: PurePath, data: string | Uint8Array) => {
      if (path.equals(files.access)) this.#touched.push(v.parse(Access, JSON.parse(String(data))));
      else if (path.equals(files.transcript)) this.#follow(v.parse(Message, JSON.parse(String(data))));
      else this.fs.append(path, data);
    };
    return { ...this.fs, append };
  }

  /** Holds each note back until the point at which it was read. */
  letterbox(): Letterbox {
    return {
      after: (id) => {
        const coming = this.record.messages.slice(this.done, this.#end);
        const count = coming.findIndex((message) => message.role !== "user" || message.note === undefined);
        return this.record.folder.notes.after(id).slice(0, count === -1 ? coming.length : count);
      },
    };
  }

  /** When a checkpoint falls due depends on the model's window and its faults, so each is put where the record has it. */
  restoreCheckpoints(transcript: Transcript): void {
    for (const message of this.record.messages.slice(this.done, this.#end)) {
      if (message.role !== "checkpoint") return;
      transcript.append(message);
    }
  }

  differ(contrast: Contrast): void {
    if (this.signal.aborted) return;
    const { task, messages, accesses } = this.record;
    const wasRead = ({ path, sha256 }: Access) => accesses.some((old) => old.path === path && old.sha256 === sha256);
    const changed = this.#touched.filter((access) => ["read", "missing"].includes(access.kind) && !wasRead(access));
    const { seq, ts } = messages[Math.min(this.done, this.#end - 1)] ?? { seq: 0, ts: this.#attempt.queued.ts };
    this.difference = { task: task.name, seq, ts, ...contrast, files: [...new Set(changed.map(({ path }) => path))] };
    this.#stop.abort();
  }

  skip(reason: string): void {
    if (!this.signal.aborted) this.skipped = reason;
    this.#stop.abort();
  }

  served(): void {
    this.counts.served++;
  }

  /** Compares how the attempt ended. */
  finish(ending: Ending): void {
    const next = this.done < this.#end ? this.record.messages[this.done] : undefined;
    const now = `${ending.kind}: ${ending.summary}`;
    if (next) return this.differ({ what: "the attempt ends sooner", recorded: describe(next), now });
    const { status = "running", summary = "" } = this.#attempt.ended ?? {};
    const contrast = isAmong(REACHED, status) && compareAsJson("the attempt ends otherwise", status, ending.kind);
    if (contrast) this.differ({ ...contrast, recorded: `${status}: ${summary}`, now });
  }

  #follow(now: Message): void {
    const recorded = this.done < this.#end ? this.record.messages[this.done] : undefined;
    const contrast = recorded && between(recorded, now);
    if (!recorded) this.#overrun(now);
    else if (contrast && this.#readsOwnWork(recorded)) this.served();
    else if (contrast) this.differ(contrast);
    this.signal.throwIfAborted();
    this.#touched = [];
    this.counts.messages++;
    this.done++;
  }

  /** A read of what the run itself changed cannot be expected to find what it found half-way through. */
  #readsOwnWork(recorded: Message): boolean {
    if (recorded.role !== "tool" || recorded.origin !== "data" || wasTurnedAway(recorded.blocks[0])) return false;
    return this.#touched.some(({ path }) => this.#isOwnWork(path));
  }

  #overrun(now: Message): void {
    const { status = "running", summary = "" } = this.#attempt.ended ?? {};
    // An attempt fails when its model does, and the reply that comes now is the one that a retry got.
    const isCutShort =
      status === "failed" ? now.role === "assistant" && now.origin === "data" : !isAmong(REACHED, status);
    if (isCutShort) this.#stop.abort();
    else this.differ({ what: "the attempt goes on", recorded: `${status}: ${summary}`, now: describe(now) });
  }
}
