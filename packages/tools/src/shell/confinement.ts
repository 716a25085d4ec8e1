import { homedir, userInfo } from "node:os";
import { formatCount, inline, Refusal } from "@ancalagon/contracts";
import { catchCodes, PurePath } from "@ancalagon/fs";
import type { Link, Mount, VisibleFiles } from "@ancalagon/sandbox";
import { allowsReading } from "../workspace/boundary.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Bubblewrap takes 9,000 arguments, and a mount needs up to four. */
const MOST_MOUNTS = 2000;

function findAccess(workspace: Workspace, path: PurePath): Mount["access"] {
  const permission = workspace.judgePath(path);
  if (permission === "writable") return "write";
  return allowsReading(permission) ? "read" : "none";
}

/** Lists the mounts for a folder and all below it: one wherever the access differs from that of the place above. */
function listMounts(workspace: Workspace, path: PurePath, above?: Mount["access"]): Mount[] {
  const judged = findAccess(workspace, path);
  // A folder that cannot be listed might hold anything, so it is covered.
  const entries = judged !== "none" && catchCodes(["EACCES"], () => workspace.fs.list(path), undefined);
  if (!entries) return [{ path, access: "none", isFolder: true }];

  // Nothing can be mounted on a link, so only its folder can keep it from being replaced.
  const isFixed = (link: PurePath) =>
    (link.name === ".git" && workspace.isExcluded(link)) ||
    workspace.judgePath(link) === "protected" ||
    isRoot(workspace, link);
  const holdsFixedLink = entries.some(({ name, kind }) => kind === "link" && isFixed(path.join(name)));
  const access = holdsFixedLink ? "read" : judged;
  const below = entries.flatMap(({ name, kind, isGarbled }): Mount[] => {
    if (kind === "link") return [];
    const inner = path.join(name);
    if (isGarbled && (kind !== "file" || findAccess(workspace, inner) !== access)) {
      throw new Refusal(
        `The sandbox cannot guard ${inline(inner.relativeTo(workspace.boundary.base))}, whose name is not UTF-8. ` +
          "The operator must rename it, or exclude the folder that holds it.",
      );
    }
    if (kind === "folder") return listMounts(workspace, inner, access);
    // A socket is a way out, even on a mount that is read-only.
    const own = kind === "file" ? findAccess(workspace, inner) : "none";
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

/** Describes the one account that the sandbox knows, for programs such as `whoami` that look their user up. */
function describeAccount(): Record<string, string> {
  const [uid, gid] = [process.getuid?.(), process.getgid?.()];
  // A container may run under a number that has no name.
  const name = catchCodes(["ERR_SYSTEM_ERROR"], () => userInfo().username, "user");
  return { "/etc/passwd": `${name}:x:${uid}:${gid}::/tmp:/bin/sh\n`, "/etc/group": `${name}:x:${gid}:\n` };
}

/** Turns the boundary into what a sandbox shows. It puts every path in the roots to the file tools' own judge. */
export function buildConfinement(workspace: Workspace): VisibleFiles {
  const { fs, boundary } = workspace;
  const base = fs.realPath(boundary.base);
  const writeRoots = boundary.writeRoots.map((root) => fs.realPath(root));
  for (const root of writeRoots) if (fs.stat(root).kind === "missing") fs.makeFolder(root);
  const roots = workspace.roots
    .map((root): Link => ({ path: base.join(root), target: fs.realPath(boundary.base.join(root)) }))
    // A command sees no view.
    .filter(({ target }) => !fs.findSource(target) && fs.stat(target).kind !== "missing");
  const isInRoots = (path: PurePath) => roots.some(({ target }) => path.isWithin(target));

  const inside = roots.flatMap(({ target: path }) =>
    fs.stat(path).kind === "folder"
      ? listMounts(workspace, path)
      : [{ path, access: findAccess(workspace, path), isFolder: false }],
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
      `The sandbox would have to guard ${formatCount(mounts.length, "path")} in the roots, and it can guard ${MOST_MOUNTS}. ` +
        "The operator must narrow the roots, or exclude whole folders.",
    );
  }
  return {
    mounts: mounts.map((mount) => ({ ...mount, path: mount.path.exact })),
    links: roots.filter(({ path, target }) => !path.equals(target) && !isInRoots(path)),
    files: describeAccount(),
  };
}
