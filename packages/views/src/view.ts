import { hash } from "node:crypto";
import { inline, ViewRefusal, type ViewRemarks } from "@ancalagon/contracts";
import { DISK, removeTree, tryTo, type Entry, type PurePath, type Stat } from "@ancalagon/fs";
import { BYTES_FOR_EACH_FILE, describeBomb, findMostBytes, MOST_DEPTH } from "./limits.ts";
import type { Format } from "./recognise.ts";
import { findConverterVersion, runOrder, type Order } from "./run-helper.ts";
import { hashSource, stampFile, type SourceFile } from "./source-file.ts";
import { findIndex, isStored, locateStored, type Index, type Job } from "./stored.ts";

/** This is a format with the way to convert it. */
export interface KnownFormat extends Format {
  /** A format of the user's own has this. It is given a name in lower case. */
  readonly takesName?: (name: string) => boolean;
  /** Returns the converter, and a text that is another whenever it may give another view. It may throw a `Refusal`. */
  load(): { readonly converter: Job["converter"]; readonly version?: string };
}

export interface ViewOrigin {
  readonly format: KnownFormat;
  readonly file: SourceFile;
  readonly companions: readonly SourceFile[];
  /** The file lies in this view, unless it is a real one. */
  readonly outer?: View;
  readonly findCache: () => PurePath;
}

interface Listing extends ViewRemarks {
  readonly files: ReadonlyMap<string, { readonly size: number; readonly format: string | null }>;
  readonly folders: ReadonlyMap<string, readonly Entry[]>;
}

/** So much of an archive is unpacked with its listing, and with the first member that was not. Then the amount doubles each time. */
const FIRST_ROOM = 32 * 2 ** 20;

export const NOTHING_MADE = "its converter left nothing in the cache";

function makeListing({ files, leftOut, notes }: Index): Listing {
  const folders = new Map<string, Entry[]>([["", []]]);
  function add(path: string, kind: "file" | "folder"): void {
    const slash = path.lastIndexOf("/");
    const folder = path.slice(0, Math.max(slash, 0));
    if (!folders.has(folder)) {
      folders.set(folder, []);
      add(folder, "folder");
    }
    folders.get(folder)?.push({ name: path.slice(slash + 1), kind });
  }
  for (const [path] of files) add(path, "file");
  for (const entries of folders.values()) entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  return { files: new Map(files.map(([path, size, format]) => [path, { size, format }])), folders, leftOut, notes };
}

/** This is the view of one version of one file. Its paths start at its top, which is "". */
export class View {
  /** These are the views of its own files, as far as they have been looked for. */
  readonly nested = new Map<string, View>();
  readonly format: KnownFormat;
  readonly #origin: ViewOrigin;
  readonly #outermost: View;
  readonly #depth: number;
  /** Everything in a view has the times of the real files that it comes from. */
  readonly #times: Pick<Stat, "mtimeMs" | "ctimeMs">;
  #folder: PurePath | undefined;
  #listing: Listing | undefined;
  #fault: string | undefined;
  #room = FIRST_ROOM / 2;
  /** Of an outermost view, this counts what all the views inside it hold. */
  #nestedBytes = 0;

  constructor(origin: ViewOrigin) {
    const { format, file, companions, outer } = origin;
    this.format = format;
    this.#origin = origin;
    this.#outermost = outer ? outer.#outermost : this;
    this.#depth = outer ? outer.#depth + 1 : 1;
    const findLatest = (time: "mtimeMs" | "ctimeMs") =>
      companions.reduce((latest, { stat }) => Math.max(latest, stat[time]), file.stat[time]);
    this.#times = { mtimeMs: findLatest("mtimeMs"), ctimeMs: findLatest("ctimeMs") };
  }

  stat(path: string): Stat {
    const { files, folders, leftOut } = this.#list();
    const size = files.get(path)?.size;
    if (size !== undefined) return { kind: "file", size, ...this.#times };
    if (folders.has(path)) return { kind: "folder", size: 0, ...this.#times };
    const { why, link } = leftOut.find((one) => one.path === path) ?? {};
    if (why !== undefined) throw this.#refuseFile(path, link ? `${why} to ${inline(link)}` : why);
    return { kind: "missing", size: 0, mtimeMs: 0, ctimeMs: 0 };
  }

  /** Returns the name of a file's built-in format, null if it has none, or undefined if there is no such file. */
  findFormatName(path: string): string | null | undefined {
    return this.#list().files.get(path)?.format;
  }

  has(path: string): boolean {
    const { files, folders } = this.#list();
    return files.has(path) || folders.has(path);
  }

  list(path: string): readonly Entry[] {
    return this.#list().folders.get(path) ?? [];
  }

  readRemarks(folder: string): ViewRemarks {
    const { notes, leftOut } = this.#list();
    const prefix = folder === "" ? "" : `${folder}/`;
    // What is said of the whole view holds for each folder of it.
    const below = leftOut.filter(({ path }) => path === "" || path.startsWith(prefix));
    return {
      notes: folder === "" ? notes : [],
      leftOut: below.map((one) => ({ ...one, path: one.path.slice(prefix.length), isPart: this.has(one.path) })),
    };
  }

  /** Returns the file of the cache that holds one of its files. That is unpacked, or made again, if the cache lacks it. */
  open(path: string): PurePath {
    const size = this.#list().files.get(path)?.size;
    if (size === undefined) throw this.#refuseFile(path, "there is no such file");
    const stored = locateStored(this.#locate());
    const content = stored.content(path);
    const findFault = () => tryTo(() => DISK.readText(stored.fault(path))) || undefined;
    if (isStored(content, size)) return content;
    const stop = findFault() ?? runOrder({ ...this.makeOrder(), wanted: path, room: (this.#room *= 2) });
    this.#dropIfChanged();
    if (isStored(content, size)) return content;
    throw this.#refuseFile(path, stop ?? findFault() ?? "its source has changed");
  }

  /** Returns whether the view can be listed, or refused, with no converter. */
  isReady(): boolean {
    if (this.#listing || this.#fault !== undefined) return true;
    const mostBytes = findMostBytes(this.#outermost.#origin.file.stat.size);
    if (this.#depth > MOST_DEPTH) this.#fault = `it lies deeper than the limit of ${MOST_DEPTH} views`;
    else if (this.#outermost.#nestedBytes > mostBytes)
      this.#fault = `with the archives around it, ${describeBomb(mostBytes)}`;
    else this.#load();
    return this.#listing !== undefined || this.#fault !== undefined;
  }

  makeOrder(): Order {
    const { file, companions } = this.#origin;
    return { converter: this.format.load().converter, file, companions, folder: this.#locate(), room: FIRST_ROOM };
  }

  /** Takes the result of its order. `stop` is why the helper failed, if it did. Returns false if that left the view unmade. */
  takeResult(stop: string | undefined): boolean {
    if (this.#dropIfChanged()) this.#fault = "it changed while it was being read";
    if (this.isReady()) return true;
    this.#fault = stop;
    return false;
  }

  get #name(): string {
    return inline(this.#origin.file.name);
  }

  #refuseFile(path: string, why: string): ViewRefusal {
    return new ViewRefusal(`${inline(path)} in the view of ${this.#name} cannot be read`, why);
  }

  #locate(): PurePath {
    if (this.#folder) return this.#folder;
    const { file, companions, findCache } = this.#origin;
    const sources = [file, ...companions].map((one) => [one.name, hashSource(one)]);
    const key = JSON.stringify([findConverterVersion(), this.format.name, this.format.load().version, sources]);
    return (this.#folder = findCache().join(hash("sha256", key)));
  }

  #load(): void {
    const index = findIndex(this.#locate());
    this.#fault = index?.fault;
    if (!index || index.fault !== undefined) return;
    this.#listing = makeListing(index);
    if (this.#outermost === this) return;
    for (const [, size] of index.files) this.#outermost.#nestedBytes += size + BYTES_FOR_EACH_FILE;
  }

  /** What was made from a real file after it had changed must not stay under its old hash. */
  #dropIfChanged(): boolean {
    const { file, companions, outer } = this.#origin;
    const hasChanged = (one: SourceFile) => {
      const { fs, path } = one.open();
      return stampFile(fs.stat(path)) !== stampFile(one.stat);
    };
    const isStale = !outer && [file, ...companions].some(hasChanged);
    if (isStale) removeTree(this.#locate());
    return isStale;
  }

  #list(): Listing {
    if (!this.isReady()) this.takeResult(runOrder(this.makeOrder()) ?? NOTHING_MADE);
    if (this.#listing) return this.#listing;
    throw new ViewRefusal(`${this.#name} cannot be viewed`, this.#fault ?? NOTHING_MADE);
  }
}
