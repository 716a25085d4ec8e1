import { spawnSync } from "node:child_process";
import { DISK, PurePath } from "@ancalagon/fs";
import { FIRST_EXTRA_DESCRIPTOR, type Command } from "./run-command.ts";
import { sortOuterFirst, type Mount, type VisibleFiles } from "./visible-files.ts";

// The rest of /usr stays hidden, because a container keeps projects and their keys in /usr/src.
const PROGRAMS = ["", "/usr", "/usr/local"].flatMap((prefix) =>
  ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "share", "include"].map((name) => `${prefix}/${name}`),
);

/** Programs need these entries of /etc in order to start. */
const SETTINGS = /^(alternatives|ld\.so\..*|ld-musl-.*|localtime|magic|java(-.*)?|python[\d.]*|perl)$/;

function listSystemPaths(): string[] {
  const settings = DISK.list(PurePath.of("/etc")).filter(({ name }) => SETTINGS.test(name));
  return [...PROGRAMS, "/nix/store", ...settings.map(({ name }) => `/etc/${name}`)];
}

/** The folders in memory that a command may write, and the most that each holds. */
const SCRATCH_BYTES = { "/tmp": 2 ** 30, "/dev/shm": 2 ** 26 };

/** In a user namespace of its own, a command could mount a file system in memory that has no bound. */
const NO_NESTING = ["--unshare-user", "--disable-userns"];

const accepted = new Map<string, boolean>();

/** Returns true if bubblewrap starts with these options. An old one, one that is setuid, and one in a container refuse some. */
function accepts(options: readonly string[]): boolean {
  const args = ["--ro-bind", "/", "/", ...options, "--", "/bin/sh", "-c", ":"];
  const answer =
    accepted.get(args.join()) ??
    spawnSync("bwrap", args, { env: { PATH: process.env.PATH }, stdio: "ignore" }).status === 0;
  accepted.set(args.join(), answer);
  return answer;
}

function mountScratch(path: keyof typeof SCRATCH_BYTES): string[] {
  const canBound = accepts(["--size", "4096", "--tmpfs", "/tmp"]);
  return [...(canBound ? ["--size", String(SCRATCH_BYTES[path])] : []), "--tmpfs", path];
}

function toMountArguments({ path, access, isFolder }: Mount, descriptor: number | undefined): string[] {
  const bind = access === "write" ? "--bind" : "--ro-bind";
  if (descriptor !== undefined) return [`${bind}-fd`, String(descriptor), path.text];
  if (access !== "none") return [bind, path.text, path.text];
  // A device cannot be opened through such a mount, so reading the file is an error and not an empty success.
  return isFolder ? ["--tmpfs", path.text] : ["--ro-bind", "/dev/null", path.text];
}

/**
 * Confines a command on Linux, in new namespaces of every kind around an empty root. There is no `--new-session`, because
 * `runCommand` has already left the terminal, and killing its group must reach the sandbox's first process.
 */
export function confineWithBubblewrap(command: Command, view: VisibleFiles): Command {
  const { mounts, links = [], files = {}, scratch = true } = view;
  const held = mounts.filter(({ path, access }) => path.isExact && access !== "none");
  const descriptors = new Map(held.map((mount, index) => [mount, FIRST_EXTRA_DESCRIPTOR + index]));
  const emptied = mounts.filter(({ access, isFolder }) => access === "none" && isFolder);
  const args = [
    ["--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--hostname", "sandbox"],
    scratch && accepts(NO_NESTING) ? NO_NESTING : [],
    listSystemPaths().flatMap((path) => ["--ro-bind-try", path, path]),
    Object.keys(files).flatMap((path, index) => [
      "--ro-bind-data",
      String(FIRST_EXTRA_DESCRIPTOR + held.length + index),
      path,
    ]),
    scratch ? mountScratch("/tmp") : ["--tmpfs", "/tmp"],
    sortOuterFirst(mounts).flatMap((mount) => toMountArguments(mount, descriptors.get(mount))),
    ["--proc", "/proc", "--dev", "/dev"],
    links.flatMap(({ path, target }) => ["--symlink", target.text, path.text]),
    emptied.flatMap(({ path }) => ["--remount-ro", path.text]),
    scratch ? mountScratch("/dev/shm") : ["--remount-ro", "/tmp"],
    ["--remount-ro", "/dev"],
    mounts.some(({ path }) => path.text === "/") ? [] : ["--remount-ro", "/"],
    ["--chdir", command.cwd.text, "--setenv", "HOME", "/tmp"],
    ["--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin"],
    ["--", command.program, ...command.args],
  ];
  const handles = held.map(({ path }) => path);
  return { ...command, program: "bwrap", args: args.flat(), handles, texts: Object.values(files) };
}
