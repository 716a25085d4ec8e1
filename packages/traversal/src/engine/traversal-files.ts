import { counted, inline, isRefusal, MissingPath, Refusal } from "@ancalagon/contracts";
import { codeOf, messageOf } from "@ancalagon/fs";
import { mask } from "@ancalagon/store";
import { codecOf, isUnvouched, survey, type Codec, type Place, type Workspace } from "@ancalagon/tools";
import type { ByteRange } from "../program/file-calls.ts";
import type { FileRequest, Response } from "../program/protocol.ts";
import type { ParserRequest, Parsers } from "./parsers.ts";

const MOST_BYTES = 64 * 2 ** 20;

interface Text {
  readonly path: string;
  readonly lines: readonly string[];
}

/** A file, and the encoding that was named for it. */
export interface Reading {
  readonly path: string;
  readonly encoding: string | undefined;
}

const isUnreadable = (error: unknown) => isRefusal(error) || /^E(ACCES|PERM)$/.test(codeOf(error));

/** Gives `fallback` in place of a result for which a file could not be read. */
async function unlessUnreadable<T>(result: Promise<T>, fallback: T): Promise<T> {
  try {
    return await result;
  } catch (error) {
    if (isUnreadable(error)) return fallback;
    throw error;
  }
}

/** The roots as a walk sees them, through the same boundary as every tool, and a record of what it has met there. */
export class Territory {
  readonly workspace: Workspace;
  /** Why each path that the walk wanted could not be had. A path that does not exist is not among them. */
  readonly unread = new Map<string, string>();
  /** Why each file whose text was taken lost characters on the way. */
  readonly misread = new Map<string, string>();
  /** What the walk would have taken but for `exclude`. A folder stands for all that it holds. */
  readonly excluded = new Set<string>();
  /** The links, node_modules folders and strangers' runs that a listing did not enter. */
  readonly passedOver = new Set<string>();
  /** The files that the program itself read from end to end, or outlined. */
  readonly taken = new Set<string>();
  readonly #lineCounts = new Map<string, number>();
  /** Every file that was listed or opened, with the encoding that it was last read in. */
  readonly #met = new Map<string, string | undefined>();
  /** Those of `unread` that a parser failed on. Reading their text does not make up for that. */
  readonly #unparsed = new Set<string>();
  readonly #makeParsers: () => Parsers;
  #parse: Parsers;
  readonly #secrets: readonly string[];
  /** Asks about one file tend to come together. */
  #last: { readonly key: string; readonly text: Text } | undefined;

  constructor(workspace: Workspace, makeParsers: () => Parsers, secrets: readonly string[]) {
    this.#secrets = secrets;
    this.#makeParsers = makeParsers;
    this.#parse = makeParsers();
    this.workspace = workspace;
  }

  /** Forgets all that has been met, for a pass over files that may have changed since the last. */
  forget(): void {
    for (const gaps of [this.unread, this.misread, this.excluded, this.passedOver, this.#unparsed]) gaps.clear();
    for (const known of [this.taken, this.#met, this.#lineCounts]) known.clear();
    this.#parse = this.#makeParsers();
    this.#last = undefined;
  }

  async serve(request: FileRequest): Promise<Response> {
    const { base } = this.workspace.boundary;
    const shown = base.join(request.path).relativeTo(base);
    try {
      const value = await this.#perform(request);
      if (!this.#unparsed.has(shown)) this.unread.delete(shown);
      return { value };
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      const refusal = this.workspace.relativise(messageOf(error));
      if (!this.noteIfExcluded(request.path) && !(error instanceof MissingPath)) this.unread.set(shown, refusal);
      return { refusal };
    }
  }

  /** Returns whether a path that the walk wants is excluded, and if so adds it to `excluded`. */
  noteIfExcluded(path: string): boolean {
    const { base } = this.workspace.boundary;
    const isExcluded = this.workspace.isExcluded(base.join(path));
    if (isExcluded) this.excluded.add(base.join(path).relativeTo(base));
    return isExcluded;
  }

  /** Adds to `misread` each of the files that models read which is not valid in the encoding used. */
  async checkReadings(readings: readonly Reading[]): Promise<void> {
    const distinct = new Map(readings.map((reading) => [JSON.stringify(reading), reading]));
    for (const reading of distinct.values()) await unlessUnreadable(this.#checkReading(reading), undefined);
  }

  /** A text file's lines, under the path that the tools show it by. */
  async linesOf(path: string, encoding?: string): Promise<Text> {
    const key = JSON.stringify([path, encoding]);
    if (this.#last?.key === key) return this.#last.text;
    const place = this.#open(path, encoding);
    const whole = await this.#text(place, encoding);
    if (whole.includes("\0")) throw new Refusal(`${path} holds NUL bytes, so it is binary or in another encoding.`);
    const text = { path: place.shown, lines: whole === "" ? [] : whole.replace(/\n$/, "").split("\n") };
    this.#last = { key, text };
    return text;
  }

  /** The number of lines in each file that was met, and in `others`. One that is binary or unreadable has none. */
  async lineCounts(others: Iterable<string>): Promise<Map<string, number>> {
    const counts = new Map<string, number>();
    for (const path of new Set([...this.#met.keys(), ...others])) {
      const count = this.#lineCounts.get(path) ?? (await unlessUnreadable(this.#countLines(path), 0));
      this.#lineCounts.set(path, count);
      counts.set(path, count);
    }
    return counts;
  }

  async #perform(request: FileRequest): Promise<unknown> {
    if (request.op === "files") return this.#files(request.path, request.globs);
    if (request.op === "list") return this.#list(request.path);
    if (request.op === "bytes") return this.#takeBytes(this.#open(request.path), request).toString("base64");
    if (request.op !== "read") return this.#parsed(request);
    const place = this.#open(request.path, request.encoding);
    if ((request.offset ?? request.length) !== undefined) return this.#decode(place, request.encoding, request);
    const text = await this.#text(place, request.encoding);
    this.taken.add(place.shown);
    return text;
  }

  #meet(path: string, encoding?: string): void {
    this.#met.set(path, encoding ?? this.#met.get(path));
  }

  #open(path: string, encoding?: string): Place {
    const place = this.workspace.existing(path, "file");
    this.#meet(place.shown, encoding);
    return place;
  }

  #files(path: string, globs: readonly string[]): string[] {
    const surveys = survey(this.workspace, { paths: [path], globs: [...globs] });
    for (const { path: skipped, why } of surveys.flatMap((found) => found.skipped)) {
      if (why === "unreadable" || why === "too many files") this.unread.set(skipped, `It was not listed: ${why}.`);
      else (why === "excluded" ? this.excluded : this.passedOver).add(skipped);
    }
    const paths = surveys.flatMap(({ files }) => files.map(({ shown }) => shown)).toSorted();
    for (const file of paths) this.#meet(file);
    return paths;
  }

  async #parsed(request: ParserRequest): Promise<unknown> {
    // The listing is what counts these files in the coverage.
    const paths = this.#files(request.path, request.globs);
    const { found, failures } = await this.#parse(request);
    // A search passes over the files whose language its pattern is not written in.
    if (request.op === "outline") for (const path of paths) this.taken.add(path);
    for (const { path, why } of failures) {
      this.unread.set(path, `${path} was not parsed in full: ${why}.`);
      this.#unparsed.add(path);
    }
    return JSON.parse(mask(this.#secrets, JSON.stringify(found)));
  }

  #list(path: string) {
    const { workspace } = this;
    if (workspace.isAboveRoots(path)) {
      return workspace.roots
        .map((root) => ({ name: root, path: root, kind: workspace.readable(root).stat.kind }))
        .filter(({ kind }) => kind !== "missing");
    }
    const { shown, real } = workspace.existing(path, "folder");
    return workspace.fs.list(real).flatMap(({ name, kind, isGarbled }) => {
      const inner = shown === "." ? name : `${shown}/${name}`;
      const standing = workspace.standingOf(real.join(name));
      if (standing === "excluded") this.excluded.add(inner);
      if (standing === "hidden" && isUnvouched(workspace, real.join(name))) this.passedOver.add(inner);
      if (!workspace.isVisible(inner)) return [];
      if (isGarbled) this.unread.set(inner, `${inline(inner)} cannot be opened, because its name is not valid UTF-8.`);
      else if (kind === "file") this.#meet(inner);
      return [{ name, kind, path: inner }];
    });
  }

  #bytes({ shown, real, stat }: Place, { offset = 0, length = Infinity }: ByteRange): Buffer {
    const wanted = Math.max(0, Math.min(length, stat.size - offset));
    if (wanted <= MOST_BYTES) return this.workspace.fs.readBytes(real, { offset, length: wanted });
    throw new Refusal(
      `${shown} has ${counted(stat.size, "byte")}. Take up to 64 MiB at a time, with offset and length.`,
    );
  }

  /** Returns a range with "*" for each byte of a key, also of one that the range takes only a part of. */
  #maskedBytes(place: Place, range: ByteRange): Buffer {
    const bytes = this.#bytes(place, range);
    const { offset = 0 } = range;
    for (const key of this.#secrets.map((secret) => Buffer.from(secret))) {
      const start = Math.max(0, offset - key.length);
      const wider = this.workspace.fs.readBytes(place.real, { offset: start, length: bytes.length + 2 * key.length });
      for (let at = wider.indexOf(key); at !== -1; at = wider.indexOf(key, at + key.length)) {
        const from = start + at - offset;
        bytes.subarray(Math.max(0, from), Math.max(0, from + key.length)).fill("*");
      }
    }
    return bytes;
  }

  #takeBytes(place: Place, range: ByteRange): Buffer {
    const bytes = this.#maskedBytes(place, range);
    if (bytes.length >= place.stat.size) this.taken.add(place.shown);
    return bytes;
  }

  async #text(place: Place, encoding?: string): Promise<string> {
    return (await this.#decode(place, encoding)).replaceAll("\r\n", "\n");
  }

  /** Decodes all or part of a file, and notes whether that loses characters. */
  async #decode(place: Place, encoding?: string, range?: ByteRange): Promise<string> {
    const { shown, stat } = place;
    const codec = await codecOf(this.workspace, place, encoding);
    const bytes = range ? this.#maskedBytes(place, range) : this.#bytes(place, {});
    const isWhole = bytes.length >= stat.size;
    if (!codec.isValid(bytes) && (isWhole || !this.#isOnlyCut(place, codec, range?.offset ?? 0, bytes.length))) {
      this.#noteMisread(place, codec);
    } else if (isWhole) {
      // A walk may try one encoding after another.
      if (this.misread.delete(shown)) this.#last = undefined;
    }
    return mask(this.#secrets, codec.decode(bytes));
  }

  #noteMisread({ shown }: Place, { name }: Codec): void {
    this.misread.set(shown, `${inline(shown)} is not valid ${name}, so some characters were lost. Give its encoding.`);
  }

  /** Of a file that is too large to hold, only the start is checked. */
  async #checkReading({ path, encoding }: Reading): Promise<void> {
    const place = this.workspace.existing(path, "file");
    const codec = await codecOf(this.workspace, place, encoding);
    const bytes = this.#bytes(place, { length: MOST_BYTES });
    if (codec.isValid(bytes)) return;
    if (bytes.length >= place.stat.size || !this.#isOnlyCut(place, codec, 0, bytes.length))
      this.#noteMisread(place, codec);
  }

  /** Whether a range's only fault is that it starts or ends inside a character, which has at most four bytes. */
  #isOnlyCut({ real }: Place, codec: Codec, offset: number, length: number): boolean {
    const margins = [0, 1, 2, 3];
    const isValidWith = (before: number, after: number) =>
      before <= offset &&
      codec.isValid(this.workspace.fs.readBytes(real, { offset: offset - before, length: before + length + after }));
    return margins.some((before) => margins.some((after) => isValidWith(before, after)));
  }

  async #countLines(path: string): Promise<number> {
    const { workspace } = this;
    const place = workspace.existing(path, "file");
    const codec = await codecOf(workspace, place, this.#met.get(path));
    let [count, last] = [0, "\n"];
    for await (const piece of codec.decodeAll(workspace.fs.stream(place.real))) {
      if (piece.includes("\0")) return 0;
      count += piece.split("\n").length - 1;
      last = piece.at(-1) ?? last;
    }
    return last === "\n" ? count : count + 1;
  }
}
