import { runToRest } from "@ancalagon/runtime";
import { subprocessSpawner } from "@ancalagon/spawner";
import { call } from "@ancalagon/testing";
import { expect, onTestFinished, test } from "vitest";
import { readBirth, signalGroup } from "../../packages/spawner/src/identity.ts";
import { project, REPOSITORY, until } from "../support/cli.ts";
import { quickProject } from "../support/in-process.ts";
import { answer, tree } from "../support/tree.ts";

const WATCHDOG = new URL("../../apps/worker/src/watchdog.ts", import.meta.url);

/**
 * An unsafe tool that has its effect, starts a process, kills the supervisor, and never yields. It starts a watchdog
 * with a short limit itself, so that the time cannot be up before a slow worker has got this far.
 */
const STUCK = `import { spawn } from "node:child_process";
  import { appendFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
  import { resolve } from "node:path";
  import { PurePath } from "@ancalagon/fs";
  import * as v from "valibot";
  async function run() {
    const { startWatchdog } = await import(process.env.WATCHDOG);
    appendFileSync("effects", spawn("sleep", ["100"]).pid + "\\n");
    process.kill(process.ppid, "SIGKILL");
    const config = readFileSync("run/config.json", "utf8");
    mkdirSync("short");
    writeFileSync("short/config.json", config.replace(/(?<="agent_timeout_s": ?)\\d+/, "0.1"));
    symlinkSync(resolve("run/tasks"), "short/tasks");
    startWatchdog(PurePath.of(resolve("short/tasks/root")), 1);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  }
  export const stuck = { name: "stuck", description: "", input: v.object({}), run };`;

test("a worker that its supervisor does not kill ends itself at agent_timeout_s, wherever it has got to", async () => {
  const p = await quickProject({}, () => new Promise(() => undefined));
  const config = tree({ limits: "agent_timeout_s = 1" });
  p.write("ancalagon.toml", config.replace("[model]", `[model]\nbase_url = "${p.server.url}"`));
  const spawner = (...args) => ({ ...subprocessSpawner(...args), age: async () => 0 });
  const { outcome } = await runToRest(
    { ...p.host, spawner, workerCommand: [process.execPath, `${REPOSITORY}/apps/worker/dist/worker.js`] },
    { runDir: p.path("run"), config: p.path("ancalagon.toml") },
  );
  expect(outcome.kind, outcome.summary).toBe("timed_out");
  expect(p.read("run/tasks/root/timed-out-1")).toBe("1");
});

test("with no supervisor, a worker ends at agent_timeout_s even inside an unsafe call that never yields", async () => {
  const config = tree({ leadTools: '{ module = "./stuck.mjs", name = "stuck" }' });
  const p = await project({ "ancalagon.toml": config, "stuck.mjs": STUCK }, [call("stuck"), answer("done")]);
  p.env.WATCHDOG = WATCHDOG.href;
  expect((await p.run()).signal).toBe("SIGKILL");
  const [{ pid, birth }, effects] = [JSON.parse(p.task("root").handle), p.read("effects")];
  onTestFinished(() => {
    if (readBirth(pid) === birth) signalGroup(pid, "SIGKILL");
  });
  await until(() => readBirth(pid) === "" && readBirth(Number(effects)) === "");

  const { code, stderr } = await p.run();
  expect(stderr).toContain("root: timed_out: it was killed after 0.1 s (limits.agent_timeout_s)");
  expect([code, p.task("root").status, p.read("effects")]).toEqual([3, "blocked", effects]);
});
