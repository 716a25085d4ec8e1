import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { head, Refusal } from "@ancalagon/contracts";
import { PurePath, removeTree, tryTo, type FileSystem } from "@ancalagon/fs";
import { confine, findSandboxFault, runCommand, type Command, type Mount } from "@ancalagon/sandbox";
import type { ResolvedPath, ToolContext, Workspace } from "@ancalagon/tools";

const SECONDS = 60;
const MAX_BYTES = 16 * 2 ** 20;

/** Git is shown only these parts of a repository. The config, hooks and attributes could each name a program. */
const SHOWN = ["objects", "refs", "packed-refs", "shallow", "reftable"];

/** This repository can only be read. */
export interface Repository {
  /** This is the top of its working tree. */
  readonly top: PurePath;
  /** A shallow clone does not have the parents of these commits. */
  readonly cutOff: readonly string[];
  /** Runs Git and returns what it printed. If Git fails, this refuses in Git's words. */
  readonly git: (args: readonly string[]) => Promise<string>;
}

interface GitFolders {
  readonly top: PurePath;
  /** This folder holds HEAD. */
  readonly own: PurePath;
  /** This folder holds objects and refs. It differs from `own` in a linked worktree. */
  readonly common: PurePath;
}

function readSmallText(fs: FileSystem, path: PurePath, length = 2 ** 16): string {
  return fs.stat(path).kind === "file" ? fs.readBytes(path, { offset: 0, length }).toString().trim() : "";
}

function findTop(fs: FileSystem, path: PurePath): PurePath | undefined {
  if (fs.stat(fs.realPath(path.join(".git"))).kind !== "missing") return path;
  return path.parent.equals(path) ? undefined : findTop(fs, path.parent);
}

/** Returns whether a link is at `path` or below it. Git makes none there, and would follow one to any repository. */
function holdsLink(fs: FileSystem, path: PurePath): boolean {
  if (!fs.realPath(path).equals(path)) return true;
  const entries = fs.stat(path).kind === "folder" ? fs.list(path) : [];
  return entries.some(({ name, kind }) => kind !== "file" && holdsLink(fs, path.join(name)));
}

/**
 * A `.git` under study could point at any repository on this machine, or at one in the roots whose files would then be
 * judged under other paths than their own. So only Git's own arrangements are followed.
 */
function isArrangedByGit(workspace: Workspace, { top, own, common }: GitFolders): boolean {
  const { fs } = workspace;
  const isInRoots = (path: PurePath) => !["outside", "hidden"].includes(workspace.judgePath(path));
  const leadsTo = (path: string | undefined, target: PurePath) => !!path && fs.realPath(own.join(path)).equals(target);
  const outer = findTop(fs, top.parent);
  const isWorktree =
    own.parent.equals(common.join("worktrees")) &&
    (!isInRoots(own) || isInRoots(common)) &&
    leadsTo(readSmallText(fs, own.join("gitdir")), top.join(".git"));
  const isSubmodule =
    (isInRoots(common) || (outer !== undefined && common.isWithin(outer.join(".git/modules")))) &&
    leadsTo(/^\s*worktree = "?(.*?)"?$/m.exec(readSmallText(fs, common.join("config")))?.[1], top);
  const isSeparate = isInRoots(common) && !/\/\.git(\/|$)/.test(common.text);
  return [common.equals(top.join(".git")), isWorktree, isSubmodule, isSeparate].includes(true);
}

/** Returns whether a repository's history lies wholly in its own folder. */
function isSelfContained(fs: FileSystem, common: PurePath): boolean {
  const borrows = readSmallText(fs, common.join("objects/info/alternates")) !== "";
  return !borrows && !SHOWN.some((name) => holdsLink(fs, common.join(name)));
}

function locate(workspace: Workspace, place: ResolvedPath): GitFolders {
  const { fs } = workspace;
  const top = findTop(fs, place.real);
  if (!top) throw new Refusal(`${place.shown} is not in a Git repository.`);
  const own = fs.realPath(top.join(/^gitdir: (.*)/.exec(readSmallText(fs, top.join(".git")))?.[1] ?? ".git"));
  const folders = { top, own, common: fs.realPath(own.join(readSmallText(fs, own.join("commondir")))) };
  // A repository is hidden by default only because it holds excluded files, and this tool leaves those out.
  if ([top.join(".git"), folders.common].some((path) => workspace.findExclusion(path) === "listed"))
    throw new Refusal("The repository is excluded from the workspace.");
  if (!isArrangedByGit(workspace, folders) || !isSelfContained(fs, folders.common))
    throw new Refusal(`The repository of ${place.shown} keeps its history outside the roots, or in another's folder.`);
  return folders;
}

/** Writes a config that keeps only the two settings that say how the repository is stored, with Git's own values. */
function makeConfig(theirs: string): string {
  const formats = theirs.match(/^\s*(objectformat\s*=\s*sha256|refstorage\s*=\s*reftable)\s*$/gim) ?? [];
  const core = ["[core]", "repositoryformatversion = 1", "bare = true", "quotePath = false"];
  return [...core, "[extensions]", ...formats, ""].join("\n");
}

/** `npx` and `pnpm` put the project's own node_modules/.bin on the PATH, and the project may be what is under study. */
function makeSafePath(workspace: Workspace): string {
  const isSafe = (folder: string) =>
    folder.startsWith("/") &&
    !folder.includes("/node_modules/") &&
    workspace.judgePath(workspace.fs.realPath(PurePath.of(folder))) === "outside";
  return [...(process.env.PATH ?? "").split(":").filter(isSafe), "/usr/bin", "/bin"].join(":");
}

/** Returns whether another task's command could put a link into the repository, and a sandbox can guard Git. */
function needsSandbox({ fs, boundary }: Workspace, common: PurePath): boolean {
  return (
    process.platform === "linux" &&
    boundary.writeRoots.some((root) => common.isWithin(fs.realPath(root))) &&
    ["/usr/bin/git", "/usr/local/bin/git"].some((git) => fs.stat(PurePath.of(git)).kind === "file") &&
    findSandboxFault() === undefined
  );
}

/** Lends `use` the repository that holds `place`, through a bare stand-in that links only to its history. */
export async function withRepository<T>(
  ctx: ToolContext,
  place: ResolvedPath,
  use: (repository: Repository) => Promise<T>,
): Promise<T> {
  const { workspace } = ctx;
  const { fs } = workspace;
  const { top, own, common } = locate(workspace, place);
  const standIn = fs.realPath(PurePath.of(tmpdir())).join(`ancalagon-git-${randomUUID()}`);
  const env = {
    PATH: makeSafePath(workspace),
    GIT_DIR: standIn.text,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_LITERAL_PATHSPECS: "1",
  };
  const limits = { env, timeoutMs: SECONDS * 1000, maxBytes: MAX_BYTES, maxMemoryBytes: 2 ** 31 };

  const parts = SHOWN.map((name) => common.join(name)).filter((part) => fs.stat(part).kind !== "missing");
  const isSandboxed = needsSandbox(workspace, common);

  function confineToHistory(command: Command): Command {
    const mounts = [standIn, ...parts.map((part) => part.exact)].map((path): Mount => ({
      path,
      access: "read",
      isFolder: fs.stat(path).kind === "folder",
    }));
    return confine(command, { mounts, scratch: false });
  }

  async function git(args: readonly string[]): Promise<string> {
    const command: Command = { program: "git", args, cwd: standIn, ...limits, signal: ctx.signal };
    const { kind, code, stdout, stderr } = await runCommand(isSandboxed ? confineToHistory(command) : command);
    ctx.signal.throwIfAborted();
    if (kind !== "exited") throw new Refusal(`Git was stopped at its limit of ${SECONDS} s or 16 MiB. Ask about less.`);
    if (code === 127) throw new Refusal("Git is not installed on this machine.");
    if (code !== 0)
      throw new Refusal(`Git says: ${head(stderr.toString().replaceAll(standIn.text, ".git").trim(), 1000)}`);
    return stdout.toString();
  }

  try {
    fs.writeCopy(standIn.join("HEAD"), `${readSmallText(fs, own.join("HEAD"))}\n`);
    fs.writeCopy(standIn.join("config"), makeConfig(readSmallText(fs, common.join("config"))));
    if (fs.stat(common.join("refs")).kind === "missing") fs.makeFolder(standIn.join("refs"));
    await runCommand({ program: "ln", args: ["-s", ...parts.map(String), "."], cwd: standIn, ...limits });
    const cutOff = readSmallText(fs, common.join("shallow"), 2 ** 22).match(/^[\da-f]+$/gm) ?? [];
    return await use({ top, git, cutOff });
  } finally {
    tryTo(() => removeTree(standIn));
  }
}
