import { isRecord, shortName, toOneLine } from "@ancalagon/contracts";
import type { Run } from "@ancalagon/runtime";
import { nameItem } from "../answer/name-item.ts";
import type { RunStatus } from "../status.ts";
import type { TraversalSummary } from "../traversals.ts";

/** This maps the task of each of a traversal's asks to words for it, such as "purpose: parse (src/a.c)". */
export type ItemNames = ReadonlyMap<string, string>;

const LONGEST = 80;

/** Names what an ask is about. Its task is named by a digest, which tells a reader nothing. */
export function nameAsk(task: string, input: unknown): string {
  const touchpoint = shortName(task).replace(/-[\da-f]{8,}(-\d+)?$/, "");
  const name = typeof input === "string" ? input : (nameItem(input) ?? JSON.stringify(input ?? ""));
  const path = isRecord(input) && typeof input.path === "string" && input.path !== name && input.path;
  return `${touchpoint}: ${toOneLine(name, LONGEST)}${path ? ` (${toOneLine(path.split("/").at(-1) ?? "", LONGEST)})` : ""}`;
}

export function nameItems({ folder }: Run, { tasks }: RunStatus, traversals: readonly TraversalSummary[]): ItemNames {
  const walks = new Set<string | undefined>(traversals.map(({ task }) => task));
  const asks = tasks.filter(({ parent }) => walks.has(parent));
  return new Map(asks.map(({ name }) => [name, nameAsk(name, folder.task(name).spec.find()?.input)]));
}
