import { findTask } from "@ancalagon/runtime";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { gate, project, until } from "./support/cli.ts";
import { quickProject } from "./support/in-process.ts";
import { answer, delegate, tree } from "./support/tree.ts";

test("a parent delegates, idles, and collects in a new process", async () => {
  const p = await project(
    {
      "ancalagon.toml": tree(),
      "fact.txt": "The key is under the mat.\n",
    },
    {
      LEAD: [delegate("a"), call("idle"), call("collect_task", { task: "a" }), answer("under the mat")],
      "job a": [
        async () => {
          await until(() => p.task("root").status === "idling");
          return call("read_file", { path: "fact.txt" });
        },
        answer("the mat"),
      ],
    },
  );
  const { code, json, stderr } = await p.run();

  expect(json).toMatchObject({ kind: "completed", value: { text: "under the mat" }, run_dir: p.path("run") });
  expect(code).toBe(0);
  const eventsOf = (agent) => p.events().flatMap((event) => (event.startsWith(`${agent} `) ? [event.slice(2)] : []));
  expect(eventsOf(1)).toEqual(["queued", "claimed", "running", "idling"]);
  expect(eventsOf(2)).toEqual(["queued", "claimed", "running", "completed", "collected"]);
  expect(eventsOf(3)).toEqual(["queued", "claimed", "running", "completed"]);
  expect(p.results()[2]).toBe('{"task":"a","kind":"completed","value":{"text":"the mat"}}');
  expect(p.results("a")[0]).toContain("The key is under the mat.");
  expect(JSON.parse(p.read("run/tasks/a/spec.json"))).toMatchObject({ goal: "job a", role: { name: "helper" } });
  expect(p.lines("run/tasks/a/access.jsonl")).toMatchObject([{ kind: "read", path: "fact.txt", agent: 2 }]);
  expect(stderr).toMatch(/a: read_file fact\.txt\n[^]*a: completed: the mat \[[\d,]+ tokens so far\]/);

  const asked = p.server.requests.length;
  expect((await p.run()).json).toEqual(json);
  expect(p.server.requests).toHaveLength(asked);
  expect(p.query("select * from model_calls")).toHaveLength(asked);
});

test("a question goes up to the person, and the answer comes down", async () => {
  const p = await project(
    { "ancalagon.toml": tree() },
    {
      LEAD: [
        [delegate("a"), call("idle")],
        [call("check_task", { task: "a" }), call("need_input", { question: "Which schema should a use?" })],
        [call("answer_task", { task: "a", answer: "The 2019 one." }), call("idle")],
        [call("collect_task"), answer("done")],
      ],
      "job a": [call("need_input", { question: "which schema?" }), answer("used 2019")],
    },
  );
  const asked = await p.run();
  expect(asked.code).toBe(3);
  expect(asked.json).toMatchObject({ kind: "needs_input", question: "Which schema should a use?" });
  expect(asked.stderr).toContain("ancalagon answer --run-dir run --task root --answer");
  expect(p.results()[2]).toContain("which schema?");

  const before = p.server.requests.length;
  expect((await p.on("answer", "--task", "1", "--answer", "2019")).code).toBe(0);
  expect((await p.on("answer", "--task", "root", "--answer", "2021")).code).toBe(2);
  expect(p.server.requests).toHaveLength(before);

  expect((await p.run()).json.value).toEqual({ text: "done" });
  const said = (task) => p.transcript(task).filter(({ role, origin }) => role === "user" && origin !== "harness");
  expect(said("root")[1]).toMatchObject({ origin: "operator", blocks: [{ text: "2019" }] });
  expect(said("a")[1]).toMatchObject({ origin: "parent", blocks: [{ text: "The 2019 one." }] });
});

test("a child that settles during its parent's model call still wakes it", async () => {
  const idleLate = async () => {
    await until(() => p.task("a").status === "completed");
    return call("idle");
  };
  const p = await project(
    { "ancalagon.toml": tree() },
    { LEAD: [delegate("a"), idleLate, [call("collect_task"), answer("woken")]], "job a": [answer("quick")] },
  );
  expect((await p.run()).json.value).toEqual({ text: "woken" });
  expect(p.events().indexOf("2 completed")).toBeLessThan(p.events().indexOf("1 idling"));
});

test("a crash is reported to the parent, which decides to retry", async () => {
  const p = await project(
    {
      "ancalagon.toml": tree({ helperTools: '{ module = "./die.ts", name = "die" }' }),
      "die.ts": `import { defineTool } from "@ancalagon/tools"; import * as v from "valibot";
        export const die = defineTool({ name: "die", description: "", input: v.object({}), effect: "none",
          run: () => process.kill(process.pid, "SIGKILL") });`,
      "fact.txt": "fact\n",
    },
    {
      LEAD: [
        [delegate("a"), call("idle")],
        [call("retry_task", { task: "a" }), call("idle")],
        [call("collect_task"), answer("recovered")],
      ],
      "job a": [[call("list_dir", { path: "." }), call("die"), call("read_file", { path: "fact.txt" })], answer("ok")],
    },
  );
  expect((await p.run()).json.value).toEqual({ text: "recovered" });
  expect(p.events()).toContain("2 crashed");
  expect(JSON.stringify(p.transcript())).toContain("Task a ended as crashed");
  // Every call of the batch has its result, the first one its real one.
  const [interrupted, notRun] = [/^interrupted:/, /^Not run:/].map((start) => expect.stringMatching(start));
  expect(p.results("a").slice(0, 3)).toEqual([expect.stringContaining("fact.txt"), interrupted, notRun]);
});

test("an attempt that overstays is killed and reported, and `run` continues the root", async () => {
  const hang = gate();
  let isFirst = true;
  const p = await project({ "ancalagon.toml": tree({ limits: "agent_timeout_s = 0.5" }) }, async () => {
    if (isFirst) await hang.opened;
    return answer("in time");
  });
  const late = await p.run();
  expect([late.code, late.json.kind]).toEqual([1, "timed_out"]);
  expect(() => process.kill(JSON.parse(p.task("root").handle).pid, 0)).toThrow(/ESRCH/);

  isFirst = false;
  p.write("ancalagon.toml", tree());
  expect((await p.run("--config", "ancalagon.toml")).json.value).toEqual({ text: "in time" });
  expect(JSON.parse(p.read("run/config.json")).changes).toMatchObject([
    { key: "limits", to: { agent_timeout_s: 3600 } },
  ]);
});

test("a model reaches only its own children, by ids that are valid and new", async () => {
  const collect = (task) => call("collect_task", { task });
  const p = await project(
    { "ancalagon.toml": tree({ limits: "max_depth = 3", helperTools: '"delegate_helper", "collect_task"' }) },
    {
      LEAD: [
        [delegate("../x"), delegate("root"), delegate("a"), delegate("A"), answer("too soon"), call("idle")],
        [collect("a.b"), collect("a"), answer("done")],
      ],
      "job a": [
        [delegate("b"), call("idle")],
        [collect("a"), collect("b"), answer("a")],
      ],
      "job b": [[delegate("c"), answer("b")]],
    },
  );
  expect((await p.run()).code).toBe(0);
  expect(p.query("select name from tasks order by id").map(({ name }) => name)).toEqual(["root", "a", "a.b"]);
  const [climbs, reserved, , reused, early, , grandchild] = p.results();
  expect(climbs).toContain("task_id: must be 1 to 64");
  expect(reserved).toContain('must not be "root"');
  expect(reused).toContain("used the task_id A before");
  expect(early).toContain("Still working: a");
  expect(grandchild).toContain('You have no task "a.b"');
  expect(p.results("a")[2]).toContain('You have no task "a"');
  expect(p.results("a.b")[0]).toContain("limits.max_depth");
});

test("run-wide limits span wakes, and pause the run until they are raised", async () => {
  const p = await project(
    { "ancalagon.toml": tree({ limits: "max_model_calls = 2" }) },
    {
      LEAD: [
        [delegate("a"), call("idle")],
        [call("collect_task"), answer("afforded")],
      ],
      "job a": [answer("a")],
    },
  );
  const paused = await p.run();
  expect([paused.code, paused.json.kind]).toEqual([3, "paused"]);
  expect(paused.stderr).toContain("limits.max_model_calls is 2");
  expect(paused.stderr).toContain("ancalagon run --run-dir run --config ancalagon.toml");
  p.write("ancalagon.toml", tree({ limits: "max_model_calls = 3" }));
  expect((await p.run()).code).toBe(3);
  expect(p.server.requests).toHaveLength(2);
  expect((await p.run("--config", "ancalagon.toml")).json.value).toEqual({ text: "afforded" });
});

test("no tool can change the run's state, the config or its code, whatever the roots say", async () => {
  const targets = ["run/bus.db", "run/tasks/root/transcript.jsonl", "ancalagon.toml", "shape.ts", "lib/word.ts"];
  const files = {
    "ancalagon.toml": `${tree({ leadTools: '"write_file", "ripgrep"' })}answer = { module = "./shape.ts", name = "Shape" }
      [workspace]\nwrite_roots = ["."]`,
    "shape.ts":
      'import * as v from "valibot"; import { word } from "./lib/word"; export const Shape = v.object({ text: word });',
    "lib/word.ts": 'import * as v from "valibot"; export const word = v.string();',
  };
  const writes = [...targets, "free.txt"].map((path) => call("write_file", { path, content: "x" }));
  const p = await project(files, [writes, call("ripgrep", { pattern: "LEAD" }), answer("tried")]);
  expect((await p.run()).code).toBe(0);
  expect(p.results().slice(0, targets.length)).toEqual(
    targets.map(() => expect.stringContaining("no tool may change")),
  );
  expect(p.results().at(-2)).not.toContain("run/");
  expect(p.read("free.txt")).toBe("x");
  for (const [name, content] of Object.entries(files)) expect(p.read(name)).toBe(content);
});

test("a note wakes an idle root and is delivered once", async () => {
  const p = await project({ "ancalagon.toml": tree() }, [call("idle"), call("idle"), answer("noted")]);
  const idle = await p.run();
  expect([idle.code, idle.json.kind]).toEqual([3, "idling"]);
  expect(idle.stderr).toContain("ancalagon note --run-dir run --task root");

  await p.on("note", "--agent", "1", "--text", "Staging is stale.");
  expect((await p.run()).code).toBe(3);
  await p.on("note", "--task", "root", "--text", "Finish.");
  expect((await p.run()).code).toBe(0);
  expect(p.transcript().flatMap(({ note }) => note ?? [])).toEqual([1, 2]);
  expect((await p.on("note", "--text", "Too late.")).stderr).toContain("would never read a note");
});

test("a failed root needs `retry`, and damage in its history is named by file and line", async () => {
  const p = await project({ "ancalagon.toml": tree({ budget: "turns = 0" }) }, ["only prose", answer("second try")]);
  const failed = await p.run();
  expect([failed.code, failed.json.kind]).toEqual([1, "failed"]);
  expect((await p.run()).code).toBe(1);
  expect(p.server.requests).toHaveLength(1);

  const name = "run/tasks/root/transcript.jsonl";
  const whole = p.read(name);
  p.write(name, whole.replace("\n", "\n{broken\n"));
  await p.on("retry", "--task", "root");
  expect((await p.run()).stderr).toMatch(/transcript\.jsonl, line 2, is damaged/);

  p.write(name, `${whole}{"role":"as`);
  await p.on("retry");
  expect((await p.run()).json).toMatchObject({ kind: "exhausted", value: { text: "second try" } });
  expect(p.read(`${name}.torn`)).toBe('{"role":"as\n');
});

test("a function delegates, waits and collects, also an answer that came as a file", async () => {
  const p = await project(
    {
      "ancalagon.toml": `[model]\nname = "m"\n[run]\nrole = "sum"\ninput_file = "input.json"
        [roles.sum]\nprofile = "Deterministic"\nrun = { module = "./sum.ts", name = "sum" }
        tools = ["delegate_counter", "read_file"]
        [roles.counter]\nprofile = "AnsweringAsFile"\ntools = ["write_file"]\nanswer = { module = "./sum.ts", name = "Count" }`,
      "input.json": '\uFEFF{ "ids": ["a", "b"] }\r\n',
      "sum.ts": `import { defineRun } from "@ancalagon/profiles"; import * as v from "valibot";
        export const Count = v.object({ count: v.number() });
        export const sum = defineRun({ input: v.object({ ids: v.array(v.string()) }), answer: v.array(v.string()),
          async run({ ids }, ctx) {
            for (const id of ids) await ctx.delegate("counter", { task_id: id, goal: "count " + id });
            await ctx.idle();
            return Promise.all((await ctx.collect()).map(({ value }) => ctx.call("read_file", { path: value.path })));
          } });`,
    },
    Object.fromEntries(
      Object.entries({ a: 2, b: 5 }).map(([id, count]) => {
        const path = ".task/answer.json";
        const write = (content) => call("write_file", { path, content: JSON.stringify(content) });
        const submit = call("submit_answer_as_file", { status: "complete", summary: "counted", path });
        return [
          `count ${id}`,
          [
            [write({ count: "many" }), submit],
            [write({ count }), submit],
          ],
        ];
      }),
    ),
  );
  const { json } = await p.run();
  expect(json.value).toEqual([expect.stringContaining('{"count":2}'), expect.stringContaining('{"count":5}')]);
  expect(p.results("a")[1]).toContain("count: Invalid type");
  expect(p.server.requests).toHaveLength(4);
});

test("a person may name a deep task as its parent did, unless that could mean two", async () => {
  const idle = call("idle");
  const p = await quickProject(
    { "ancalagon.toml": tree({ helperTools: '"delegate_helper", "collect_task"' }) },
    {
      LEAD: [[delegate("a"), delegate("b"), idle]],
      "job a": [[delegate("x"), delegate("y"), idle], idle, idle],
      "job b": [[delegate("y"), idle], idle],
      "job x": [call("need_input", { question: "Which?" })],
      "job y": [call("need_input", { question: "Which?" })],
    },
  );
  await p.go();
  expect((await p.steer((run) => findTask(run, "x"))).name).toBe("a.x");
  await expect(p.steer((run) => findTask(run, "y"))).rejects.toThrow(/goes by y: (a\.y, b\.y|b\.y, a\.y)/);
});

test("a role with no contract is shown an input that it was given, and no empty one", async () => {
  const give = (id, input) => call("delegate_helper", { task_id: id, goal: `job ${id}`, input });
  const p = await project(
    { "ancalagon.toml": tree() },
    {
      LEAD: [
        [give("a", { text: "the mat" }), give("b", {}), call("idle", { until: "all" })],
        call("collect_task"),
        answer("done"),
      ],
      "job a": [answer("a")],
      "job b": [answer("b")],
    },
  );
  expect((await p.run()).code).toBe(0);
  const goalOf = (task) => p.lines(`run/tasks/${task}/transcript.jsonl`)[0].blocks[0].text;
  expect(goalOf("a")).toContain('"text": "the mat"');
  expect(goalOf("b")).toBe("job b");
});
