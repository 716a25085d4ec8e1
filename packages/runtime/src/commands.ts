import { PurePath } from "@ancalagon/fs";
import type { RunFolder } from "@ancalagon/store";

/** Returns `text` as one word of a POSIX shell. */
function quoteWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** Returns a path from the current folder if it lies within that, and otherwise in full. */
export function shortenPath(path: PurePath): string {
  const here = PurePath.of(".");
  return path.isWithin(here) ? path.relativeTo(here) : path.text;
}

/** Returns a command for a person to type. */
export function formatCommand(...words: readonly string[]): string {
  return ["ancalagon", ...words].map(quoteWord).join(" ");
}

/** Returns a command for a person to type, which acts on the run in `dir`. */
export function formatRunCommand({ dir }: Pick<RunFolder, "dir">, name: string, ...words: readonly string[]): string {
  return formatCommand(name, "--run-dir", shortenPath(dir), ...words);
}
