// The last release, built from this repository's history, for rows that are measured against it.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export const RELEASE = "045233b";

/** Returns the path of its command. It is built once, in the user's cache, where it finds none of this checkout's packages. */
export function buildRelease() {
  const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "ancalagon", `release-${RELEASE}`);
  const stamp = join(folder, "built");
  if (!existsSync(stamp)) {
    mkdirSync(folder, { recursive: true });
    const input = execFileSync("git", ["archive", RELEASE], {
      cwd: join(import.meta.dirname, "../.."),
      maxBuffer: 2 ** 30,
    });
    execFileSync("tar", ["-x"], { cwd: folder, input });
    execFileSync("npm", ["run", "-s", "setup"], { cwd: folder, stdio: ["ignore", 2, 2] });
    writeFileSync(stamp, "");
  }
  return join(folder, "apps/cli/bin/ancalagon.js");
}
