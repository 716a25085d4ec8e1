import type { Command } from "./run-command.ts";
import { sortOuterFirst, type Mount, type VisibleFiles } from "./visible-files.ts";

const PROGRAMS = [
  "/bin /sbin /usr/bin /usr/sbin /usr/lib /usr/libexec /usr/share /System/Library /System/Cryptexes",
  "/System/Volumes/Preboot/Cryptexes /private/var/select /private/var/db/timezone /Library/Developer/CommandLineTools",
  "/usr/local/bin /usr/local/lib /usr/local/Cellar /opt/homebrew/bin /opt/homebrew/lib /opt/homebrew/Cellar",
  // Homebrew's Node reads OpenSSL's settings as it starts.
  "/usr/local/etc/openssl@3 /opt/homebrew/etc/openssl@3",
].flatMap((line) => line.split(" "));

const BASE = `(version 1)
(deny default)
(allow process-exec process-fork file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "kern.os") (sysctl-name "kern.hostname" "kern.version"))
(allow file-read* (literal "/" "/dev/random" "/dev/urandom") ${PROGRAMS.map((path) => `(subpath "${path}")`).join(" ")})
(allow file-read* file-write* (literal "/dev/null" "/dev/zero") (subpath "/dev/fd") (subpath (param "SCRATCH")))`;

/** This script gives the command a folder of its own for temporary files. */
const WITH_SCRATCH =
  'HOME=$(cd "$(mktemp -d)" && pwd -P) || exit; export HOME TMPDIR="$HOME"; trap \'rm -rf "$TMPDIR"\' EXIT; ' +
  '/usr/bin/sandbox-exec -D "SCRATCH=$TMPDIR" "$@"';

/** The last rule that matches wins. Paths arrive as parameters, so none is ever read as part of the profile. */
function writeRules({ access }: Mount, index: number): string[] {
  const place = `(subpath (param "P${index}"))`;
  return [
    `(${access === "none" ? "deny" : "allow"} file-read-data file-read-xattr ${place})`,
    `(${access === "write" ? "allow" : "deny"} file-write* ${place})`,
    `(deny file-write-unlink (literal (param "P${index}")))`,
  ];
}

/** Confines a command with macOS's own sandbox. This has never been run on a Mac. */
export function confineWithSeatbelt(command: Command, view: VisibleFiles): Command {
  const mounts = sortOuterFirst(view.mounts);
  const parameters = mounts.flatMap(({ path }, index) => ["-D", `P${index}=${path.text}`]);
  const profile = [BASE, ...mounts.flatMap(writeRules)].join("\n");
  const args = ["-c", WITH_SCRATCH, "sh", ...parameters, "-p", profile, command.program, ...command.args];
  return { ...command, program: "/bin/sh", args };
}
