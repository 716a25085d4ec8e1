import { createHash } from "node:crypto";
import { FORMAT, ROOT, TASK_PREFIX, type TaskState } from "@ancalagon/contracts";
import type { PathLike } from "@ancalagon/fs";
import type { Run } from "@ancalagon/runtime";
import { findEvidence } from "@ancalagon/tools";
import { requireAnswer } from "../answer/find-answer.ts";
import { refuseIfTooDeep } from "../depth.ts";
import { readTraversals } from "../traversals.ts";
import { tryVerifyRun } from "../verify.ts";

/** Returns each file that a task read, with a hash of every content that it had when it was read. */
function hashFilesRead({ folder }: Run, tasks: readonly TaskState[]): Record<string, string[]> {
  const reads = tasks
    .flatMap(({ name }) => folder.task(name).access.read())
    .filter(({ kind, path }) => kind === "read" && !path.startsWith(TASK_PREFIX));
  const files = [...Map.groupBy(reads, ({ path }) => path)].toSorted(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(
    files.map(([path, own]) => [path, [...new Set(own.flatMap(({ sha256 }) => sha256 ?? []))]]),
  );
}

/** Returns a run's answer and what it rests on. Without transcripts, it holds no source but the answer's quotes. */
export async function exportRun(run: Run, options: { config?: PathLike; transcripts?: boolean } = {}) {
  const { folder, stored, bus } = run;
  const { caveats, status, summary, value } = await requireAnswer(run);
  const tasks = await bus.tasks();
  const verified = await tryVerifyRun(run, { config: options.config });
  const transcripts = options.transcripts
    ? Object.fromEntries(tasks.map(({ name }) => [name, folder.task(name).transcript.read()]))
    : undefined;
  refuseIfTooDeep(run, "An input or an answer", [stored.brief.input, transcripts]);
  return {
    ...caveats,
    format: FORMAT,
    run: folder.dir.name,
    started: stored.started,
    goal: stored.brief.goal,
    input: stored.brief.input,
    models: [...new Set((await bus.spending()).map(({ model }) => model))],
    status,
    summary,
    answer: value,
    schema: folder.task(ROOT).answerSchema.find() ?? null,
    citations: findEvidence(value).map(({ at, value: evidence }, index) => ({
      at,
      evidence,
      status: verified?.[index]?.status ?? "unchecked",
      derived_from: verified?.[index]?.derived_from,
    })),
    hashes: {
      answer: createHash("sha256").update(JSON.stringify(value)).digest("hex"),
      modules: Object.fromEntries(Object.entries(stored.modules).map(([name, { sha256 }]) => [name, sha256])),
      files: hashFilesRead(run, tasks),
    },
    traversals: (await readTraversals(run)).map(({ result, ...walk }) => ({
      ...walk,
      complete: result?.complete ?? false,
      coverage: result?.coverage,
    })),
    transcripts,
  };
}
