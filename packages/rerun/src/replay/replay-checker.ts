import {
  Access,
  isAmong,
  Message,
  wasTurnedAway,
  type Ending,
  type Note,
  type ToolMessage,
} from "@ancalagon/contracts";
import type { Overlay, PurePath } from "@ancalagon/fs";
import { openTaskFolder, type Transcript } from "@ancalagon/store";
import * as v from "valibot";
import { compareMessages, formatMessage, type Difference, type Mismatch } from "./difference.ts";
import type { RecordedAttempt, TaskRecord } from "./task-record.ts";

/** The endings that an attempt comes to by itself. Any other could have struck at any step. */
const OWN_ENDINGS = ["completed", "exhausted", "needs_input", "idling", "blocked", "failed"] as const;

/** Follows one attempt as it runs again, and stops it at the first message that is not the recorded one. */
export class ReplayChecker {
  readonly record: TaskRecord;
  readonly attempt: RecordedAttempt;
  /** The attempt writes through this, which is how the checker sees each message just as it would be stored. */
  readonly fs: Overlay;
  difference?: Difference;
  skipped?: string;
  /** How many results were taken from the record. */
  served = 0;
  /** How many of the task's messages lie behind. */
  done: number;

  readonly #mayHaveWritten: (path: string) => boolean;
  readonly #stop = new AbortController();
  readonly signal: AbortSignal = this.#stop.signal;
  /** The files that the attempt has looked at since its last message. */
  #accesses: Access[] = [];

  /** `mayHaveWritten` tells whether the run itself may have changed a file or a folder. */
  constructor(record: TaskRecord, attempt: RecordedAttempt, fs: Overlay, mayHaveWritten: (path: string) => boolean) {
    const { paths } = record.folder;
    const append = (path: PurePath, data: string | Uint8Array) => {
      if (path.equals(paths.access)) this.#accesses.push(v.parse(Access, JSON.parse(String(data))));
      else if (path.equals(paths.transcript)) this.#checkMessage(v.parse(Message, JSON.parse(String(data))));
      else fs.append(path, data);
    };
    this.record = record;
    this.attempt = attempt;
    this.fs = { ...fs, append };
    this.done = attempt.start;
    this.#mayHaveWritten = mayHaveWritten;
  }

  /** Returns the notes after `id` that the attempt had read at this point, and holds back those that came later. */
  listNotes(id: number): readonly Note[] {
    const count = this.#takeNext((message) => message.role === "user" && message.note !== undefined).length;
    return this.record.folder.notes.after(id).slice(0, count);
  }

  /** Adds each checkpoint where the record has it, since when one falls due depends on the model's window and faults. */
  restoreCheckpoints(transcript: Transcript): void {
    for (const checkpoint of this.#takeNext(({ role }) => role === "checkpoint")) transcript.append(checkpoint);
  }

  /** Stops the attempt at a difference. Only the first one counts. */
  differ(mismatch: Mismatch): void {
    if (this.signal.aborted) return;
    const { task, messages, accesses } = this.record;
    const wasRead = ({ path, sha256 }: Access) => accesses.some((old) => old.path === path && old.sha256 === sha256);
    const changed = this.#accesses.filter((access) => ["read", "missing"].includes(access.kind) && !wasRead(access));
    const { seq, ts } = messages[Math.min(this.done, this.attempt.end - 1)] ?? { seq: 0, ts: this.attempt.queued.ts };
    this.difference = { task: task.name, seq, ts, ...mismatch, files: [...new Set(changed.map(({ path }) => path))] };
    this.#stop.abort();
  }

  /** Gives up on the task, for a reason that is no difference. */
  skip(reason: string): void {
    if (!this.signal.aborted) this.skipped = reason;
    this.#stop.abort();
  }

  checkEnding(ending: Ending): void {
    const [next, now] = [this.#findNext(), `${ending.kind}: ${ending.summary}`];
    if (next) return this.differ({ what: "the attempt ends sooner", recorded: formatMessage(next), now });
    const { status = "running", summary = "" } = this.attempt.ended ?? {};
    if (!isAmong(OWN_ENDINGS, status) || status === ending.kind) return;
    this.differ({ what: "the attempt ends otherwise", recorded: `${status}: ${summary}`, now });
  }

  #findNext(): Message | undefined {
    return this.done < this.attempt.end ? this.record.messages[this.done] : undefined;
  }

  /** Returns the recorded messages that come next, for as long as they match. */
  #takeNext(matches: (message: Message) => boolean): readonly Message[] {
    const coming = this.record.messages.slice(this.done, this.attempt.end);
    const end = coming.findIndex((message) => !matches(message));
    return end === -1 ? coming : coming.slice(0, end);
  }

  #checkMessage(now: Message): void {
    const recorded = this.#findNext();
    const mismatch = recorded && compareMessages(recorded, now);
    if (!recorded) this.#checkExtraMessage(now);
    else if (mismatch && this.#readsOwnWork(recorded)) this.#serve(recorded);
    else if (mismatch) this.differ(mismatch);
    this.signal.throwIfAborted();
    this.#accesses = [];
    this.done++;
  }

  /** A call that reads what the run itself changed cannot be expected to find what it found half-way through. */
  #readsOwnWork(recorded: Message): recorded is ToolMessage {
    if (recorded.role !== "tool" || recorded.origin !== "data" || wasTurnedAway(recorded.blocks[0])) return false;
    return this.#accesses.some(({ path }) => this.#mayHaveWritten(path));
  }

  /** Lets the recorded result stand. Its saved output is put back too, because the model may go on to read that. */
  #serve({ seq, blocks: [result] }: ToolMessage): void {
    const { folder } = this.record;
    openTaskFolder(this.fs, folder.dir).saveOutput(seq, result.name, folder.readOutput(result));
    this.served++;
  }

  #checkExtraMessage(now: Message): void {
    const { status = "running", summary = "" } = this.attempt.ended ?? {};
    // An attempt fails when its model does, and the reply that comes now is the one that a retry got.
    const isRetried = status === "failed" && now.role === "assistant" && now.origin === "data";
    if (isRetried || !isAmong(OWN_ENDINGS, status)) this.#stop.abort();
    else this.differ({ what: "the attempt goes on", recorded: `${status}: ${summary}`, now: formatMessage(now) });
  }
}
