import type { FileSystem, PurePath } from "@ancalagon/fs";
import { parseJson, type ContractLike } from "../contract.ts";

/** A stored file that cannot be read. The message names the file, and the line where there is one. */
export class DamagedFile extends Error {
  override readonly name = "DamagedFile";

  constructor(place: string, faults: readonly string[]) {
    super(`${place} is damaged: ${faults.join("; ")}. Mend it or restore it from a copy; nothing was discarded.`);
  }
}

/** Writes JSON that keeps what a contract may make of its input: a bigint, a Set or a Map. */
export function toJson(value: unknown, indent = 0): string {
  const plain = (_: string, item: unknown) =>
    typeof item === "bigint" ? String(item) : item instanceof Set || item instanceof Map ? [...item] : item;
  return JSON.stringify(value, plain, indent) ?? "null";
}

/** Reads a stored JSON file. */
export function readJson<T>(fs: FileSystem, path: PurePath, schema: ContractLike<T>): T {
  const parsed = parseJson(schema, new TextDecoder().decode(fs.readBytes(path)));
  if (parsed.kind === "invalid") throw new DamagedFile(path.text, parsed.faults);
  return parsed.value;
}

/** Returns the text of a stored JSON file. */
export const formatStored = (value: unknown): string => `${toJson(value, 2)}\n`;

/** Writes a stored JSON file in one step. */
export function writeJson(fs: FileSystem, path: PurePath, value: unknown): void {
  fs.write(path, formatStored(value));
}
