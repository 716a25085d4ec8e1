// Publishes the tarballs to a registry of our own on loopback, for as long as the tests run.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { PACKAGES } from "../../scripts/packages.mjs";
import { PNPM, tarballOf, USER_ENV } from "./machine.ts";

const CONFIG = `storage: ./storage
web: { enable: false }
packages: { "@ancalagon/*": { access: $all, publish: $all } }
log: { type: stdout, level: warn }
`;

async function freePort() {
  await using server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return server.address().port;
}

function listening(verdaccio) {
  let log = "";
  return new Promise((resolve, reject) => {
    verdaccio.stderr.on("data", (text) => (log += text));
    verdaccio.stdout.on("data", (text) => (log += text).includes("http address") && resolve(undefined));
    verdaccio.on("close", () => reject(new Error(`verdaccio did not start:\n${log}`)));
  });
}

/** With settings that name no other registry, so that nothing can be published anywhere else. */
async function publish(dir, address) {
  const settings = join(dir, "npmrc");
  writeFileSync(settings, `@ancalagon:registry=http://${address}/\n//${address}/:_authToken=any\n`);
  const flags = ["--userconfig", settings, "--registry", `http://${address}/`, "--no-git-checks"];
  const script = `for tarball; do pnpm publish "$tarball" ${flags.map((flag) => `'${flag}'`).join(" ")}; done`;
  const tarballs = PACKAGES.map(({ manifest }) => tarballOf(manifest.name));
  const args = ["-y", "-p", PNPM.at(-1), "sh", "-ec", script, "publish", ...tarballs];
  await promisify(execFile)("npx", args, { cwd: dir, env: USER_ENV });
}

declare module "vitest" {
  interface ProvidedContext {
    registry: string;
    cache: string;
  }
}

export default async function setup({ provide }) {
  const dir = mkdtempSync(join(tmpdir(), "ancalagon-registry-"));
  const address = `127.0.0.1:${await freePort()}`;
  writeFileSync(join(dir, "config.yaml"), CONFIG);
  const args = ["-y", "verdaccio@6.10.4", "--config", "config.yaml", "--listen", address];
  const verdaccio = spawn("npx", args, { cwd: dir, detached: true });
  function stop() {
    if (verdaccio.pid && verdaccio.exitCode === null) process.kill(-verdaccio.pid, "SIGKILL");
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  }
  try {
    await listening(verdaccio);
    await publish(dir, address);
  } catch (error) {
    stop();
    throw error;
  }
  provide("registry", `http://${address}/`);
  provide("cache", join(dir, "cache"));
  return stop;
}
