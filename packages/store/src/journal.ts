import { contractOf, DamagedFile, jsonOf, parseJson, type ContractLike } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";

const NEWLINE = 0x0a;

/** Returns records as a journal holds them, one a line. */
export function formatLines(records: readonly unknown[]): string {
  return records.map((record) => `${jsonOf(record)}\n`).join("");
}

/** A file of one JSON record a line, only ever appended to. */
export interface Journal<T> {
  /** These are the records so far. A list that has been read stays as it is, so read it again after an append. */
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
export function openJournal<T>(
  fs: FileSystem,
  path: PurePath,
  schema: ContractLike<T>,
  mask = (record: T) => record,
): Journal<T> {
  const { records, end, tail, isTorn } = scan(fs, path, schema);
  if (isTorn) {
    fs.append(path.parent.join(`${path.name}.torn`), Buffer.concat([tail, Buffer.of(NEWLINE)]));
    fs.truncate(path, end);
  } else if (tail.length > 0) {
    fs.append(path, "\n");
  }
  // A failed append may leave half a line, which a later one would bury mid-file.
  let broken: { readonly error: unknown } | undefined;
  let snapshot: readonly T[] | undefined;
  return {
    get records() {
      return (snapshot ??= [...records]);
    },
    append(given) {
      if (broken) throw broken.error;
      const record = mask(given);
      try {
        fs.append(path, formatLines([record]));
      } catch (error) {
        broken = { error };
        throw error;
      }
      records.push(record);
      snapshot = undefined;
    },
  };
}
