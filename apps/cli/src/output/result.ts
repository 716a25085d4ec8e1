import {
  ANSWERED,
  Finding,
  FreeText,
  inline,
  isAmong,
  isRecord,
  ROOT,
  setApart,
  type Evidence,
} from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import {
  describeCaveats,
  formatRunCommand,
  lookAtRun,
  pickCaveats,
  shortenPath,
  type RunResult,
} from "@ancalagon/runtime";
import { openRunFolder } from "@ancalagon/store";
import { HOST } from "@ancalagon/worker";
import * as v from "valibot";
import { describeWaiting } from "./next-steps.ts";
import { print, printJson, tell } from "./terminal.ts";

/** An answer that is only words, with or without evidence, reads better as words than as JSON. */
const Words = v.strictObject(FreeText.entries);
const WordsWithEvidence = v.strictObject(Finding.entries);

const LOG_TAIL = { bytes: 4000, lines: 15 };

/** A pipe always gets both ends of a range, so that a script has one form to read. */
function describeQuote(cited: Evidence, status: string): string {
  const range =
    "offset" in cited ? ` (${cited.length} bytes at ${cited.offset})` : `:${cited.start_line}-${cited.end_line}`;
  return `${inline(cited.path)}${range} (${status})\n${setApart(cited.quote, "  | ")}`;
}

/** Checks the quotes again, because a role need have no gate. Only our own lines start at the margin. */
async function describeFinding({ dir }: RunResult, finding: Finding): Promise<string[]> {
  if (finding.evidence.length === 0) return [setApart(finding.text)];
  const { describeCheck, verifyRun } = await import("@ancalagon/inspect");
  const verified = await lookAtRun(HOST, { runDir: dir }, (run) => verifyRun(run, { cached: true }));
  const quotes = verified.flatMap((one) => (one.evidence ? [describeQuote(one.evidence, describeCheck(one))] : []));
  return [setApart(finding.text), "Evidence, checked against the files:", ...quotes];
}

/** Prints the root's answer for a person, after what it leaves out. */
async function printForPerson({ dir }: RunResult, caveats: readonly string[]): Promise<void> {
  const { describeAnswer } = await import("@ancalagon/inspect");
  const paragraphs = await lookAtRun(HOST, { runDir: dir }, (run) => describeAnswer(run, process.stdout.columns || 80));
  print("", [...caveats, ...paragraphs].join("\n\n"), "");
}

/** Prints the root's answer for a pipe or a file, after what it leaves out. */
async function printForPipe(result: RunResult, value: unknown, caveats: readonly string[]): Promise<void> {
  const { partial } = result;
  const finding = v.safeParse(WordsWithEvidence, value);
  if (v.is(Words, value)) {
    // A pipe that gets nothing but the model's words has none of ours to confuse them with.
    print(
      partial === undefined ? value.text.replaceAll("\r\n", "\n") : [...caveats, setApart(value.text)].join("\n\n"),
    );
  } else if (finding.success) print([...caveats, ...(await describeFinding(result, finding.output))].join("\n\n"));
  else if (partial === undefined) printJson(value, 2);
  else printJson({ partial, ...(isRecord(value) && !("partial" in value) ? value : { answer: value }) }, 2);
}

/** Shows the end of what a process wrote, which is all that there is to go on after a crash. */
function tellLog(log: PurePath): void {
  const { size } = HOST.fs.stat(log);
  if (size === 0) return;
  const tail = HOST.fs.readBytes(log, { offset: Math.max(0, size - LOG_TAIL.bytes), length: LOG_TAIL.bytes });
  const lines = tail.toString().trimEnd().split("\n").slice(-LOG_TAIL.lines);
  tell(`${shortenPath(log)} ends:`, setApart(lines.join("\n")));
}

function tellEnding({ outcome, dir, agent }: RunResult, isForPerson: boolean): void {
  const root = openRunFolder(HOST.fs, dir).task(ROOT);
  if (outcome.kind === "cancelled") tell(`The run was cancelled: ${outcome.summary}.`);
  if (outcome.kind === "crashed") tellLog(root.paths.stderr(agent));
  if ("file" in outcome && outcome.file) tell(`The checked answer is in ${shortenPath(root.dir.join(outcome.file))}`);
  else if (isForPerson) tell(`The answer is the "value" in ${shortenPath(root.outcome(agent).path)}`);
  if (isForPerson) tell("To read all of it as a page:", `  ${formatRunCommand({ dir }, "report")}`);
}

/** Prints how a run came to rest: the answer on stdout, and on stderr whatever a person must do. */
export async function printResult(result: RunResult, asJson: boolean): Promise<void> {
  const { outcome, rerun, waiting, unread, dir } = result;
  const value = "value" in outcome ? outcome.value : { text: outcome.summary };
  const caveats = pickCaveats(result);
  const isAnswered = isAmong(ANSWERED, outcome.kind);
  const isForPerson = isAnswered && !asJson && process.stdout.isTTY;
  // An answer on a terminal starts with the caveats. A pipe or a JSON value may hide them, so then stderr has them too.
  if (!isForPerson) tell(...describeCaveats(caveats));
  if (asJson) printJson({ ...caveats, ...outcome, ...(waiting.length > 0 && { waiting }), run_dir: dir.text });
  else if (isForPerson) await printForPerson(result, describeCaveats(caveats));
  else if (isAnswered) await printForPipe(result, value, describeCaveats(caveats));
  tellEnding(result, isForPerson);
  for (const task of unread) tell(`${task} answered before a note reached it, so the note was never read.`);
  tell(...describeWaiting(waiting));
  if (rerun !== undefined) tell("To ask only what is missing:", `  ${rerun}`);
  tell(`Run folder: ${shortenPath(dir)}`);
}
