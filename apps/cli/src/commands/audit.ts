import { formatCount, inline } from "@ancalagon/contracts";
import type { Audit, AuditOptions, AuditPlan } from "@ancalagon/inspect";
import { describeCaveats, describeSpend, openRun, shortenPath, type Run } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { defineRunCommand, parseCount, parseOrdinal, parseText, type RunFlags } from "../define-command.ts";
import { createInterrupts } from "../interrupts.ts";
import { superviseAsks } from "../output/ask-progress.ts";
import { chooseExitCode, EXIT } from "../output/exit.ts";
import { canPrompt, confirmSpending, dropTypeAhead, parseYesOrNo, prompt } from "../output/prompt.ts";
import { print, printJson, tell } from "../output/terminal.ts";

type AuditFlags = RunFlags & AuditOptions & { readonly model?: string; readonly yes?: boolean };

const STOPPED =
  "The audit has not finished, so there is no rate. The same command keeps the verdicts so far, and goes on.";

/** A map is asked for one short quote of each function, which points at its claim and is not meant to prove it. */
const MAP_CONTEXT = 40;

function parseVerdict(text: string) {
  if (text === "?") return { supported: null, reason: "The person could not tell." };
  const said = parseYesOrNo(text);
  return said && { supported: said.isYes, reason: said.reason ?? "" };
}

async function askPerson(run: Run, plan: AuditPlan): Promise<Audit | undefined> {
  const { auditByPerson, describeClaim } = await import("@ancalagon/inspect");
  const interrupts = createInterrupts("Stopping.");
  interrupts.listen();
  await dropTypeAhead();
  tell(
    `You are the judge of ${formatCount(plan.drawn.length, "claim")}. To have a model judge, add --model NAME.`,
    "Type y, or n and perhaps a reason, or ? if you cannot tell, which is not support. Ctrl-D stops for now.",
  );
  const recorded = await auditByPerson(run, plan, (claim, number) => {
    tell("", `Claim ${number} of ${plan.drawn.length}, at ${inline(claim.at)}:`, describeClaim(claim));
    return prompt("Do these lines support it? [y/n/?] ", parseVerdict, interrupts.signals.signal);
  });
  if (recorded) return recorded;
  tell(STOPPED);
  process.exitCode = interrupts.findExitCode() ?? EXIT.waiting;
  return undefined;
}

async function askModel(run: Run, plan: AuditPlan, flags: AuditFlags): Promise<Audit | undefined> {
  const { prepareModelAudit } = await import("@ancalagon/inspect");
  const prepared = await prepareModelAudit(run, plan, flags);
  tell(`The judge is ${inline(prepared.model)}. ${describeSpend(prepared.forecast)}`);
  if (!flags.yes && !(await confirmSpending(prepared.forecast))) {
    process.exitCode = EXIT.failed;
    tell("Nothing was asked.");
    return undefined;
  }
  const { result, waiting, interrupted } = await superviseAsks(
    { runDir: await prepared.open() },
    {
      expected: prepared.forecast.asks,
      stopping: "Stopping. Press Ctrl-C again not to wait for replies.",
      nameAsk: ({ at }) => [at],
    },
  );
  const recorded = await prepared.record(result);
  if (recorded) return recorded;
  tell(...waiting, STOPPED);
  process.exitCode = chooseExitCode(result, interrupted);
  return undefined;
}

/** Puts a run's audits on the site of its map, if it has one. Returns the page that it changed. */
export async function showAuditsOnMap(run: Run) {
  const { findSite, showAudits } = await import("@ancalagon/map");
  const { renderAudits } = await import("@ancalagon/inspect");
  const site = findSite(HOST.fs, run.folder.dir);
  // A judge's reason tends to quote the lines.
  const audits = site && (await renderAudits(run, { withReasons: site.hasSource }));
  return audits && showAudits(HOST.fs, site.output, audits);
}

async function audit(flags: AuditFlags): Promise<void> {
  const { describeAudit, planAudit } = await import("@ancalagon/inspect");
  await using run = await openRun(HOST, flags, "look");
  const { isMapRun } = await import("@ancalagon/map");
  const plan = await planAudit(run, { context: isMapRun(HOST, run.folder.dir) ? MAP_CONTEXT : 0, ...flags });
  const done = flags.model === undefined && canPrompt() ? await askPerson(run, plan) : await askModel(run, plan, flags);
  if (!done) return;
  const { caveats } = plan;
  if (flags.json) printJson({ ...caveats, ...done, run_dir: run.folder.dir.text });
  else print([...describeCaveats(caveats), ...describeAudit(done)].join("\n\n"));
  const site = await showAuditsOnMap(run);
  tell(
    `The report of ${shortenPath(run.folder.dir)} now shows this audit${site ? `, and so does ${shortenPath(site)}` : ""}.`,
  );
  if (done.no_verdict > 0) process.exitCode = EXIT.partial;
}

export const auditCommand = defineRunCommand(
  "audit",
  "estimate how many claims their quotes do not support",
  "--sample 100 --model other-model",
)
  .option("--sample <count>", "how many claims to draw (default: 50)", parseOrdinal)
  .option("--seed <number>", "the same seed draws the same claims (default: 1)", parseCount)
  .option(
    "--context <lines>",
    `also show the judge so many lines around the cited ones (default: 0, and ${MAP_CONTEXT} for a map)`,
    parseCount,
  )
  .option("--model <name>", "the judge (default: you on a terminal, and otherwise the run's model)", parseText)
  .option("--yes", "do not ask before a large spend")
  .option("--json", "print the audit as one JSON object")
  .action(audit);
