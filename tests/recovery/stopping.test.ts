import { readFileSync, renameSync, rmSync } from "node:fs";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { gate, project, until } from "../support/cli.ts";
import { answer, delegate, tree } from "../support/tree.ts";

const pidOf = (p, task) => JSON.parse(p.task(task).handle).pid;
const statuses = (p) => Object.fromEntries(p.query("select * from tasks").map(({ name, status }) => [name, status]));
const requestsOf = (p, goal) => p.server.requests.filter(({ messages }) => messages[0].text === goal);

/** A zombie has ended, though nobody may be left to reap it. */
function isRunning(pid) {
  try {
    return process.kill(pid, 0) && (process.platform !== "linux" || readFileSync(`/proc/${pid}/cmdline`).length > 0);
  } catch (error) {
    if (["ESRCH", "ENOENT"].includes(error.code)) return false;
    throw error;
  }
}

/** A step whose reply waits until the test opens it. `asked` resolves once a worker is waiting for it. */
function held(reply) {
  const [request, { open, opened }] = [gate(), gate()];
  const step = async () => {
    request.open();
    await opened;
    return reply;
  };
  return { step, open, asked: request.opened };
}

const waitForAll = (...ids) => [...ids.map(delegate), call("idle", { until: "all" })];

test("a second supervisor is refused, and the one after a death adopts, reads outcomes and reports the rest", async () => {
  const [a, b, c] = ["a", "b", "c"].map((id) => held(answer(`from ${id}`)));
  const p = await project(
    { "ancalagon.toml": tree() },
    {
      LEAD: [waitForAll("a", "b", "c"), [call("collect_task"), answer("done")]],
      "job a": [a.step],
      "job b": [b.step],
      "job c": [c.step],
    },
  );
  const first = p.startRun();
  await Promise.all([a.asked, b.asked, c.asked, b.asked.then(() => until(() => p.task("root").status === "idling"))]);
  expect(await p.run()).toMatchObject({ code: 2, stderr: expect.stringContaining("Another supervisor is already") });

  first.child.kill("SIGKILL");
  await first.ended;
  b.open();
  process.kill(pidOf(p, "c"), "SIGKILL");
  await until(() => !isRunning(pidOf(p, "b")));
  const second = p.startRun();
  await until(() => p.task("c").status === "crashed");
  expect(statuses(p)).toEqual({ root: "idling", a: "running", b: "completed", c: "crashed" });

  a.open();
  expect((await second.ended).code).toBe(0);
  expect(p.results()[4]).toMatch(/from a.*\n.*from b.*\n.*"crashed"/);
  expect(["a", "b", "c"].map((id) => requestsOf(p, `job ${id}`).length)).toEqual([1, 1, 1]);
});

test("pause and Ctrl-C leave no process behind, and the next run continues every task", async () => {
  const a = held(answer("from a"));
  const p = await project(
    { "ancalagon.toml": tree() },
    { LEAD: [waitForAll("a"), [call("collect_task"), answer("done")]], "job a": [a.step] },
  );
  const stops = [
    [3, () => p.on("pause")],
    [130, (run) => run.child.kill("SIGINT")],
  ] as const;
  for (const [index, [code, stop]] of stops.entries()) {
    const run = p.startRun();
    await until(() => requestsOf(p, "job a").length > index && p.task("root").status === "idling");
    await stop(run);
    expect(await run.ended).toMatchObject({ code, stderr: expect.stringContaining("ancalagon run --run-dir run") });
    expect([p.task("a").status, isRunning(pidOf(p, "a"))]).toEqual(["paused", false]);
  }
  await p.on("resume");
  expect(p.task("a").status).toBe("queued");
  a.open();
  expect((await p.run()).json).toMatchObject({ kind: "completed" });
  expect(p.results()[2]).toContain("from a");
});

test("a cancellation covers the subtree with or without a supervisor, and other work goes on", async () => {
  const [x, b] = [held(answer("from x")), held(answer("from b"))];
  const p = await project(
    { "ancalagon.toml": tree({ helperTools: '"delegate_helper", "collect_task"' }) },
    {
      LEAD: [waitForAll("a", "b", "c"), [call("collect_task"), answer("done")]],
      "job a": [waitForAll("x")],
      "job x": [x.step],
      "job b": [b.step],
      "job c": [() => until(() => p.task("b").status === "cancelled").then(() => answer("from c"))],
    },
  );
  const first = p.startRun();
  await Promise.all([x.asked, b.asked]);
  await until(() => requestsOf(p, "job c").length > 0 && p.task("a").status === "idling");
  const pids = [pidOf(p, "a.x"), pidOf(p, "b")];
  expect((await p.on("cancel", "--task", "a")).stdout).toContain("Cancelled 2 tasks");
  await until(() => !isRunning(pids[0]));

  first.child.kill("SIGKILL");
  await first.ended;
  await p.on("cancel", "--task", "b");
  b.open();
  await until(() => !isRunning(pids[1]));
  expect((await p.run()).code).toBe(0);
  expect(statuses(p)).toEqual({
    root: "completed",
    a: "cancelled",
    b: "cancelled",
    c: "completed",
    "a.x": "cancelled",
  });
  expect(p.results()[4]).toContain("from c");
  expect(p.results()[4]).not.toContain("from b");
});

test("a task that its parent cancels never starts, and a cancelled run stays cancelled", async () => {
  const p = await project(
    { "ancalagon.toml": tree({ limits: "max_concurrent_agents = 1" }) },
    { LEAD: [[delegate("a"), call("cancel_task", { task: "a" }), call("need_input", { question: "And now?" })]] },
  );
  expect((await p.run()).code).toBe(3);
  await p.on("answer", "--answer", "Go on.");
  await p.on("cancel");
  const { code, json } = await p.run();
  expect([code, json.kind, statuses(p)]).toEqual([1, "cancelled", { root: "cancelled", a: "cancelled" }]);
  expect(p.server.requests).toHaveLength(1);
});

test("with no supervisor, a cancelled worker ends even inside a tool that ignores its signal", async () => {
  const p = await project(
    {
      "ancalagon.toml": tree({ leadTools: '{ module = "./deaf.mjs", name = "deaf" }' }),
      "deaf.mjs": `import * as v from "valibot";
        const run = () => new Promise((resolve) => setTimeout(resolve, 120_000));
        export const deaf = { name: "deaf", description: "", input: v.object({}), run };`,
    },
    [call("deaf")],
  );
  const run = p.startRun();
  await until(() => p.server.requests.length > 0 && p.read("run/tasks/root/ledger.jsonl").includes("intent"));
  run.child.kill("SIGKILL");
  await run.ended;
  expect((await p.on("resolve", "--happened")).stderr).toMatch(/No task is blocked.\n.*supervisor has died/);
  await p.on("cancel");
  await until(() => !isRunning(pidOf(p, "root")));
  expect(p.task("root").status).toBe("cancelled");
});

test("a supervisor whose lock is deleted stops, and a worker whose run is moved writes nothing in its place", async () => {
  const root = held(answer("late"));
  const p = await project({ "ancalagon.toml": tree() }, [root.step]);
  const run = p.startRun();
  await root.asked;
  const pid = pidOf(p, "root");
  rmSync(p.path("run/supervisor.lock"));
  expect((await run.ended).stderr).toContain("supervisor.lock was moved or deleted");

  renameSync(p.path("run"), p.path("moved"));
  root.open();
  await until(() => !isRunning(pid));
  expect(p.exists("run")).toBe(false);
  expect((await p.cli("run", "--run-dir", "moved")).stdout).toBe("late\n");
});

/** The helper has a shell. Its command marks out/log, and then waits for out/go. */
const WITH_SHELL = `${tree({ helperTools: '"shell"' })}\n[workspace]\nwrite_roots = ["./out"]\n`;
const SLOW_COMMAND = `echo once >> out/log; until [ -e out/go ]; do sleep 0.02; done # ${"so long ".repeat(50)}`;
const slowShell = [call("shell", { command: SLOW_COMMAND }), answer("from a")];

test("a kill inside a command blocks its task, and only `resolve` gets past that", async () => {
  const retry = [call("retry_task", { task: "a" }), call("idle")];
  const p = await project(
    { "ancalagon.toml": WITH_SHELL, "out/log": "" },
    { LEAD: [waitForAll("a"), retry, retry, [call("collect_task"), answer("done")]], "job a": slowShell },
  );
  const run = p.startRun();
  await until(() => p.read("out/log") !== "" && p.task("root").status === "idling");
  process.kill(pidOf(p, "a"), "SIGKILL");
  for (const { code, stderr } of [await run.ended, await p.run()]) {
    expect(code).toBe(3);
    expect(stderr).toContain(SLOW_COMMAND);
    expect(stderr).toContain("ancalagon resolve --run-dir run --task a --not-happened");
  }
  expect(p.read("run/tasks/root/transcript.jsonl")).toMatch(/ended as crashed: .* It had begun shell .*echo once/);
  expect(p.results()[4]).toContain("Only the operator's decision");
  expect(await p.on("approve")).toMatchObject({ code: 2, stderr: expect.stringContaining("needs resolve") });
  expect(requestsOf(p, "job a")).toHaveLength(1);

  await p.on("resolve", "--task", "a", "--happened");
  expect([(await p.run()).code, p.read("out/log")]).toEqual([0, "once\n"]);
});

test("a pause lets an unsafe call finish, so that nothing is left in doubt", async () => {
  const p = await project(
    { "ancalagon.toml": WITH_SHELL.replace('role = "lead"', 'role = "helper"'), "out/log": "" },
    { LEAD: slowShell },
  );
  const run = p.startRun();
  await until(() => p.read("out/log") !== "");
  await p.on("pause");
  // Long enough for the worker to hear of the pause.
  await p.on("status");
  p.write("out/go", "");
  expect((await run.ended).json.kind).toBe("paused");
  expect([(await p.run()).code, p.read("out/log"), p.results()[0]]).toEqual([0, "once\n", "[Exit code 0.]"]);
});

test("a call that needs approval waits with no process, and is run or denied as the operator says", async () => {
  const append = (content) => call("append_file", { path: "out/log", content });
  const config = `${tree({ helperTools: '"append_file"' })}approve = ["append_file"]\n[workspace]\nwrite_roots = ["./out"]\n`;
  const p = await project(
    { "ancalagon.toml": config.replace('role = "lead"', 'role = "helper"') },
    { LEAD: [append("yes"), append("no"), answer("done")] },
  );
  const { code, json, stderr } = await p.run();
  expect([code, p.exists("out/log"), isRunning(pidOf(p, "root"))]).toEqual([3, false, false]);
  expect(json.call).toMatchObject({ why: "approval", tool: "append_file", arguments: { content: "yes" } });
  expect(stderr).toContain("ancalagon approve --run-dir run --task root");
  await p.on("approve");
  expect((await p.run()).code).toBe(3);
  await p.on("deny", "--reason", "One is enough.");
  expect([(await p.run()).code, p.read("out/log")]).toEqual([0, "yes"]);
  expect(p.results()[1]).toContain("One is enough.");
});
