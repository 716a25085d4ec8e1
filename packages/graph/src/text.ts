/** A tab reaches the next multiple of eight columns. */
export function expandTabs(line: string): string {
  return line.split("\t").reduce((done, next) => done + " ".repeat(8 - (done.length % 8)) + next);
}

/** Returns the set of some words, which white space separates. */
export const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));
