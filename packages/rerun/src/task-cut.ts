import { ANSWERED, isAmong, shortName, type AgentEvent, type Message } from "@ancalagon/contracts";
import type { AttemptLog, Host } from "@ancalagon/runtime";
import { rewind, type CallAtCut, type TaskCut, type TaskFolder } from "@ancalagon/store";
import { countNotesRead, pairCalls, type PairedCall } from "@ancalagon/transcript";

/** A task's whole transcript, of which `kept` messages lie before a cut, and the events that lie before that cut. */
interface CutRequest extends Pick<TaskCut, "purpose" | "moment"> {
  readonly messages: readonly Message[];
  readonly kept: number;
  readonly attempts: readonly AttemptLog[];
  readonly childEvents: readonly AgentEvent[];
}

/** Describes a cut in the terms that the store rewinds a task's files by. */
export function describeCut({ purpose, moment, messages, kept, attempts, childEvents }: CutRequest): TaskCut {
  const before = messages.slice(0, kept);
  const made = new Set(pairCalls(before).map(({ effect }) => effect));
  const placeCall = ({ effect, result }: PairedCall): CallAtCut => {
    if (!made.has(effect)) return "made later";
    if (!result) return "open";
    return result.seq <= kept ? "settled" : "settled later";
  };
  // A parent also collects a question or a failure, but only an answer comes with a file.
  const answered = new Set(
    childEvents.flatMap(({ status, agent }) => (status !== "collected" && isAmong(ANSWERED, status) ? [agent] : [])),
  );
  const collected = childEvents.filter(({ status, agent }) => status === "collected" && answered.has(agent));
  return {
    purpose,
    moment,
    messages: kept,
    lastMessageAt: before.at(-1)?.ts ?? "",
    notes: countNotesRead(before),
    attempts: new Map(attempts.map(({ agent, ended }) => [agent, ended ? "ended" : "live"])),
    calls: new Map(pairCalls(messages).map((paired) => [paired.effect, placeCall(paired)])),
    turns: new Set(before.flatMap((message) => (message.role === "assistant" ? [message.turn] : []))),
    keys: childEvents.flatMap(({ key }) => key ?? []),
    collected: new Set(collected.map(({ task }) => shortName(task))),
  };
}

/** Makes `to` hold a task's folder as it was at `cut`, with the files that the host's add-ons keep there. */
export function rewindTask(host: Host, from: TaskFolder, to: Pick<TaskFolder, "fs" | "dir">, cut: TaskCut): void {
  const addOnFiles = host.addOns.flatMap((addOn) => addOn.declareFiles?.(from) ?? []);
  rewind(from, to, cut, addOnFiles);
}
