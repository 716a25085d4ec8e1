// What the commands that look at a run do. It is loaded only for one of them.
import { PurePath } from "@ancalagon/fs";
import {
  compareAnswers,
  costOf,
  describeComparison,
  describeCost,
  describeSaid,
  describeStatus,
  expensesOf,
  exportOf,
  mermaidOf,
  reportOn,
  requireAnswer,
  statusOf,
  traceOf,
  watchRun,
  type Expense,
  type ExportOptions,
  type Grouping,
  type ReportOptions,
} from "@ancalagon/inspect";
import {
  describeCaveats,
  describeOthers,
  dedupeWaiting,
  findRuns,
  lookAtRun,
  shortenPath,
  readCaveats,
  UsageError,
  type Caveats,
  type Run,
} from "@ancalagon/runtime";
import { HOST } from "@ancalagon/worker";
import type { RunFlags } from "./define-command.ts";
import { describeWaiting } from "./output/result.ts";
import { print, printJson, tell } from "./output/terminal.ts";

type Output = { readonly output?: string };

/** Writes a file that was asked for, unless that would replace one of the run's own. */
function save({ folder: { fs, dir } }: Run, name: string | undefined, content: string): PurePath {
  // A link is followed only where the user named it. One that merely lies beside the run is replaced.
  const path = name === undefined ? dir.parent.join(`${dir.name}.html`) : fs.realPath(PurePath.of(name));
  const { kind } = fs.stat(path);
  if (kind === "folder" || kind === "other")
    throw new UsageError(`--output: ${shortenPath(path)} is not a file. Name one.`);
  if (path.isWithin(dir) && kind === "file" && path.suffix !== ".html") {
    throw new UsageError(`--output: ${name} is one of the run's own files. Name another.`);
  }
  fs.write(path, content);
  return path;
}

/** Says on stderr what qualifies an answer that was written to a file. */
function tellCaveats(caveats: Caveats): void {
  for (const line of describeCaveats(caveats)) tell(line);
}

function printCaveats(caveats: Caveats, asJson = false): void {
  const lines = describeCaveats(caveats);
  if (lines.length === 0) return;
  if (asJson) printJson(caveats);
  else print(lines.join("\n"));
}

export const status = (flags: RunFlags) =>
  lookAtRun(HOST, flags, async (run) => {
    const found = await statusOf(run);
    if (flags.json) printJson(found);
    else print([describeStatus(run, found), ...dedupeWaiting(found.waiting).map(describeWaiting)].join("\n\n"));
  });

export const watch = (flags: RunFlags & { task?: string; full?: boolean }) =>
  lookAtRun(HOST, flags, async (run) => {
    const known = await readCaveats(run);
    printCaveats(known, flags.json);
    for await (const said of watchRun(run, flags.task)) {
      if (flags.json) printJson(said);
      else print(describeSaid(said, flags.full ?? false));
    }
    const [last, caveats] = await lookAtRun(HOST, { runDir: run.folder.dir }, (now) =>
      Promise.all([statusOf(now), readCaveats(now)]),
    );
    // A run that answered while it was watched could not say so at the start.
    if (describeCaveats(known).length === 0) printCaveats(caveats, flags.json);
    const state = caveats.partial === undefined ? last.status : "answered in part";
    tell([`The run is at rest: ${state}.`, ...dedupeWaiting(last.waiting).map(describeWaiting)].join("\n"));
  });

/** A run that never started, or is in another format, is named and left out. */
async function allExpenses(flags: RunFlags): Promise<Expense[]> {
  const expenses: Expense[][] = [];
  const found = findRuns(HOST, flags);
  const others = describeOthers(found);
  if (others !== undefined) tell(others);
  else if (found.own.length === 0) tell("There is no run here. For one that is elsewhere, give --run-dir alone.");
  for (const runDir of found.own) {
    try {
      expenses.push(await lookAtRun(HOST, { runDir }, expensesOf));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      tell(`Left out ${runDir.name}: ${error.message}`);
    }
  }
  return expenses.flat();
}

export async function cost(flags: RunFlags & { all?: boolean; by?: Grouping }): Promise<void> {
  const found = costOf(await (flags.all ? allExpenses(flags) : lookAtRun(HOST, flags, expensesOf)));
  if (flags.json) printJson(found);
  else print(describeCost(found, flags.by).join("\n\n"));
}

export const report = (flags: RunFlags & Output & ReportOptions) =>
  lookAtRun(HOST, flags, async (run) => {
    const path = save(run, flags.output, await reportOn(run, flags));
    const caveats = await readCaveats(run);
    tellCaveats(caveats);
    if (flags.json) printJson({ ...caveats, run_dir: run.folder.dir.text, output: path.text });
    else print(shortenPath(path));
  });

export async function trace(flags: RunFlags & { mermaid?: boolean }): Promise<void> {
  const found = await lookAtRun(HOST, flags, traceOf);
  if (flags.mermaid) print(mermaidOf(found));
  else printJson(found);
}

export const exportRun = (flags: RunFlags & Output & ExportOptions) =>
  lookAtRun(HOST, flags, async (run) => {
    const exported = await exportOf(run, flags);
    tellCaveats(exported);
    if (flags.output === undefined) printJson(exported, 2);
    else tell(`Wrote ${shortenPath(save(run, flags.output, `${JSON.stringify(exported, null, 2)}\n`))}`);
  });

export async function diff(earlier: string, later: string | undefined, flags: RunFlags): Promise<void> {
  const before = await lookAtRun(HOST, { runDir: earlier }, requireAnswer);
  const after = await lookAtRun(HOST, { ...flags, runDir: later ?? flags.runDir }, requireAnswer);
  const comparison = compareAnswers(before, after);
  if (flags.json) printJson(comparison);
  else print(describeComparison(comparison));
}
