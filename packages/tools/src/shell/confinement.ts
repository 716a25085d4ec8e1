import { homedir, userInfo } from "node:os";
import { counted, inline, Refusal } from "@ancalagon/contracts";
import { codeOf, PurePath, type Entry, type FileSystem } from "@ancalagon/fs";
import type { Link, Mount, View } from "@ancalagon/sandbox";
import type { Workspace } from "../workspace/workspace.ts";

/** Bubblewrap takes 9,000 arguments, and a mount needs up to four. */
const MOST_MOUNTS = 2000;

type Access = Mount["access"];

function accessTo(workspace: Workspace, path: PurePath): Access {
  const standing = workspace.standingOf(path);
  if (standing === "writable") return "write";
  return standing === "readable" || standing === "protected" ? "read" : "none";
}

/** Undefined for a folder that cannot be listed, and so might hold anything. */
function entriesOf(fs: FileSystem, folder: PurePath): readonly Entry[] | undefined {
  try {
    return fs.list(folder);
  } catch (error) {
    if (codeOf(error) === "EACCES") return undefined;
    throw error;
  }
}

/** The mounts for a folder and all below it: one wherever the boundary's answer differs from that for the place above. */
function mountsFrom(workspace: Workspace, path: PurePath, above: Access | undefined): Mount[] {
  const judged = accessTo(workspace, path);
  const entries = judged === "none" ? undefined : entriesOf(workspace.fs, path);
  if (!entries) return [{ path, access: "none", isFolder: true }];

  // Nothing can be mounted on a link, so only its folder can keep it from being replaced.
  const isFixed = (link: PurePath) =>
    (link.name === ".git" && workspace.isExcluded(link)) ||
    workspace.standingOf(link) === "protected" ||
    isRoot(workspace, link);
  const holdsFixedLink = entries.some(({ name, kind }) => kind === "link" && isFixed(path.join(name)));
  const access = holdsFixedLink ? "read" : judged;
  const below = entries.flatMap(({ name, kind, isGarbled }): Mount[] => {
    if (kind === "link") return [];
    const inner = path.join(name);
    if (isGarbled && (kind !== "file" || accessTo(workspace, inner) !== access)) {
      throw new Refusal(
        `The sandbox cannot guard ${inline(inner.relativeTo(workspace.boundary.base))}, whose name is not UTF-8. ` +
          "The operator must rename it, or exclude the folder that holds it.",
      );
    }
    if (kind === "folder") return mountsFrom(workspace, inner, access);
    // A socket is a way out, even on a mount that is read-only.
    const own = kind === "file" ? accessTo(workspace, inner) : "none";
    return own === access ? [] : [{ path: inner, access: own, isFolder: false }];
  });
  // A mount point cannot be renamed, so what is guarded below it cannot be moved away from its rule.
  const isPinned = access === "write" && (below.length > 0 || isRoot(workspace, path));
  return access !== above || isPinned ? [{ path, access, isFolder: true }, ...below] : below;
}

/** A command that could put a link in a root's place would choose what the next attempt may reach. */
function isRoot({ fs, boundary }: Workspace, path: PurePath): boolean {
  const roots = [...boundary.readRoots, ...boundary.writeRoots];
  return roots.some((root) => root.name === path.name && fs.realPath(root.parent).equals(path.parent));
}

/** The one account that the sandbox knows, for programs such as `whoami` that look their user up. */
function describeAccount(): Record<string, string> {
  const [uid, gid] = [process.getuid?.(), process.getgid?.()];
  const name = findUserName();
  return { "/etc/passwd": `${name}:x:${uid}:${gid}::/tmp:/bin/sh\n`, "/etc/group": `${name}:x:${gid}:\n` };
}

function findUserName(): string {
  try {
    return userInfo().username;
  } catch (error) {
    // A container may run under a number that has no name.
    if (codeOf(error) === "ERR_SYSTEM_ERROR") return "user";
    throw error;
  }
}

/** The boundary as a sandbox's view. Every path in the roots is put to the same judge that the file tools use. */
export function viewOf(workspace: Workspace): View {
  const { fs, boundary } = workspace;
  const base = fs.realPath(boundary.base);
  const writeRoots = boundary.writeRoots.map((root) => fs.realPath(root));
  for (const root of writeRoots) if (fs.stat(root).kind === "missing") fs.makeFolder(root);
  const roots = workspace.roots
    .map((root): Link => ({ path: base.join(root), target: fs.realPath(boundary.base.join(root)) }))
    .filter(({ target }) => fs.stat(target).kind !== "missing");
  const isInRoots = (path: PurePath) => roots.some(({ target }) => path.isWithin(target));

  const inside = roots.flatMap(({ target: path }) =>
    fs.stat(path).kind === "folder"
      ? mountsFrom(workspace, path, undefined)
      : [{ path, access: accessTo(workspace, path), isFolder: false }],
  );
  // These may lie among the system's programs, which every command sees.
  const covered = [base, PurePath.of(homedir()), boundary.home ?? base, ...(boundary.sealed ?? [])]
    .map((path) => fs.realPath(path))
    .filter((path) => !isInRoots(path) && fs.stat(path).kind === "folder" && path.parent.text !== "/")
    .filter((path) => path.equals(base) || /^\/(usr|lib\w*|nix)\//.test(path.text))
    .map((path): Mount => ({ path, access: "none", isFolder: true }));

  const mounts = [...new Map([...covered, ...inside].map((mount) => [mount.path.text, mount])).values()];
  if (mounts.length > MOST_MOUNTS) {
    throw new Refusal(
      `The sandbox would have to guard ${counted(mounts.length, "path")} in the roots, and it can guard ${MOST_MOUNTS}. ` +
        "The operator must narrow the roots, or exclude whole folders.",
    );
  }
  return {
    mounts: mounts.map((mount) => ({ ...mount, path: mount.path.exact })),
    links: roots.filter(({ path, target }) => !path.equals(target) && !isInRoots(path)),
    files: describeAccount(),
  };
}
