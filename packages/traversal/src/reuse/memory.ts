import {
  Access,
  ANSWERED,
  isAmong,
  parseJson,
  runFiles,
  shortName,
  TASK_PREFIX,
  type ToolCall,
  type ToolResult,
} from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import { indexChildren } from "@ancalagon/runtime";
import { exchangesIn } from "@ancalagon/session";
import { openRunFolder, openTaskFolder } from "@ancalagon/store";
import { SUBMIT, type Workspace } from "@ancalagon/tools";
import * as v from "valibot";
import { digest } from "../host/pass.ts";
import { Seen } from "../host/prompt.ts";
import type { Reading } from "../host/territory.ts";

const Call = v.object({
  name: v.string(),
  arguments: v.string(),
  output: v.string(),
  /** Its result was an error. A memory from format 1 does not say. */
  failed: v.optional(v.literal(true)),
});
export type Call = v.InferOutput<typeof Call>;

/** An ask's answer, and all that its model learned on the way there. */
export const Memory = v.object({
  answer: v.optional(v.unknown()),
  /** Each with the digest of its output. */
  calls: v.array(Call),
  /** Its reviewers' calls. A memory from format 1 lacks this, and its digests of `list_dir` leave the sizes out. */
  reviewed: v.optional(v.array(Call)),
  /** The digest of each access that it recorded, and of each that its reviewers did. A memory from format 1 lacks these. */
  accesses: v.optional(v.object({ own: v.array(v.string()), reviewers: v.array(v.string()) })),
  /** The answer was given only because the budget ran out. */
  forced: v.optional(v.literal(true)),
  /** The arguments of the submit that was accepted. */
  submitted: v.optional(v.string()),
  /** What read_file showed. */
  read: v.array(Seen),
});
export type Memory = v.InferOutput<typeof Memory>;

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

/** Reads the memory of the task in `dir`, without its reviewers', if it has answered. */
function readMemory(workspace: Workspace, dir: PurePath): Memory | undefined {
  const folder = openTaskFolder(workspace.fs, dir);
  const outcome = folder.outcome(folder.findLastAgent()).find();
  if (!outcome || !isAmong(ANSWERED, outcome.kind)) return undefined;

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
export function openMemories(workspace: Workspace, run: PurePath): (task: string) => Memory | undefined {
  const childrenOf = indexChildren(workspace.fs, run);
  const read = (task: string) => readMemory(workspace, runFiles(run).task(task));
  function readAccesses(task: string): string[] {
    const accesses = openRunFolder(workspace.fs, run).task(task).access.read();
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
