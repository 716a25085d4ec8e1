import { spawnSync } from "node:child_process";
import { openPostgresBus } from "@ancalagon/bus";
import { inject, onTestFinished } from "vitest";
import { BIN, launch, project, until } from "../support/cli.ts";
import { startRedis } from "./servers.ts";

/** The processes that `pid` has started and not yet reaped. */
function childrenOf(pid) {
  const { stdout } = spawnSync("pgrep", ["-P", String(pid)], { encoding: "utf8" });
  return stdout.split("\n").filter(Boolean).map(Number);
}

/** Whether the process is gone, or has only its exit code left. */
export function isGone(pid) {
  return /^(Z|$)/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim());
}

/** Signals a worker and all that it started, if it is still there. */
export function signalWorker(pid, signal) {
  try {
    process.kill(-pid, signal);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

/** A project whose attempts go through a Redis of its own to agent hosts. The supervisor has no key, and each host its own. */
export async function cluster({ config, lease = 30, files = {} }, script) {
  const tables = `
[bus]
url_env = "BUS_URL"

[spawner]
module = "@ancalagon/spawner-bullmq"
options = { lease_s = ${lease} }
`;
  const [p, redis] = [await project({ ...files, "ancalagon.toml": config + tables }, script), await startRedis()];
  onTestFinished(() => redis.stop());
  Object.assign(p.env, { BUS_URL: inject("postgres"), REDIS_URL: redis.url, TMPDIR: p.dir });
  let opened;

  return {
    ...p,
    redis,

    async startHost(name, ...args) {
      const env = { ...p.env, OPENAI_API_KEY: `the-key-of-${name}` };
      const host = launch(process.execPath, [BIN, "agent-host", "--name", name, ...args], { cwd: p.dir, env });
      const workers = () => ((host.child.exitCode ?? host.child.signalCode) === null ? childrenOf(host.child.pid) : []);
      onTestFinished(() => workers().forEach((pid) => signalWorker(pid, "SIGKILL")));
      const failed = host.ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
      await Promise.race([failed, until(() => host.child.exitCode !== null || host.output.stderr.includes("serves"))]);
      return { ...host, workers };
    },

    /** The run's bus, once it has started. */
    async bus() {
      await until(() => p.exists("run/tasks"));
      if (!opened) {
        opened = openPostgresBus({ url: p.env.BUS_URL, schema: JSON.parse(p.read("run/bus.json")).schema });
        onTestFinished(async () => (await opened).close());
      }
      return opened;
    },
  };
}

/** The host that a request to the model came from. */
export const hostOf = ({ headers }) => headers.authorization.replace("Bearer the-key-of-", "");
