import {
  MissingPath,
  NO_VIEWS,
  Forbidden,
  Refusal,
  TASK_PREFIX,
  taskFiles,
  type Access,
  type Citation,
  type ViewFileSystem,
  VIEW_MARK,
} from "@ancalagon/contracts";
import { errorCode, exactWithin, type FileSystem, type PurePath, type Stat } from "@ancalagon/fs";
import { mask } from "@ancalagon/store";
import { allowsReading, type Boundary, type Permission } from "./boundary.ts";
import { createExcluder, type Exclusion } from "./exclusion.ts";
import { hintAtNamesakes, hintAtView } from "./hints.ts";
import { createJudge } from "./judge.ts";
import { spellAsStored } from "./spell-as-stored.ts";

/** This is the one file in its own folder that a task may write. */
export const ANSWER_FILE = `${TASK_PREFIX}answer.json`;

/** A resolved path has passed the boundary. Variables call it a place. */
export interface ResolvedPath {
  /** The model would write the path like this. */
  readonly shown: string;
  /** This has every link followed. */
  readonly real: PurePath;
  readonly stat: Stat;
  /** The file is decoded with this, unless a call names another encoding. */
  readonly encoding: string;
}

/** A link that is a path's last name stands either for its target or for itself. */
type LastName = "follow link" | "keep link";

/** A workspace is the files as one task may see them. Methods take a model's path, and throw a `Refusal`. */
export interface Workspace {
  /**
   * This file system takes a place's `real` path. Inside the roots it follows no link, so what it opens is what was
   * judged, even if a folder has been swapped for a link since. It reads views too.
   */
  readonly fs: ViewFileSystem;
  readonly boundary: Boundary;
  /** This is the task's own folder, with every link followed. */
  readonly taskDir: PurePath;
  /** These are the roots, as the model would write them. */
  readonly roots: readonly string[];
  /** Resolves a path that the task may read. Nothing need be there. */
  readable(path: string): ResolvedPath;
  /** Resolves a readable path that holds a regular file, or a folder. */
  existing(path: string, kind: "file" | "folder"): ResolvedPath;
  /** Makes the views that readable paths lie in, without blocking. Otherwise each is made when it is read, and that blocks. */
  prepare(paths: readonly string[], signal?: AbortSignal): Promise<void>;
  /** Returns the real file that a path in a view is derived from, as the model would write it. */
  findSource(path: string): string | undefined;
  /** Resolves an entry of `folder` that the caller has already judged. */
  inside(folder: ResolvedPath, name: string): ResolvedPath;
  /** Resolves a path that the task may write, which holds a regular file or nothing yet. */
  writable(path: string, last?: LastName): ResolvedPath;
  /** Returns true for the folder where paths start if no root holds it. A model's "." then means every root. */
  isAboveRoots(path: string): boolean;
  /** Returns whether a listing or a search may mention the path. */
  isVisible(path: string): boolean;
  /** Returns whether a path, or a folder above it, is excluded. It follows no link. */
  isExcluded(path: PurePath): boolean;
  /** Says why `isExcluded` is true of a path. */
  findExclusion(path: PurePath): Exclusion | undefined;
  /** Returns what the task may do with a path that has no link left in it. */
  judgePath(real: PurePath): Permission;
  /** Adds a line to citations.jsonl. */
  recordCitation(citation: Omit<Citation, "agent" | "ts">): void;
  /** Adds a line to access.jsonl. */
  record(access: Omit<Access, "agent" | "ts">): void;
  /** Returns `text` as a model is shown it, with a mask in place of each key. */
  mask(text: string): string;
  /** Returns an error's `text` with this machine's folders taken out of the paths in it. */
  relativise(text: string): string;
}

export interface WorkspaceOptions {
  readonly fs: FileSystem;
  readonly boundary: Boundary;
  readonly taskDir: PurePath;
  readonly secrets?: readonly string[];
  /** By default nothing is recorded. */
  readonly record?: Workspace["record"];
  readonly recordCitation?: Workspace["recordCitation"];
}

const KINDS = { file: "a file", folder: "a folder", other: "a pipe, socket or device", missing: "missing" };

const EXCLUDED = "is excluded from the workspace, so no tool can reach it.";

/** Returns `text` with `start` in place of `folder`, wherever a path begins with that. */
function replaceFolder(text: string, folder: PurePath, start: string): string {
  return text.replaceAll(`${folder.text}/`, (found, at: number) =>
    /[\w.-]/.test(text.charAt(at - 1)) ? found : start,
  );
}

export function openWorkspace(options: WorkspaceOptions): Workspace {
  const { taskDir, record = () => undefined, recordCitation = () => undefined } = options;
  const mounted = (options.boundary.views ?? NO_VIEWS).mount(options.fs, {
    isInRoots: (path): boolean => realRoots.some((root) => path.isWithin(root)),
    isExcluded: (path) => isExcluded(path),
  });
  // Paths are judged with this, which looks inside no view. So nothing is derived from a file that may not be read.
  const fs: FileSystem = { ...options.fs, realPath: (path) => mounted.realPath(path) };
  const spell = (paths: readonly PurePath[]) => paths.map((path) => spellAsStored(fs, path));
  const { readRoots, writeRoots } = options.boundary;
  const boundary = { ...options.boundary, readRoots: spell(readRoots), writeRoots: spell(writeRoots) };
  const allRoots = [...boundary.readRoots, ...boundary.writeRoots];
  const realRoots = allRoots.map((root) => fs.realPath(root));
  const confined = exactWithin(mounted, realRoots);
  const { base, encoding = "utf-8" } = boundary;
  const findExclusion = createExcluder(fs, boundary);
  const isExcluded = (path: PurePath): boolean => findExclusion(path) !== undefined;
  const ownDir = fs.realPath(taskDir);
  const judge = createJudge(fs, mounted, { ...boundary, findExclusion }, ownDir);
  const own = taskFiles(ownDir);
  const show = (paths: readonly PurePath[]) => [...new Set(paths.map((path) => path.relativeTo(base)))];
  const roots = show(allRoots);

  // Tools write UTF-8, so the encoding of the files under study does not reach a folder that holds only output.
  const outputs = boundary.writeRoots
    .filter((root) => !boundary.readRoots.some((studied) => studied.isWithin(root)))
    .map((root) => fs.realPath(root));

  function resolve(shown: string, real: PurePath): ResolvedPath {
    const isOutput = shown.startsWith(TASK_PREFIX) || outputs.some((root) => real.isWithin(root));
    return { shown, real, stat: confined.stat(real), encoding: isOutput ? "utf-8" : encoding };
  }

  function passesDanglingLink(path: PurePath): boolean {
    if (fs.stat(path).kind !== "missing") return false;
    return !fs.realPath(path).equals(fs.realPath(path.parent).join(path.name)) || passesDanglingLink(path.parent);
  }

  function isBelowFile({ parent }: PurePath): boolean {
    const { kind } = fs.stat(parent);
    return kind === "missing" ? isBelowFile(parent) : kind !== "folder";
  }

  function judgeOwn(real: PurePath): Permission {
    if (real.equals(own.answer)) return boundary.readOnly?.some((path) => path.equals(real)) ? "protected" : "writable";
    return real.isWithin(own.outputs) || real.isWithin(own.collected) ? "protected" : "hidden";
  }

  function locate(path: string, last: LastName = "follow link") {
    const named = spellAsStored(fs, base.join(path));
    const shown = named.relativeTo(base);
    if (shown.startsWith(TASK_PREFIX)) {
      const real = ownDir.join(shown.slice(TASK_PREFIX.length));
      return { shown, real, permission: judgeOwn(real) };
    }
    try {
      const real = last === "follow link" ? fs.realPath(named) : fs.realPath(named.parent).join(named.name);
      const permission = judge(real);
      // A link called .env is as secret as a file called .env.
      const isJudged = permission === "outside" || (allowsReading(permission) && named.equals(real));
      return { shown, real, permission: !isJudged && isExcluded(named) ? "excluded" : permission };
    } catch (error) {
      throw new Refusal(`${JSON.stringify(path)} is not a usable path (${errorCode(error)}).`, { cause: error });
    }
  }

  function readable(path: string): ResolvedPath {
    const { shown, real, permission } = locate(path);
    if (permission === "excluded") throw new Forbidden(`${path} ${EXCLUDED}`);
    if (permission === "hidden") throw new Forbidden(`${path} is the harness's own state, which tools cannot reach.`);
    if (permission === "outside") {
      throw new Forbidden(`${path} is outside the folders that you may read: ${roots.join(", ") || "there are none"}.`);
    }
    return resolve(shown, real);
  }

  function existing(path: string, kind: "file" | "folder"): ResolvedPath {
    const place = readable(path);
    if (place.stat.kind === kind) return place;
    if (place.stat.kind !== "missing")
      throw new Refusal(`${path} is ${KINDS[place.stat.kind]}, not ${KINDS[kind]}.${hintAtView(hints, place)}`);
    record({ kind: "missing", path: place.shown });
    throw new MissingPath(`${path} does not exist.${hintAtView(hints, place) || hintAtNamesakes(hints, place)}`);
  }

  /** Returns where a path leads, if it may be read. */
  function find(path: string, last?: LastName) {
    try {
      const place = locate(path, last);
      return allowsReading(place.permission) ? place : undefined;
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }
  const hints = { fs: confined, base, find };
  const locateInView = (path: string) => (base.join(path).text.includes(VIEW_MARK) ? find(path) : undefined);

  function findSource(path: string): string | undefined {
    const place = locateInView(path);
    const source = place && mounted.findSource(place.real);
    if (!source) return undefined;
    // The path may go through a link, and the model knows the file by that.
    const rest = place.real.text.slice(source.text.length);
    return place.shown.endsWith(rest) ? place.shown.slice(0, -rest.length) : source.relativeTo(base);
  }

  function writable(path: string, last?: LastName): ResolvedPath {
    const { shown, real, permission } = locate(path, last);
    if (permission === "excluded") throw new Forbidden(`${path} ${EXCLUDED}`);
    if (allowsReading(permission) && mounted.findSource(real))
      throw new Forbidden(`${path} is in a view, which is derived from a file and cannot be changed.`);
    if (permission === "hidden" || permission === "protected") {
      throw new Forbidden(`${path} is the harness's own state or configuration, which no tool may change.`);
    }
    if (permission !== "writable") {
      const folders = show(boundary.writeRoots).join(", ") || "there are none";
      throw new Forbidden(`${path} is outside the folders that you may write: ${folders}.`);
    }
    const place = resolve(shown, real);
    const { kind } = place.stat;
    if (last === "keep link" && !fs.realPath(place.real).equals(place.real)) return place;
    if (kind === "folder" || kind === "other") throw new Refusal(`${path} is ${KINDS[kind]}, not a file.`);
    if (passesDanglingLink(base.join(place.shown)))
      throw new Refusal(`${path} goes through a link that leads nowhere.`);
    if (isBelowFile(place.real)) throw new Refusal(`${path} cannot be made, because a folder in its path is a file.`);
    return place;
  }

  return {
    fs: confined,
    boundary,
    taskDir: ownDir,
    mask: (text) => mask(options.secrets ?? [], text),
    roots,
    readable,
    existing,
    findSource,
    async prepare(paths, signal) {
      const wanted = paths.flatMap((path) => locateInView(path)?.real ?? []);
      if (wanted.length > 0) await mounted.prepare(wanted, { signal });
    },
    inside: ({ shown, real }, name) => resolve(shown === "." ? name : `${shown}/${name}`, real.join(name)),
    writable,
    record,
    recordCitation,
    isExcluded,
    findExclusion,
    judgePath: judge,
    isVisible: (path) => !["hidden", "excluded"].includes(locate(path, "keep link").permission),
    isAboveRoots: (path) => base.join(path).equals(base) && judge(fs.realPath(base)) === "outside",
    relativise(text) {
      const inTask = replaceFolder(replaceFolder(text, ownDir, TASK_PREFIX), taskDir, TASK_PREFIX);
      return replaceFolder(replaceFolder(inTask, fs.realPath(base), ""), base, "");
    },
  };
}
