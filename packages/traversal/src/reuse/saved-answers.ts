import { parseJson, shortName, TASK_PREFIX, type Access, type ToolCall, type ToolResult } from "@ancalagon/contracts";
import { findAnswerOutcome, indexChildren } from "@ancalagon/runtime";
import { exchangesIn } from "@ancalagon/session";
import type { RunFolder, TaskFolder } from "@ancalagon/store";
import { SUBMIT, type Workspace } from "@ancalagon/tools";
import * as v from "valibot";
import { digest } from "../engine/pass.ts";
import type { Reading } from "../engine/traversal-files.ts";
import type { Memory, Seen } from "../stored/schemas.ts";

/** A digest of a tool's output that is blind to line endings. */
export function digestOfOutput(text: string): string {
  return digest(text.toWellFormed().replaceAll("\r\n", "\n"));
}

/** Returns the output of `list_dir` as format 1 digested it. */
export function withoutSizes(listing: string): string {
  return listing.replaceAll(/\t[\d,]+ bytes?$/gm, "");
}

/** A digest of what an access found. The time of the last change counts only where there is no hash. */
export function digestOfAccess({ kind, path, sha256, mtime, query }: Omit<Access, "agent" | "ts">): string {
  return digest([kind, path, sha256 ?? mtime, query]);
}

const ReadArguments = v.object({ path: v.string(), encoding: v.nullish(v.string()) });

function parseRead(call: Pick<ToolCall, "name" | "arguments">): v.InferOutput<typeof ReadArguments> | undefined {
  const args = call.name === "read_file" ? parseJson(ReadArguments, call.arguments) : undefined;
  return args?.kind === "valid" ? args.value : undefined;
}

/** Returns each file that read_file showed, with the last encoding that the model named, since it may try several. */
export function listReadings({ boundary: { base } }: Workspace, { calls, read }: Memory): Reading[] {
  const reads = calls.flatMap((call) => parseRead(call) ?? []);
  const encodings = new Map(reads.map(({ path, encoding }) => [base.join(path).relativeTo(base), encoding]));
  return read.map(({ path }) => ({ path, encoding: encodings.get(path) ?? undefined }));
}

/** The lines of a result that the model had before it, which for a long one are fewer than the tool read. */
function linesRead({ boundary: { base } }: Workspace, call: ToolCall, result: ToolResult): Seen[] {
  const path = parseRead(call)?.path;
  const [start_line, end_line] = result.lines ?? [];
  return path && start_line && end_line ? [{ path: base.join(path).relativeTo(base), start_line, end_line }] : [];
}

/** Reads a task's memory, without its reviewers', if it has answered. */
function readMemory(workspace: Workspace, folder: TaskFolder): Memory | undefined {
  const outcome = findAnswerOutcome(folder)?.outcome;
  if (!outcome) return undefined;

  // A call that never ran told the model nothing of the files, and nor did an interrupted one that cannot have had an effect.
  const begun = new Set(folder.ledger.read().flatMap((entry) => (entry.kind === "intent" ? [entry.effect] : [])));
  const made = exchangesIn(folder.transcript.read())
    .flatMap(({ result, ...exchange }) => (result ? [{ ...exchange, result: result.blocks[0] }] : []))
    .filter(
      ({ effect, result: { status } }) => status !== "not_run" && (status !== "interrupted" || begun.has(effect)),
    );
  // Reading on in a saved output adds nothing: the call that made it is remembered by all of it.
  const looks = made.filter(
    ({ call }) => ![SUBMIT, "idle"].includes(call.name) && !parseRead(call)?.path.startsWith(TASK_PREFIX),
  );

  return {
    answer: "value" in outcome ? outcome.value : undefined,
    forced: outcome.kind === "exhausted" ? true : undefined,
    calls: looks.map(({ call, result }) => ({
      name: call.name,
      arguments: call.arguments,
      output: digestOfOutput(folder.readOutput(result)),
      failed: result.status === "ok" ? undefined : true,
    })),
    submitted: made.findLast(({ call, result }) => call.name === SUBMIT && result.status === "ok")?.call.arguments,
    read: looks.flatMap(({ call, result }) => linesRead(workspace, call, result)),
  };
}

/** Returns a reader of the memory of any task in a run, by its full name. A task that has not answered has none. */
export function openMemories(workspace: Workspace, run: RunFolder): (task: string) => Memory | undefined {
  const childrenOf = indexChildren(run);
  const read = (task: string) => readMemory(workspace, run.task(task));
  function readAccesses(task: string): string[] {
    const accesses = run.task(task).access.read();
    return [...new Set(accesses.map(digestOfAccess))];
  }
  return (task) => {
    const memory = read(task);
    if (!memory) return undefined;
    const reviews = childrenOf(task).filter((name) => shortName(name).startsWith("review+"));
    const accesses = { own: readAccesses(task), reviewers: reviews.flatMap(readAccesses) };
    return { ...memory, reviewed: reviews.flatMap((name) => read(name)?.calls ?? []), accesses };
  };
}
