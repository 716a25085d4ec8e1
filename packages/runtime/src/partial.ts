import {
  ANSWERED,
  counted,
  head,
  inline,
  isAmong,
  lastRecordedAgent,
  readJson,
  runFiles,
  StoredOutcome,
  taskFiles,
  visible,
  visibleJson,
  type TaskState,
} from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import { outcomeOf } from "./outcomes.ts";
import type { Run } from "./run-folder.ts";
import { indexChildren, isWalk, readAsks, readWalkResult, type WalkResult } from "./walks.ts";

/** A traversal that has answered. */
export interface EndedWalk {
  readonly name: string;
  readonly folder: PurePath;
  /** The attempt that answered. A later attempt has a higher number. */
  readonly agent: number;
  readonly result: WalkResult;
}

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

/** Says that the model called its own answer file less than complete, if it did. */
function describeFileStatus(run: Run, task: TaskState): string[] {
  if (run.host.fs.stat(taskFiles(runFiles(run.dir).task(task.name)).answer).kind !== "file") return [];
  const outcome = outcomeOf(run, task);
  if (!("file" in outcome) || outcome.file === undefined || !v.is(FileAnswer, outcome.value)) return [];
  const { status, summary } = outcome.value;
  if (WHOLE.test(status)) return [];
  return [`The model gave its answer the status ${quote(status, 60)}, and says: ${quote(summary, 2000)}`];
}

function describeWalks(task: TaskState, [first, ...others]: readonly EndedWalk[]): string[] {
  if (!first) return [];
  const summary = visible(first.result.summary.replace(/^PARTIAL: /, "")).replaceAll("\n", String.raw`\n`);
  if (first.name === task.name) return [summary];
  const which =
    others.length > 0 ? `${counted(others.length + 1, "partial traversal")}. The first is` : "the partial traversal";
  return [`The answer rests on ${which} ${inline(first.name)}: ${summary}`];
}

/** Whether `later` went over all the ground of `earlier`: as many files, and each ask or else each file that it shows. */
function standsInFor({ host: { fs } }: Run, later: EndedWalk, earlier: EndedWalk): boolean {
  if (!later.result.complete || later.agent < earlier.agent) return false;
  if (later.result.coverage.files.total < earlier.result.coverage.files.total) return false;
  const asks = readAsks(fs, later.folder);
  const tasks = new Set(asks.map(({ task }) => task));
  const paths = new Set(asks.flatMap(({ shown }) => shown.map(({ path }) => path)));
  const withFiles = readAsks(fs, earlier.folder).filter(({ shown }) => shown.length > 0);
  // The asks that show nothing are compared only when there are no others, since their inputs are often earlier answers.
  const ground = withFiles.length > 0 ? withFiles : readAsks(fs, earlier.folder);
  return ground.every(
    ({ task, shown }) => tasks.has(task) || (shown.length > 0 && shown.every(({ path }) => paths.has(path))),
  );
}

/** Makes a finder for many of a run's tasks at once. It reads only files, so it serves a replay as well. */
export function makeGapFinder(run: Run): GapFinder {
  const { fs } = run.host;
  const folderOf = runFiles(run.dir).task;
  const childrenOf = indexChildren(fs, run.dir);

  /** Returns the attempt in which a task answered, if it has. */
  function findAnsweringAgent(name: string): number | undefined {
    const agent = lastRecordedAgent(fs, folderOf(name));
    const outcome = agent > 0 ? readJson(fs, taskFiles(folderOf(name)).outcome(agent), StoredOutcome) : undefined;
    return outcome && isAmong(ANSWERED, outcome.kind) ? agent : undefined;
  }

  function readWalk(name: string): EndedWalk[] {
    const [folder, agent] = [folderOf(name), findAnsweringAgent(name)];
    const result = agent === undefined ? undefined : readWalkResult(fs, folder);
    return result && agent !== undefined ? [{ name, folder, agent, result }] : [];
  }

  /** Returns the traversals below a task whose results reached it, less those that another has made up for. */
  function findWalksBelow(parent: string): EndedWalk[] {
    // A dispatched task is nobody's child, although its name has the form of one of the root's.
    const children = childrenOf(parent).filter((name) => !/^job\+[^.]*$/.test(name));
    const walks = children.flatMap((name) => {
      if (isWalk(fs, folderOf(name))) return readWalk(name);
      const below = findWalksBelow(name);
      return below.length > 0 && findAnsweringAgent(name) !== undefined ? below : [];
    });
    return walks.filter((walk) => walk.result.complete || !walks.some((other) => standsInFor(run, other, walk)));
  }

  function findPartialWalks({ name, status }: TaskState): EndedWalk[] {
    if (!isAmong(ANSWERED, status)) return [];
    const walks = isWalk(fs, folderOf(name)) ? readWalk(name) : findWalksBelow(name);
    return walks.filter(({ result }) => !result.complete);
  }

  return {
    findPartialWalks,
    findCaveat(task) {
      if (!isAmong(ANSWERED, task.status)) return undefined;
      return [...describeWalks(task, findPartialWalks(task)), ...describeFileStatus(run, task)].join(" ") || undefined;
    },
  };
}

/** Says on one line what a task's answer leaves out. Undefined when the answer is whole, or when there is none. */
export function findCaveat(run: Run, task: TaskState): string | undefined {
  return makeGapFinder(run).findCaveat(task);
}
