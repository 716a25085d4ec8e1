import { isRecord, LineEvidence, parseJson } from "@ancalagon/contracts";
import { checkEvidence } from "@ancalagon/tools";
import * as v from "valibot";
import { checkSomeQuotes } from "../engine/check-quotes.ts";
import type { Excerpt } from "../engine/excerpt.ts";
import { unlessUnreadable } from "../engine/file-bytes.ts";
import type { TraversalFiles } from "../engine/traversal-files.ts";
import { ShownLines, type SavedAnswer } from "../stored/schemas.ts";
import { movePath, movePaths, type MovedRoot } from "./moved-roots.ts";

/** Lines that an ask showed have moved `by` so many. The range has today's path, and the earlier numbers. */
interface Shift extends ShownLines {
  readonly by: number;
}

const Range = v.object({ path: v.string(), start_line: v.number(), end_line: v.number() });

/** An earlier answer is taken as it holds today, or else there is a reason to doubt it. */
export type Taking =
  | { readonly kind: "taken"; readonly saved: SavedAnswer }
  | { readonly kind: "doubted"; readonly why: string };

export type Relocation = ReturnType<typeof planRelocation>;

/** Returns whether a field seems to hold the number of a line, and not a count of lines. */
function isLineNumber(key: string, value: unknown): boolean {
  const words = key.replaceAll(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase();
  if (!/(^|[^a-z])line(s|no|num|number|$|[^a-z])/.test(words) || /count|total|^n(um)?_|_of_/.test(words)) return false;
  if (typeof value === "number") return !words.endsWith("lines");
  return [value]
    .flat(2)
    .some((item) => typeof item === "number" || (typeof item === "string" && /^L?\d[\d\s,L–-]*$/.test(item)));
}

/** Returns whether an answer has a line's number that nothing can place: one in no range, or in an unquoted one that is not `isShown`. */
export function hasLooseLine(value: unknown, isShown: (range: ShownLines) => boolean): boolean {
  if (Array.isArray(value)) return value.some((item) => hasLooseLine(item, isShown));
  if (!isRecord(value)) return false;
  const isPlaced = v.is(Range, value) && ("quote" in value || isShown(value));
  const own = isPlaced ? { ...value, start_line: undefined, end_line: undefined } : value;
  return Object.entries(own).some(([key, item]) => isLineNumber(key, item) || hasLooseLine(item, isShown));
}

/** Says how to bring an earlier answer up to date, given the lines that its ask showed `before`, and what it shows now. */
export function planRelocation(
  moves: readonly MovedRoot[],
  before: readonly ShownLines[],
  excerpts: readonly Excerpt[],
) {
  const shown = excerpts.filter((excerpt) => excerpt.kind === "lines");
  const now = shown.map(({ range }) => range);
  const shifts = before.map((range, index): Shift => {
    const by = (now[index]?.start_line ?? range.start_line) - range.start_line;
    return { ...range, path: movePath(moves, range.path), by };
  });

  /** A line is taken to have moved as the nearest shown lines of its file did. */
  function shiftLine(path: string, line: number): number {
    const measure = ({ start_line, end_line }: Shift) => Math.max(0, start_line - line, line - end_line);
    const [nearest] = shifts.filter((shift) => shift.path === path).toSorted((a, b) => measure(a) - measure(b));
    return Math.max(1, line + (nearest?.by ?? 0));
  }

  function shiftRanges(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(shiftRanges);
    if (!isRecord(value)) return value;
    const inner = Object.fromEntries(Object.entries(value).map(([key, item]) => [key, shiftRanges(item)]));
    const { path, start_line, end_line } = value;
    if (typeof path !== "string" || typeof start_line !== "number") return inner;
    const shift = (line: number) => shiftLine(path.replace(/^\.\//, ""), line);
    return {
      ...inner,
      start_line: shift(start_line),
      ...(typeof end_line === "number" && { end_line: shift(end_line) }),
    };
  }

  const findShown = ({ path, start_line, end_line }: ShownLines) =>
    shown.find(({ range }) => range.path === path && range.start_line <= start_line && end_line <= range.end_line);

  return {
    moves,
    isSameFiles: shifts.every(({ path }, index) => path === now[index]?.path),
    hasShifted: shifts.some(({ by }) => by !== 0),
    /** Returns a copy of an answer, or of a call's arguments, with today's paths and line numbers. */
    apply: (value: unknown) => shiftRanges(movePaths(moves, value)),
    /** Returns whether a citation lies in lines that are known to have the same text as before. */
    isShown: (range: ShownLines) => findShown(range) !== undefined,
    /** Returns whether a quote stands in such lines letter for letter, which saves opening its file. */
    holds: (cited: LineEvidence) =>
      findShown(cited)
        ?.file.lines.slice(cited.start_line - 1, cited.end_line)
        .join("\n")
        .includes(cited.quote) === true,
  };
}

/** Returns whether a quote occurs just once in its whole file. */
async function isUnique(files: TraversalFiles, evidence: LineEvidence): Promise<boolean> {
  const file = await unlessUnreadable(files.readLines(evidence.path, evidence.encoding));
  const whole = { ...evidence, start_line: 1, end_line: file?.lines.length ?? 1 };
  return (await checkEvidence(whole, files.workspace)).every(({ status }) => status === "intact");
}

/**
 * Checks the quotes of an answer. One that has moved, and occurs only once in its file, gets its new lines in `answer` itself.
 * Returns what is wrong with the first that cannot be placed.
 */
async function placeQuotes(files: TraversalFiles, answer: unknown, { holds }: Relocation) {
  const checked = await checkSomeQuotes(
    answer,
    files.workspace,
    (cited) => !(v.is(LineEvidence, cited) && holds(cited)),
  );
  for (const { status, evidence, nearest, value = {} } of checked) {
    if (status === "intact") continue;
    if (!nearest || !v.is(LineEvidence, evidence) || !(await isUnique(files, evidence)))
      return `its quote of ${evidence?.path ?? "a file"} does not match (${status})`;
    Object.assign(value, nearest);
  }
  return undefined;
}

/** Returns JSON text as `change` leaves it. Text that it does not change keeps its very form. */
export function relocateJson(text: string, change: (value: unknown) => unknown): string {
  const parsed = parseJson(v.unknown(), text);
  if (parsed.kind === "invalid") return text;
  const changed = JSON.stringify(change(parsed.value));
  return changed === JSON.stringify(parsed.value) ? text : changed;
}

/** Returns a saved answer with today's paths and lines. */
export async function relocateAnswer(
  files: TraversalFiles,
  saved: SavedAnswer,
  relocation: Relocation,
): Promise<Taking> {
  const { apply } = relocation;
  const answer = apply(saved.answer);
  const asShifted = JSON.stringify(answer);
  const why = await placeQuotes(files, answer, relocation);
  if (why !== undefined) return { kind: "doubted", why };
  let submitted = saved.submitted && relocateJson(saved.submitted, apply);
  // The arguments of the submit have the same quotes, so they need placing only if the answer's did.
  const args = submitted && asShifted !== JSON.stringify(answer) ? parseJson(v.unknown(), submitted) : undefined;
  if (args?.kind === "valid") {
    await placeQuotes(files, args.value, relocation);
    submitted = JSON.stringify(args.value);
  }
  return {
    kind: "taken",
    saved: { ...saved, answer, submitted, read: v.parse(v.array(ShownLines), apply(saved.read)) },
  };
}
