import {
  ANSWERED,
  inline,
  isAmong,
  ROOT,
  runFiles,
  setApart,
  taskFiles,
  visible,
  visibleJson,
} from "@ancalagon/contracts";
import { DISK } from "@ancalagon/fs";
import { distinctWaiting, nearby, type RunResult, type Waiting } from "@ancalagon/runtime";
import { lacksEvidence, NO_EVIDENCE, printAnswer } from "./answer.ts";
import { printJson, tell } from "./terminal.ts";

const LOG_TAIL = { bytes: 4000, lines: 15 };

/** What holds a task up, and the commands that would move it. */
export function describeWaiting({ task, status, summary, call, commands }: Waiting): string {
  const verbs: Partial<Record<typeof status, string>> = {
    needs_input: "asks",
    idling: "is idle",
    blocked: "is blocked",
    paused: "is paused",
    timed_out: "timed out",
  };
  // A question is all a model's, and a summary of several lines may quote one.
  const words = status === "needs_input" || summary.includes("\n") ? `\n${setApart(summary)}` : ` ${summary}`;
  const args = visibleJson(call?.arguments);
  const whole = call && !visible(summary).includes(args) ? [`In full: ${call.tool} ${args}`] : [];
  return [`${task} ${verbs[status] ?? status}:${words}`, ...whole, ...commands.map((line) => `  ${line}`)].join("\n");
}

/** The end of what the root's last process wrote, which is all there is to go on after a crash. */
function tellLog({ dir, agent }: RunResult): void {
  const log = taskFiles(runFiles(dir).task(ROOT)).stderr(agent);
  const { size } = DISK.stat(log);
  if (size === 0) return;
  const tail = DISK.readBytes(log, { offset: Math.max(0, size - LOG_TAIL.bytes), length: LOG_TAIL.bytes }).toString();
  tell(`${nearby(log)} ends:\n${setApart(tail.trimEnd().split("\n").slice(-LOG_TAIL.lines).join("\n"))}`);
}

/** Says what qualifies the answer before it comes, unless the same screen is about to show that. */
function tellCaveats(result: RunResult, asJson: boolean): void {
  const { outcome, partial } = result;
  if (partial !== undefined && (asJson || !process.stdout.isTTY)) tell(`PARTIAL: ${inline(partial)}`);
  if (outcome.kind === "exhausted") tell("The budget ran out, so this is the answer as it stood on the last turn.");
  if (asJson && lacksEvidence(result)) tell(NO_EVIDENCE);
}

function tellEnding(result: RunResult): void {
  const { outcome, dir } = result;
  if (outcome.kind === "cancelled") tell(`The run was cancelled: ${outcome.summary}.`);
  if (outcome.kind === "crashed") tellLog(result);
  if ("file" in outcome && outcome.file !== undefined) {
    tell(`The checked answer is in ${nearby(runFiles(dir).task(ROOT).join(outcome.file))}`);
  }
}

/** Prints how a run came to rest: the answer on stdout, and on stderr whatever a person must do. */
export async function printResult(result: RunResult, asJson: boolean): Promise<void> {
  const { outcome, partial, waiting, unread, dir } = result;
  tellCaveats(result, asJson);
  if (asJson) printJson({ partial, ...outcome, ...(waiting.length > 0 && { waiting }), run_dir: dir.text });
  else if (isAmong(ANSWERED, outcome.kind)) await printAnswer(result);
  tellEnding(result);
  for (const task of unread) tell(`${task} answered before a note reached it, so the note was never read.`);
  for (const entry of distinctWaiting(waiting)) tell(describeWaiting(entry));
  tell(`Run folder: ${nearby(dir)}`);
}
