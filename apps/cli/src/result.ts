import { ANSWERED, Finding, isAmong, ROOT, runFiles, taskFiles, type Evidence } from "@ancalagon/contracts";
import { DISK } from "@ancalagon/fs";
import { distinctWaiting, nearby, type RunResult, type TaskOutcome, type Waiting } from "@ancalagon/runtime";
import * as v from "valibot";
import { print, printJson, tell } from "./terminal.ts";

/** An answer that is only words, with or without evidence, reads better as words than as JSON. */
const Prose = v.strictObject(Finding.entries);

const LOG_TAIL = { bytes: 4000, lines: 15 };

function cite(evidence: Evidence): string {
  const range =
    "offset" in evidence
      ? ` (${evidence.length} bytes at ${evidence.offset})`
      : `:${evidence.start_line}-${evidence.end_line}`;
  return `\n${evidence.path}${range}\n${evidence.quote.replaceAll(/^/gm, "  | ")}`;
}

function printAnswer(outcome: TaskOutcome): void {
  const value = "value" in outcome ? outcome.value : { text: outcome.summary };
  const prose = v.safeParse(Prose, value);
  if (prose.success) print([prose.output.text, ...prose.output.evidence.map(cite)].join("\n"));
  else printJson(value, 2);
}

/** What holds a task up, and the commands that would move it. */
export function describeWaiting({ task, status, summary, call, commands }: Waiting): string {
  const verbs: Partial<Record<typeof status, string>> = {
    needs_input: "asks",
    idling: "is idle",
    blocked: "is blocked",
    paused: "is paused",
    timed_out: "timed out",
  };
  const args = JSON.stringify(call?.arguments);
  const whole = call && !summary.includes(args) ? [`In full: ${call.tool} ${args}`] : [];
  return [`${task} ${verbs[status] ?? status}: ${summary}`, ...whole, ...commands.map((line) => `  ${line}`)].join(
    "\n",
  );
}

/** The end of what the root's last process wrote, which is all there is to go on after a crash. */
function tellLog({ dir, agent }: RunResult): void {
  const log = taskFiles(runFiles(dir).task(ROOT)).stderr(agent);
  const { size } = DISK.stat(log);
  if (size === 0) return;
  const tail = DISK.readBytes(log, { offset: Math.max(0, size - LOG_TAIL.bytes), length: LOG_TAIL.bytes }).toString();
  tell(`${nearby(log)} ends:\n${tail.trimEnd().split("\n").slice(-LOG_TAIL.lines).join("\n")}`);
}

function tellEnding(result: RunResult): void {
  const { outcome, dir } = result;
  if (outcome.kind === "exhausted") tell("The budget ran out, so this is the answer as it stood on the last turn.");
  if (outcome.kind === "cancelled") tell(`The run was cancelled: ${outcome.summary}.`);
  if (outcome.kind === "crashed") tellLog(result);
  if ("file" in outcome && outcome.file !== undefined) {
    tell(`The checked answer is in ${nearby(runFiles(dir).task(ROOT).join(outcome.file))}`);
  }
}

/** Prints how a run came to rest: the answer on stdout, and on stderr whatever a person must do. */
export function printResult(result: RunResult, asJson: boolean): void {
  const { outcome, partial, waiting, unread, dir } = result;
  if (partial !== undefined) tell(`PARTIAL: ${partial}`);
  if (asJson) printJson({ partial, ...outcome, ...(waiting.length > 0 && { waiting }), run_dir: dir.text });
  else if (isAmong(ANSWERED, outcome.kind)) printAnswer(outcome);
  tellEnding(result);
  for (const task of unread) tell(`${task} answered before a note reached it, so the note was never read.`);
  for (const entry of distinctWaiting(waiting)) tell(describeWaiting(entry));
  tell(`Run folder: ${nearby(dir)}`);
}
