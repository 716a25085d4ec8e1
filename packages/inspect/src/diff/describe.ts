import { formatCount, formatNumber, isRecord, setApart, toOneLine, visibleJson } from "@ancalagon/contracts";
import { describeCaveats } from "@ancalagon/runtime";
import { joinPlace, looksLikeEvidence } from "@ancalagon/tools";
import { structuredPatch } from "diff";
import { formatPlace, listOtherFields, readCitation } from "../answer/citation.ts";
import { isNested } from "../depth.ts";
import { formatLine } from "../format.ts";
import type { AnswerChange, Comparison } from "./compare.ts";

/** Returns a line for each value inside `value`, with its place. A citation and a list of plain values take one line. */
function listValues(value: unknown, at = ""): string[] {
  const label = at === "" ? "" : `${at}: `;
  const listInside = (entries: Iterable<[string | number, unknown]>) =>
    [...entries].flatMap(([key, inner]) => listValues(inner, joinPlace(at, key)));
  if (looksLikeEvidence(value)) {
    const cited = readCitation(value);
    return [
      ...listInside(listOtherFields(value)),
      `${label}${formatLine(formatPlace(cited))} ${visibleJson(cited.quote)}`,
    ];
  }
  if (Array.isArray(value) && value.some(isNested)) return listInside(value.entries());
  if (isRecord(value) && Object.keys(value).length > 0) return listInside(Object.entries(value));
  return [label + visibleJson(value)];
}

const markLines = (sign: string, value: unknown) => listValues(value).map((line) => setApart(line, `  ${sign} `));

/** Texts that differ in more lines than this are shown whole. */
const MOST_EDITS = 2000;

/** Returns the lines in which two texts differ, with one on either side. None is cut, so that no change can hide. */
function compareLines(before: unknown, after: unknown): string[] | undefined {
  if (typeof before !== "string" || typeof after !== "string" || !before.includes("\n")) return undefined;
  const patch = structuredPatch("", "", `${before}\n`, `${after}\n`, "", "", { context: 1, maxEditLength: MOST_EDITS });
  return patch?.hunks.flatMap(({ lines }, index) => [
    ...(index > 0 ? ["    …"] : []),
    ...lines.map((line) => `  ${line.charAt(0)} ${visibleJson(line.slice(1))}`),
  ]);
}

function describeValues(change: AnswerChange): string[] {
  const lines = change.kind === "changed" ? compareLines(change.before, change.after) : undefined;
  return (
    lines ?? [
      ...("before" in change ? markLines("-", change.before) : []),
      ...("after" in change ? markLines("+", change.after) : []),
    ]
  );
}

function countChanges(changes: readonly AnswerChange[]): string {
  const counts = (["added", "removed", "changed", "reordered"] as const).flatMap((kind) => {
    const { length } = changes.filter((change) => change.kind === kind);
    return length > 0 ? `${formatNumber(length)} ${kind}` : [];
  });
  return `${formatCount(changes.length, "change")}${counts.length > 1 ? `: ${counts.join(", ")}` : ""}.`;
}

/** Returns the caveats of both answers, each change with the record that it is in and its values, and a count. */
export function describeComparison({ caveats, changes }: Comparison): string {
  const warnings = Object.entries(caveats ?? {}).flatMap(([side, own]) => describeCaveats(own, `the ${side} answer`));
  const lines = changes.flatMap((change) => {
    const item = change.item === undefined ? "" : ` (${formatLine(toOneLine(change.item, 80))})`;
    return [`${change.kind} ${formatLine(change.at, 200)}${item}`, ...describeValues(change)];
  });
  return [...warnings, ...lines, changes.length === 0 ? "The answers are the same." : countChanges(changes)].join("\n");
}
