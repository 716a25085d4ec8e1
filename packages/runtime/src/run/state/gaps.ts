import { ANSWERED, formatCount, head, inline, isAmong, visibleJson, type TaskState } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import type { TaskFolder } from "@ancalagon/store";
import * as v from "valibot";
import type { Run } from "../../contexts.ts";
import type { AnswerBasis } from "./answer-basis.ts";
import { findAnswerOutcome, indexChildren } from "./task-tree.ts";

/** Finds what the answers of a run's tasks leave out. */
export interface GapFinder {
  /** Says on one line what a task's answer leaves out, if anything. */
  findCaveat(task: TaskState): string | undefined;
  /** Returns the folder to give `--reuse`, if a rerun could fill one of the gaps in a task's answer. */
  findReusable(task: TaskState): PurePath | undefined;
}

const FileAnswer = v.object({ status: v.string(), summary: v.string() });

/** The statuses by which a model says that its file is whole. Any other is taken to mean that it is not. */
const WHOLE = /^\W*(completed?|done|finished|final|full|ok|success|successful|succeeded)[\s.!]*$/i;

/** Returns at most `length` characters of a model's words, in quotes, for a gap's description. */
export function quoteWords(words: string, length: number): string {
  return visibleJson(words.length > length ? `${head(words, length)}…` : words);
}

/** Returns one sentence for each kind of gap below the task called `name`, and then the task's own. */
export function describeGaps(name: string, bases: readonly AnswerBasis[]): string[] {
  const gaps = bases.flatMap(({ task, gap }) => (gap ? [{ task, ...gap }] : []));
  const { own = [], below = [] } = Object.groupBy(gaps, ({ task }) => (task === name ? "own" : "below"));
  const inherited = [...Map.groupBy(below, ({ noun }) => noun)].flatMap(([noun, [first, ...others]]) => {
    const which = others.length > 0 ? `${formatCount(others.length + 1, noun)}. The first is` : `the ${noun}`;
    return first ? [`The answer rests on ${which} ${inline(first.task)}: ${first.description}`] : [];
  });
  return [...inherited, ...own.map(({ description }) => description)];
}

/** Returns a gap if the model called its own answer file less than complete. */
function readFileGap(task: string, folder: TaskFolder): AnswerBasis[] {
  const outcome = folder.answer.exists() ? findAnswerOutcome(folder)?.outcome : undefined;
  if (!outcome || !("file" in outcome) || outcome.file === undefined || !v.is(FileAnswer, outcome.value)) return [];
  const { status, summary } = outcome.value;
  const description = `The model gave its answer the status ${quoteWords(status, 60)}, and says: ${quoteWords(summary, 2000)}`;
  return WHOLE.test(status) ? [] : [{ task, gap: { noun: "partial answer", description } }];
}

/**
 * Makes a finder for many of a run's tasks at once. It reads only files, so it serves a replay as well. But no file tells a
 * crash from a cancellation, so `tasks` must hold at least those that failed, crashed or timed out.
 */
export function makeGapFinder(run: Run, tasks: readonly TaskState[]): GapFinder {
  const rules = run.host.addOns.flatMap((addOn) => addOn.makeGapRules?.(run, tasks) ?? []);
  const listChildren = indexChildren(run.folder);
  const known = new Map<string, readonly AnswerBasis[]>();

  function readBases(name: string): readonly AnswerBasis[] {
    for (const rule of rules) {
      const own = rule.readOwn(name);
      if (own) return own;
    }
    const folder = run.folder.task(name);
    // A dispatched task is nobody's child, although its name has the form of one of the root's.
    const children = listChildren(name).filter((child) => !/^job\+[^.]*$/.test(child));
    let below: readonly AnswerBasis[] = children.flatMap(findBases);
    for (const rule of rules) below = rule.revise(children, below);
    return [...(below.length > 0 && findAnswerOutcome(folder) ? below : []), ...readFileGap(name, folder)];
  }

  /** Returns all that a task's answer is or rests on. A task that has not answered has nothing. */
  function findBases(name: string): readonly AnswerBasis[] {
    const bases = known.get(name) ?? readBases(name);
    known.set(name, bases);
    return bases;
  }

  const listBases = ({ name, status }: TaskState) => (isAmong(ANSWERED, status) ? findBases(name) : []);
  return {
    findCaveat: (task) => describeGaps(task.name, listBases(task)).join(" ") || undefined,
    findReusable: (task) =>
      listBases(task)
        .values()
        .map(({ gap }) => gap?.findReusable?.())
        .find(Boolean),
  };
}
