import { Forbidden, formatCount, head, toOneLine } from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import type { Project } from "@ancalagon/runtime";
import { describeRange, type ToolContext } from "@ancalagon/tools";
import { checkSomeQuotes } from "../engine/check-quotes.ts";
import { measureCoverage } from "../engine/coverage.ts";
import { prepareGenerated } from "../engine/load-run.ts";
import type { Ask, FinishedPass, WalkProgram } from "../engine/pass.ts";
import { makeEstimator, planRound } from "../engine/plan-round.ts";
import type { GeneratedProgram } from "../engine/sandbox.ts";
import { TraversalFiles } from "../engine/traversal-files.ts";
import { runTrial } from "../engine/trial.ts";
import { openPlanner, UNASKABLE } from "../reuse/planner.ts";
import { readTraversalSettings } from "../settings.ts";
import { digest } from "../stored/digest.ts";
import { describeExcluded, describeShown } from "../stored/result.ts";
import type { ShownBytes, ShownLines } from "../stored/schemas.ts";

export const NO_ASKS =
  "Here a traversal can have no touch points, because the config gives them no role (traversal.role).";

const SAMPLE_LENGTH = 1200;
const MOST_MISQUOTES = 5;

/** A trial gives every ask one of these replies, and a fault in that trial is explained accordingly. */
const REPLIES = {
  placeholder:
    'Its asks had been given made-up answers in the shape of their contracts, with "placeholder" for each string.',
  unanswered: 'This was when every ask came back as { kind: "unanswered", reason }, as any may. Handle that.',
};

type TriedPass = Awaited<ReturnType<typeof tryOut>>;

const describeAsk = ({ touchpoint, input }: Ask) => `${touchpoint} ${toOneLine(JSON.stringify(input) ?? "")}`;
const sample = (text: string) => (text.length > SAMPLE_LENGTH ? `${head(text, SAMPLE_LENGTH)}…` : text);
const refuse = (...lines: string[]) => new Forbidden(["The program is refused.", ...lines].join("\n"));

/** `tasks` has the id of each ask's task, and `doubts` say why asks of later rounds could not be made. */
async function tryOut(program: WalkProgram, files: TraversalFiles, replies: keyof typeof REPLIES) {
  const { max_asks, role } = readTraversalSettings(files.project.config);
  const planner = openPlanner(files, { open: () => [], isRerun: false });
  const estimate = makeEstimator(files);
  const found = {
    tasks: new Set<string>(),
    shown: new Array<ShownLines | ShownBytes>(),
    doubts: new Array<string>(),
    tokens: 0,
    firstGoal: "",
  };
  const refuseCount = (count: number) =>
    new Error(
      `It makes at least ${formatCount(count, "ask")}, and the most allowed is ${max_asks}. Ask about more in each, or let code decide more.`,
    );
  let least = 0;

  const trial = await runTrial(program, files, async (asks, { isGuess }) => {
    if (role === undefined) throw new Error(NO_ASKS);
    least += asks.reduce((sum, { contract }) => sum + 1 / (contract.share ?? 1), 0);
    if (Math.round(least) > max_asks) throw refuseCount(Math.round(least));
    if (replies === "unanswered")
      return asks.map(({ task }) => ({ kind: "unanswered", task, reason: "this is a check" }));
    let planned = 0;
    for await (const { members, spec } of planRound(
      files,
      planner,
      asks.map((ask) => ({ ask })),
      found.tasks,
    )) {
      planned += members.length;
      found.firstGoal ||= spec?.goal ?? "";
      found.tokens += spec ? await estimate(spec) : 0;
      for (const { ask, record } of members) {
        found.shown.push(...record.shown, ...(record.bytes ?? []));
        if (record.refused === undefined) continue;
        const fault = `The ask ${describeAsk(ask)} cannot be made. ${record.refused.slice(UNASKABLE.length)}`;
        if (!isGuess) throw new Error(fault);
        // In a later round the path may have come from a placeholder, and the real one may be good.
        found.doubts.push(fault);
      }
    }
    if (planned < asks.length) throw refuseCount(max_asks + 1);
    return [];
  });
  if (trial.kind === "finished") return { ...trial.pass, ...found };
  throw refuse(errorMessage(trial.error), ...(trial.isGuess || replies === "unanswered" ? [REPLIES[replies]] : []));
}

function findDifference(first: FinishedPass, second: FinishedPass): string | undefined {
  const index = first.replies.findIndex(({ task }, at) => task !== second.replies[at]?.task);
  const [one, other] = [first.replies[index]?.ask, second.replies[index]?.ask];
  if (one && other) return `ask ${index + 1} was ${describeAsk(one)}, and then ${describeAsk(other)}`;
  if (first.replies.length !== second.replies.length) return "it made another number of asks the second time";
  if (digest(first.contracts) !== digest(second.contracts)) return "it declared other contracts the second time";
  return digest(first.answer) === digest(second.answer) ? undefined : "it returned another answer the second time";
}

/** Says which of the quotes that a walk returns do not match their files. One that a placeholder went into proves nothing. */
async function describeMisquotes(
  answer: unknown,
  { workspace }: TraversalFiles,
  hasPlaceholders: boolean,
): Promise<string | undefined> {
  const checked = await checkSomeQuotes(
    answer,
    workspace,
    ({ path, quote }) => !hasPlaceholders || !JSON.stringify([path, quote]).includes("placeholder"),
  );
  const faults = checked.flatMap(({ at, status, evidence, fault }) => {
    const place = evidence ? ` (${evidence.path}, ${describeRange(evidence)})` : "";
    return status === "intact" ? [] : `- ${at}${place}: ${fault}`;
  });
  const count = `Of the ${formatCount(checked.length, "quote")} that the walk itself returns, ${faults.length} did not match:`;
  return faults.length > 0 ? [count, ...faults.slice(0, MOST_MISQUOTES)].join("\n") : undefined;
}

/** `forecast` says in a line what the program would cost and cover. `details` has the rest that a model should see first. */
async function describePass(
  files: TraversalFiles,
  { replies, rounds, tasks, shown, tokens, firstGoal, doubts, answer }: TriedPass,
) {
  const { coverage } = await measureCoverage(files, replies, shown);
  const byTouchpoint = Map.groupBy(tasks, (id) => id.slice(0, id.indexOf("-")));
  const counts = [...byTouchpoint].map(([name, { length }]) => `${name}: ${length}`);
  const forecast =
    `${formatCount(tasks.size, "ask")}${counts.length > 0 ? ` (${counts.join(", ")})` : ""} in ${formatCount(rounds, "round")}, ` +
    `of the ${readTraversalSettings(files.project.config).max_asks} allowed. They hold about ${formatCount(tokens, "token")}, and show ${describeShown(coverage)}.`;
  const gaps = [...files.unread.values(), ...files.misread.values()];
  const excluded = describeExcluded(coverage);
  const misquotes = rounds > 0 ? await describeMisquotes(answer, files, true) : undefined;
  const details = [
    misquotes && `Unless a placeholder is the cause, mend this. ${misquotes}`,
    rounds > 1 &&
      "Rounds after the first were counted on placeholder answers, and real ones may lead to more asks or fewer.",
    rounds > 10 && "Rounds run one after another. Use askAll or Promise.all wherever an ask needs no earlier answer.",
    doubts[0] &&
      `Unless a placeholder is the cause, ${formatCount(doubts.length, "later ask")} would go unanswered. ${doubts[0]}`,
    gaps[0] &&
      `The result would be PARTIAL: ${formatCount(gaps.length, "path")} could not be read. The first: ${gaps[0]}`,
    excluded && `It leaves out ${excluded}.`,
    replies[0] && `The first ask is ${describeAsk(replies[0].ask)}:\n${sample(firstGoal)}`,
    `On placeholder answers it returns:\n${sample(JSON.stringify(answer ?? null))}`,
  ];
  return { forecast, details: details.filter((line) => typeof line === "string") };
}

/** Tries a program out, spending nothing. Throws a `Forbidden` that tells a model what to mend. */
export async function checkProgram(project: Project, ctx: ToolContext, generated: GeneratedProgram) {
  // A fence is valid syntax, two template strings, and would fail with nothing to show what is wrong.
  if (/^\s*```/.test(generated.source))
    throw refuse("Line 1: give the source alone, with no Markdown fence around it.");
  const files = new TraversalFiles(project, ctx.workspace.boundary, ctx.signal);
  const program = prepareGenerated(project, generated);
  const first = await tryOut(program, files, "placeholder");
  const difference = findDifference(first, await tryOut(program, files, "placeholder"));
  if (difference) {
    throw refuse(
      `It is not deterministic: on the same files and answers, ${difference}. ` +
        "A walk runs again after each round, so it must depend on nothing else.",
    );
  }
  // What a walk returns with no answer at all is its own work.
  const alone = first.replies.length > 0 ? await tryOut(program, files, "unanswered") : first;
  const misquotes = await describeMisquotes(alone.answer, files, false);
  if (misquotes !== undefined) throw refuse(misquotes);
  const size = { asks: first.tasks.size, items: first.replies.length, input_tokens: first.tokens };
  return { contracts: first.contracts, answer: first.answer, size, ...(await describePass(files, first)) };
}
