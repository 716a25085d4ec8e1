import type { FileSystem, PurePath } from "@ancalagon/fs";
import { contractOf, parseJson, type ContractLike } from "../contract.ts";

/** A stored file that cannot be read. The message names the file, and the line where there is one. */
export class DamagedFile extends Error {
  override readonly name = "DamagedFile";

  constructor(place: string, faults: readonly string[]) {
    super(`${place} is damaged: ${faults.join("; ")}. Mend it or restore it from a copy; nothing was discarded.`);
  }
}

const NEWLINE = 0x0a;

/** JSON that loses nothing of what a contract may make of its input. */
export function jsonOf(value: unknown, indent = 0): string {
  const plain = (_: string, item: unknown) =>
    typeof item === "bigint" ? String(item) : item instanceof Set || item instanceof Map ? [...item] : item;
  return JSON.stringify(value, plain, indent) ?? "null";
}

/** Records as a journal holds them, one a line. */
export function jsonLines(records: readonly unknown[]): string {
  return records.map((record) => `${jsonOf(record)}\n`).join("");
}

/** Reads a stored JSON file. */
export function readJson<T>(fs: FileSystem, path: PurePath, schema: ContractLike<T>): T {
  const parsed = parseJson(schema, new TextDecoder().decode(fs.readBytes(path)));
  if (parsed.kind === "invalid") throw new DamagedFile(path.text, parsed.faults);
  return parsed.value;
}

/** Writes a stored JSON file in one step. */
export function writeJson(fs: FileSystem, path: PurePath, value: unknown): void {
  fs.write(path, `${jsonOf(value, 2)}\n`);
}

/** A file of one JSON record a line, only ever appended to. */
export interface Journal<T> {
  readonly records: readonly T[];
  append(record: T): void;
}

function scan<T>(fs: FileSystem, path: PurePath, schema: ContractLike<T>) {
  const contract = contractOf(schema);
  const bytes = fs.stat(path).kind === "missing" ? Buffer.alloc(0) : fs.readBytes(path);
  const end = bytes.lastIndexOf(NEWLINE) + 1;
  const lines = new TextDecoder().decode(bytes.subarray(0, end)).split("\n");
  const records = lines.flatMap((line, index) => {
    if (line.trim() === "") return [];
    const parsed = parseJson(contract, line);
    if (parsed.kind === "invalid") throw new DamagedFile(`${path.text}, line ${index + 1},`, parsed.faults);
    return [parsed.value];
  });
  const tail = bytes.subarray(end);
  const last = tail.length > 0 ? parseJson(contract, tail.toString()) : undefined;
  if (last?.kind === "valid") records.push(last.value);
  return { records, end, tail, isTorn: last?.kind === "invalid" };
}

/** Reads a journal and changes nothing, so it is safe beside a live writer. A torn last line is left out. */
export function readJournal<T>(fs: FileSystem, path: PurePath, schema: ContractLike<T>): T[] {
  return scan(fs, path, schema).records;
}

/** Opens a journal for its one writer. A torn last line moves to `<name>.torn`, so the next record starts clean. */
export function openJournal<T>(fs: FileSystem, path: PurePath, schema: ContractLike<T>): Journal<T> {
  const { records, end, tail, isTorn } = scan(fs, path, schema);
  if (isTorn) {
    fs.append(path.parent.join(`${path.name}.torn`), Buffer.concat([tail, Buffer.of(NEWLINE)]));
    fs.truncate(path, end);
  } else if (tail.length > 0) {
    fs.append(path, "\n");
  }
  // A failed append may leave half a line, which a later one would bury mid-file.
  let broken: { readonly error: unknown } | undefined;
  return {
    records,
    append(record) {
      if (broken) throw broken.error;
      try {
        fs.append(path, jsonLines([record]));
      } catch (error) {
        broken = { error };
        throw error;
      }
      records.push(record);
    },
  };
}
