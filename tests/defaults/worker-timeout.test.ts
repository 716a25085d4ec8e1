import { call } from "@ancalagon/testing";
import { expect, onTestFinished, test } from "vitest";
import { birthOf, signalGroup } from "../../packages/spawner/src/identity.ts";
import { project, until } from "../support/cli.ts";
import { answer, tree } from "../support/tree.ts";

/** An unsafe tool that has its effect, starts a process, kills the supervisor, and never yields. */
const STUCK = `import { spawn } from "node:child_process";
  import { appendFileSync } from "node:fs";
  import * as v from "valibot";
  function run() {
    appendFileSync("effects", spawn("sleep", ["100"]).pid + "\\n");
    process.kill(process.ppid, "SIGKILL");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  }
  export const stuck = { name: "stuck", description: "", input: v.object({}), run };`;

test("with no supervisor, a worker stops waiting for the model at agent_timeout_s", async () => {
  const p = await project({ "ancalagon.toml": tree({ limits: "agent_timeout_s = 6" }) }, () => {
    run.child.kill("SIGKILL");
    return new Promise(() => undefined);
  });
  const run = p.startRun();
  expect((await run.ended).signal).toBe("SIGKILL");
  await until(() => birthOf(JSON.parse(p.task("root").handle).pid) === "");
  expect([p.read("run/tasks/root/timed-out-1"), p.server.requests.length]).toEqual(["6", 1]);
});

test("with no supervisor, a worker ends at agent_timeout_s even inside an unsafe call that never yields", async () => {
  const config = tree({ limits: "agent_timeout_s = 6", leadTools: '{ module = "./stuck.mjs", name = "stuck" }' });
  const p = await project({ "ancalagon.toml": config, "stuck.mjs": STUCK }, [call("stuck"), answer("done")]);
  expect((await p.run()).signal).toBe("SIGKILL");
  const [{ pid, birth }, effects] = [JSON.parse(p.task("root").handle), p.read("effects")];
  onTestFinished(() => {
    if (birthOf(pid) === birth) signalGroup(pid, "SIGKILL");
  });
  await until(() => birthOf(pid) === "" && birthOf(Number(effects)) === "");

  const { code, stderr } = await p.run();
  expect(stderr).toContain("root: timed_out: it was killed after 6 s (limits.agent_timeout_s)");
  expect([code, p.task("root").status, p.read("effects")]).toEqual([3, "blocked", effects]);
});
