import { ANSWERED, isAmong, ROOT, setApart, visible, visibleJson } from "@ancalagon/contracts";
import { DISK } from "@ancalagon/fs";
import {
  dedupeWaiting,
  describeCaveats,
  pickCaveats,
  shortenPath,
  type RunResult,
  type Waiting,
} from "@ancalagon/runtime";
import { openRunFolder } from "@ancalagon/store";
import { isProse, printAnswer } from "./answer.ts";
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
  const log = openRunFolder(DISK, dir).task(ROOT).paths.stderr(agent);
  const { size } = DISK.stat(log);
  if (size === 0) return;
  const tail = DISK.readBytes(log, { offset: Math.max(0, size - LOG_TAIL.bytes), length: LOG_TAIL.bytes }).toString();
  tell(`${shortenPath(log)} ends:\n${setApart(tail.trimEnd().split("\n").slice(-LOG_TAIL.lines).join("\n"))}`);
}

function tellEnding(result: RunResult): void {
  const { outcome, dir } = result;
  if (outcome.kind === "cancelled") tell(`The run was cancelled: ${outcome.summary}.`);
  if (outcome.kind === "crashed") tellLog(result);
  if ("file" in outcome && outcome.file !== undefined) {
    tell(`The checked answer is in ${shortenPath(openRunFolder(DISK, dir).task(ROOT).dir.join(outcome.file))}`);
  }
}

/** Words on a terminal start with the caveats themselves. A pipe or a JSON value may hide them from the person. */
function showsCaveats(result: RunResult, asJson: boolean): boolean {
  return !asJson && process.stdout.isTTY && isProse(result);
}

/** Prints how a run came to rest: the answer on stdout, and on stderr whatever a person must do. */
export async function printResult(result: RunResult, asJson: boolean): Promise<void> {
  const { outcome, rerun, waiting, unread, dir } = result;
  const caveats = pickCaveats(result);
  if (!showsCaveats(result, asJson)) for (const line of describeCaveats(caveats)) tell(line);
  if (asJson) printJson({ ...caveats, ...outcome, ...(waiting.length > 0 && { waiting }), run_dir: dir.text });
  else if (isAmong(ANSWERED, outcome.kind)) await printAnswer(result);
  tellEnding(result);
  for (const task of unread) tell(`${task} answered before a note reached it, so the note was never read.`);
  for (const entry of dedupeWaiting(waiting)) tell(describeWaiting(entry));
  if (rerun !== undefined) tell(`To ask only what is missing:\n  ${rerun}`);
  tell(`Run folder: ${shortenPath(dir)}`);
}
