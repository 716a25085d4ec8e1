import {
  AcceptedQuotes,
  Access,
  Citation,
  CompactionFailure,
  LedgerEntry,
  Spec,
  Step,
  StoredOutcome,
  TASK_PREFIX,
  taskFiles,
  ToolResult,
} from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import * as v from "valibot";
import { declareAnswerFile } from "./files/answer-file.ts";
import { declareNotes } from "./files/notes.ts";
import { rewindLedger } from "./files/rewind-ledger.ts";
import { declareTranscript } from "./files/transcript.ts";
import { declareWatches } from "./files/watches.ts";
import { upgradeOutcome } from "./format-1.ts";
import { declareJournal } from "./journal.ts";
import { maskAccess, maskCitation, maskEnding, maskLedgerEntry } from "./masked-records.ts";
import { mask, type Secrets } from "./secrets.ts";
import { declareFamily, declareJson, readNumber, type StoredFile } from "./stored-file.ts";
import { hadEnded, wasWritten, type TaskCut } from "./task-cut.ts";

/** The files of one task. Whatever is written through it has the secrets masked. */
export type TaskFolder = ReturnType<typeof openTaskFolder>;

/** Declares each file of a task once, with its schema and its rule for rewinding. It touches no file itself. */
export function openTaskFolder(fs: FileSystem, dir: PurePath, secrets: Secrets = []) {
  const paths = taskFiles(dir);
  const notes = declareNotes(fs, dir, secrets);
  const ofEndedAttempt = (name: string, cut: TaskCut) => hadEnded(readNumber(name), cut);
  const outcomes = declareFamily(fs, dir, /^outcome-\d+\.json$/, ofEndedAttempt);
  const outcome = (agent: number) =>
    declareJson(fs, paths.outcome(agent), {
      schema: StoredOutcome,
      upgrade: upgradeOutcome,
      mask: (ending) => maskEnding(secrets, ending),
    });

  const locateSaved = (saved: string) => dir.join(saved.slice(TASK_PREFIX.length));

  const files = {
    spec: declareJson(fs, paths.spec, { schema: Spec }),
    transcript: declareTranscript(fs, paths.transcript, secrets),
    ledger: declareJournal(fs, paths.ledger, {
      schema: LedgerEntry,
      mask: (entry) => maskLedgerEntry(secrets, entry),
      isSyncedAtOnce: ({ kind }) => kind === "intent",
      isRescued: ({ kind }) => kind === "intent",
      keep: rewindLedger,
    }),
    steps: declareJournal(fs, paths.steps, {
      schema: Step,
      isSyncedAtOnce: () => false,
      keep: (steps, cut) => steps.filter((step) => wasWritten(step, cut) || step.ts < cut.moment),
    }),
    access: declareJournal(fs, paths.access, {
      schema: Access,
      isSyncedAtOnce: () => false,
      mask: (access) => maskAccess(secrets, access),
      keep: (accesses, cut) => accesses.filter((access) => wasWritten(access, cut)),
    }),
    citations: declareJournal(fs, paths.citations, {
      schema: Citation,
      isSyncedAtOnce: () => false,
      mask: (citation) => maskCitation(secrets, citation),
      keep: (citations, cut) => citations.filter((citation) => wasWritten(citation, cut)),
    }),
    citedLines: declareJson(fs, paths.citedLines, { schema: AcceptedQuotes }),
    compactionFailure: declareJson(fs, paths.compactionFailure, {
      schema: CompactionFailure,
      mask: (failure) => ({ ...failure, reason: mask(secrets, failure.reason) }),
      // A task that goes on from a cut may try to compact at once.
      existedAt: () => false,
    }),
    answer: declareAnswerFile(fs, paths.answer, paths.answerEdits),
    answerSchema: declareJson(fs, paths.schema, { schema: v.unknown() }),
    notes,
    watches: declareWatches(fs, dir, notes),
    outputs: declareFamily(fs, paths.outputs, /^\d/, (name, cut) => readNumber(name) <= cut.messages),
    // A replay takes the result of a collection from the record, so nothing would write these files again.
    collected: declareFamily(
      fs,
      paths.collected,
      /\.json$/,
      (name, cut) => cut.purpose === "replay" || cut.collected.has(name.slice(0, -".json".length)),
    ),
    outcomes,
    attemptLogs: declareFamily(fs, dir, /^(stderr-\d+\.log|timed-out-\d+)$/, ofEndedAttempt),
  };

  return {
    ...files,
    fs,
    dir,
    secrets,
    /** The paths serve for a file that another program writes or that a person is pointed to. */
    paths,
    files: Object.values<StoredFile>(files),
    outcome,

    /** Moves an outcome that cannot be read to `<name>.torn`, where no reader finds it. */
    setOutcomeAside: (agent: number) => fs.rename(paths.outcome(agent), dir.join(`${paths.outcome(agent).name}.torn`)),

    /** Returns the limit in seconds at which an attempt's worker ended itself, if it did. */
    findTimeout(agent: number): number | undefined {
      const path = paths.timedOut(agent);
      return fs.stat(path).kind === "file" ? Number(fs.readBytes(path).toString()) : undefined;
    },

    /** Returns the latest attempt that left an outcome, or 0. */
    findLastAgent: () => outcomes.list().reduce((last, name) => Math.max(last, readNumber(name)), 0),

    /** Saves the whole output of the call whose result is message `seq`, with no sync, and returns the path that a model reads it by. */
    saveOutput(seq: number, tool: string, text: string): string {
      const path = paths.outputs.join(`${String(seq).padStart(4, "0")}-${tool}.txt`);
      fs.writeCopy(path, text);
      return TASK_PREFIX + path.relativeTo(dir);
    },

    /** Syncs an output that was saved, for when the transcript holds only its start. */
    syncOutput: (saved: string) => fs.sync([locateSaved(saved), paths.outputs, dir]),

    /** Saves the output of a result again, if a loss of power took some of it. The transcript holds all of one that was not cut. */
    restoreOutput({ text, cut, saved }: ToolResult): void {
      const path = cut || saved === undefined ? undefined : locateSaved(saved);
      if (!path?.parent.equals(paths.outputs)) return;
      const isWhole = fs.stat(path).kind === "file" && fs.readBytes(path).equals(Buffer.from(text));
      if (!isWhole) fs.writeCopy(path, text);
    },

    /** Returns all that a tool gave, of which a result that was cut holds only the start. */
    readOutput({ text, cut, saved }: ToolResult): string {
      return cut && saved !== undefined ? fs.readBytes(locateSaved(saved)).toString() : text;
    },

    /** Saves a copy of a child's answer file, and returns the path that a model reads it by. */
    saveCollected(id: string, answer: Uint8Array): string {
      const path = paths.collected.join(`${id}.json`);
      fs.write(path, answer);
      return TASK_PREFIX + path.relativeTo(dir);
    },
  };
}
