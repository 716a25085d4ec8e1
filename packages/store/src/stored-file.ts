import {
  formatStored,
  parseJson,
  readJson,
  toContract,
  writeJson,
  type Contract,
  type ContractLike,
  type Parsed,
} from "@ancalagon/contracts";
import { publish, PurePath, type FileSystem } from "@ancalagon/fs";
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
  write(value: T): void;
  /** Does what `write` does, but lets other work go on while the file is synced. */
  publish(value: T): Promise<void>;
  /** Does what `read` does, but returns the faults of a damaged file. */
  parse(): Parsed<T>;
}

export interface FileRules<T> {
  readonly schema: ContractLike<T>;
  /** Turns what an older format stored into what `schema` expects. */
  readonly upgrade?: (stored: unknown) => unknown;
  /** Takes the secrets out of a value before it is written. */
  readonly mask?: (value: T) => T;
}

export function makeContract<T>({ schema, upgrade }: FileRules<T>): Contract<T> {
  const contract = toContract(schema);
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
  const masked = (value: T) => (rules.mask ? rules.mask(value) : value);
  return {
    path,
    exists,
    read,
    find: () => (exists() ? read() : undefined),
    parse: () => parseJson(makeContract(rules), new TextDecoder().decode(fs.readBytes(path))),
    write: (value) => writeJson(fs, path, masked(value)),
    publish: (value) => publish(fs, path, formatStored(masked(value))),
    rewind: (cut) => (rules.existedAt?.(cut) === false ? [{ path }] : []),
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
