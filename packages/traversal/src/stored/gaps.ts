import { isAmong, RETRYABLE, visible, type TaskState } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import {
  findAnswerOutcome,
  indexChildren,
  quoteWords,
  type AnswerBasis,
  type GapRules,
  type Run,
} from "@ancalagon/runtime";
import type { TaskFolder } from "@ancalagon/store";
import { declareWalkFiles, GENERATED_ROLE, isWalk, nameEdition, readAsks } from "./files.ts";
import { upgradeResult } from "./format-1.ts";
import { countDistinctLines, listAskGaps } from "./result.ts";
import type { AskRecord, ShownLines, WalkResult } from "./schemas.ts";

/** This traversal has answered. */
interface EndedWalk extends Pick<WalkResult, "complete" | "coverage"> {
  readonly description: string;
  readonly name: string;
  /** This attempt answered. A later attempt has a higher number. */
  readonly agent: number;
  readonly folder: TaskFolder;
}

/** Returns whether a rerun would have something to ask. An ask whose lines could not be shown would only be refused again. */
function canAskAgain(walk: EndedWalk): boolean {
  const asks = readAsks(walk.folder);
  return listAskGaps(walk.coverage).some(({ task }) => asks.get(task)?.refused === undefined);
}

/** Returns whether `ranges`, which are of the same file, hold every one of the `wanted` lines. */
function holdsLines(ranges: readonly ShownLines[], wanted: ShownLines): boolean {
  return countDistinctLines([...ranges, wanted]) === countDistinctLines(ranges);
}

function groupShown(asks: readonly AskRecord[]): Map<string, ShownLines[]> {
  const shown = asks.flatMap((ask) => ask.shown);
  return Map.groupBy(shown, ({ path }) => path);
}

/** Returns whether `later` is complete, and its files show that it covered each gap of `earlier`. */
function coversGaps(later: EndedWalk, earlier: EndedWalk): boolean {
  if (!later.complete || later.agent < earlier.agent) return false;
  const files = declareWalkFiles(later.folder);
  const [outdated, taken] = [new Set(files.outdated.find()), new Set(files.taken.find())];
  const answered = [...readAsks(later.folder).values()].filter(
    (ask) => ask.refused === undefined && !outdated.has(nameEdition(ask)),
  );
  const tasks = new Set(answered.map(({ task }) => task));
  const shown = groupShown(answered);
  const wasShown = (wanted: readonly ShownLines[] = []) =>
    wanted.length > 0 && wanted.every((lines) => holdsLines(shown.get(lines.path) ?? [], lines));

  const asks = readAsks(earlier.folder);
  const shownEarlier = groupShown([...asks.values()]);
  const { unread, misread = [] } = earlier.coverage;
  return (
    listAskGaps(earlier.coverage).every(({ task }) => tasks.has(task) || wasShown(asks.get(task)?.shown)) &&
    unread.every(({ path }) => taken.has(path)) &&
    misread.every(({ path }) => taken.has(path) || wasShown(shownEarlier.get(path)))
  );
}

/** Returns the rules by which a traversal that is partial, or that never ended, makes the answers above it partial. */
export function makeGapRules({ folder: run }: Run, tasks: readonly TaskState[]): GapRules {
  const listChildren = indexChildren(run);
  const stopped = new Map(tasks.filter(({ status }) => isAmong(RETRYABLE, status)).map((task) => [task.name, task]));
  const ended = new Map<AnswerBasis, EndedWalk>();

  function describeGap(walk: EndedWalk): AnswerBasis["gap"] {
    const description = visible(walk.description).replaceAll("\n", String.raw`\n`);
    function findReusable(): PurePath | undefined {
      if (!canAskAgain(walk)) return undefined;
      // If the run has several generated programs, `--reuse` must be told which.
      const generated = tasks.filter(({ role }) => role === GENERATED_ROLE);
      return generated.length > 1 && generated.some(({ name }) => name === walk.name) ? walk.folder.dir : run.dir;
    }
    return { noun: "partial traversal", description, findReusable };
  }

  function readOwn(name: string): AnswerBasis[] | undefined {
    const folder = run.task(name);
    if (!isWalk(folder)) return undefined;
    const agent = findAnswerOutcome(folder)?.agent;
    const stored = agent === undefined ? undefined : declareWalkFiles(folder).result.find();
    if (agent === undefined || !stored) return [];
    const walk = { name, agent, folder, ...upgradeResult(run, listChildren(name), stored) };
    const basis = { task: name, gap: walk.complete ? undefined : describeGap(walk) };
    ended.set(basis, walk);
    return [basis];
  }

  /** Takes out the partial traversals that a later one has made up for, and adds those that stopped with none after them. */
  function revise(children: readonly string[], below: readonly AnswerBasis[]): AnswerBasis[] {
    const walks = below.flatMap((basis) => ended.get(basis) ?? []);
    const remaining = below.filter((basis) => {
      const earlier = basis.gap && ended.get(basis);
      return !earlier || !walks.some((later) => coversGaps(later, earlier));
    });
    const unfinished = children
      .flatMap((name) => stopped.get(name) ?? [])
      .filter(({ name, role }) => role === GENERATED_ROLE || isWalk(run.task(name)))
      .filter(({ agent }) => !walks.some((walk) => children.includes(walk.name) && walk.agent > agent))
      .map(({ name, status, summary }) => ({
        task: name,
        gap: { noun: "unfinished traversal", description: `It ended as ${status}: ${quoteWords(summary, 300)}` },
      }));
    return [...remaining, ...unfinished];
  }

  return { readOwn, revise };
}
