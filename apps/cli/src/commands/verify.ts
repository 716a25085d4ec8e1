import { ANSWERED, formatCount, inline, isAmong, RETRYABLE, ROOT } from "@ancalagon/contracts";
import type { VerifiedCitation, VerifyOptions } from "@ancalagon/inspect";
import { describeCaveats, findTask, makeGapFinder, openRun } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { defineRunCommand, parseText, type RunFlags } from "../define-command.ts";
import { EXIT } from "../output/exit.ts";
import { print, printJson, tell } from "../output/terminal.ts";

function printTally(citations: readonly VerifiedCitation[]): void {
  const groups = Map.groupBy(citations, ({ status }) => status);
  const counts = [...groups].map(([status, { length }]) => `${length} ${status}`).join(", ");
  const meaning = "Intact means that the cited lines are as they were, not that the claim is true.";
  print(`${formatCount(citations.length, "citation")}: ${counts}. ${meaning}`);
  const { length } = citations.filter(({ compared }) => compared === "quote");
  if (length > 0)
    print(`For ${length} of them the run kept only the quote, so the rest of those lines was not compared.`);
}

async function verify(flags: RunFlags & VerifyOptions): Promise<void> {
  const { describeCitation, verifyRun } = await import("@ancalagon/inspect");
  await using run = await openRun(HOST, flags, "look");
  const task = await findTask(run, flags.task ?? ROOT);
  const partial = makeGapFinder(run, await run.bus.tasks({ statuses: RETRYABLE })).findCaveat(task);
  const hasAnswer = flags.all || isAmong(ANSWERED, task.status);
  const citations = await verifyRun(run, flags);
  const ok = hasAnswer && citations.every(({ status }) => status === "intact");
  if (!ok) process.exitCode = EXIT.failed;
  if (!hasAnswer) tell(`${task.name} has no answer to check: it is ${task.status}. --all checks what there is so far.`);
  if (flags.json) return printJson({ partial, run_dir: run.folder.dir.text, ok, citations });
  if (!hasAnswer) return;

  print(...describeCaveats({ partial: partial && inline(partial) }));
  for (const citation of citations) print(describeCitation(citation));
  if (citations.length > 0) printTally(citations);
  else if (flags.all) print("This run has no citations.");
  else print("The answer has no citations. --all also checks other tasks, and notes.");
}

const DESCRIPTION = "check that the lines which the answer cites are as they were, with no model";

export const verifyCommand = defineRunCommand("verify", DESCRIPTION, "--against ../v2")
  .option("--task <task>", "whose answer (default: the root's)", parseText)
  .option("--all", "every task's answer, and all that was noted with cite")
  .option("--against <folder>", "another checkout, read in place of the config's folder", parseText)
  .option("--root <folder>", "have --against stand for this folder instead, as the config writes it", parseText)
  .option("--json", "print it as JSON")
  .action(verify);
