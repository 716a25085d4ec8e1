import { head } from "@ancalagon/contracts";
import { MOST_BYTES } from "../files/common.ts";
import { excerpt } from "../files/lines.ts";
import type { Workspace } from "../workspace.ts";
import type { Checked } from "./check.ts";
import { openSource, type LineRange } from "./range.ts";

/** Some lines of a file, from the one numbered `first`, and which of the file's lines are the cited ones. */
export interface Passage {
  readonly first: number;
  readonly lines: readonly string[];
  readonly cited: LineRange;
}

const [MOST_LINES, LONGEST_LINE] = [60, 400];

/** The lines around a quote: where it is now if it has moved, and otherwise where it was said to be. */
export async function passageOf(workspace: Workspace, found: Checked, margin: number): Promise<Passage | undefined> {
  const { status, evidence, nearest } = found;
  const range = nearest ?? evidence;
  if (status === "missing" || !evidence || !range || "offset" in range) return undefined;
  const { start_line, end_line } = range;
  const first = Math.max(1, start_line - margin);
  const count = Math.min(MOST_LINES, Math.max(start_line, end_line) + margin - first + 1);
  const { place, codec } = await openSource(workspace, evidence.path, evidence.encoding);
  const window = { line: first, column: 1, count, maxLength: MOST_BYTES, toEnd: false };
  const { lines } = await excerpt(codec.decodeAll(workspace.fs.stream(place.real)), window);
  const shown = lines.map((line) => (line.length > LONGEST_LINE ? `${head(line, LONGEST_LINE)}…` : line));
  return lines.length > 0 ? { first, lines: shown, cited: { start_line, end_line } } : undefined;
}
