import { errorCode, errorMessage, type FileSystem, type PurePath } from "@ancalagon/fs";
import { parse, TomlError } from "smol-toml";
import { UsageError } from "./faults.ts";

const WINDOWS_PATH = 'A backslash starts an escape inside "…". Write paths with forward slashes, such as "./src/main".';

const SAVE_AS_UTF8 = "Save it as UTF-8, not as UTF-16 or ANSI";

/** The excerpt of a fault's lines is left out when it is longer than this. */
const LONGEST_EXCERPT = 1000;

/** A `problem` completes a sentence that starts with the file's name. */
export type UserFile =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "unreadable"; readonly problem: string };

const unreadable = (problem: string): UserFile => ({ kind: "unreadable", problem });

/** Reads a file that a person wrote, and ends its lines with "\n". */
export function readUserFile(fs: FileSystem, path: PurePath): UserFile {
  const { kind } = fs.stat(path);
  if (kind !== "file") return unreadable(kind === "missing" ? "does not exist" : "is not a file");
  try {
    const text = fs.readText(path).replaceAll(/\r\n?/g, "\n");
    // UTF-16 with no byte order mark can pass for UTF-8, with a NUL beside each letter.
    if (text.includes("\0")) return unreadable(`holds a NUL character, so it is not text. ${SAVE_AS_UTF8}`);
    return { kind: "text", text };
  } catch (error) {
    const isEncoding = errorCode(error) === "ERR_ENCODING_INVALID_ENCODED_DATA";
    return unreadable(isEncoding ? `is not UTF-8 text. ${SAVE_AS_UTF8}` : `cannot be read: ${errorMessage(error)}`);
  }
}

/** Says what may be wrong with a line that does not parse although it looks right. */
function suggestCause(line: string): string[] {
  const code = /(?![ \t])[\p{Z}\p{Cf}\u2018-\u201F]/u.exec(line)?.[0].codePointAt(0);
  const name = code?.toString(16).toUpperCase().padStart(4, "0");
  return [
    ...(line.includes("\\") ? [WINDOWS_PATH] : []),
    ...(name ? [`The line holds U+${name}, as pasted text may. Type it again with plain spaces and quotes.`] : []),
  ];
}

/** Reads a TOML file, which messages call `shown`. */
export function readToml(fs: FileSystem, path: PurePath, shown: string): Record<string, unknown> {
  const file = readUserFile(fs, path);
  if (file.kind === "unreadable") throw new UsageError(`${shown} ${file.problem}.`);
  try {
    return parse(file.text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const { line, column, message, codeblock } = error;
    const reason = codeblock.length > LONGEST_EXCERPT ? message.replace(codeblock, "") : message;
    const hints = suggestCause(file.text.split("\n")[line - 1] ?? "");
    throw new UsageError([`${shown}, line ${line}, column ${column}: ${reason.trim()}`, ...hints].join("\n"), {
      cause: error,
    });
  }
}
