import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, gate, launch, project, REPOSITORY, until } from "./support/cli.ts";

const manifestIn = (folder) => JSON.parse(readFileSync(join(REPOSITORY, folder, "package.json"), "utf8"));

test("the root, which a git URL installs, depends on what the command does, in a form that npm reads", () => {
  const { dependencies } = manifestIn("apps/cli");
  expect(manifestIn(".").dependencies).toEqual(dependencies);
  expect(Object.values(dependencies).filter((range) => /^(catalog|workspace):/.test(range))).toEqual([]);
});

const AS_NODE_20 = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "20.1.0" })';
const CONFIG = '[model]\nname = "m"\n[run]\ngoal = "Wait."\n[roles.root]\nprofile = "Answering"\n';

/** Starts the command on a Node that says it is old. This one is in the cache, as if it had been downloaded. */
function onOldNode(p, args, env = {}) {
  const platform = `${process.platform}-${process.arch}`.replace("darwin-arm64", "bin-$&");
  const bin = p.path(`cache/ancalagon/node-${platform}-${manifestIn(".").devDependencies.node}/bin`);
  mkdirSync(bin, { recursive: true });
  symlinkSync(process.execPath, join(bin, "node"));
  const options = { cwd: p.dir, env: { ...p.env, XDG_CACHE_HOME: p.path("cache"), ...env } };
  return launch(process.execPath, ["--import", AS_NODE_20, BIN, ...args], options);
}

test("on an old Node, the launcher says so in a line, and passes on a signal and the exit code", async () => {
  const p = await project({ "ancalagon.toml": CONFIG }, () => gate().opened);
  const { child, ended } = onOldNode(p, ["run"]);
  await until(() => p.server.requests.length > 0);
  child.kill("SIGINT");
  const { code, stderr } = await ended;
  expect(stderr.split("\n")[0]).toMatch(/this is 20\.1\.0, so it runs under Node/);
  expect(code).toBe(130);
});

test("told not to download, the launcher gives the command to type", async () => {
  const env = { ANCALAGON_NO_NODE_DOWNLOAD: "1" };
  const { code, stderr } = await onOldNode(await project({}), ["run", "--goal", "a b"], env).ended;
  expect(stderr).toMatch(/npx -y -p node@[\d.]+ node .* run --goal 'a b'\n$/);
  expect(code).toBe(2);
});
