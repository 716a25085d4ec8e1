import { counted, isRecord, visible } from "@ancalagon/contracts";
import { describeCaveats, type Caveats } from "@ancalagon/runtime";
import { placeOf } from "@ancalagon/tools";
import type { Answer } from "./answer.ts";
import { oneLine } from "./one-line.ts";

/** One way in which two answers differ. `at` is a place in the later one, or for what was removed, in the earlier. */
export type AnswerChange = { readonly at: string } & (
  | { readonly kind: "added"; readonly after: unknown }
  | { readonly kind: "removed"; readonly before: unknown }
  | { readonly kind: "changed"; readonly before: unknown; readonly after: unknown }
  | { readonly kind: "reordered" }
);

const sortKeys = (_: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1))) : value;

/** The same text for values that are the same, whatever the order of their keys. */
const contentOf = (value: unknown) => JSON.stringify(value, sortKeys);

/** What an item of a list is known by when the rest of it changes: a citation's quote, or an object's first text. */
const nameOf = (item: unknown) =>
  isRecord(item) ? [item.quote, ...Object.values(item)].find((field) => typeof field === "string") : undefined;

/** For each item of `after` that has one, the index of its counterpart in `before`. */
function pairUp(before: readonly unknown[], after: readonly unknown[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const free = new Set(before.keys());
  for (const keyOf of [contentOf, nameOf]) {
    const candidates = Map.groupBy([...free], (index) => keyOf(before[index]));
    candidates.delete(undefined);
    for (const [index, item] of after.entries()) {
      const match = pairs.has(index) ? undefined : candidates.get(keyOf(item))?.shift();
      if (match !== undefined && free.delete(match)) pairs.set(index, match);
    }
  }
  // A nameless item that stands where another stood is that one, changed.
  const replaced = [...free].filter((index) => index < after.length && nameOf(before[index]) === undefined);
  for (const index of replaced) if (!pairs.has(index)) pairs.set(index, index);
  return pairs;
}

function betweenLists(before: readonly unknown[], after: readonly unknown[], at: string): AnswerChange[] {
  const pairs = pairUp(before, after);
  const kept = new Set(pairs.values());
  const order = [...after.keys()].flatMap((index) => pairs.get(index) ?? []);
  const isReordered = order.some((index, place) => index < (order[place - 1] ?? 0));
  return [
    ...(isReordered ? [{ at, kind: "reordered" } as const] : []),
    ...before.flatMap((item, index) => (kept.has(index) ? [] : between(item, undefined, placeOf(at, index)))),
    ...after.flatMap((item, index) => between(before[pairs.get(index) ?? -1], item, placeOf(at, index))),
  ];
}

function between(before: unknown, after: unknown, at: string): AnswerChange[] {
  if (before === after) return [];
  if (before === undefined) return [{ at, kind: "added", after }];
  if (after === undefined) return [{ at, kind: "removed", before }];
  if (Array.isArray(before) && Array.isArray(after)) return betweenLists(before, after, at);
  if (!isRecord(before) || !isRecord(after)) return [{ at, kind: "changed", before, after }];
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const keys = new Set([...was.keys(), ...is.keys()]);
  return [...keys].flatMap((key) => between(was.get(key), is.get(key), placeOf(at, key)));
}

/** How two answers differ. Items of a list are matched by content, so one that is put in moves no other. */
export function changesBetween(before: unknown, after: unknown): AnswerChange[] {
  return between(before, after, "").map((change) => ({ ...change, at: change.at || "(top level)" }));
}

const marked = (sign: string, value: unknown) =>
  JSON.stringify(value, null, 2)
    .split("\n")
    .map((line) => `  ${sign} ${visible(line)}`);

/** Each change with its values, and a count. */
function describeChanges(changes: readonly AnswerChange[]): string {
  if (changes.length === 0) return "The answers are the same.";
  const lines = changes.flatMap((change) => [
    `${change.kind} ${oneLine(change.at, 200)}`,
    ...("before" in change ? marked("-", change.before) : []),
    ...("after" in change ? marked("+", change.after) : []),
  ]);
  return [...lines, `${counted(changes.length, "change")}.`].join("\n");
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

export function compareAnswers(before: Answer, after: Answer): Comparison {
  const [earlier, later] = [before.caveats, after.caveats];
  const changes = changesBetween(before.value, after.value);
  const isPartial = (earlier.partial ?? later.partial) !== undefined;
  return {
    ...(isPartial && { partial: { earlier: earlier.partial, later: later.partial } }),
    ...(Object.keys({ ...earlier, ...later }).length > 0 && { caveats: { earlier, later } }),
    same: changes.length === 0,
    changes,
  };
}

/** Gives the caveats of both answers, and then the changes. */
export function describeComparison({ caveats, changes }: Comparison): string {
  const warnings = Object.entries(caveats ?? {}).flatMap(([side, own]) =>
    describeCaveats(own).map((line) => line.replace(":", () => ` (the ${side} answer):`)),
  );
  return [...warnings, describeChanges(changes)].join("\n");
}
