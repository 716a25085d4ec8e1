import { isRefusal, locateView, ViewRefusal } from "@ancalagon/contracts";
import { PurePath, type PathLike } from "@ancalagon/fs";
import {
  makeBoundary,
  mountViews,
  readProject,
  refuseFaults,
  UsageError,
  type Host,
  type Project,
} from "@ancalagon/runtime";
import { decodeFile, findEncodingFault, openWorkspace } from "@ancalagon/tools";
import { loadGraph, parseSettings } from "@ancalagon/tools-code";
import { readCodeOptions } from "@ancalagon/tools-code/add-on";
import { selectSources } from "./select.ts";
import type { Facts } from "./system-map.ts";

/** A map as a whole may take any time, but one file may not. */
const LIMITS = { seconds: Infinity, processSeconds: 120 };

export interface FactOptions {
  /** The default is the current folder. A file stands for its view. */
  readonly folder?: PathLike;
  /** No config is read unless it is named here. Its roles and its roots are not used. */
  readonly config?: PathLike;
  /** This is one of the config's `[models]`, or a name to ask its server for. */
  readonly model?: string;
  readonly exclude?: readonly string[];
  readonly encoding?: string;
  /** This hears how many views have been made, of those that the ones so far hold. */
  readonly onViews?: (done: number, total: number) => void;
  /** This hears how many characters have been parsed, of all that must be. */
  readonly onProgress?: (done: number, total: number) => void;
}

function readNamedProject(host: Host, { config, model }: FactOptions, base?: PurePath): Project {
  const project = readProject(host, { config: config ?? { roles: {} }, base, model, needsModel: false });
  if (config !== undefined) refuseFaults(project);
  return project;
}

/** Returns the folder to map, which may be a view or lie in one. */
export function findFolder(host: Host, options: FactOptions): PurePath {
  const { folder: named = "." } = options;
  const real = host.fs.realPath(PurePath.of(named));
  if (host.fs.stat(real).kind === "folder") return real;
  // The config may have a format of its own.
  const fs = mountViews(readNamedProject(host, options));
  const path = fs.realPath(PurePath.of(named));
  try {
    const folder = fs.describeView(path) ? locateView(path) : path;
    if (fs.stat(folder).kind === "folder") return folder;
  } catch (error) {
    throw error instanceof ViewRefusal ? new UsageError(error.message, { cause: error }) : error;
  }
  throw new UsageError(`${named.toString()} is not a folder, or a file that has a view.`);
}

/** Reads the config that the user named, or an empty one. Nothing that it names is loaded. */
export function readOwnProject(host: Host, options: FactOptions): Project {
  return readNamedProject(host, options, findFolder(host, options));
}

/** Returns the files to map and what is left out, with the workspace that reads them. */
export async function openSources(project: Project, options: FactOptions) {
  const { host } = project;
  const { exclude = [] } = options;
  const folder = findFolder(host, options);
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
  const taskDir = project.base.join(".ancalagon", "no task");
  const workspace = openWorkspace({ fs: host.fs, boundary, taskDir, secrets: project.secrets });
  return {
    folder,
    workspace,
    ...(await selectSources(workspace, workspace.existing(folder.relativeTo(project.base), "folder"), options.onViews)),
  };
}

/** Finds what code can in a folder. It calls no model, and loads nothing from the folder. */
export async function findFacts(host: Host, options: FactOptions): Promise<Facts> {
  const { onProgress } = options;
  await using project = readOwnProject(host, options);
  const { folder, workspace, files, leftOut } = await openSources(project, options);
  const settings = parseSettings({ ...readCodeOptions(project), limits: LIMITS });
  const ctx = { workspace, signal: new AbortController().signal };
  const graph = await loadGraph(ctx, settings, { files, folderName: folder.name, onProgress });

  async function readSource(path: string): Promise<string | undefined> {
    try {
      const { text } = await decodeFile(
        workspace,
        workspace.existing(folder.join(path).relativeTo(project.base), "file"),
      );
      return workspace.mask(text);
    } catch (error) {
      if (isRefusal(error)) return undefined;
      throw error;
    }
  }
  return { folder, source: workspace.fs.findSource(folder), graph, leftOut, readSource };
}
