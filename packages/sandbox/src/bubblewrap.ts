import { DISK, PurePath } from "@ancalagon/fs";
import type { Command } from "./run-command.ts";
import { outsideIn, type Mount, type View } from "./view.ts";

// Not the whole of /usr: in a container, /usr/src is where projects and their keys are kept.
const PROGRAMS = ["", "/usr", "/usr/local"].flatMap((prefix) =>
  ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "share", "include"].map((name) => `${prefix}/${name}`),
);

/** What programs need of /etc in order to start. */
const SETTINGS = /^(alternatives|ld\.so\..*|ld-musl-.*|localtime|magic|java(-.*)?|python[\d.]*|perl)$/;

function systemPaths(): string[] {
  const settings = DISK.list(PurePath.of("/etc")).filter(({ name }) => SETTINGS.test(name));
  return [...PROGRAMS, "/nix/store", ...settings.map(({ name }) => `/etc/${name}`)];
}

function mounting({ path, access, isFolder }: Mount): string[] {
  if (access !== "none") return [access === "write" ? "--bind" : "--ro-bind", path.text, path.text];
  // A device cannot be opened through such a mount, so reading the file is an error and not an empty success.
  return isFolder ? ["--tmpfs", path.text] : ["--ro-bind", "/dev/null", path.text];
}

/**
 * Linux: new namespaces of every kind, around an empty root. There is no `--new-session`, because `runCommand` has
 * already left the terminal, and killing its group must reach the sandbox's first process, which takes all others along.
 */
export function underBubblewrap(command: Command, { mounts, links = [], scratch = true }: View): Command {
  const emptied = mounts.filter(({ access, isFolder }) => access === "none" && isFolder);
  const args = [
    ["--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--hostname", "sandbox"],
    systemPaths().flatMap((path) => ["--ro-bind-try", path, path]),
    ["--tmpfs", "/tmp"],
    outsideIn(mounts).flatMap(mounting),
    ["--proc", "/proc", "--dev", "/dev"],
    links.flatMap(({ path, target }) => ["--symlink", target.text, path.text]),
    emptied.flatMap(({ path }) => ["--remount-ro", path.text]),
    scratch ? [] : ["--remount-ro", "/tmp", "--remount-ro", "/dev"],
    mounts.some(({ path }) => path.text === "/") ? [] : ["--remount-ro", "/"],
    ["--chdir", command.cwd.text, "--setenv", "HOME", "/tmp"],
    ["--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin"],
    ["--", command.program, ...command.args],
  ];
  return { ...command, program: "bwrap", args: args.flat() };
}
