import { DamagedFile, parseJson, toJson } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import { makeContract, type FileRules, type Rewound, type StoredFile } from "./stored-file.ts";
import type { TaskCut } from "./task-cut.ts";

const NEWLINE = 0x0a;

/** A journal that is open for its one writer. */
export interface Journal<T> {
  /** These are the records so far. A list that has been read stays as it is, so read it again after an append. */
  readonly records: readonly T[];
  append(record: T): void;
}

/** A file of one JSON record a line, which is only ever appended to. */
export interface JournalFile<T> extends StoredFile {
  readonly path: PurePath;
  /** Reading changes nothing, so it is safe beside a live writer. It leaves out a torn last line. */
  read(): readonly T[];
  /** Opening moves a torn last line to `<name>.torn`, so that the next record starts clean. */
  open(): Journal<T>;
}

/** Declares a journal. `keep` returns the records that it held at a cut, and by default it held them all. */
export function declareJournal<T>(
  fs: FileSystem,
  path: PurePath,
  rules: FileRules<T> & { readonly keep?: (records: readonly T[], cut: TaskCut) => readonly T[] },
): JournalFile<T> {
  function scan() {
    const contract = makeContract(rules);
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

  function open(): Journal<T> {
    const { records, end, tail, isTorn } = scan();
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
        const record = rules.mask ? rules.mask(given) : given;
        try {
          fs.append(path, `${toJson(record)}\n`);
        } catch (error) {
          broken = { error };
          throw error;
        }
        records.push(record);
        snapshot = undefined;
      },
    };
  }

  function rewind(cut: TaskCut): Rewound[] {
    const lines = rules.keep?.(scan().records, cut).map((record) => `${toJson(record)}\n`);
    return lines ? [{ path, content: lines.join("") || undefined }] : [];
  }

  return { path, read: () => scan().records, open, rewind };
}
