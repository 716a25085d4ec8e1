import { formatCount, head, listSome, visible } from "@ancalagon/contracts";

/** A model is shown no more characters than this of one result. */
export const RESULT_LENGTH = 20_000;

/** Returns as much of a long output as is shown, in whole lines unless that would lose most of it. */
export function cutResult(text: string): string {
  const start = head(text, RESULT_LENGTH);
  const lastBreak = start.lastIndexOf("\n");
  return lastBreak > RESULT_LENGTH / 2 ? start.slice(0, lastBreak + 1) : start;
}

const MOST_FILES = 40;

/** A hit is one line of a search's result. A heading has an empty path. */
export interface Hit {
  readonly path: string;
  readonly text: string;
}

function describeSpread(lines: readonly Hit[]): string {
  const hits = lines.filter(({ path }) => path !== "");
  const files = [...Map.groupBy(hits, ({ path }) => path)].toSorted((a, b) => b[1].length - a[1].length);
  const counts = files.map(([path, { length }]) => `${path} (${length})`);
  return `[${formatCount(hits.length, "line")} from ${formatCount(files.length, "file")}: ${listSome(counts, MOST_FILES)}.]`;
}

/** Neither a file's bytes nor its name can put a control character in a result, or start a line of it. */
const escapeLine = (line: string) => visible(line).replaceAll("\n", String.raw`\u000a`);

/** Returns the hits, then the remarks. A result that will be cut starts instead with an overview and the remarks. */
export function describeHits(hits: readonly Hit[], remarks: readonly string[]): string {
  const lines = hits.map(({ text }) => escapeLine(text));
  const escaped = remarks.map(escapeLine);
  const whole = [...lines, ...escaped].join("\n");
  const isCut = hits.length > 0 && whole.length > RESULT_LENGTH;
  return isCut ? [escapeLine(describeSpread(hits)), ...escaped, ...lines].join("\n") : whole;
}
