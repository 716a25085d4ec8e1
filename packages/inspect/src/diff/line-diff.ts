import { formatCount, head, visible } from "@ancalagon/contracts";
import { structuredPatch } from "diff";
import { formatLine } from "../format.ts";

const MOST_LINES = 40;
const LONGEST_LINE = 200;
const MOST_EDITS = 2000;

/** Cuts a long line so that it starts a little before the place where it first differs from `other`. */
function cutAtDifference(line: string, other: string): string {
  let same = 1;
  while (same < line.length && line[same] === other[same]) same++;
  const start = line.length > LONGEST_LINE && same > LONGEST_LINE / 2 ? same - LONGEST_LINE / 4 : 1;
  const rest = line.slice(start).toWellFormed();
  return `${line[0]} ${start > 1 ? "…" : ""}${visible(head(rest, LONGEST_LINE))}${rest.length > LONGEST_LINE ? "…" : ""}`;
}

/** Returns the lines that differ, marked "-" and "+", with one unchanged line on either side of each change. */
export function diffLines(before: string, after: string): string[] {
  const options = { context: 1, maxEditLength: MOST_EDITS };
  const patch = structuredPatch("", "", before && `${before}\n`, after && `${after}\n`, "", "", options);
  if (!patch) return [`- ${formatLine(before, LONGEST_LINE)}`, `+ ${formatLine(after, LONGEST_LINE)}`];
  const lines = patch.hunks.flatMap(({ lines: own }, index) => {
    const findOpposite = (line: string) =>
      own.find((other) => other[0] === { "-": "+", "+": "-" }[line.charAt(0)]) ?? "";
    return [...(index > 0 ? ["  …"] : []), ...own.map((line) => cutAtDifference(line, findOpposite(line)))];
  });
  const more = lines.length > MOST_LINES ? [`  …and ${formatCount(lines.length - MOST_LINES, "more line")}`] : [];
  return [...lines.slice(0, MOST_LINES), ...more];
}
