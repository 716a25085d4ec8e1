import { MissingPath, Refusal, TASK_PREFIX, taskFiles, type Access, type Citation } from "@ancalagon/contracts";
import { codeOf, exactWithin, type FileSystem, type PurePath, type Stat } from "@ancalagon/fs";
import { mask } from "@ancalagon/store";
import { judgeFor, type Boundary, type Standing } from "./boundary.ts";
import { excluderFor, type Exclusion } from "./exclusion.ts";
import { spellAsStored } from "./spell-as-stored.ts";

/** The one file in its own folder that a task may write. */
export const ANSWER_FILE = `${TASK_PREFIX}answer.json`;

/** A path that has passed the boundary. */
export interface Place {
  /** As the model would write it. */
  readonly shown: string;
  /** With every link followed. */
  readonly real: PurePath;
  readonly stat: Stat;
  /** How its bytes become text when a call does not say. */
  readonly encoding: string;
}

/** Whether a link that is a path's last name stands for its target or for itself. */
type LastName = "follow link" | "keep link";

/** The files, as one task may see them. Methods take a path as a model writes it, and throw a `Refusal`. */
export interface Workspace {
  /**
   * Give it a place's `real` path. Inside the roots it follows no link, so what it opens is what was judged, even if a
   * folder has been swapped for a link since.
   */
  readonly fs: FileSystem;
  readonly boundary: Boundary;
  /** The task's own folder, with every link followed. */
  readonly taskDir: PurePath;
  /** Every root, as the model would write it. */
  readonly roots: readonly string[];
  /** A place that the task may read. Nothing need be there. */
  readable(path: string): Place;
  /** A readable place that holds a regular file, or a folder. */
  existing(path: string, kind: "file" | "folder"): Place;
  /** The place of an entry that a walk has met in `folder`, and has judged. */
  inside(folder: Place, name: string): Place;
  /** A place that the task may write: a regular file, or nothing yet. */
  writable(path: string, last?: LastName): Place;
  /** True for the folder where paths start when no root holds it: a model's "." then means every root. */
  isAboveRoots(path: string): boolean;
  /** Whether a listing or a search may mention the path. */
  isVisible(path: string): boolean;
  /** Whether a path, or a folder above it, is excluded. Links are not followed. */
  isExcluded(path: PurePath): boolean;
  /** As `isExcluded`, but says why. */
  exclusionOf(path: PurePath): Exclusion | undefined;
  /** What the task may do with a path that has no link left in it. */
  standingOf(real: PurePath): Standing;
  /** Adds a line to citations.jsonl. */
  recordCitation(citation: Omit<Citation, "agent" | "ts">): void;
  /** Adds a line to access.jsonl. */
  record(access: Omit<Access, "agent" | "ts">): void;
  /** Returns `text` as a model is shown it, with a mask in place of each key. */
  mask(text: string): string;
  /** An error's `text` with this machine's folders taken out of the paths in it. */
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

const MOST_NAMESAKES = 5;

const forget = () => undefined;

/** `text` with `start` in place of `folder`, wherever a path begins with that. */
function withStart(text: string, folder: PurePath, start: string): string {
  return text.replaceAll(`${folder.text}/`, (found, at: number) =>
    /[\w.-]/.test(text.charAt(at - 1)) ? found : start,
  );
}

/** One task's view of the files inside a boundary. */
export function openWorkspace(options: WorkspaceOptions): Workspace {
  const { fs, taskDir, record = forget, recordCitation = forget } = options;
  const spelled = (paths: readonly PurePath[]) => paths.map((path) => spellAsStored(fs, path));
  const { readRoots, writeRoots } = options.boundary;
  const boundary = { ...options.boundary, readRoots: spelled(readRoots), writeRoots: spelled(writeRoots) };
  const confined = exactWithin(
    fs,
    [...boundary.readRoots, ...boundary.writeRoots].map((root) => fs.realPath(root)),
  );
  const { base, encoding = "utf-8" } = boundary;
  const exclusionOf = excluderFor(fs, boundary);
  const isExcluded = (path: PurePath) => exclusionOf(path) !== undefined;
  const judge = judgeFor(fs, boundary, taskDir);
  const ownDir = fs.realPath(taskDir);
  const own = taskFiles(ownDir);
  const show = (paths: readonly PurePath[]) => [...new Set(paths.map((path) => path.relativeTo(base)))];
  const roots = show([...boundary.readRoots, ...boundary.writeRoots]);

  // Tools write UTF-8, so the encoding of the files under study does not reach a folder that holds only output.
  const outputs = boundary.writeRoots
    .filter((root) => !boundary.readRoots.some((studied) => studied.isWithin(root)))
    .map((root) => fs.realPath(root));

  function placeOf(shown: string, real: PurePath): Place {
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

  function locateOwn(shown: string): { real: PurePath; standing: Standing } {
    const real = ownDir.join(shown.slice(TASK_PREFIX.length));
    if (real.equals(own.answer)) return { real, standing: "writable" };
    return { real, standing: real.isWithin(own.outputs) || real.isWithin(own.collected) ? "protected" : "hidden" };
  }

  function locate(path: string, last: LastName = "follow link"): { shown: string; real: PurePath; standing: Standing } {
    const named = spellAsStored(fs, base.join(path));
    const shown = named.relativeTo(base);
    if (shown.startsWith(TASK_PREFIX)) return { shown, ...locateOwn(shown) };
    try {
      const real = last === "follow link" ? fs.realPath(named) : fs.realPath(named.parent).join(named.name);
      const standing = judge(real);
      // A link called .env is as secret as a file called .env.
      return { shown, real, standing: standing !== "outside" && isExcluded(named) ? "excluded" : standing };
    } catch (error) {
      throw new Refusal(`${JSON.stringify(path)} is not a usable path (${codeOf(error)}).`, { cause: error });
    }
  }

  function readable(path: string): Place {
    const { shown, real, standing } = locate(path);
    if (standing === "excluded") throw new Refusal(`${path} ${EXCLUDED}`);
    if (standing === "hidden") throw new Refusal(`${path} is the harness's own state, which tools cannot reach.`);
    if (standing === "outside") {
      throw new Refusal(`${path} is outside the folders that you may read: ${roots.join(", ") || "there are none"}.`);
    }
    return placeOf(shown, real);
  }

  function existing(path: string, kind: "file" | "folder"): Place {
    const place = readable(path);
    if (place.stat.kind === kind) return place;
    if (place.stat.kind !== "missing") throw new Refusal(`${path} is ${KINDS[place.stat.kind]}, not ${KINDS[kind]}.`);
    record({ kind: "missing", path: place.shown });
    const others = namesakes(place).slice(0, MOST_NAMESAKES);
    throw new MissingPath(`${path} does not exist.${others.length > 0 ? ` These do: ${others.join(", ")}.` : ""}`);
  }

  /** What differs from a missing path in letter case or extension alone, as a copybook or an import often does. */
  function namesakes({ shown, real }: Place): string[] {
    if (confined.stat(real.parent).kind !== "folder") return [];
    const stemOf = (name: string) => name.toLowerCase().replace(/(?<=.)\.[^.]*$/, "");
    return confined
      .list(real.parent)
      .filter(({ name }) => name !== real.name && stemOf(name) === stemOf(real.name))
      .map(({ name }) => shown.replace(/[^/]*$/, () => name))
      .filter((other) => ["readable", "protected", "writable"].includes(locate(other, "keep link").standing));
  }

  function inWriteRoots(path: string, last?: LastName): Place {
    const { shown, real, standing } = locate(path, last);
    if (standing === "excluded") throw new Refusal(`${path} ${EXCLUDED}`);
    if (standing === "hidden" || standing === "protected") {
      throw new Refusal(`${path} is the harness's own state or configuration, which no tool may change.`);
    }
    if (standing !== "writable") {
      const folders = show(boundary.writeRoots).join(", ") || "there are none";
      throw new Refusal(`${path} is outside the folders that you may write: ${folders}.`);
    }
    return placeOf(shown, real);
  }

  function writable(path: string, last?: LastName): Place {
    const place = inWriteRoots(path, last);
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
    inside: ({ shown, real }, name) => placeOf(shown === "." ? name : `${shown}/${name}`, real.join(name)),
    writable,
    record,
    recordCitation,
    isExcluded,
    exclusionOf,
    standingOf: judge,
    isVisible: (path) => !["hidden", "excluded"].includes(locate(path, "keep link").standing),
    isAboveRoots: (path) => base.join(path).equals(base) && judge(fs.realPath(base)) === "outside",
    relativise(text) {
      const inTask = withStart(withStart(text, ownDir, TASK_PREFIX), taskDir, TASK_PREFIX);
      return withStart(withStart(inTask, fs.realPath(base), ""), base, "");
    },
  };
}
