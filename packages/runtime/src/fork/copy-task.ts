import {
  Access,
  AnswerEdit,
  Citation,
  jsonLines,
  LedgerEntry,
  readJournal,
  Step,
  taskFiles,
  timeoutFile,
  timestamp,
  type Message,
} from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";
import { answerAfter, exchangesIn, notesRead } from "@ancalagon/session";
import type { AttemptLog } from "../attempt-log.ts";
import type { Host } from "../host.ts";

/** A task as the source has it, and how much of it the fork keeps. */
export interface TaskCut {
  readonly from: PurePath;
  readonly to: PurePath;
  readonly messages: readonly Message[];
  readonly kept: readonly Message[];
  /** When the cut was. */
  readonly moment: string;
  /** As they stood at the cut. */
  readonly attempts: readonly AttemptLog[];
  /** The keys under which it had changed its children by then. */
  readonly keys: readonly string[];
}

function copyFolder(fs: FileSystem, from: PurePath, to: PurePath, isWanted: (path: PurePath) => boolean): void {
  for (const { name, kind } of fs.list(from)) {
    const path = from.join(name);
    if (kind === "folder") copyFolder(fs, path, to.join(name), isWanted);
    else if (kind === "file" && isWanted(path)) fs.write(to.join(name), fs.readBytes(path));
  }
}

function wantedIn({ from, kept, attempts }: TaskCut): (path: PurePath) => boolean {
  const files = taskFiles(from);
  const rewritten = [files.setback, files.transcript, files.ledger, files.steps, files.access, files.citations];
  const ended = new Set(attempts.flatMap(({ agent, ended: ending }) => (ending ? [agent] : [])));
  const read = notesRead(kept);
  return (path) => {
    const number = Number(/\d+/.exec(path.name)?.[0]);
    if (/\.(torn|tmp)$/.test(path.name) || rewritten.some((file) => file.equals(path))) return false;
    if (path.parent.equals(files.outputs)) return number <= kept.length;
    if (path.parent.equals(files.notes)) return number <= read;
    const ofAttempt = [files.outcome(number), files.stderr(number), timeoutFile(from, number)];
    return ofAttempt.some((file) => file.equals(path)) ? ended.has(number) : true;
  };
}

/**
 * The ledger of the turns that are kept. Of a call that the cut leaves open, the fork is told what the source went on to
 * learn, so that it repeats no effect. Leave to make the call is not passed on, since the source may use it.
 */
function ledgerOf({ fs, clock }: Host, { from, messages, kept, keys }: TaskCut): LedgerEntry[] {
  const entries = readJournal(fs, taskFiles(from).ledger, LedgerEntry);
  const turns = new Set(kept.flatMap((message) => (message.role === "assistant" ? [message.turn] : [])));
  const finished = new Set(exchangesIn(messages).flatMap(({ effect, result }) => (result ? [effect] : [])));
  const byEffect = Map.groupBy(entries, (entry) => (entry.kind === "turn" ? "" : entry.effect));
  const ofCalls = exchangesIn(kept).flatMap(({ effect, result }): LedgerEntry[] => {
    const history = byEffect.get(effect) ?? [];
    const last = history.at(-1)?.kind;
    if (result) return history;
    if (last === "approved" || last === "not_happened") return [];
    if (last !== "intent" || !finished.has(effect)) return history;
    return [
      ...history,
      { kind: "happened", effect, reason: "it ran in the source of this fork", ts: timestamp(clock) },
    ];
  });
  // A function's calls leave no reply, and it needs their turn's id to know its children again.
  const isKept = (id: string) => turns.has(id) || keys.some((key) => key.startsWith(id));
  return [...entries.filter((entry) => entry.kind === "turn" && isKept(entry.id)), ...ofCalls];
}

/** Takes back what later calls did to the answer file. One that the cut leaves open counts as made, as in the ledger. */
function rewindAnswer(fs: FileSystem, { from, to, kept }: TaskCut): void {
  const effects = new Set(exchangesIn(kept).map(({ effect }) => effect));
  const all = readJournal(fs, taskFiles(from).answerEdits, AnswerEdit);
  const edits = all.filter(({ effect }) => effects.has(effect));
  if (edits.length === all.length) return;
  const [{ answer, answerEdits }, content] = [taskFiles(to), answerAfter(edits)];
  fs.write(answerEdits, jsonLines(edits));
  if (content !== undefined) fs.write(answer, content);
  else if (fs.stat(answer).kind === "file") fs.remove(answer);
}

/** Writes a task's folder as it was at the cut. */
export function copyTask(host: Host, cut: TaskCut): void {
  const { fs } = host;
  const [from, to] = [taskFiles(cut.from), taskFiles(cut.to)];
  const last = cut.kept.at(-1);
  const isBefore = ({ agent, ts }: { agent: number; ts: string }) =>
    cut.attempts.some((attempt) => attempt.agent === agent && (attempt.ended || ts <= (last?.ts ?? "")));
  const journals = new Map<PurePath, readonly unknown[]>([
    [to.transcript, cut.kept],
    [to.ledger, ledgerOf(host, cut)],
    [to.steps, readJournal(fs, from.steps, Step).filter((step) => isBefore(step) || step.ts < cut.moment)],
    [to.access, readJournal(fs, from.access, Access).filter(isBefore)],
    [to.citations, readJournal(fs, from.citations, Citation).filter(isBefore)],
  ]);
  copyFolder(fs, cut.from, cut.to, wantedIn(cut));
  for (const [path, records] of journals) {
    if (records.length > 0) fs.write(path, jsonLines(records));
  }
  rewindAnswer(fs, cut);
}
