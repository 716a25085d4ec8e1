import {
  ANSWERED,
  counted,
  GENERATED_ROLE,
  head,
  inline,
  isAmong,
  RETRYABLE,
  runFiles,
  shortName,
  StoredOutcome,
  taskFiles,
  visible,
  visibleJson,
  type TaskState,
} from "@ancalagon/contracts";
import * as v from "valibot";
import type { Run } from "../open-run.ts";
import { openTask } from "../../project/secrets.ts";
import { standsInFor, type EndedWalk } from "../../walk-gaps.ts";
import { indexChildren, isWalk, readWalkResult, type WalkResult } from "../../walks.ts";

/** Something that an answer is, or rests on, and that may make it partial. */
type Basis =
  | EndedWalk
  | { readonly kind: "stopped walk"; readonly name: string; readonly task: TaskState }
  | { readonly kind: "partial file"; readonly name: string; readonly status: string; readonly summary: string };

/** Finds what the answers of a run's tasks leave out. */
export interface GapFinder {
  /** Returns the partial traversals that a task's answer is, or rests on. */
  findPartialWalks(task: TaskState): EndedWalk[];
  findCaveat(task: TaskState): string | undefined;
}

const FileAnswer = v.object({ status: v.string(), summary: v.string() });

/** The statuses by which a model says that its file is whole. Any other is taken to mean that it is not. */
const WHOLE = /^\W*(completed?|done|finished|final|full|ok|success|successful|succeeded)[\s.!]*$/i;

const quote = (words: string, length: number) => visibleJson(words.length > length ? `${head(words, length)}…` : words);

const isGap = (basis: Basis) => basis.kind !== "walk" || !basis.result.complete;

const NOUNS = { walk: "partial traversal", "stopped walk": "unfinished traversal", "partial file": "partial answer" };

function describeGap(gap: Basis): string {
  if (gap.kind === "walk")
    return visible(gap.result.summary.replace(/^PARTIAL: /, "")).replaceAll("\n", String.raw`\n`);
  if (gap.kind === "stopped walk") return `It ended as ${gap.task.status}: ${quote(gap.task.summary, 300)}`;
  return `The model gave its answer the status ${quote(gap.status, 60)}, and says: ${quote(gap.summary, 2000)}`;
}

/** Gives one sentence for each kind of gap below the task, and then the task's own. */
function describeGaps(task: TaskState, gaps: readonly Basis[]): string[] {
  const { own = [], below = [] } = Object.groupBy(gaps, ({ name }) => (name === task.name ? "own" : "below"));
  const inherited = [...Map.groupBy(below, ({ kind }) => NOUNS[kind])].flatMap(([noun, [first, ...others]]) => {
    const which = others.length > 0 ? `${counted(others.length + 1, noun)}. The first is` : `the ${noun}`;
    return first ? [`The answer rests on ${which} ${inline(first.name)}: ${describeGap(first)}`] : [];
  });
  return [...inherited, ...own.map(describeGap)];
}

/**
 * Makes a finder for many of a run's tasks at once. It reads only files, so it serves a replay as well. But no file tells a
 * crash from a cancellation, so `tasks` must hold at least those that failed, crashed or timed out.
 */
export function makeGapFinder(run: Run, tasks: readonly TaskState[]): GapFinder {
  const { fs } = run.host;
  const folderOf = runFiles(run.dir).task;
  const childrenOf = indexChildren(fs, run.dir);
  const stopped = new Map(tasks.filter(({ status }) => isAmong(RETRYABLE, status)).map((task) => [task.name, task]));
  const known = new Map<string, readonly Basis[]>();

  /** Returns the outcome in which a task answered, if it has, and the attempt that gave it. */
  function readAnswer(name: string): { agent: number; outcome: StoredOutcome } | undefined {
    const folder = openTask(run, name);
    const agent = folder.findLastAgent();
    const outcome = folder.outcome(agent).find();
    return outcome && isAmong(ANSWERED, outcome.kind) ? { agent, outcome } : undefined;
  }

  /** A result in format 1 counts a forced answer as any other, so the asks' own outcomes must tell. */
  function addForced(name: string, result: WalkResult): WalkResult {
    if (result.coverage.forced) return result;
    const exhausted = childrenOf(name).filter((ask) => readAnswer(ask)?.outcome.kind === "exhausted");
    if (exhausted.length === 0) return result;
    const rest = result.summary.replace(/^(Complete|PARTIAL): /, "");
    return {
      summary: `PARTIAL: ${counted(exhausted.length, "answer")} forced by the budget; ${rest}`,
      complete: false,
      coverage: { ...result.coverage, forced: exhausted.map((ask) => ({ task: shortName(ask) })) },
    };
  }

  function readWalk(name: string): Basis[] {
    const agent = readAnswer(name)?.agent;
    const result = agent === undefined ? undefined : readWalkResult(fs, folderOf(name));
    return result && agent !== undefined ? [{ kind: "walk", name, agent, result: addForced(name, result) }] : [];
  }

  /** Finds whether the model called its own answer file less than complete. */
  function readFileStatus(name: string): Basis[] {
    if (fs.stat(taskFiles(folderOf(name)).answer).kind !== "file") return [];
    const outcome = readAnswer(name)?.outcome;
    if (!outcome || !("file" in outcome) || outcome.file === undefined || !v.is(FileAnswer, outcome.value)) return [];
    const { status, summary } = outcome.value;
    return WHOLE.test(status) ? [] : [{ kind: "partial file", name, status, summary }];
  }

  /** Returns those of a task's traversals that ended with no answer, and after which none of its others answered. */
  function findStoppedWalks(children: readonly string[], below: readonly Basis[]): Basis[] {
    const answered = below.filter((basis) => basis.kind === "walk").filter(({ name }) => children.includes(name));
    return children
      .flatMap((name) => stopped.get(name) ?? [])
      .filter(({ name, role }) => role === GENERATED_ROLE || isWalk(fs, folderOf(name)))
      .filter(({ agent }) => !answered.some((walk) => walk.agent > agent))
      .map((task) => ({ kind: "stopped walk", name: task.name, task }));
  }

  /** Returns what reached a task from below, less the traversals that another has made up for. */
  function findBelow(parent: string): Basis[] {
    // A dispatched task is nobody's child, although its name has the form of one of the root's.
    const children = childrenOf(parent).filter((name) => !/^job\+[^.]*$/.test(name));
    const below = children.flatMap(findBases);
    const walks = below.filter((basis) => basis.kind === "walk");
    const isMadeUpFor = (basis: Basis) =>
      basis.kind === "walk" && isGap(basis) && walks.some((later) => standsInFor(run, later, basis));
    return [...below.filter((basis) => !isMadeUpFor(basis)), ...findStoppedWalks(children, below)];
  }

  function readBases(name: string): Basis[] {
    if (isWalk(fs, folderOf(name))) return readWalk(name);
    const below = findBelow(name);
    return [...(below.length > 0 && readAnswer(name) ? below : []), ...readFileStatus(name)];
  }

  /** Returns all that a task's answer is or rests on. A task that has not answered has nothing. */
  function findBases(name: string): readonly Basis[] {
    const bases = known.get(name) ?? readBases(name);
    known.set(name, bases);
    return bases;
  }

  const findGaps = ({ name, status }: TaskState) => (isAmong(ANSWERED, status) ? findBases(name).filter(isGap) : []);

  return {
    findPartialWalks: (task) => findGaps(task).filter((gap) => gap.kind === "walk"),
    findCaveat: (task) => describeGaps(task, findGaps(task)).join(" ") || undefined,
  };
}

/** Says on one line what a task's answer leaves out, if anything. `tasks` is as for `makeGapFinder`. */
export function findCaveat(run: Run, task: TaskState, tasks: readonly TaskState[]): string | undefined {
  return makeGapFinder(run, tasks).findCaveat(task);
}
