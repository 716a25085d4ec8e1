import { counted, visible } from "@ancalagon/contracts";

/** The most characters of one result that a model is shown. */
export const RESULT_LENGTH = 20_000;

const MOST_FILES = 40;

/** One line of a search's result. */
export interface Hit {
  readonly path: string;
  readonly text: string;
}

function overview(hits: readonly Hit[]): string {
  const files = [...Map.groupBy(hits, ({ path }) => path)].toSorted((a, b) => b[1].length - a[1].length);
  const counts = files.slice(0, MOST_FILES).map(([path, { length }]) => `${path} (${length})`);
  const more = files.length > MOST_FILES ? ` and ${files.length - MOST_FILES} more` : "";
  return `[${counted(hits.length, "line")} from ${counted(files.length, "file")}: ${counts.join(", ")}${more}.]`;
}

/** Neither a file's bytes nor its name can put a control character in a result, or start a line of it. */
const escapeLine = (line: string) => visible(line).replaceAll("\n", String.raw`\u000a`);

/** Hits, then notes. A result that will be cut starts with where the hits are, and the notes, so that both are seen. */
export function describeHits(hits: readonly Hit[], notes: readonly string[]): string {
  const lines = hits.map(({ text }) => escapeLine(text));
  const remarks = notes.map(escapeLine);
  const whole = [...lines, ...remarks].join("\n");
  const isCut = hits.length > 0 && whole.length > RESULT_LENGTH;
  return isCut ? [escapeLine(overview(hits)), ...remarks, ...lines].join("\n") : whole;
}
