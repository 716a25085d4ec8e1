import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { checkProject, lookAtRun, openRun, readProject, runToRest } from "@ancalagon/runtime";
import { inProcessSpawner } from "@ancalagon/spawner";
import { HOST } from "@ancalagon/worker";
import { project } from "./cli.ts";

export async function check(host, options) {
  await using opened = readProject(host, options);
  return await checkProject(opened);
}

/** As `project`, with runs that start no process. Its config can name no module. */
export async function quickProject(files, script) {
  const p = await project(files, script);
  const host = { ...HOST, env: p.env, spawner: inProcessSpawner };
  const config = p.path("ancalagon.toml");
  return {
    ...p,
    host,
    go: (name = "run", options = {}) =>
      runToRest(host, { runDir: p.path(name), ...(!p.exists(`${name}/config.json`) && { config }), ...options }),
    async steer(use, name = "run") {
      await using run = await openRun(host, { runDir: p.path(name) });
      return await use(run);
    },
    look: (use, name = "run") => lookAtRun(host, { runDir: p.path(name) }, use),
  };
}

/** Every file and folder under `dir`, with its time and a digest of its bytes. */
export function fingerprint(dir) {
  return [".", ...readdirSync(dir, { recursive: true }).map(String).toSorted()].map((name) => {
    const stat = statSync(join(dir, name));
    const bytes = stat.isFile() ? readFileSync(join(dir, name)) : "";
    return `${name} ${stat.mtimeMs} ${createHash("sha256").update(bytes).digest("hex")}`;
  });
}
