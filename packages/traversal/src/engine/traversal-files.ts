import { inline, MissingPath, Refusal } from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import { NO_LANGUAGE } from "@ancalagon/graph/query";
import type { Project } from "@ancalagon/runtime";
import {
  chooseCodec,
  isDoubtfulLeftover,
  listLeftOut,
  openWorkspace,
  selectFiles,
  type Boundary,
  type Codec,
  type ResolvedPath,
  type SelectOptions,
  type Skipped,
  type Workspace,
} from "@ancalagon/tools";
import type { ParserResults } from "@ancalagon/tools-code";
import { readCodeOptions } from "@ancalagon/tools-code/add-on";
import type { ByteRange } from "../program/file-calls.ts";
import type { FileRequest, WalkResponse } from "../program/protocol.ts";
import { readTraversalSettings } from "../settings.ts";
import { isOnlyCut, isUnreadable, MOST_BYTES, readMaskedRange, readRange } from "./file-bytes.ts";

type ParserRequest = Extract<FileRequest, { op: "outline" | "graph" | "search" }>;

type Passes = SelectOptions["passes"];

/** `path` is as the tools show it, and `length` counts characters. */
export interface TextFile {
  readonly path: string;
  readonly lines: readonly string[];
  readonly length: number;
}

/** A pass keeps the files that it showed last, up to so many characters. */
const MOST_KEPT = 32 * 2 ** 20;

/** This serves the roots to one pass of a walk, through the same boundary as every tool, and notes what the walk meets. */
export class TraversalFiles {
  readonly project: Project;
  readonly workspace: Workspace;
  readonly signal: AbortSignal;
  /** This has every file that was listed or opened, with the encoding that it was last read in. */
  readonly met = new Map<string, string | undefined>();
  /** This says why each path that the walk wanted could not be had. A path that does not exist is not among them. */
  readonly unread = new Map<string, string>();
  /** This says why each file whose text was taken lost characters on the way. */
  readonly misread = new Map<string, string>();
  /** The walk would have taken these but for `exclude`. A folder stands for all that it holds. */
  readonly excluded = new Set<string>();
  /** A listing did not enter these links, node_modules folders and strangers' runs. */
  readonly passedOver = new Set<string>();
  /** The program itself read these files from end to end, or outlined them. */
  readonly taken = new Set<string>();
  /** A parser failed on these of `unread`. Reading their text does not make up for that. */
  readonly #unparsed = new Set<string>();
  readonly #parsed = new Map<string, ParserResults<object>>();
  /** These files were shown last, the latest at the end. */
  readonly #kept = new Map<string, TextFile>();
  #keptLength = 0;
  /** This says of each path that an ask names whether it is excluded. The file is judged again when it is opened. */
  readonly #judged = new Map<string, boolean>();

  constructor(project: Project, boundary: Boundary, signal: AbortSignal) {
    // A walk has no task files to read, and its reads go in no journal.
    const taskDir = (boundary.home ?? boundary.base).join("runs", "no task");
    this.workspace = openWorkspace({ fs: project.host.fs, boundary, taskDir, secrets: project.secrets });
    this.project = project;
    this.signal = signal;
  }

  async serve(request: FileRequest): Promise<WalkResponse> {
    const { base } = this.workspace.boundary;
    const shown = base.join(request.path).relativeTo(base);
    try {
      await this.workspace.prepare([request.path], this.signal);
      const value = await this.#perform(request);
      if (!this.#unparsed.has(shown)) this.unread.delete(shown);
      return { value };
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      const refusal = this.workspace.relativise(errorMessage(error));
      if (!this.noteIfExcluded(request.path) && !(error instanceof MissingPath)) this.unread.set(shown, refusal);
      return { refusal };
    }
  }

  /** Returns whether a path that the walk wants is excluded, and if so adds it to `excluded`. */
  noteIfExcluded(path: string): boolean {
    const { base } = this.workspace.boundary;
    const isExcluded = this.#judged.get(path) ?? this.workspace.isExcluded(base.join(path));
    this.#judged.set(path, isExcluded);
    if (isExcluded) this.excluded.add(base.join(path).relativeTo(base));
    return isExcluded;
  }

  /** Adds a file that a model read to `misread`, if it is not valid in that encoding. Of a huge file, only the start counts. */
  async noteIfMisread(path: string, encoding?: string): Promise<void> {
    const place = this.workspace.existing(path, "file");
    const codec = await chooseCodec(this.workspace, place, encoding);
    this.#checkEncoding(place, codec, readRange(this.workspace, place, { length: MOST_BYTES }));
  }

  /** Returns a text file's lines. */
  async readLines(path: string, encoding?: string): Promise<TextFile> {
    const key = JSON.stringify([path, encoding]);
    const known = this.#kept.get(key);
    if (known) return known;
    const place = this.#open(path, encoding);
    const text = await this.#decode(place, encoding);
    if (text.includes("\0")) throw new Refusal(`${path} holds NUL bytes, so it is binary or in another encoding.`);
    for (const [oldest, { length }] of this.#kept) {
      if (this.#keptLength + text.length <= MOST_KEPT) break;
      this.#kept.delete(oldest);
      this.#keptLength -= length;
    }
    const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
    const file = { path: place.shown, lines, length: text.length };
    this.#kept.set(key, file);
    this.#keptLength += text.length;
    return file;
  }

  /** Returns a range of a file's bytes, with the codec that reads them. */
  async readBytes(path: string, range: ByteRange, encoding?: string) {
    const place = this.#open(path, encoding);
    const codec = await chooseCodec(this.workspace, place, encoding);
    return { place, codec, bytes: readMaskedRange(this.workspace, place, range, this.project.secrets) };
  }

  async #perform(request: FileRequest): Promise<unknown> {
    if (request.op === "files") return this.#meetAll(await this.#listFiles(request.path, request.globs));
    if (request.op === "list") return this.#listFolder(request.path);
    if (request.op === "outline" || request.op === "graph" || request.op === "search") return this.#parse(request);
    if (request.op === "layout" || request.op === "records") return this.#loadLayouts(request);
    if (request.op === "misfit") return this.#noteMisfit(this.#open(request.path).shown, request.reason);
    if (request.op === "bytes") {
      const place = this.#open(request.path);
      const bytes = readMaskedRange(this.workspace, place, request, this.project.secrets);
      if (bytes.length >= place.stat.size) this.taken.add(place.shown);
      return bytes.toString("base64");
    }
    const place = this.#open(request.path, request.encoding);
    if ((request.offset ?? request.length) !== undefined) return this.#decode(place, request.encoding, request);
    const text = await this.#decode(place, request.encoding);
    this.taken.add(place.shown);
    return text;
  }

  #meet(path: string, encoding?: string): void {
    this.met.set(path, encoding ?? this.met.get(path));
  }

  #open(path: string, encoding?: string): ResolvedPath {
    const place = this.workspace.existing(path, "file");
    this.#meet(place.shown, encoding);
    return place;
  }

  #noteSkipped(all: readonly Skipped[]): void {
    for (const { kind, path, why, byView } of all) {
      if (kind !== "unread") (kind === "excluded" ? this.excluded : this.passedOver).add(path);
      else if (!byView) this.unread.set(path, `It was not listed: ${why}.`);
      else {
        // A view may have only a part of a file or a folder, and reading that part does not make up for the rest.
        this.unread.set(path, `It is left out, ${why}.`);
        this.#unparsed.add(path);
      }
    }
  }

  async #listFiles(path: string, globs: readonly string[], passes?: Passes): Promise<string[]> {
    const { timeout_s: seconds } = readTraversalSettings(this.project.config);
    const selections = await selectFiles(this, { paths: [path], globs: [...globs] }, { passes, seconds });
    this.#noteSkipped(selections.flatMap(({ skipped }) => skipped));
    return selections.flatMap(({ files }) => files.map(({ shown }) => shown)).toSorted();
  }

  #meetAll(paths: string[]): string[] {
    for (const path of paths) this.#meet(path);
    return paths;
  }

  /** Returns a test that passes all but what the .gitignore files at and below `path` list. */
  async #makeIgnoreTest(path: string): Promise<Passes> {
    const { readIgnoreRules } = await import("@ancalagon/tools-code");
    const { workspace } = this;
    const top = workspace.readable(path);
    const isIgnored = readIgnoreRules(workspace.fs, top.real);
    const { base } = workspace.boundary;
    return ([shown], isFolder) => {
      const inner = base.join(shown).relativeTo(base.join(top.shown));
      return inner.startsWith("../") || inner === ".." || !isIgnored(inner, isFolder);
    };
  }

  #listFolder(path: string) {
    const { workspace } = this;
    if (workspace.isAboveRoots(path)) {
      return workspace.roots
        .map((root) => ({ name: root, path: root, kind: workspace.readable(root).stat.kind }))
        .filter(({ kind }) => kind !== "missing");
    }
    const folder = workspace.existing(path, "folder");
    const { shown, real } = folder;
    this.#noteSkipped(listLeftOut(workspace, folder));
    return workspace.fs.list(real).flatMap(({ name, kind, isGarbled }) => {
      const inner = shown === "." ? name : `${shown}/${name}`;
      const permission = workspace.judgePath(real.join(name));
      if (permission === "excluded") this.excluded.add(inner);
      if (permission === "hidden" && isDoubtfulLeftover(workspace, real.join(name))) this.passedOver.add(inner);
      if (!workspace.isVisible(inner)) return [];
      if (isGarbled) this.unread.set(inner, `${inline(inner)} cannot be opened, because its name is not valid UTF-8.`);
      else if (kind === "file") this.#meet(inner);
      return [{ name, kind, path: inner }];
    });
  }

  async #parse(request: ParserRequest): Promise<unknown> {
    const isSourceOnly = request.op === "graph" && request.source_only === true;
    const passes = isSourceOnly ? await this.#makeIgnoreTest(request.path) : undefined;
    const listed = await this.#listFiles(request.path, request.globs, passes);
    const key = JSON.stringify(request);
    const results = this.#parsed.get(key) ?? (await this.#runParsers(request, passes));
    this.#parsed.set(key, results);
    const unwanted = new Set(
      results.failures.flatMap(({ path, why }) => (isSourceOnly && why === NO_LANGUAGE ? path : [])),
    );
    // This is what counts these files in the coverage.
    const paths = this.#meetAll(listed.filter((path) => !unwanted.has(path)));
    // A search takes no file, because it passes over those whose language its pattern is not written in.
    if (request.op !== "search") for (const path of paths) this.taken.add(path);
    for (const { path, why } of results.failures.filter((failure) => !unwanted.has(failure.path))) {
      this.unread.set(path, `${path} was not parsed in full: ${why}.`);
      this.#unparsed.add(path);
    }
    return JSON.parse(this.workspace.mask(JSON.stringify(results.found)));
  }

  async #loadLayouts(request: Extract<FileRequest, { op: "layout" | "records" }>): Promise<unknown> {
    const { loadLayouts, planFile } = await import("@ancalagon/tools-code");
    const { path, copybook_encoding } = request;
    const { places, ...found } =
      request.op === "layout"
        ? await loadLayouts(this, { ...request, copybook: path })
        : await planFile(this, { ...request.options, path, copybook: request.copybook, copybook_encoding });
    for (const { shown } of places)
      this.#meet(shown, "plan" in found && shown === places[0]?.shown ? undefined : copybook_encoding);
    return JSON.parse(this.workspace.mask(JSON.stringify("plan" in found ? found.plan : found.layouts)));
  }

  #noteMisfit(path: string, reason: string): void {
    this.unread.set(path, `${inline(path)} was not read in full as records. ${inline(reason)}`);
    this.#unparsed.add(path);
  }

  async #runParsers(request: ParserRequest, passes: Passes): Promise<ParserResults<object>> {
    const { findDefinitions, findGraph, findMatches } = await import("@ancalagon/tools-code");
    const { config } = this.project;
    const ctx = { workspace: this.workspace, signal: this.signal };
    const options = { ...readCodeOptions(this.project), limits: { seconds: readTraversalSettings(config).timeout_s } };
    const where = { paths: [request.path], globs: [...request.globs] };
    if (request.op === "search") return findMatches(ctx, { ...where, pattern: request.pattern }, options);
    return request.op === "graph" ? findGraph(ctx, where, options, passes) : findDefinitions(ctx, where, options);
  }

  /** Decodes a range as it is, or a whole file with "\n" for "\r\n". */
  async #decode(place: ResolvedPath, encoding?: string, range?: ByteRange): Promise<string> {
    const { workspace, project } = this;
    const codec = await chooseCodec(workspace, place, encoding);
    const bytes = range ? readMaskedRange(workspace, place, range, project.secrets) : readRange(workspace, place, {});
    const isIntact = this.#checkEncoding(place, codec, bytes, range?.offset) && bytes.length >= place.stat.size;
    // A walk may try one encoding after another.
    if (isIntact && this.misread.delete(place.shown)) {
      this.#kept.clear();
      this.#keptLength = 0;
    }
    const text = workspace.mask(codec.decode(bytes));
    return range ? text : text.replaceAll("\r\n", "\n");
  }

  /** Returns whether some of a file's bytes are valid, and if not adds the file to `misread`. */
  #checkEncoding(place: ResolvedPath, codec: Codec, bytes: Buffer, offset = 0): boolean {
    if (codec.isValid(bytes) || isOnlyCut(this.workspace, place, codec, { offset, length: bytes.length })) return true;
    const reason = `${inline(place.shown)} is not valid ${codec.name}, so some characters were lost. Give its encoding.`;
    this.misread.set(place.shown, reason);
    return false;
  }
}
