import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { head, Refusal } from "@ancalagon/contracts";
import { PurePath, type FileSystem } from "@ancalagon/fs";
import { confine, runCommand, sandboxFault, type Command, type Mount } from "@ancalagon/sandbox";
import type { Place, ToolContext, Workspace } from "@ancalagon/tools";

const SECONDS = 60;
const MAX_BYTES = 16 * 2 ** 20;

/** All that Git is shown of a repository. Its config, hooks and attributes stay behind, since each can name a program. */
const SHOWN = ["objects", "refs", "packed-refs", "shallow", "reftable"];

/** A repository that can only be read. */
export interface Repository {
  /** The top of its working tree. */
  readonly top: PurePath;
  /** In a shallow clone, the commits whose parents it does not have. */
  readonly cutOff: readonly string[];
  /** Runs Git and gives what it printed. Refuses in Git's words if it fails. */
  readonly git: (args: readonly string[]) => Promise<string>;
}

interface Folders {
  readonly top: PurePath;
  /** Holds HEAD. */
  readonly own: PurePath;
  /** Holds objects and refs. It is another folder than `own` in a linked worktree. */
  readonly common: PurePath;
}

function smallText(fs: FileSystem, path: PurePath, length = 2 ** 16): string {
  return fs.stat(path).kind === "file" ? fs.readBytes(path, { offset: 0, length }).toString().trim() : "";
}

function topOf(fs: FileSystem, path: PurePath): PurePath | undefined {
  if (fs.stat(fs.realPath(path.join(".git"))).kind !== "missing") return path;
  return path.parent.equals(path) ? undefined : topOf(fs, path.parent);
}

/** Whether there is a link at `path` or below it. Git makes none there, and would follow one to any other repository. */
function holdsLink(fs: FileSystem, path: PurePath): boolean {
  if (!fs.realPath(path).equals(path)) return true;
  const entries = fs.stat(path).kind === "folder" ? fs.list(path) : [];
  return entries.some(({ name, kind }) => kind !== "file" && holdsLink(fs, path.join(name)));
}

/**
 * A `.git` under study could point at any repository on this machine, or at one in the roots whose files would then be
 * judged under other paths than their own. So only Git's own arrangements are followed.
 */
function isArrangedByGit(workspace: Workspace, { top, own, common }: Folders): boolean {
  const { fs } = workspace;
  const isInRoots = (path: PurePath) => !["outside", "hidden"].includes(workspace.standingOf(path));
  const leadsTo = (path: string | undefined, target: PurePath) => !!path && fs.realPath(own.join(path)).equals(target);
  const outer = topOf(fs, top.parent);
  const isWorktree =
    own.parent.equals(common.join("worktrees")) &&
    (!isInRoots(own) || isInRoots(common)) &&
    leadsTo(smallText(fs, own.join("gitdir")), top.join(".git"));
  const isSubmodule =
    (isInRoots(common) || (outer !== undefined && common.isWithin(outer.join(".git/modules")))) &&
    leadsTo(/^\s*worktree = "?(.*?)"?$/m.exec(smallText(fs, common.join("config")))?.[1], top);
  const isSeparate = isInRoots(common) && !/\/\.git(\/|$)/.test(common.text);
  return [common.equals(top.join(".git")), isWorktree, isSubmodule, isSeparate].includes(true);
}

/** Whether a repository's history lies wholly in its own folder. */
function isSelfContained(fs: FileSystem, common: PurePath): boolean {
  const borrows = smallText(fs, common.join("objects/info/alternates")) !== "";
  return !borrows && !SHOWN.some((name) => holdsLink(fs, common.join(name)));
}

function locate(workspace: Workspace, place: Place): Folders {
  const { fs } = workspace;
  const top = topOf(fs, place.real);
  if (!top) throw new Refusal(`${place.shown} is not in a Git repository.`);
  const own = fs.realPath(top.join(/^gitdir: (.*)/.exec(smallText(fs, top.join(".git")))?.[1] ?? ".git"));
  const folders = { top, own, common: fs.realPath(own.join(smallText(fs, own.join("commondir")))) };
  // A repository is hidden by default only because it holds excluded files, and this tool leaves those out.
  if ([top.join(".git"), folders.common].some((path) => workspace.exclusionOf(path) === "listed"))
    throw new Refusal("The repository is excluded from the workspace.");
  if (!isArrangedByGit(workspace, folders) || !isSelfContained(fs, folders.common))
    throw new Refusal(`The repository of ${place.shown} keeps its history outside the roots, or in another's folder.`);
  return folders;
}

/** Only the two settings that say how the repository is stored, with values that Git itself would write. */
function configFor(theirs: string): string {
  const formats = theirs.match(/^\s*(objectformat\s*=\s*sha256|refstorage\s*=\s*reftable)\s*$/gim) ?? [];
  return [
    "[core]",
    "repositoryformatversion = 1",
    "bare = true",
    "quotePath = false",
    "[extensions]",
    ...formats,
    "",
  ].join("\n");
}

/** `npx` and `pnpm` put the project's own node_modules/.bin on the PATH, and the project may be what is under study. */
function safePath(workspace: Workspace): string {
  const isSafe = (folder: string) =>
    folder.startsWith("/") &&
    !folder.includes("/node_modules/") &&
    workspace.standingOf(workspace.fs.realPath(PurePath.of(folder))) === "outside";
  return [...(process.env.PATH ?? "").split(":").filter(isSafe), "/usr/bin", "/bin"].join(":");
}

/** Whether another agent's command could put a link into a repository while Git reads it, and a sandbox can stop that. */
function needsSandbox({ fs, boundary }: Workspace, common: PurePath): boolean {
  return (
    process.platform === "linux" &&
    boundary.writeRoots.some((root) => common.isWithin(fs.realPath(root))) &&
    ["/usr/bin/git", "/usr/local/bin/git"].some((git) => fs.stat(PurePath.of(git)).kind === "file") &&
    sandboxFault() === undefined
  );
}

/** Lends `use` the repository that holds `place`, through a bare stand-in that links to its history and nothing else. */
export async function withRepository<T>(
  ctx: ToolContext,
  place: Place,
  use: (repository: Repository) => Promise<T>,
): Promise<T> {
  const { workspace } = ctx;
  const { fs } = workspace;
  const { top, own, common } = locate(workspace, place);
  const standIn = fs.realPath(PurePath.of(tmpdir())).join(`ancalagon-git-${randomUUID()}`);
  const env = {
    PATH: safePath(workspace),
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
    fs.writeCopy(standIn.join("HEAD"), `${smallText(fs, own.join("HEAD"))}\n`);
    fs.writeCopy(standIn.join("config"), configFor(smallText(fs, common.join("config"))));
    if (fs.stat(common.join("refs")).kind === "missing") fs.makeFolder(standIn.join("refs"));
    await runCommand({ program: "ln", args: ["-s", ...parts.map(String), "."], cwd: standIn, ...limits });
    const cutOff = smallText(fs, common.join("shallow"), 2 ** 22).match(/^[\da-f]+$/gm) ?? [];
    return await use({ top, git, cutOff });
  } finally {
    await runCommand({ program: "rm", args: ["-rf", standIn.text], cwd: standIn.parent, ...limits });
  }
}
