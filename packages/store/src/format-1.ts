import {
  CallStatus,
  isRecord,
  TIMER_NOTE,
  type AgentEvent,
  type StoredOutcome,
  type TaskState,
} from "@ancalagon/contracts";
import * as v from "valibot";
import type { Notes } from "./files/notes.ts";

// Format 1 kept some facts only in its messages' words. This is the one file that reads them back out, so the
// wording below is that of format 1 and never changes. A record is upgraded as it is read, and stays as it is on disk.

const STATUS_BY_WORDING: readonly (readonly [RegExp, CallStatus])[] = [
  [/^interrupted: /, "interrupted"],
  [/^(Not run: |Unknown tool |Invalid arguments, so |Refused: \S+ was not offered )/, "not_run"],
  [/^Refused: /, "refused"],
];

const REJECTED = "The reviewer rejected this answer:";
const CUT = /\n\[Output cut: it has [^\n]*\]$/;
const NUMBERED_LINE = /(?:^|\n)([1-9]\d*)\t/g;
const TIMER = "Your timer has woken you.";
const TIMER_REASON = "its time has come";
const LIMIT = "To go on, raise it and continue the run with --config.";

const OldResult = v.looseObject({ name: v.string(), text: v.string(), is_error: v.boolean() });

function findStatus(text: string, origin: unknown): CallStatus {
  if (origin === "harness" && text.startsWith(REJECTED)) return "rejected";
  return STATUS_BY_WORDING.find(([wording]) => wording.test(text))?.[1] ?? "failed";
}

function upgradeResult({ is_error, ...result }: v.InferOutput<typeof OldResult>, origin: unknown): unknown {
  const { name, text } = result;
  const numbers = name === "read_file" && !is_error ? [...text.matchAll(NUMBERED_LINE)] : [];
  return {
    ...result,
    status: is_error ? findStatus(text, origin) : "ok",
    ...(CUT.test(text) && { cut: true }),
    ...(numbers.length > 0 && { lines: [Number(numbers[0]?.[1]), Number(numbers.at(-1)?.[1])] }),
  };
}

/** Returns a line of a transcript as format 2 has it. */
export function upgradeMessage(message: unknown): unknown {
  if (!isRecord(message) || !Array.isArray(message.blocks)) return message;
  const block: unknown = message.blocks[0];
  if (!isRecord(block)) return message;
  if ("is_error" in block && v.is(OldResult, block)) {
    return { ...message, blocks: [upgradeResult(block, message.origin)] };
  }
  return message.origin === "harness" && block.text === TIMER ? { wake: "timer", ...message } : message;
}

/** Returns an outcome as format 2 has it. */
export function upgradeOutcome(outcome: unknown): unknown {
  if (!isRecord(outcome) || outcome.kind !== "paused") return outcome;
  return String(outcome.summary).endsWith(LIMIT) ? { cause: "limit", ...outcome } : outcome;
}

/** Leaves the timer's note for a task that format 1 had queued for its timer. Format 1 left none, and the attempt guessed. */
export function upgradeQueuedTask({ summary }: TaskState, slept: StoredOutcome | undefined, notes: Notes): void {
  // A round that follows at once was queued for the same reason, with no timer.
  if (summary !== TIMER_REASON || slept?.kind !== "idling" || !slept.wake?.after_s) return;
  if (!notes.after(0).some(({ wake }) => wake)) notes.post(TIMER_NOTE);
}

/**
 * Returns those of a run's `attempts` that came with a copy of its folder. Format 1 did not record a run's place. But the
 * root's spec is written before any attempt and never again, so a spec that is newer than an attempt is a copy.
 */
export function pickCopiedAttempts(
  attempts: readonly number[],
  specChangedMs: number,
  events: readonly AgentEvent[],
): number[] {
  const earlier = events.filter(({ status, ts }) => status === "running" && Date.parse(ts) < Math.floor(specChangedMs));
  const copied = new Set(earlier.map(({ agent }) => agent));
  return attempts.filter((agent) => copied.has(agent));
}
