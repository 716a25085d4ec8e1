import { PurePath } from "@ancalagon/fs";

/** `text` as one word of a POSIX shell. */
function quoted(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** A path as short as it can be said from the current folder. */
export function nearby(path: PurePath): string {
  const here = PurePath.of(".");
  return path.isWithin(here) ? path.relativeTo(here) : path.text;
}

/** Returns a command for a person to type. */
export function formatCommand(...words: readonly string[]): string {
  return ["ancalagon", ...words].map(quoted).join(" ");
}

/** A command for a person to type, to act on the run in `dir`. */
export function commandFor(dir: PurePath, name: string, ...words: readonly string[]): string {
  return formatCommand(name, "--run-dir", nearby(dir), ...words);
}
