import { formatCount, isRecord } from "@ancalagon/contracts";
import type { Described, DescribeOptions, MapForecast, MapOptions, MapPlan, MapResult } from "@ancalagon/map";
import { describeSpend, lookAtRun, shortenPath, UsageError, type Run } from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import { Option } from "commander";
import { addText, defineCommand, parseText } from "../define-command.ts";
import { superviseAsks } from "../output/ask-progress.ts";
import { chooseExitCode, EXIT } from "../output/exit.ts";
import { describeMap } from "../output/map-summary.ts";
import { showProgressBar } from "../output/progress.ts";
import { confirmSpending } from "../output/prompt.ts";
import { print, printJson, tell } from "../output/terminal.ts";
import { showAuditsOnMap } from "./audit.ts";

type MapFlags = Partial<DescribeOptions> & { readonly json?: boolean; readonly yes?: boolean };

async function writeMap(options: MapOptions, described?: Described): Promise<MapResult> {
  const { mapFolder } = await import("@ancalagon/map");
  const bar = await showProgressBar("Parsing", "Resolving references and writing the site");
  const onViews = (done: number, total: number) => bar.update(done, total + 1, "Making views");
  return mapFolder(HOST, { ...options, onViews, onProgress: bar.update }, described).finally(bar.end);
}

async function printMap(result: MapResult, asJson = false): Promise<void> {
  const summary = (await import("@ancalagon/map")).summarize(result);
  if (asJson) printJson(summary);
  else print(...describeMap(summary));
}

async function mapFacts(flags: MapFlags): Promise<void> {
  if (flags.dryRun || flags.fresh || flags.reuse !== undefined)
    throw new UsageError("--dry-run, --fresh and --reuse are about a model's descriptions. Add --model NAME.");
  const { checkOutput, findNamedRun } = await import("@ancalagon/map");
  const hadDescriptions = findNamedRun(HOST.fs, checkOutput(HOST, flags)) !== undefined;
  await printMap(await writeMap(flags), flags.json);
  if (hadDescriptions)
    tell("The map that was there had a model's descriptions. Its run still has them, and --model brings them back.");
}

function describeForecast(forecast: MapForecast): string {
  const taken = forecast.reused > 0 ? ` ${formatCount(forecast.reused, "earlier answer")} will be reused.` : "";
  return describeSpend(forecast) + taken;
}

/** Supervises a map's run. A site that is marked as partial is written first, so that even a kill leaves one. */
async function supervise(plan: MapPlan, options: MapOptions) {
  const { readSoFar } = await import("@ancalagon/map");
  async function onStart({ folder }: Run): Promise<void> {
    if (plan.forecast.asks > 0) await writeMap(options, await readSoFar(HOST, plan, folder.dir));
  }
  return superviseAsks(
    { ...plan.options, onStart },
    {
      expected: plan.forecast.asks,
      stopping: "Stopping, and writing what is described so far. Press Ctrl-C again not to wait for replies.",
      nameAsk: (input) => Object.values(input).map((item) => isRecord(item) && item.name),
    },
  );
}

/** A map that describes nothing anew keeps the audits of the one before it. */
async function keepAudits(run: Run): Promise<void> {
  await (await import("@ancalagon/inspect")).inheritAudits(run);
  await showAuditsOnMap(run);
}

async function mapWithModel(flags: MapFlags & DescribeOptions): Promise<void> {
  const { planRun, readDescribed } = await import("@ancalagon/map");
  if (process.stderr.isTTY) tell("Reading the code, to see what there is to ask…");
  const plan = await planRun(HOST, flags);
  if (plan.passedOver)
    tell(
      `${shortenPath(plan.passedOver)} is not known to be your run, so its answers are not taken. If it is yours, name it with --reuse.`,
    );
  if (flags.dryRun) return flags.json ? printJson(plan.forecast) : print(describeForecast(plan.forecast));
  tell(describeForecast(plan.forecast));
  if (!flags.yes && !(await confirmSpending(plan.forecast))) {
    process.exitCode = EXIT.failed;
    return tell("Nothing was asked, and nothing was written.");
  }
  const { result, waiting, interrupted } = await supervise(plan, flags);
  await printMap(await writeMap(flags, await readDescribed(HOST, plan, result)), flags.json);
  await lookAtRun(HOST, { runDir: result.dir }, keepAudits);
  tell(...waiting);
  if (!("value" in result.outcome) || result.rerun !== undefined)
    tell(
      `The same command${flags.fresh ? " without --fresh" : ""} keeps these answers, and asks only what is missing.`,
    );
  process.exitCode = chooseExitCode(result, interrupted);
}

function map(folder: string | undefined, { model, ...flags }: MapFlags): Promise<void> {
  return model === undefined ? mapFacts({ ...flags, folder }) : mapWithModel({ ...flags, folder, model });
}

export const mapCommand = defineCommand("map", "write a browsable account of all the code in a folder", "path/to/code")
  .argument(
    "[folder]",
    "a folder, or a file such as a jar or a program (default: the current folder). No config in it is read",
    parseText,
  )
  .option("--output <folder>", "where the map goes (default: ./ancalagon-map)", parseText)
  .option("--exclude <glob>", "leave out these paths; may be repeated", addText)
  .option("--encoding <name>", "how the files are encoded (default: utf-8)", parseText)
  .option("--no-source", "leave the source, and all quotes of it, out of the map")
  .option("--model <name>", "have this model describe every function, file and folder (default: no model)", parseText)
  .option("--dry-run", "print what the model would be asked and what that would take, and write nothing")
  .addOption(new Option("--fresh", "ask everything again").conflicts("reuse"))
  .option("--reuse <folder>", "the earlier run to build on (default: your latest with this model)", parseText)
  .option("--yes", "do not ask before a large spend")
  .option("--config <file>", "take models, limits, exclude, encoding, line rules and views from this config", parseText)
  .option("--json", "print the summary as one JSON object")
  .action(map);
