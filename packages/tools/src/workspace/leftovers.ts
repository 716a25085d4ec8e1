import { ROOT, runFiles, taskFiles } from "@ancalagon/contracts";
import { tryTo, type FileSystem, type PurePath, type Stat } from "@ancalagon/fs";
import { IGNORE_FILE, wasMadeInPlace } from "@ancalagon/store";

// Anything may lie in a folder under study, so these tests read only the start of a file, and never parse one.

const DEFAULT_HOME = ".ancalagon";

/** Tools know a report by this, and hide it. It must not change, because the reports that exist hold it. */
export const REPORT_MARK = '<span class="run"><b>Ancalagon</b>';

/** A map's site keeps its copy of the source, and a model's words, in a folder of this name. */
export const SITE_FOLDER = "ancalagon-site";

/** A report's header follows its styles, and a session's start follows its goal. */
const HEAD_BYTES = 2 ** 16;

/** Asks `decide` once for each path until the program next waits. That covers a walk, and is too short to go stale. */
export function rememberBriefly(decide: (path: PurePath) => boolean): (path: PurePath) => boolean {
  const answers = new Map<string, boolean>();
  return (path) => {
    const answer = answers.get(path.text) ?? decide(path);
    if (answers.size === 0) queueMicrotask(() => answers.clear());
    answers.set(path.text, answer);
    return answer;
  };
}

const readKind = (fs: FileSystem, path: PurePath): Stat["kind"] => tryTo(() => fs.stat(path).kind) ?? "missing";

function readStart(fs: FileSystem, path: PurePath, length = 500): string {
  if (readKind(fs, path) !== "file") return "";
  return tryTo(() => fs.readBytes(path.exact, { offset: 0, length }).toString()) ?? "";
}

/** Returns whether a path is a folder in which Git keeps a repository. */
export function isRepository(fs: FileSystem, path: PurePath): boolean {
  if (readKind(fs, path) !== "folder" || readKind(fs, path.join("objects")) !== "folder") return false;
  return /^(ref: refs\/|[\da-f]{40})/.test(readStart(fs, path.join("HEAD")));
}

function isRun(fs: FileSystem, folder: PurePath): boolean {
  const { config, bus, busAddress, task } = runFiles(folder);
  if (!/^\{\s*"format":\s*\d+,\s*"started":/.test(readStart(fs, config))) return false;
  return [bus, busAddress, task("")].some((path) => readKind(fs, path) !== "missing");
}

function isTask(fs: FileSystem, folder: PurePath): boolean {
  const { spec, transcript } = taskFiles(folder);
  return /^\{\s*"goal":/.test(readStart(fs, spec)) && readKind(fs, transcript) === "file";
}

/** Returns the folder that a report was written beside, or else `path` itself. */
const dropHtml = (path: PurePath) => path.parent.join(path.name.replace(/(?<=.)\.html$/s, ""));

function isReport(fs: FileSystem, file: PurePath): boolean {
  if (isRun(fs, dropHtml(file))) return true;
  const mayBeOurs = /^<!doctype html>.*Content-Security-Policy/s.test(readStart(fs, file));
  return mayBeOurs && readStart(fs, file, HEAD_BYTES).includes(REPORT_MARK);
}

export const hasOurName = ({ name }: PurePath) => name === DEFAULT_HOME || name === SITE_FOLDER;

/** Returns whether some run left this real path: a home, the folder of a run or of a `sessionFor`, a report or a site. */
export function isLeftByRun(fs: FileSystem, path: PurePath): boolean {
  const kind = readKind(fs, path);
  if (kind === "file") return path.suffix === ".html" && isReport(fs, path);
  return kind === "folder" && (hasOurName(path) || isRun(fs, path) || isTask(fs, path));
}

/** Returns whether a run, a session or a run's report was really made where it lies, and not brought along. */
export function isGenuineLeftover(fs: FileSystem, path: PurePath): boolean {
  const folder = dropHtml(path);
  const isWholeRun = isRun(fs, folder);
  const head = readStart(fs, isWholeRun ? runFiles(folder).config : taskFiles(folder).spec, HEAD_BYTES);
  const started = /^ {2}"started": "([^"]+)"/m.exec(head)?.[1] ?? "";
  return wasMadeInPlace(fs, isWholeRun ? runFiles(folder).task(ROOT) : folder, started);
}

/** Returns whether a folder only holds runs or their tasks: a home, a run, or the `runs` or `tasks` in one. */
export function isForRuns(fs: FileSystem, folder: PurePath): boolean {
  if (isRun(fs, folder) || (folder.name === "tasks" && isRun(fs, folder.parent))) return true;
  const home = folder.name === "runs" ? folder.parent : folder;
  if (home.name === DEFAULT_HOME) return true;
  if (readKind(fs, home.join("runs")) !== "folder") return false;
  return tryTo(() => fs.list(home).every(({ name }) => ["runs", IGNORE_FILE].includes(name))) ?? false;
}
