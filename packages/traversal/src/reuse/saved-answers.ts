import { childName, parseJson, shortName, TASK_PREFIX, type ToolCall } from "@ancalagon/contracts";
import { findAnswerOutcome, indexChildren } from "@ancalagon/runtime";
import type { RunFolder, TaskFolder } from "@ancalagon/store";
import { SUBMIT, type Workspace } from "@ancalagon/tools";
import { pairCalls } from "@ancalagon/transcript";
import * as v from "valibot";
import { unlessUnreadable } from "../engine/file-bytes.ts";
import { pickAnswer } from "../engine/share.ts";
import type { TraversalFiles } from "../engine/traversal-files.ts";
import { digestAccess, digestOutput } from "../stored/digest.ts";
import { nameAskTask } from "../stored/files.ts";
import type { AskRecord, SavedAnswer } from "../stored/schemas.ts";

const ReadArguments = v.object({ path: v.string(), encoding: v.nullish(v.string()) });

/** Returns the arguments of a call to read_file, with the path as the tools show it. */
function parseRead({ boundary: { base } }: Workspace, call: Pick<ToolCall, "name" | "arguments">) {
  const args = call.name === "read_file" ? parseJson(ReadArguments, call.arguments) : undefined;
  if (args?.kind !== "valid") return undefined;
  return { path: base.join(args.value.path).relativeTo(base), encoding: args.value.encoding ?? undefined };
}

/** Checks each file that read_file showed against the last encoding that the model named, since it may try several. */
export async function noteMisreadFiles(files: TraversalFiles, answers: readonly SavedAnswer[]): Promise<void> {
  const readings = answers.flatMap(({ calls, read }) => {
    const reads = calls.flatMap((call) => parseRead(files.workspace, call) ?? []);
    return read.map(({ path }) => ({ path, encoding: reads.findLast((args) => args.path === path)?.encoding }));
  });
  const distinct = new Map(readings.map((reading) => [JSON.stringify(reading), reading]));
  for (const { path, encoding } of distinct.values()) await unlessUnreadable(files.noteIfMisread(path, encoding));
}

/** Reads a task's answer and its own calls, if it has answered. */
function readOwnCalls(
  workspace: Workspace,
  folder: TaskFolder,
): Omit<SavedAnswer, "reviewed" | "accesses"> | undefined {
  const outcome = findAnswerOutcome(folder)?.outcome;
  if (!outcome) return undefined;

  // A call that never ran told the model nothing of the files, and nor did an interrupted one that cannot have had an effect.
  const begun = new Set(folder.ledger.read().flatMap((entry) => (entry.kind === "intent" ? [entry.effect] : [])));
  const made = pairCalls(folder.transcript.read()).flatMap(({ call, effect, result: message }) => {
    const result = message?.blocks[0];
    if (!result || result.status === "not_run" || (result.status === "interrupted" && !begun.has(effect))) return [];
    return [{ call, result, path: parseRead(workspace, call)?.path }];
  });
  // Reading on in a saved output adds nothing, because the call that made that output is saved with a digest of all of it.
  const calls = made.filter(
    ({ call, path }) => ![SUBMIT, "idle"].includes(call.name) && !path?.startsWith(TASK_PREFIX),
  );

  return {
    answer: "value" in outcome ? outcome.value : undefined,
    forced: outcome.kind === "exhausted" ? true : undefined,
    calls: calls.map(({ call, result }) => ({
      name: call.name,
      arguments: call.arguments,
      output: digestOutput(folder.readOutput(result)),
      failed: result.status === "ok" ? undefined : true,
    })),
    submitted: made.findLast(({ call, result }) => call.name === SUBMIT && result.status === "ok")?.call.arguments,
    // A result's `lines` are those that the model saw, which for a long one are fewer than the tool read.
    read: calls.flatMap(({ path, result: { lines } }) =>
      path && lines ? [{ path, start_line: lines[0], end_line: lines[1] }] : [],
    ),
  };
}

/** Returns a reader of the answer to any ask of a run's traversals. An ask whose task has not answered has none. */
export function openSavedAnswers(workspace: Workspace, run: RunFolder) {
  const listChildren = indexChildren(run);
  const read = (task: string) => readOwnCalls(workspace, run.task(task));

  function readTask(task: string): SavedAnswer | undefined {
    const own = read(task);
    if (!own) return undefined;
    const reviews = listChildren(task).filter((name) => shortName(name).startsWith("review+"));
    const [ownAccesses = [], ...others] = [task, ...reviews].map((name) => run.task(name).access.read());
    const digestAll = (accesses: typeof ownAccesses) => [...new Set(accesses.map(digestAccess))];
    return {
      ...own,
      reviewed: reviews.flatMap((name) => read(name)?.calls ?? []),
      accesses: { own: digestAll(ownAccesses), reviewers: digestAll(others.flat()) },
      findings: [...new Set([ownAccesses, ...others].flat().flatMap(({ findings }) => findings ?? []))],
    };
  }

  // The asks that share a task come one after another.
  let last: { readonly task: string; readonly saved: SavedAnswer | undefined } | undefined;
  return (walk: string, record: AskRecord): SavedAnswer | undefined => {
    if (record.reused) return record.reused;
    const task = childName(walk, nameAskTask(record));
    if (last?.task !== task) last = { task, saved: readTask(task) };
    const { saved } = last;
    return saved && record.shared
      ? { ...saved, answer: pickAnswer(saved.answer, record.shared), submitted: undefined }
      : saved;
  };
}
