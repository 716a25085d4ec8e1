import { estimateTokens, Forbidden, formatCount, head, toOneLine } from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import type { Project } from "@ancalagon/runtime";
import type { ToolContext } from "@ancalagon/tools";
import { measureCoverage } from "../engine/coverage.ts";
import { prepareGenerated } from "../engine/load-run.ts";
import type { Ask, FinishedPass, WalkProgram } from "../engine/pass.ts";
import { buildAskPrompt, type AskPrompt } from "../engine/prompt.ts";
import type { GeneratedProgram } from "../engine/sandbox.ts";
import { TraversalFiles } from "../engine/traversal-files.ts";
import { runTrial } from "../engine/trial.ts";
import { readTraversalSettings } from "../settings.ts";
import { digest } from "../stored/digest.ts";
import { describeExcluded, describeShown } from "../stored/result.ts";

const SAMPLE_LENGTH = 1200;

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

/** Only the first of `prompts` keeps its text. `doubts` say why asks of later rounds could not be made. */
async function tryOut(program: WalkProgram, files: TraversalFiles, replies: keyof typeof REPLIES) {
  const { max_asks } = readTraversalSettings(files.project.config);
  const prompts: AskPrompt[] = [];
  const doubts: string[] = [];
  const trial = await runTrial(program, files, async (ask, { isGuess, total }) => {
    if (total > max_asks) {
      throw new Error(
        `It makes at least ${formatCount(total, "ask")}, and the most allowed is ${max_asks}. Ask about more in each, or let code decide more.`,
      );
    }
    if (replies === "unanswered") return { kind: "unanswered", task: ask.task, reason: "this is a check" };
    const prompt = await buildAskPrompt(files, ask);
    if (prompt.kind === "ready") return void prompts.push(prompts.length === 0 ? prompt : { ...prompt, goal: "" });
    const fault = `The ask ${describeAsk(ask)} cannot be made. ${prompt.reason}`;
    if (!isGuess) throw new Error(fault);
    // In a later round the path may have come from a placeholder, and the real one may be good.
    return void doubts.push(fault);
  });
  if (trial.kind === "finished") return { ...trial.pass, prompts, doubts };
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

/** `forecast` says in a line what the program would cost and cover. `details` has the rest that a model should see first. */
async function describePass(files: TraversalFiles, { replies, rounds, prompts, doubts, answer }: TriedPass) {
  const shown = prompts.flatMap((prompt) => prompt.shown);
  const { coverage } = await measureCoverage(files, replies, shown);
  const byTouchpoint = Map.groupBy(replies, ({ ask }) => ask.touchpoint);
  const counts = [...byTouchpoint].map(([name, { length }]) => `${name}: ${length}`);
  const tokens = estimateTokens(prompts.reduce((total, { length }) => total + length, 0));
  const forecast =
    `${formatCount(replies.length, "ask")}${counts.length > 0 ? ` (${counts.join(", ")})` : ""} in ${formatCount(rounds, "round")}, ` +
    `of the ${readTraversalSettings(files.project.config).max_asks} allowed. They hold about ${formatCount(tokens, "token")}, and show ${describeShown(coverage)}.`;
  const gaps = [...files.unread.values(), ...files.misread.values()];
  const excluded = describeExcluded(coverage);
  const details = [
    rounds > 1 &&
      "Rounds after the first were counted on placeholder answers, and real ones may lead to more asks or fewer.",
    rounds > 10 && "Rounds run one after another. Use askAll or Promise.all wherever an ask needs no earlier answer.",
    doubts[0] &&
      `Unless a placeholder is the cause, ${formatCount(doubts.length, "later ask")} would go unanswered. ${doubts[0]}`,
    gaps[0] &&
      `The result would be PARTIAL: ${formatCount(gaps.length, "path")} could not be read. The first: ${gaps[0]}`,
    excluded && `It leaves out ${excluded}.`,
    replies[0] && `The first ask is ${describeAsk(replies[0].ask)}:\n${sample(prompts[0]?.goal ?? "")}`,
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
  if (first.replies.length > 0) await tryOut(program, files, "unanswered");
  return { contracts: first.contracts, ...(await describePass(files, first)) };
}
