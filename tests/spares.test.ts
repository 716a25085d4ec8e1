import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { gate, launch, project, until, BIN } from "./support/cli.ts";
import { answer, tree } from "./support/tree.ts";

const PROBE = `import { spawnSync } from "node:child_process";
import * as v from "valibot";
export const probe = { name: "probe", description: "", effect: "none", input: v.object({}), run() {
  console.log("out");
  console.error("err");
  spawnSync("echo", ["child"], { stdio: "inherit" });
  return JSON.stringify({ words: process.argv.length - 2, cwd: process.cwd() });
} };`;

test("a worker that was started ahead works in the config's folder, and logs to its task's", async () => {
  const files = { "deep/ancalagon.toml": tree({ leadTools: '{ module = "./probe.ts", name = "probe" }' }) };
  const p = await project({ ...files, "deep/probe.ts": PROBE }, [call("probe"), answer("done")]);

  expect((await p.run("--config", "deep/ancalagon.toml")).code).toBe(0);
  expect(JSON.parse(p.results()[0])).toEqual({ words: 0, cwd: p.path("deep") });
  expect(p.read("run/tasks/root/stderr-1.log")).toBe("out\nerr\nchild\n");
});

test("a spare that is given no task exits", async () => {
  const { ended } = launch(process.execPath, [BIN.replace("bin/ancalagon.js", "dist/worker.js")]);
  expect(await ended).toMatchObject({ code: 0, stdout: "", stderr: "" });
});

test.runIf(process.platform === "linux")(
  "spares end with their supervisor, and a worker with a task goes on",
  async () => {
    const held = gate();
    const p = await project({ "ancalagon.toml": tree() }, [() => held.opened.then(() => answer("done"))]);
    const { child, ended } = p.startRun();
    await until(() => p.server.requests.length > 0);
    const children = () => readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, "utf8").trim().split(" ");
    const pids = await until(() => children().length === 3 && children());
    const isAlive = (pid) => spawnSync("cat", [`/proc/${pid}/cmdline`]).stdout.length > 0;

    child.kill("SIGKILL");
    await ended;
    await until(() => pids.filter(isAlive).length === 1);
    expect(pids.filter(isAlive)).toEqual([String(JSON.parse(p.task("root").handle).pid)]);
    held.open();
    expect((await p.run()).json.value).toEqual({ text: "done" });
    expect(p.server.requests).toHaveLength(1);
  },
);
