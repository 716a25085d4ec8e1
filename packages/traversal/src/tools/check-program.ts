import { counted, estimateTokens, gist, head, isRefusal, Refusal } from "@ancalagon/contracts";
import { messageOf } from "@ancalagon/fs";
import type { Project } from "@ancalagon/runtime";
import type { ToolContext } from "@ancalagon/tools";
import { coverageOf, describeExcluded, describeShown } from "../engine/coverage.ts";
import { digest, pass, type Ask, type Walked } from "../engine/pass.ts";
import { standIn } from "../engine/trial.ts";
import { territoryIn } from "../reuse/planner.ts";
import { promptFor, type Prompt } from "../engine/prompt.ts";
import { sandboxed, type Program } from "../engine/sandbox.ts";
import type { Territory } from "../engine/traversal-files.ts";
import type { Contracts, Settled, Walker } from "../program/protocol.ts";
import { readTraversalSettings } from "../settings.ts";

const SAMPLE_LENGTH = 1200;

/** What every ask of a rehearsal gets, and how a fault in that rehearsal is explained. */
const REPLIES = {
  placeholder:
    'Its asks had been given made-up answers in the shape of their contracts, with "placeholder" for each string.',
  unanswered: 'This was when every ask came back as { kind: "unanswered", reason }, as any may. Handle that.',
};

/** What the rehearsals of one program share. */
interface Stage {
  readonly project: Project;
  readonly territory: Territory;
  readonly walker: Walker;
}

interface Rehearsal extends Walked {
  /** Only the first keeps its text. */
  readonly prompts: readonly Prompt[];
  /** Why asks of later rounds could not be made. */
  readonly doubts: readonly string[];
}

/** A program that passed its check. */
export interface Passed {
  readonly contracts: Contracts;
  /** What it would cost and cover, in a line. */
  readonly forecast: string;
  /** The rest of what a model should see before it spends. */
  readonly details: readonly string[];
}

const describeAsk = ({ touchpoint, input }: Ask) => `${touchpoint} ${gist(JSON.stringify(input) ?? "")}`;

/** Runs the walk to its end with no model. */
async function rehearse({ project, territory, walker }: Stage, replies: keyof typeof REPLIES): Promise<Rehearsal> {
  const { max_asks } = readTraversalSettings(project.config);
  const prompts: Prompt[] = [];
  const doubts: string[] = [];
  let [count, hasReplied] = [0, false];

  async function replyTo(ask: Ask): Promise<Settled> {
    if (replies === "unanswered") return { kind: "unanswered", task: ask.task, reason: "this is a check" };
    try {
      const prompt = await promptFor(territory, ask);
      prompts.push(prompts.length === 0 ? prompt : { ...prompt, goal: "" });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const fault = `The ask ${describeAsk(ask)} cannot be made. ${error.message}`;
      if (!hasReplied) throw new Error(fault, { cause: error });
      // In a later round the path may have come from a placeholder, and the real one may be good.
      doubts.push(fault);
    }
    return standIn(ask);
  }

  async function settle(asks: readonly Ask[]): Promise<Settled[]> {
    if ((count += asks.length) > max_asks) {
      throw new Error(
        `It makes at least ${counted(count, "ask")}, and the most allowed is ${max_asks}. Ask about more in each, or let code decide more.`,
      );
    }
    const settled: Settled[] = [];
    for (const ask of asks) settled.push(await replyTo(ask));
    hasReplied = true;
    return settled;
  }

  try {
    const walked = await pass({ walker, territory, settle });
    if (!walked) throw new TypeError("A rehearsal never waits.");
    return { ...walked, prompts, doubts };
  } catch (error) {
    const lines = ["The program is refused.", messageOf(error), ...(hasReplied ? [REPLIES[replies]] : [])];
    throw new Refusal(lines.join("\n"), { cause: error });
  }
}

function differenceOf(first: Walked, second: Walked): string | undefined {
  const index = first.replies.findIndex(({ task }, at) => task !== second.replies[at]?.task);
  const [one, other] = [first.replies[index]?.ask, second.replies[index]?.ask];
  if (one && other) return `ask ${index + 1} was ${describeAsk(one)}, and then ${describeAsk(other)}`;
  if (first.replies.length !== second.replies.length) return "it made another number of asks the second time";
  if (digest(first.contracts) !== digest(second.contracts)) return "it declared other contracts the second time";
  return digest(first.answer) === digest(second.answer) ? undefined : "it returned another answer the second time";
}

const sample = (text: string) => (text.length > SAMPLE_LENGTH ? `${head(text, SAMPLE_LENGTH)}…` : text);

async function report({ project, territory }: Stage, rehearsal: Rehearsal): Promise<Passed> {
  const { contracts, replies, rounds, prompts, doubts } = rehearsal;
  const seen = prompts.flatMap(({ shown }) => shown);
  const coverage = await coverageOf(territory, rehearsal, seen);
  const counts = [...Map.groupBy(replies, ({ ask }) => ask.touchpoint)].map(
    ([name, { length }]) => `${name}: ${length}`,
  );
  const tokens = estimateTokens(prompts.reduce((total, { length }) => total + length, 0));
  const forecast =
    `${counted(replies.length, "ask")}${counts.length > 0 ? ` (${counts.join(", ")})` : ""} in ${counted(rounds, "round")}, ` +
    `of the ${readTraversalSettings(project.config).max_asks} allowed. They hold about ${counted(tokens, "token")}, and show ${describeShown(coverage)}.`;
  const gaps = [...territory.unread.values(), ...territory.misread.values()];
  const [first, unread] = [replies[0]?.ask, gaps[0]];
  const details = [
    rounds > 1 &&
      "Rounds after the first were counted on placeholder answers, and real ones may lead to more asks or fewer.",
    rounds > 10 && "Rounds run one after another. Use askAll or Promise.all wherever an ask needs no earlier answer.",
    ...doubts
      .slice(0, 1)
      .map(
        (doubt) =>
          `Unless a placeholder is the cause, ${counted(doubts.length, "later ask")} would go unanswered. ${doubt}`,
      ),
    unread && `The result would be PARTIAL: ${counted(gaps.length, "path")} could not be read. The first: ${unread}`,
    ...describeExcluded(coverage).map((excluded) => `It leaves out ${excluded}.`),
    first && `The first ask is ${describeAsk(first)}:\n${sample(prompts[0]?.goal ?? "")}`,
    `On placeholder answers it returns:\n${sample(JSON.stringify(rehearsal.answer ?? null))}`,
  ];
  return { contracts, forecast, details: details.filter((line) => typeof line === "string") };
}

/** Tries a program out, spending nothing. Throws a `Refusal` that tells a model what to mend. */
export async function checkProgram(project: Project, ctx: ToolContext, program: Program): Promise<Passed> {
  // A fence is valid syntax, two template strings, and would fail with nothing to show what is wrong.
  if (/^\s*```/.test(program.source))
    throw new Refusal("The program is refused.\nLine 1: give the source alone, with no Markdown fence around it.");
  const territory = territoryIn(project, ctx.workspace.boundary, ctx.signal);
  const stage = { project, territory, walker: sandboxed(program, project.config, ctx.signal) };
  const first = await rehearse(stage, "placeholder");
  const difference = differenceOf(first, await rehearse(stage, "placeholder"));
  if (difference) {
    throw new Refusal(
      `The program is refused.\nIt is not deterministic: on the same files and answers, ${difference}. ` +
        "A walk runs again after each round, so it must depend on nothing else.",
    );
  }
  if (first.replies.length > 0) await rehearse(stage, "unanswered");
  return report(stage, first);
}
