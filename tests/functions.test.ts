import { call, httpError } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { gate, project, until } from "./support/cli.ts";
import { answer } from "./support/tree.ts";

const IN_PROCESS = 'spawner.name = "inProcessSpawner"';

/** A project whose root is a function with this body. Its `start("a")` gives a helper the goal "job a". */
function leading(body, script, more = "") {
  const files = {
    "ancalagon.toml": `model.name = "scripted"
run = { role = "lead", goal = "LEAD" }
workspace.write_roots = ["out"]
${more}
[roles.lead]
profile = "Deterministic"
run = { module = "./lead.ts", name = "lead" }
tools = ["delegate_helper", "retry_task", "cancel_task", "read_file", "write_file"]
[roles.helper]
profile = "Answering"
tools = ["write_file", "need_input"]
`,
    "lead.ts": `import { defineRun } from "@ancalagon/profiles";
import * as v from "valibot";
export const lead = defineRun({
  input: v.object({ text: v.string() }),
  answer: v.any(),
  async run(_, ctx) {
    const start = (id) => ctx.delegate("helper", { task_id: id, goal: "job " + id });
    ${body}
  },
});`,
  };
  return project(files, script);
}

test("a second phase starts from what the first one collected, in a run, its replay and its fork", async () => {
  const p = await leading(
    `await start("scan");
    await ctx.idle();
    for (const { task } of await ctx.collect()) await start("check-" + task);
    await ctx.idle();
    return (await ctx.collect()).map(({ task }) => task);`,
    [answer("done")],
    "limits.max_model_calls = 5",
  );
  expect((await p.run()).json.value).toEqual(["scan", "check-scan"]);
  expect((await p.on("replay")).stdout).toMatch(/^No difference in 3 tasks/);
  const fork = (await p.cli("fork", "--from", "run", "--at", "1")).stdout.trim();
  expect((await p.cli("run", "--run-dir", fork, "--json")).json.value).toEqual(["scan", "check-scan"]);
  expect(p.server.requests).toHaveLength(2);
});

test("a function that retries once does so once, and can itself be retried", async () => {
  let isMended = false;
  const p = await leading(
    `await start("a");
    if ((await ctx.collect("a")).kind === "failed") await ctx.call("retry_task", { task: "a" });
    return (await ctx.collect("a")).value.text;`,
    ({ system }) => (isMended || system === "" ? answer("mended") : httpError(400)),
    "limits.max_model_calls = 12",
  );
  expect([(await p.run()).json.kind, p.events().filter((event) => event.endsWith("failed")).length]).toEqual([
    "failed",
    3,
  ]);

  isMended = true;
  for (const task of ["a", "root"]) expect((await p.on("retry", "--task", task)).code).toBe(0);
  expect((await p.run()).json.value).toBe("mended");
});

test("a write is not made again over a child's work", async () => {
  const p = await leading(
    `await ctx.call("write_file", { path: "out/report.txt", content: "TODO" });
    await start("a");
    return (await ctx.collect("a")).value;`,
    [call("write_file", { path: "out/report.txt", content: "Filled in." }), answer("done")],
  );
  expect((await p.run()).json.value).toEqual({ text: "done" });
  expect(p.read("out/report.txt")).toBe("Filled in.");
});

test("a write that rests on a read is made once", async () => {
  const p = await leading(
    `const count = Number((await ctx.call("read_file", { path: "out/n" })).match(/n=(\\d+)/)[1]);
    await ctx.call("write_file", { path: "out/n", content: "n=" + (count + 1) });
    for (const id of ["a", "b"]) await start(id).then(() => ctx.collect(id));
    return count;`,
    [answer("done")],
  );
  p.write("out/n", "n=0");
  expect([(await p.run()).json.value, p.read("out/n")]).toEqual([0, "n=1"]);
});

test("a function that acted on a child's failure is given the result of the operator's retry", async () => {
  let isMended = false;
  const p = await leading(
    `await start("a");
    const { kind, value } = await ctx.collect("a");
    await ctx.call("write_file", { path: "out/progress", content: kind });
    return value.text;`,
    ({ system }) => (isMended || system === "" ? answer("mended") : httpError(400)),
  );
  expect((await p.run()).json.kind).toBe("failed");
  isMended = true;
  for (const task of ["a", "root"]) await p.on("retry", "--task", task);
  expect([(await p.run()).json.value, p.read("out/progress")]).toEqual(["mended", "completed"]);
});

test("each wait for any child is ended by one result, also when they come in separate wakes", async () => {
  const hasSlept = (times) => until(() => p.events().filter((event) => event.endsWith("idling")).length >= times);
  const p = await leading(
    `for (const id of ["a", "b", "c"]) await start(id);
    await ctx.idle({ until: "any" });
    await ctx.collect();
    await ctx.idle({ until: "any" });
    const both = await ctx.collect();
    await ctx.call("cancel_task", { task: "c" });
    return both.map(({ task }) => task);`,
    {
      "job a": [() => hasSlept(1).then(() => answer("a"))],
      "job b": [() => hasSlept(2).then(() => answer("b"))],
      "job c": [() => gate().opened],
    },
  );
  expect((await p.run()).json.value).toEqual(["a", "b"]);
});

test("a branch goes on to its next child while another still waits", async () => {
  const next = gate();
  const p = await leading(
    `const chain = async (id) => {
      await start(id).then(() => ctx.collect(id));
      return start(id + "-2").then(() => ctx.collect(id + "-2"));
    };
    return (await Promise.all(["slow", "quick"].map(chain))).map(({ task }) => task);`,
    async ({ messages: [{ text }] }) => {
      if (text === "job quick-2") next.open();
      if (text === "job slow") await next.opened;
      return answer("done");
    },
  );
  expect((await p.run()).json.value).toEqual(["slow-2", "quick-2"]);
});

test("a branch that waits gets its result though another never rests", async () => {
  const p = await leading(
    `let result;
    const waiting = start("a").then(async () => (result = await ctx.collect("a")));
    while (!result) await ctx.children();
    return (await waiting).value;`,
    [answer("done")],
  );
  expect((await p.run()).json.value).toEqual({ text: "done" });
});

test("a child that idles for nothing is the one to send a note to", async () => {
  const p = await leading('await start("a"); return (await ctx.collect("a")).value;', [call("idle"), answer("done")]);
  const { code, json } = await p.run();
  expect([code, json.waiting]).toMatchObject([
    3,
    [{ task: "a", commands: [expect.stringMatching(/note .*--task a/)] }],
  ]);
  await p.on("note", "--task", "a", "--text", "Answer now.");
  expect((await p.run()).json.value).toEqual({ text: "done" });
});

test("in-process, a function that polls its child does not keep it from running", async () => {
  const p = await leading(
    `await start("a");
    while ((await ctx.children())[0].status !== "completed");
    return (await ctx.collect()).length;`,
    [answer("done")],
    IN_PROCESS,
  );
  expect((await p.run()).json.value).toBe(1);
});

test.each(["ctx.children()", 'start("a")'])(
  "in-process, a function that repeats %s for ever is timed out",
  async (step) => {
    const p = await leading(`for (;;) await ${step};`, [], `${IN_PROCESS}\nlimits.agent_timeout_s = 0.5`);
    const { code, json } = await p.run();
    expect([code, json.kind]).toEqual([1, "timed_out"]);
  },
);

test("in-process, a function finds no key in the environment, and its child is still let in", async () => {
  const body = 'await start("a"); await ctx.collect("a"); return Object.keys(process.env).join();';
  const p = await leading(body, [answer("done")], IN_PROCESS);
  p.env.OPENAI_API_KEY = "sk-0123456789abcdef";
  const { value } = (await p.run()).json;
  expect([value.includes("PATH"), value.includes("OPENAI_API_KEY")]).toEqual([true, false]);
  expect(p.server.requests[0].headers.authorization).toBe("Bearer sk-0123456789abcdef");
});

test("a delegation has the key that runs on disk know it by", async () => {
  const p = await leading('await start("a"); return (await ctx.collect("a")).value;', [answer("done")]);
  await p.run();
  const [{ key }] = p.query("select key from agent_events where summary = 'it was delegated'");
  expect(key).toMatch(/-c1acfeb19f360587$/);
});

test("delegations that are made side by side start in the order of their calls, and a refused one leaves no folder", async () => {
  const ids = Array.from({ length: 20 }, (_, index) => `t${index}`);
  const p = await leading(
    `await Promise.all(${JSON.stringify(ids)}.map(start));
    await start("T1").catch(() => {});
    await ctx.idle();
    return (await ctx.collect()).map(({ task }) => task);`,
    [answer("done")],
    IN_PROCESS,
  );
  expect([(await p.run()).json.value, p.exists("run/tasks/t1"), p.exists("run/tasks/T1")]).toEqual([ids, true, false]);
});
