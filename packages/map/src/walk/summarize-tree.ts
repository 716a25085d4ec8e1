import { toOneLine } from "@ancalagon/contracts";
import { isRunnable, type GraphFile } from "@ancalagon/graph/query";
import type { AskReply } from "@ancalagon/traversal";
import { listEntryPoints } from "../entry-points.ts";
import { nameBriefly } from "../names.ts";
import { buildTree, getName, type Folder } from "../tree.ts";
import type { Account, Description } from "./account.ts";
import { readOpening, selectDefinition, takeFitting } from "./context.ts";
import { condense, LONGEST_PURPOSE, LONGEST_SUMMARY, summarize } from "./summarize.ts";
import type { System } from "./system.ts";
import type { AskModel } from "./touchpoints.ts";

/** A file's ask shows so many characters of what lies outside its units, and more if it has none. */
const ROOM_BESIDE_UNITS = 1000;
const ROOM_WITHOUT_UNITS = 3000;

const MOST_ENTRY_POINTS = 40;

const NOTHING_DESCRIBED = { kind: "unanswered", reason: "nothing in it is described" } as const;

/** Returns a file's calls outside any unit, and, if it has no unit, its definitions. */
function selectOutsideUnits(system: System, path: string, hasUnits: boolean) {
  const isMacro = (id: string) => system.symbols.get(id)?.kind === "macro";
  const calls = (system.referencesFrom.get(path) ?? []).filter(({ kind, to }) => kind === "call" && !to.some(isMacro));
  const lines = [...new Set(calls.map(({ line }) => line))].map((line) => ({ path, start_line: line, end_line: line }));
  const definitions = hasUnits
    ? []
    : (system.symbolsIn.get(path) ?? []).filter(({ kind }) => kind !== "filler").map(selectDefinition);
  return takeFitting(system, [...lines, ...definitions], hasUnits ? ROOM_BESIDE_UNITS : ROOM_WITHOUT_UNITS);
}

/** Summarizes each file, then each folder, and then the system. */
export async function summarizeTree(system: System, ask: AskModel, units: readonly Description[]) {
  const purposes = new Map(units.map(({ id, purpose }) => [id, purpose]));
  const account: Pick<Account, "files" | "folders" | "gaps"> = { files: [], folders: [], gaps: [] };

  /** Returns undefined for a file that has nothing to go by. */
  function summarizeFile({ path, language }: GraphFile): Promise<AskReply<string> | undefined> {
    const own = (system.symbolsIn.get(path) ?? []).filter(isRunnable);
    const holds = own.flatMap((unit) => {
      const purpose = purposes.get(unit.id);
      return purpose === undefined ? [] : `${nameBriefly(unit)}: ${toOneLine(purpose, LONGEST_PURPOSE)}`;
    });
    if (own.length > 0 && holds.length === 0) return Promise.resolve(NOTHING_DESCRIBED);
    const show = selectOutsideUnits(system, path, own.length > 0);
    if (holds.length + show.length === 0) return Promise.resolve(undefined);
    const opening = readOpening(system.getLines(path));
    const hints = opening === "" ? [] : [`${path} opens with: ${opening}`];
    return summarize(ask, { name: path, kind: `${language} file`, holds }, { show, hints });
  }

  /** Keeps a summary or its gap, and returns it as its folder's ask has it. */
  function keep(kind: "file" | "folder", path: string, reply: AskReply<string> | undefined) {
    if (reply?.kind === "unanswered") account.gaps.push({ id: path, kind, reason: reply.reason });
    if (reply?.kind !== "answered") return reply ? [undefined] : [];
    account[`${kind}s`].push({ path, summary: reply.answer });
    return [
      {
        summary: reply.answer,
        line: `${getName(path)}${kind === "folder" ? "/" : ""}: ${toOneLine(reply.answer, LONGEST_SUMMARY)}`,
      },
    ];
  }

  /** Returns the summaries of what a folder holds, with undefined for each that is missing. */
  async function listParts({ files, folders }: Folder) {
    const parts = await Promise.all([
      ...folders.map(async (folder) => keep("folder", folder.path, await summarizeFolder(folder))),
      ...files.map(async (file) => keep("file", file.path, await summarizeFile(file))),
    ]);
    return parts.flat();
  }

  async function summarizeFolder(folder: Folder): Promise<AskReply<string> | undefined> {
    const parts = await listParts(folder);
    const known = parts.filter((part) => part !== undefined);
    if (!known[0]) return parts.length > 0 ? NOTHING_DESCRIBED : undefined;
    if (parts.length === 1) return { kind: "answered", answer: known[0].summary };
    return summarize(ask, { name: folder.path, kind: "folder", holds: known.map(({ line }) => line) });
  }

  /** The system is described by the parts of the first folder that has several. */
  async function summarizeSystem(top: Folder): Promise<AskReply<{ summary: string }> | undefined> {
    if ((await listParts(top)).length === 0) return undefined;
    let folder = top;
    while (folder.files.length === 0 && folder.folders.length === 1 && folder.folders[0]) folder = folder.folders[0];
    const inside = new Set([...folder.folders, ...folder.files].map(({ path }) => path));
    const holds = [...account.folders, ...account.files]
      .filter(({ path }) => inside.has(path))
      .map(({ path, summary }) => `${path}: ${toOneLine(summary, LONGEST_SUMMARY)}`)
      .toSorted();
    const parts =
      holds.length > 0 ? await condense(ask, { name: "the top folder", kind: "system", holds }) : NOTHING_DESCRIBED;
    if (parts.kind === "unanswered") return parts;
    const entries = listEntryPoints(system.graph).map(({ kind, name, path }) => `${kind} ${name} in ${path}`);
    return ask("system", { entry_points: entries.slice(0, MOST_ENTRY_POINTS), parts: [...parts.answer] });
  }

  const reply = await summarizeSystem(buildTree(system.graph.files.filter(({ status }) => status !== "skipped")));
  const byPath = (a: { path: string }, b: { path: string }) => (a.path < b.path ? -1 : 1);
  return {
    system: reply?.kind === "answered" ? reply.answer.summary : null,
    folders: account.folders.toSorted(byPath),
    files: account.files.toSorted(byPath),
    gaps: [
      ...account.gaps,
      ...(reply?.kind === "unanswered" ? [{ id: ".", kind: "system", reason: reply.reason }] : []),
    ],
  };
}
