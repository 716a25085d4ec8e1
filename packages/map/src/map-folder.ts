import { errorMessage, PurePath, type FileSystem, type PathLike } from "@ancalagon/fs";
import type { Graph } from "@ancalagon/graph";
import { makeBoundary, readProject, refuseFaults, UsageError, type Host } from "@ancalagon/runtime";
import { findEncodingFault, openWorkspace } from "@ancalagon/tools";
import { loadGraph, parseSettings } from "@ancalagon/tools-code";
import { readCodeOptions } from "@ancalagon/tools-code/add-on";
import { formatMap, isMapFile, MAP_FILE, type LeftOut } from "./map-file.ts";
import { selectSources } from "./select.ts";

const DEFAULT_OUTPUT = "ancalagon-map";

/** A map as a whole may take any time, but one file may not. */
const LIMITS = { seconds: Infinity, processSeconds: 120 };

export interface MapOptions {
  /** The default is the current folder. */
  readonly folder?: PathLike;
  /** The map goes into this folder. The default is ./ancalagon-map. */
  readonly output?: PathLike;
  /** Only its `exclude`, its `encoding` and its line rules are used. No config is read unless it is named here. */
  readonly config?: PathLike;
  readonly exclude?: readonly string[];
  readonly encoding?: string;
  /** This hears how many characters have been parsed, of all that must be. */
  readonly onProgress?: (done: number, total: number) => void;
}

export interface MapResult {
  /** This is where the map was written. */
  readonly path: PurePath;
  readonly graph: Graph;
  readonly leftOut: LeftOut;
}

/** Returns where the map goes, and refuses a place that is not the map's to take. */
function chooseOutput(fs: FileSystem, folder: PurePath, output: PathLike | undefined): PurePath {
  const here = fs.realPath(PurePath.of("."));
  const dir = output === undefined ? here.join(DEFAULT_OUTPUT) : fs.realPath(PurePath.of(output));
  const refuse = (why: string) => new UsageError(`${why} Name another folder with --output.`);
  const findKind = (path: PurePath) => fs.list(path.parent).find(({ name }) => name === path.name)?.kind;
  if (output === undefined && here.isWithin(folder) && !here.equals(folder))
    throw refuse(`The map would go to ./${DEFAULT_OUTPUT}, which is inside the folder to be mapped.`);
  // A link of the default's name may have come with the folder, and may lead anywhere.
  if (
    output === undefined ? (findKind(dir) ?? "folder") !== "folder" : !["folder", "missing"].includes(fs.stat(dir).kind)
  )
    throw refuse(`${dir.relativeTo(here)} is not a folder.`);
  const path = dir.join(MAP_FILE);
  const kind = findKind(path);
  if (kind && (kind !== "file" || !isMapFile(fs, path)))
    throw refuse(`${path.relativeTo(here)} exists, and \`ancalagon map\` did not write it.`);
  return path;
}

/** Writes the map of a folder. It calls no model, and loads nothing from the folder. */
export async function mapFolder(host: Host, options: MapOptions = {}): Promise<MapResult> {
  const { fs } = host;
  const { folder: named = ".", exclude = [], onProgress } = options;
  const folder = fs.realPath(PurePath.of(named));
  if (fs.stat(folder).kind !== "folder") throw new UsageError(`${named.toString()} is not a folder.`);
  chooseOutput(fs, folder, options.output);

  await using project = readProject(host, { config: options.config ?? { roles: {} }, base: folder });
  if (options.config !== undefined) refuseFaults(project);
  const own = makeBoundary(project, project.base.join(project.config.workspace.home));
  const { encoding = own.encoding } = options;
  const fault = encoding && (await findEncodingFault(encoding));
  if (fault) throw new UsageError(fault);
  const boundary = {
    ...own,
    readRoots: [folder],
    writeRoots: [],
    exclude: [...(own.exclude ?? []), ...exclude],
    encoding,
  };
  const workspace = openWorkspace({
    fs,
    boundary,
    taskDir: project.base.join(".ancalagon", "no task"),
  });

  const { files, leftOut } = selectSources(workspace, workspace.existing(folder.relativeTo(project.base), "folder"));
  const settings = parseSettings({ ...readCodeOptions(project), limits: LIMITS });
  const ctx = { workspace, signal: new AbortController().signal };
  const graph = await loadGraph(ctx, settings, { files, folderName: folder.name, onProgress });
  // Something else may have been put there since the work began.
  const path = chooseOutput(fs, folder, options.output);
  const bytes = formatMap(graph, leftOut);
  try {
    fs.write(path, bytes);
  } catch (error) {
    throw new UsageError(`The map could not be written: ${errorMessage(error)}. Name another folder with --output.`, {
      cause: error,
    });
  }
  return { path, graph, leftOut };
}
