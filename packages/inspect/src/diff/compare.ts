import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@ancalagon/contracts";
import type { Caveats } from "@ancalagon/runtime";
import { joinPlace } from "@ancalagon/tools";
import { WalkResult } from "@ancalagon/traversal/add-on";
import * as v from "valibot";
import type { AnswerWithCaveats } from "../answer/find-answer.ts";
import { nameItem } from "../answer/name-item.ts";

/**
 * One way in which two answers differ. `at` is a place in the later one, or for what was removed, in the earlier.
 * `item` names the outermost record of a list that the place is in.
 */
export type AnswerChange = { readonly at: string; readonly item?: string } & (
  | { readonly kind: "added"; readonly after: unknown }
  | { readonly kind: "removed"; readonly before: unknown }
  | { readonly kind: "changed"; readonly before: unknown; readonly after: unknown }
  | { readonly kind: "reordered" }
);

const MOST_KEYS_TRIED = 20;

const sortKeys = (_: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value;

/** Returns the same text for equal values, whatever the order of their keys. */
const formatContent = (value: unknown) => JSON.stringify(value, sortKeys);

/** Returns the first key whose texts tell apart the records of each list. One such as "severity" does not. */
function findTellingKey(...lists: readonly (readonly unknown[])[]): string | undefined {
  const records = lists.map((list) => list.filter(isRecord));
  const texts = Object.entries(records.flat()[0] ?? {}).filter(([, value]) => typeof value === "string");
  const isTelling = (key: string) => records.every((own) => new Set(own.map((item) => item[key])).size === own.length);
  return texts.slice(0, MOST_KEYS_TRIED).find(([key]) => isTelling(key))?.[0];
}

/** Returns the ways to match items, the surest first. A model often numbers its records afresh, and names repeat across files. */
function listMatchers(name: (item: unknown) => string | undefined): ((item: unknown) => string | undefined)[] {
  return [
    formatContent,
    (item) => (isRecord(item) && "id" in item ? formatContent({ ...item, id: undefined }) : undefined),
    (item) =>
      isRecord(item) && name(item) !== undefined ? JSON.stringify([name(item), item.path, item.file]) : undefined,
    name,
  ];
}

/** Maps the index of each item of `after` to that of its counterpart in `before`, if it has one. */
function pairUp(before: readonly unknown[], after: readonly unknown[], name: (item: unknown) => string | undefined) {
  const pairs = new Map<number, number>();
  const free = new Set(before.keys());
  for (const makeKey of listMatchers(name)) {
    const candidates = Map.groupBy([...free].toReversed(), (index) => makeKey(before[index]));
    candidates.delete(undefined);
    for (const [index, item] of after.entries()) {
      const match = pairs.has(index) ? undefined : candidates.get(makeKey(item))?.pop();
      if (match !== undefined && free.delete(match)) pairs.set(index, match);
    }
  }
  // An item with no name is taken to have changed into the one that now has its index.
  const replaced = [...free].filter((index) => index < after.length && name(before[index]) === undefined);
  for (const index of replaced) if (!pairs.has(index)) pairs.set(index, index);
  return pairs;
}

function compareLists(before: readonly unknown[], after: readonly unknown[], at: string): AnswerChange[] {
  const textKey = findTellingKey(before, after);
  const name = (item: unknown) => nameItem(item, textKey);
  const pairs = pairUp(before, after, name);
  const kept = new Set(pairs.values());
  const order = [...after.keys()].flatMap((index) => pairs.get(index) ?? []);
  const isReordered = order.some((index, place) => index < (order[place - 1] ?? 0));
  function compareItems(was: unknown, is: unknown, index: number): AnswerChange[] {
    const item = name(is ?? was);
    return compareValues(was, is, joinPlace(at, index)).map((change) =>
      item === undefined ? change : { ...change, item },
    );
  }
  return [
    ...(isReordered ? [{ at, kind: "reordered" } as const] : []),
    ...before.flatMap((item, index) => (kept.has(index) ? [] : compareItems(item, undefined, index))),
    ...after.flatMap((item, index) => compareItems(before[pairs.get(index) ?? -1], item, index)),
  ];
}

function compareValues(before: unknown, after: unknown, at: string): AnswerChange[] {
  if (before === after || (JSON.isRawJSON(before) && isDeepStrictEqual(before, after))) return [];
  if (before === undefined) return [{ at, kind: "added", after }];
  if (after === undefined) return [{ at, kind: "removed", before }];
  if (Array.isArray(before) && Array.isArray(after)) return compareLists(before, after, at);
  if (!isRecord(before) || !isRecord(after)) return [{ at, kind: "changed", before, after }];
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const keys = new Set([...was.keys(), ...is.keys()]);
  return [...keys].flatMap((key) => compareValues(was.get(key), is.get(key), joinPlace(at, key)));
}

/** Items of a list are matched by content, so to put one in does not make all the later ones differ. */
export function listChanges(before: unknown, after: unknown): AnswerChange[] {
  return compareValues(before, after, "").map((change) => ({ ...change, at: change.at || "(top level)" }));
}

/** Two runs' answers, compared. */
export interface Comparison {
  /** What each answer leaves out. It is there when either is partial. */
  readonly partial?: { readonly earlier?: string; readonly later?: string };
  /** All the caveats of each answer. It is there when either has one. */
  readonly caveats?: { readonly earlier: Caveats; readonly later: Caveats };
  readonly same: boolean;
  readonly changes: readonly AnswerChange[];
}

/** A traversal's result counts its asks and reuses, which differ between a run and its rerun though the answer does not. */
function dropCounts(value: unknown): unknown {
  return v.is(v.strictObject(WalkResult.entries), value) ? { complete: value.complete, answer: value.answer } : value;
}

export function compareAnswers(before: AnswerWithCaveats, after: AnswerWithCaveats): Comparison {
  const [earlier, later] = [before.caveats, after.caveats];
  const changes = listChanges(dropCounts(before.value), dropCounts(after.value));
  const isPartial = (earlier.partial ?? later.partial) !== undefined;
  return {
    ...(isPartial && { partial: { earlier: earlier.partial, later: later.partial } }),
    ...(Object.keys({ ...earlier, ...later }).length > 0 && { caveats: { earlier, later } }),
    same: changes.length === 0,
    changes,
  };
}
