import {
  contractOf,
  parseJson,
  readJson,
  writeJson,
  type Contract,
  type ContractLike,
  type Parsed,
} from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import { formatLines, openJournal, readJournal, type Journal } from "./journal.ts";
import type { TaskCut } from "./task-cut.ts";

/** What rewinding makes of one file. With no `content`, the file was not there yet. */
export interface Rewound {
  readonly path: PurePath;
  readonly content?: string;
}

/** One file of a folder, or one family of files, with its rule for rewinding. */
export interface StoredFile {
  /** Returns the files that were otherwise at `cut`. Those that it does not name stay as they are. */
  rewind(cut: TaskCut): readonly Rewound[];
}

/** A file of one JSON value. Reading throws a `DamagedFile` if it does not fit its schema. */
export interface JsonFile<T> extends StoredFile {
  readonly path: PurePath;
  exists(): boolean;
  read(): T;
  /** Returns undefined when the file is missing. */
  find(): T | undefined;
  /** Returns the value as it was stored, with its secrets masked. */
  write(value: T): T;
  /** Does what `read` does, but returns the faults of a damaged file. */
  parse(): Parsed<T>;
}

/** A file of one JSON record a line, which is only ever appended to. */
export interface JournalFile<T> extends StoredFile {
  readonly path: PurePath;
  /** Reading changes nothing, so it is safe beside a live writer. A missing file has no records. */
  read(): readonly T[];
  /** Opens the file for its one writer. */
  open(): Journal<T>;
}

interface FileRules<T> {
  readonly schema: ContractLike<T>;
  /** Turns what an older format stored into what `schema` expects. */
  readonly upgrade?: (stored: unknown) => unknown;
  /** Takes the secrets out of a value before it is written. */
  readonly mask?: (value: T) => T;
}

function makeContract<T>({ schema, upgrade }: FileRules<T>): Contract<T> {
  const contract = contractOf(schema);
  return upgrade ? { jsonSchema: {}, parse: (stored) => contract.parse(upgrade(stored)) } : contract;
}

/** Declares a JSON file. `existedAt` says whether it was there at a cut, and by default it always was. */
export function declareJson<T>(
  fs: FileSystem,
  path: PurePath,
  rules: FileRules<T> & { readonly existedAt?: (cut: TaskCut) => boolean },
): JsonFile<T> {
  const exists = () => fs.stat(path).kind === "file";
  const read = () => readJson(fs, path, makeContract(rules));
  return {
    path,
    exists,
    read,
    find: () => (exists() ? read() : undefined),
    parse: () => parseJson(makeContract(rules), new TextDecoder().decode(fs.readBytes(path))),
    write(value) {
      const masked = rules.mask ? rules.mask(value) : value;
      writeJson(fs, path, masked);
      return masked;
    },
    rewind: (cut) => (rules.existedAt?.(cut) === false ? [{ path }] : []),
  };
}

/** Declares a journal. `keep` returns the records that it held at a cut, and by default it held them all. */
export function declareJournal<T>(
  fs: FileSystem,
  path: PurePath,
  rules: FileRules<T> & { readonly keep?: (records: readonly T[], cut: TaskCut) => readonly T[] },
): JournalFile<T> {
  const contract = makeContract(rules);
  const read = () => readJournal(fs, path, contract);
  return {
    path,
    read,
    open: () => openJournal(fs, path, contract, rules.mask),
    rewind(cut) {
      const kept = rules.keep?.(read(), cut);
      return kept ? [{ path, content: formatLines(kept) || undefined }] : [];
    },
  };
}

/** Returns the number that is in a file's name, as in outcome-3.json. */
export function readNumber(name: string): number {
  return Number(/\d+/.exec(name)?.[0]);
}

/** Declares the files in `folder` whose names match. `existedAt` says whether one was there at a cut. */
export function declareFamily(
  fs: FileSystem,
  folder: PurePath,
  pattern: RegExp,
  existedAt: (name: string, cut: TaskCut) => boolean,
): StoredFile & { list(): string[] } {
  const list = () => fs.list(folder).flatMap(({ name }) => (pattern.test(name) ? [name] : []));
  return {
    list,
    rewind: (cut) => list().flatMap((name) => (existedAt(name, cut) ? [] : [{ path: folder.join(name) }])),
  };
}
