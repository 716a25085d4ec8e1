import { codeOf, messageOf, type FileSystem, type PurePath } from "@ancalagon/fs";
import { parse, TomlError } from "smol-toml";
import { UsageError } from "./faults.ts";

const WINDOWS_PATH = 'A backslash starts an escape inside "…". Write paths with forward slashes, such as "./src/main".';

/** The text of a file that a person wrote, or in words why it cannot be had. */
export function readUserFile(fs: FileSystem, path: PurePath): { readonly text: string } | { readonly problem: string } {
  const { kind } = fs.stat(path);
  if (kind !== "file") return { problem: kind === "missing" ? "does not exist" : "is not a file" };
  try {
    return { text: fs.readText(path) };
  } catch (error) {
    const isEncoding = codeOf(error) === "ERR_ENCODING_INVALID_ENCODED_DATA";
    return {
      problem: isEncoding
        ? "is not UTF-8 text. Save it as UTF-8, not as UTF-16 or ANSI"
        : `cannot be read: ${messageOf(error)}`,
    };
  }
}

/** Reads a TOML file, which messages call `shown`. */
export function readToml(fs: FileSystem, path: PurePath, shown: string): Record<string, unknown> {
  const file = readUserFile(fs, path);
  if ("problem" in file) throw new UsageError(`${shown} ${file.problem}.`);
  const text = file.text.replaceAll("\r\n", "\n");
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const hint = text.split("\n")[error.line - 1]?.includes("\\") ? `\n${WINDOWS_PATH}` : "";
    throw new UsageError(`${shown}, line ${error.line}, column ${error.column}: ${error.message.trim()}${hint}`, {
      cause: error,
    });
  }
}
