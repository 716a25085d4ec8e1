import { ANSWERED, counted, inline, isAmong, RETRYABLE, ROOT } from "@ancalagon/contracts";
import {
  describeRange,
  findCaveat,
  findTask,
  lookAtRun,
  verifyRun,
  type Run,
  type Verified,
  type VerifyOptions,
} from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { Command } from "commander";
import { EXIT } from "../output/exit.ts";
import { commandOnRun, someText, type RunFlags } from "../options.ts";
import { print, printJson, tell } from "../output/terminal.ts";

type Flags = RunFlags & VerifyOptions;

function describe({ task, at, status, evidence, fault, in_original }: Verified): string {
  const place = evidence
    ? `  ${inline(evidence.path)}, ${describeRange(evidence)}${in_original ? " (outside --root, so read in the original)" : ""}`
    : "";
  const line = `${status.padEnd(8)} ${task === ROOT ? "" : `${task}: `}${at}${place}`;
  return fault ? `${line}\n         ${inline(fault)}` : line;
}

function summarise(citations: readonly Verified[], { all }: Flags): string {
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

async function verify(run: Run, flags: Flags): Promise<void> {
  const task = await findTask(run, flags.task ?? ROOT);
  const { name, status } = task;
  const partial = findCaveat(run, task, await run.bus.tasks({ statuses: RETRYABLE }));
  const caveat = partial === undefined ? [] : [`PARTIAL: ${inline(partial)}`];
  const hasAnswer = flags.all || isAmong(ANSWERED, status);
  const citations = await verifyRun(run, flags);
  const ok = hasAnswer && citations.every((citation) => citation.status === "intact");
  if (!hasAnswer) tell(`${name} has no answer to check: it is ${status}. --all checks what there is so far.`);
  if (flags.json) printJson({ partial, run_dir: run.dir.text, ok, citations });
  else if (hasAnswer) print([...caveat, ...citations.map(describe), summarise(citations, flags)].join("\n"));
  if (!ok) process.exitCode = EXIT.failed;
}

export function addVerify(program: Command): void {
  commandOnRun(
    program,
    "verify",
    "check that the lines which the answer cites are as they were, with no model",
    "verify --against ../v2",
  )
    .option("--task <task>", "whose answer (default: the root's)", someText)
    .option("--all", "every task's answer, and all that was noted with cite")
    .option("--against <folder>", "another checkout, read in place of the config's folder", someText)
    .option("--root <folder>", "have --against stand for this folder instead, as the config writes it", someText)
    .option("--json", "print it as JSON")
    .action((flags: Flags) => lookAtRun(HOST, flags, (run) => verify(run, flags)));
}
