// What `verify` does. It is loaded only for that command.
import { ANSWERED, counted, inline, isAmong, RETRYABLE, ROOT } from "@ancalagon/contracts";
import { describeRange, verifyRun, type VerifiedCitation, type VerifyOptions } from "@ancalagon/inspect";
import { findTask, makeGapFinder, openRun } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { RunFlags } from "./define-command.ts";
import { EXIT } from "./output/exit.ts";
import { print, printJson, tell } from "./output/terminal.ts";

type Flags = RunFlags & VerifyOptions;

function describe({ task, at, status, evidence, fault, in_original }: VerifiedCitation): string {
  const place = evidence
    ? `  ${inline(evidence.path)}, ${describeRange(evidence)}${in_original ? " (outside --root, so read in the original)" : ""}`
    : "";
  const line = `${status.padEnd(8)} ${task === ROOT ? "" : `${task}: `}${at}${place}`;
  return fault ? `${line}\n         ${inline(fault)}` : line;
}

function summarise(citations: readonly VerifiedCitation[], { all }: Flags): string {
  if (citations.length === 0) {
    return all
      ? "This run has no citations."
      : "The answer has no citations. --all also checks other tasks, and notes.";
  }
  const groups = Map.groupBy(citations, ({ status }) => status);
  const counts = [...groups].map(([status, { length }]) => `${length} ${status}`).join(", ");
  const byQuote = citations.filter(({ compared }) => compared === "quote").length;
  return [
    `${counted(citations.length, "citation")}: ${counts}. Intact means that the cited lines are as they were, not that the claim is true.`,
    ...(byQuote > 0
      ? [`For ${byQuote} of them the run kept only the quote, so the rest of those lines was not compared.`]
      : []),
  ].join("\n");
}

export async function verify(flags: Flags): Promise<void> {
  await using run = await openRun(HOST, flags, "look");
  const task = await findTask(run, flags.task ?? ROOT);
  const { name, status } = task;
  const partial = makeGapFinder(run, await run.bus.tasks({ statuses: RETRYABLE })).findCaveat(task);
  const caveat = partial === undefined ? [] : [`PARTIAL: ${inline(partial)}`];
  const hasAnswer = flags.all || isAmong(ANSWERED, status);
  const citations = await verifyRun(run, flags);
  const ok = hasAnswer && citations.every((citation) => citation.status === "intact");
  if (!hasAnswer) tell(`${name} has no answer to check: it is ${status}. --all checks what there is so far.`);
  if (flags.json) printJson({ partial, run_dir: run.folder.dir.text, ok, citations });
  else if (hasAnswer) print([...caveat, ...citations.map(describe), summarise(citations, flags)].join("\n"));
  if (!ok) process.exitCode = EXIT.failed;
}
