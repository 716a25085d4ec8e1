import { rmSync } from "node:fs";
import { forkRun, replayRun } from "@ancalagon/rerun";
import { answerTask, compactTask, decideCall, findTask, noteTask, retryTask } from "@ancalagon/runtime";
import { call, httpError } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { gate, project, until } from "./support/cli.ts";
import { fingerprint, quickProject } from "./support/in-process.ts";
import { answer, delegate, tree } from "./support/tree.ts";

const replay = (p, options = {}) => replayRun(p.host, { runDir: p.path("run"), ...options });
const read = (path) => call("read_file", { path });
const writing = (config) => `[workspace]\nread_roots = ["src"]\nwrite_roots = ["out"]\n${config}`;

test.for([
  ["a", "b", "c"],
  ["c", "a", "b"],
])("children that finished one by one, as %s, replay whatever the parent saw of them", async (order) => {
  const gates = Object.fromEntries(order.map((id) => [id, gate()]));
  const statusOf = (name) => p.look(async (run) => (await run.bus.task(name))?.status);
  const job = (id) => [read(`${id}.txt`), () => gates[id].opened.then(() => answer(id))];
  const letIn = (id, reply) => async () => {
    gates[id].open();
    await until(async () => (await statusOf(id)) === "completed");
    return reply;
  };
  const p = await quickProject(
    { "ancalagon.toml": tree(), "a.txt": "one\n", "b.txt": "two\n", "c.txt": "three\nfour\n" },
    {
      LEAD: [
        [delegate("a"), delegate("b"), delegate("c"), answer("too soon")],
        letIn(order[0], [call("check_task", { task: order[1] }), call("idle")]),
        [answer("uncollected"), call("collect_task")],
        letIn(order[1], [call("collect_task", { task: order[1] }), call("collect_task", { task: order[2] })]),
        letIn(order[2], [answer("still uncollected"), call("collect_task"), answer("all in")]),
      ],
      ...Object.fromEntries(order.map((id) => [`job ${id}`, job(id)])),
    },
  );
  expect((await p.go()).outcome.value).toEqual({ text: "all in" });
  const [before, asked] = [fingerprint(p.dir), p.server.requests.length];
  const messages = ["root", ...order].flatMap((task) => p.transcript(task)).length;
  expect(await replay(p)).toMatchObject({ tasks: 4, messages, served: 0, differences: [], skipped: [] });
  expect([fingerprint(p.dir), p.server.requests.length]).toEqual([before, asked]);

  p.write("c.txt", "three\nfive\n");
  expect((await replay(p)).differences).toMatchObject([
    {
      task: "c",
      seq: 3,
      what: "read_file gives another result",
      files: ["c.txt"],
      now: expect.stringContaining("five"),
    },
  ]);
});

test("effects are served and not performed, and gates see the files as they were then", async () => {
  const config = `[model]\nname = "scripted"\n[run]\ngoal = "GO"\n[roles.root]\nprofile = "AnsweringAsFile"
tools = ["read_file", "list_dir", "write_file", "append_file", "edit_file"]`;
  const submit = call("submit_answer_as_file", { status: "complete", summary: "s", path: "out/answer.json" });
  const p = await quickProject({ "ancalagon.toml": writing(config), "src/a.txt": "a\n", "out/old.txt": "v1\n" }, [
    [read("src/a.txt"), read("out/old.txt"), call("edit_file", { path: "out/old.txt", old: "v1", new: "v2" })],
    [call("append_file", { path: "out/log", content: "x" }), call("list_dir", { path: "out" })],
    [call("write_file", { path: "out/answer.json", content: '{"txt":"a"}' }), submit],
    [call("edit_file", { path: "out/answer.json", old: "txt", new: "text" }), submit],
  ]);
  expect((await p.go()).outcome.kind).toBe("completed");
  const before = fingerprint(p.dir);
  expect(await replay(p)).toMatchObject({ differences: [], served: 6 });
  expect(fingerprint(p.dir)).toEqual(before);

  rmSync(p.path("out"), { recursive: true });
  expect((await replay(p)).differences).toEqual([]);
  expect(p.exists("out")).toBe(false);
  rmSync(p.path("src/a.txt"));
  expect((await replay(p)).differences).toMatchObject([{ what: "read_file now fails", files: ["src/a.txt"] }]);
});

test("answers, notes, approvals, retries and a spent budget replay, and another budget does not", async () => {
  const config = (budget) =>
    writing(tree({ leadTools: '"append_file", "read_file"', budget })).replace(
      "budget =",
      'approve = ["append_file"]\nbudget =',
    );
  const append = call("append_file", { path: "out/log", content: "x" });
  let isBroken = true;
  const p = await quickProject(
    { "ancalagon.toml": config("turns = 2"), "tight.toml": config("turns = 1"), "src/a": "a" },
    [
      call("need_input", { question: "Which?" }),
      append,
      append,
      () => (isBroken ? httpError(400, { message: "no" }) : "Let me think."),
      read("src/a"),
      answer("done"),
    ],
  );
  const steps = [
    ["needs_input", (run, root) => answerTask(run, root, "This one.")],
    ["blocked", (run, root) => noteTask(run, root, "Hurry.").then(() => decideCall(run, root, "approved"))],
    ["blocked", (run, root) => decideCall(run, root, "denied", "Once will do.")],
    ["failed", (run, root) => retryTask(run, root).then(() => (isBroken = false))],
  ];
  for (const [kind, step] of steps) {
    expect((await p.go()).outcome.kind).toBe(kind);
    expect((await replay(p)).differences, kind).toEqual([]);
    await p.steer(async (run) => step(run, await findTask(run, "root")));
  }
  expect((await p.go()).outcome.kind).toBe("exhausted");
  expect(await replay(p)).toMatchObject({ differences: [], messages: p.transcript().length - 1, served: 1 });
  expect(p.read("out/log")).toBe("x");
  expect((await replay(p, { config: p.path("tight.toml") })).differences).toMatchObject([
    { what: "the model is told something else", now: expect.stringContaining("last turn") },
  ]);
});

test("checkpoints replay where they were, whether they fell due or were asked for, and a fork keeps them", async () => {
  let turns = 0;
  const work = ({ tools }) => {
    if (JSON.stringify(tools).includes("write_checkpoint")) {
      return call("write_checkpoint", { established: [`fact ${turns}`], open: [], ruled_out: [] });
    }
    if (++turns === 9) return [call("need_input", { question: "More?" })];
    return turns < 12 ? ["w".repeat(2000), read("a.txt")] : answer("done");
  };
  const config = tree({ leadTools: '"read_file"', limits: "compact_above_tokens = 2000" });
  const p = await quickProject({ "ancalagon.toml": config, "a.txt": "a" }, work);
  await p.go();
  await p.steer(async (run) => compactTask(run, await findTask(run, "root")));
  await p.steer(async (run) => answerTask(run, await findTask(run, "root"), "Yes."));
  expect((await p.go()).outcome.kind).toBe("completed");
  const checkpoints = p.transcript().filter(({ role }) => role === "checkpoint");
  expect(checkpoints.length).toBeGreaterThan(1);
  expect(await replay(p)).toMatchObject({ differences: [], messages: p.transcript().length - 2 });

  await forkRun(p.host, { from: p.path("run"), at: checkpoints[0].seq, runDir: p.path("fork") });
  expect((await p.go("fork")).outcome.kind).toBe("completed");
  expect((await replay(p, { runDir: p.path("fork") })).differences).toEqual([]);
});

const CODE = (limit, goal) => `import { defineRun } from "@ancalagon/profiles";
import { FreeText } from "@ancalagon/contracts";
export const short = ({ text }) => (text.length > ${limit} ? { kind: "refuse", reason: "Too long." } : { kind: "accept" });
export const lead = defineRun({ input: FreeText, answer: FreeText, async run(_, ctx) {
  for (const id of ["a", "b"]) await ctx.delegate("helper", { task_id: id, goal: "${goal} " + id });
  await ctx.idle();
  return { text: (await ctx.collect()).map(({ value }) => value.text).join() };
} });`;

test("the command makes a run a regression test for hooks and functions, and fork tries the new code", async () => {
  const config = `[model]\nname = "scripted"\n[run]\nrole = "lead"\ngoal = "LEAD"
[roles.lead]\nprofile = "Deterministic"\nrun = { module = "./code.ts", name = "lead" }\ntools = ["delegate_helper"]
[roles.helper]\nprofile = "Answering"\nbefore.submit_answer = [{ module = "./code.ts", name = "short" }]`;
  const p = await project(
    { "ancalagon.toml": config, "code.ts": CODE(5, "job") },
    { "job a": [answer("abcd")], "job b": [answer("far too long"), answer("b")] },
  );
  expect((await p.run()).json.value).toEqual({ text: "abcd,b" });
  expect(await p.on("replay")).toMatchObject({ code: 0, stdout: expect.stringMatching(/^No difference in 3 tasks/) });

  p.write("code.ts", CODE(3, "job"));
  const stricter = await p.on("replay");
  expect(stricter.stdout).toMatch(/task a, message 3: submit_answer is now refused[^]*\+ Refused: Too long\./);
  expect(stricter.code).toBe(1);

  p.write("code.ts", CODE(50, "task"));
  const { differences } = (await p.on("replay", "--json")).json;
  expect(differences.map(({ task, what }) => `${task}: ${what}`)).toEqual([
    "b: submit_answer is now accepted",
    "root: task a is delegated otherwise",
  ]);

  p.write("code.ts", CODE(5, "job").replace("join()", 'join("+")'));
  const asked = p.server.requests.length;
  const forked = await p.cli("fork", "--from", "run", "--at", "1");
  expect((await p.cli("run", "--run-dir", forked.stdout.trim(), "--json")).json.value).toEqual({ text: "abcd+b" });
  expect(p.server.requests).toHaveLength(asked);
});

test("a tool's own error is not taken for a hook's refusal, whatever its words", async () => {
  const tool = `import { Refusal } from "@ancalagon/contracts";
import * as v from "valibot";
export const push = { name: "push", description: "Pushes.", input: v.object({}), run() {
  throw new Refusal("Refused: the remote is read-only.");
} };`;
  const config = tree({ leadTools: '{ module = "./tool.ts", name = "push" }' });
  const p = await project({ "ancalagon.toml": config, "tool.ts": tool }, [call("push"), answer("done")]);
  expect((await p.run()).code).toBe(0);
  expect(p.results()[0]).toBe("Refused: the remote is read-only.");
  expect(await p.on("replay")).toMatchObject({ code: 0, stdout: expect.stringMatching(/^No difference/) });

  // Format 1 stored no status, so there the ledger has to tell.
  const path = "run/tasks/root/transcript.jsonl";
  p.write(path, p.read(path).replace('"status":"failed"', '"is_error":true'));
  expect(p.transcript()[2].blocks[0].is_error).toBe(true);
  expect((await p.on("replay")).code).toBe(0);
});

test("a saved output replays as it was, though the run went on to change what it came from", async () => {
  const config = writing(tree({ leadTools: '"ripgrep", "read_file", "write_file"' }));
  const p = await quickProject({ "ancalagon.toml": config, "src/a.txt": "", "out/b.txt": "old words\n" }, [
    call("ripgrep", { pattern: "words", paths: ["out"] }),
    read(".task/tools/0003-ripgrep.txt"),
    call("write_file", { path: "out/b.txt", content: "new words\n" }),
    answer("done"),
  ]);
  await p.go();
  expect(p.results()[1]).toContain("old words");
  expect(await replay(p)).toMatchObject({ differences: [], messages: 9 });
});
