import { DamagedFile, parseJson, toJson } from "@ancalagon/contracts";
import { PurePath, type Durability, type FileSystem } from "@ancalagon/fs";
import { makeContract, type FileRules, type Rewound, type StoredFile } from "./stored-file.ts";
import type { TaskCut } from "./task-cut.ts";
import { findTornEnd } from "./torn-end.ts";

/** A journal that is open for its one writer. */
export interface Journal<T> {
  /** These are the records so far. A list that has been read stays as it is, so read it again after an append. */
  readonly records: readonly T[];
  /** This is the number of records, which costs less than to read the list. */
  readonly length: number;
  append(record: T, when?: Durability): void;
}

/** A file of one JSON record a line, which is only ever appended to. */
export interface JournalFile<T> extends StoredFile {
  readonly path: PurePath;
  /** Reading changes nothing, so it is safe beside a live writer. It leaves out a torn end. */
  read(): readonly T[];
  /** Opening moves a torn end to `<name>.torn`, so that the next record starts clean. */
  open(): Journal<T>;
}

interface JournalRules<T> extends FileRules<T> {
  /** Returns the records that the journal held at a cut. By default it held them all. */
  readonly keep?: (records: readonly T[], cut: TaskCut) => readonly T[];
  /** Returns whether this record is always synced before another is appended. By default each one is. */
  readonly isSyncedAtOnce?: (record: T) => boolean;
  /** Returns whether this record counts even when it lies in a torn end, because to drop it could do harm. By default none does. */
  readonly isRescued?: (record: T) => boolean;
}

export function declareJournal<T>(fs: FileSystem, path: PurePath, rules: JournalRules<T>): JournalFile<T> {
  const { isSyncedAtOnce = () => true, isRescued = () => false } = rules;

  function scan() {
    const contract = makeContract(rules);
    const bytes = fs.stat(path).kind === "missing" ? Buffer.alloc(0) : fs.readBytes(path);
    const pick = (line: string, wanted: (record: T) => boolean) => {
      const parsed = parseJson(contract, line);
      return parsed.kind === "valid" && wanted(parsed.value) ? [parsed.value] : [];
    };
    const { end, later } = findTornEnd(bytes, (line) => pick(line, isSyncedAtOnce).length > 0);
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
    const rescued = later.flatMap((line) => pick(line, isRescued));
    return {
      records: records.concat(rescued),
      rescued,
      sound: bytes.subarray(0, end),
      tail,
      isTorn: last?.kind === "invalid",
    };
  }

  function open(): Journal<T> {
    const { records, rescued, sound, tail, isTorn } = scan();
    if (isTorn) {
      fs.append(path.parent.join(`${path.name}.torn`), Buffer.concat([tail, Buffer.from("\n")]));
      if (rescued.length === 0) fs.truncate(path, sound.length);
      else fs.write(path, Buffer.concat([sound, ...rescued.map((record) => Buffer.from(`${toJson(record)}\n`))]));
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
      get length() {
        return records.length;
      },
      append(given, when) {
        if (broken) throw broken.error;
        const record = rules.mask ? rules.mask(given) : given;
        try {
          fs.append(path, `${toJson(record)}\n`, when);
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
