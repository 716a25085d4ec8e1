import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { DISK, guardWrites } from "@ancalagon/fs";
import { call } from "@ancalagon/testing";
import * as v from "valibot";
import { describe, expect, it, vi } from "vitest";
import { look, newTask, runUntilKilled, submit, tool } from "../test/rig.ts";
import { Answering, defineRun, defineTool, NO_BUS, NO_CHILDREN, Refusal } from "./index.ts";

/** A parent's view of children that the test moves along. */
function withChildren(...all) {
  const children = all.map((child, index) => ({
    summary: "",
    awaited: true,
    collected: false,
    event: index + 1,
    ...child,
  }));
  const collect = async (name) => {
    const taken = children.filter(({ task, status }) => status === "completed" && (name ?? task) === task);
    for (const child of taken) child.collected = true;
    return taken.map(({ task, status }) => ({ task, kind: status, summary: "", value: `${task}'s answer` }));
  };
  const ports = {
    bus: { ...NO_BUS, async requireWaker() {} },
    children: { ...NO_CHILDREN, list: async () => structuredClone(children), collect },
  };
  return { children, ports };
}

describe("one agent", () => {
  it("uses a tool, gives a typed answer, and makes no database", async () => {
    const add = defineTool({
      name: "add",
      description: "Adds.",
      input: v.object({ a: v.number(), b: v.number() }),
      run: ({ a, b }, ctx) => ({ sum: a + b + ctx.input.extra }),
    });
    const role = { tools: [add], input: v.object({ extra: v.number() }), answer: v.array(v.number()) };
    const events = [];
    const task = newTask(role, [call("add", { a: 1, b: 2 }), call("submit_answer", { value: [7] })], {
      input: { extra: 4 },
      onEvent: (event) => events.push(event.kind),
    });
    expect(await task.run()).toMatchObject({ kind: "completed", value: [7], spent: { turns: 2, tool_calls: 1 } });
    expect(JSON.parse(task.results()[0])).toEqual({ sum: 7 });
    expect(events).toEqual(["reply", "tool_call", "tool_result", "reply", "tool_call", "tool_result"]);
    expect(readdirSync(task.dir)).toEqual([
      ".gitignore",
      "ledger.jsonl",
      "outcome-1.json",
      "spec.json",
      "tools",
      "transcript.jsonl",
    ]);
  });

  it("gives a finished task's answer again with no model call, and refuses its folder to another goal", async () => {
    const task = newTask({}, [submit()]);
    expect(await task.run()).toEqual(await task.run());
    expect(task.requests).toHaveLength(1);
    await expect(task.run({ goal: "Another." })).rejects.toThrow("another goal or input");
  });

  it("refuses a second run while the first is under way", async () => {
    const task = newTask({}, [submit()]);
    const first = task.run();
    await expect(task.run()).rejects.toThrow("still running");
    expect((await first).kind).toBe("completed");
  });

  it("lists every fault of a role at once", () => {
    const role = { tools: ["read_fiel", "idle", "delegate_x"], before: { nope: [] }, approve: ["shell"] };
    expect(() => newTask(role, []).session()).toThrow(
      /no tool "read_fiel".*\n.*already brings idle.*\nrole.before.nope.*\nrole.approve.*\n.*cannot collect/,
    );
  });

  it("tells the model of each slip, and goes on", async () => {
    const role = {
      answer: v.object({ a: v.number(), b: v.array(v.string()) }),
      tools: [tool("broken", () => Promise.reject(new Error("oops"))), "delegate_x", "collect_task"],
    };
    const slips = [
      call("nope"),
      call("submit_answer", '{"a":'),
      call("submit_answer", { a: "one" }),
      call("broken", ""),
      call("delegate_x", { task_id: "../x", goal: "g" }),
      call("idle"),
    ];
    const task = newTask(role, [slips, [call("submit_answer", { a: 1, b: '["x"]' }), call("broken")]]);
    expect(await task.run()).toMatchObject({ value: { a: 1, b: ["x"] } });
    const expected = [
      /^Unknown tool "nope"/,
      /not valid JSON/,
      /\na: .*\nb: required, but missing$/,
      /^broken failed: oops/,
      /task_id: must be 1 to 64/,
      /runs alone/,
      /accepted/,
      /^Not run/,
    ];
    expect(task.results()).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  it("asks, waits at no cost, and goes on with the answer", async () => {
    const task = newTask({ tools: ["need_input"] }, [
      call("need_input", { question: "Which?" }),
      ({ messages }) => submit(messages.at(-1).text),
    ]);
    expect(await task.run()).toMatchObject({ kind: "needs_input", question: "Which?" });
    expect((await task.run()).kind).toBe("needs_input");
    task.session().answer("The red one.");
    expect(await task.run()).toMatchObject({ value: { text: "The red one." } });
    expect(task.requests).toHaveLength(2);
  });

  it("pauses when its signal aborts, and later asks for the same turn", async () => {
    const stop = new AbortController();
    const step = vi.fn(() => submit()).mockImplementationOnce(() => new Promise(() => stop.abort(new Error("stop"))));
    const task = newTask({}, [step]);
    expect(await task.run({ signal: stop.signal })).toMatchObject({ kind: "paused", summary: "stop" });
    expect((await task.run()).kind).toBe("completed");
    expect(task.lines("ledger").map(({ id }) => id)).toEqual([task.lines("transcript")[1].turn]);
  });

  it.each([
    ["unavailable", "paused"],
    ["failed", "failed"],
    ["overflow", "failed"],
  ])("takes a model fault of the kind %s as %s", async (fault, kind) => {
    const outcome = await newTask({}, [{ kind: fault, reason: "because" }]).run();
    expect(outcome).toMatchObject({ kind, summary: expect.stringContaining("because") });
  });
});

describe("budgets", () => {
  const lookUntilForced = ({ force }) => (force ? submit() : call("look"));

  it.each([
    [{ turns: 2 }, 3],
    [{ turns: 0 }, 1],
    [{ turns: "infinite", tool_calls: 3 }, 4],
  ])("force the answer once %j is spent", async (budget, calls) => {
    const task = newTask({ tools: [look], budget }, lookUntilForced);
    expect((await task.run()).kind).toBe("exhausted");
    expect(task.requests).toHaveLength(calls);
    expect(task.requests.at(-1).tools.map(({ name }) => name)).toEqual(["submit_answer"]);
    expect(task.requests.at(-1).messages.at(-1).text).toContain("last turn");
  });

  it("run no call of a batch beyond the last one allowed, but a submit is free", async () => {
    const task = newTask({ tools: [look], budget: { tool_calls: 1 } }, [[call("look"), call("look"), submit()]]);
    expect((await task.run()).kind).toBe("completed");
    expect(task.results().slice(0, 2)).toEqual(["seen", "Not run: you have no tool calls left."]);
  });

  it.each([
    ["prose", "It is 42."],
    ["a tool that was not offered", call("look")],
    ["an answer that does not fit", call("submit_answer", { text: 42 })],
  ])("fail when the forced turn gives %s, and are fresh for the next try", async (_, reply) => {
    const task = newTask({ tools: [look], budget: { turns: 1 } }, [call("look"), reply, submit()]);
    expect(await task.run()).toMatchObject({ kind: "failed", spent: { turns: 2, tool_calls: 1 } });
    expect((await task.run()).kind).toBe("completed");
  });

  it("do not let an approval buy another try at the forced turn", async () => {
    const refuse = () => ({ kind: "refuse", reason: "no" });
    const role = { budget: { turns: 0 }, approve: ["submit_answer"], after: { submit_answer: [refuse] } };
    const task = newTask(role, () => submit());
    await task.run();
    task.session().decide("approved");
    expect((await task.run()).kind).toBe("failed");
    expect(task.requests).toHaveLength(1);
  });

  it("nudge after prose or an empty reply", async () => {
    const task = newTask({}, ["It is 42.", [], submit()]);
    expect((await task.run()).spent.turns).toBe(3);
    for (const { messages } of task.requests.slice(1)) expect(messages.at(-1).text).toContain("Prose is not an answer");
  });

  it("end a model that only ever talks, even with infinite turns", async () => {
    const task = newTask({ budget: { turns: "infinite" } }, () => "Hm.");
    expect(await task.run()).toMatchObject({ kind: "failed", spent: { turns: 21 } });
  });

  it("give way to the meter, before the model is called", async () => {
    const task = newTask({}, [], { meter: { open: async () => "over the limit", close: async () => {} } });
    expect(await task.run()).toMatchObject({ kind: "paused", summary: "over the limit" });
    expect(task.requests).toEqual([]);
  });
});

describe("hooks", () => {
  const rewrite = (value) => () => ({ kind: "rewrite", value });
  const accept = () => ({ kind: "accept" });
  const refuse = () => ({ kind: "refuse", reason: "not that" });

  it.each([
    ["before", "accept", [accept], /^got 1$/, 1],
    ["before", "rewrite, in order", [rewrite({ n: 2 }), ({ n }) => rewrite({ n: n * 10 })()], /^got 20$/, 1],
    ["before", "refuse", [refuse, accept], /^Refused: not that/, 0],
    ["before", "cannot rewrite into a misfit", [rewrite({ n: "2" })], /rewrote this call into an invalid one/, 0],
    ["before", "stay shut when they throw", [() => Promise.reject(new Error("oops"))], /^Refused: .*oops/, 0],
    ["before", "stay shut with no verdict", [() => true], /^Refused: .*no verdict/, 0],
    ["after", "rewrite", [(text) => rewrite(text.toUpperCase())()], /^GOT 1$/, 1],
    ["after", "refuse", [refuse], /^echo ran, but its result was refused: not that$/, 1],
  ])("%s a tool: %s", async (...row) => {
    const [when, , hooks, result, runs] = row;
    const run = vi.fn(({ n }) => `got ${n}`);
    const echo = defineTool({ name: "echo", description: "", input: v.object({ n: v.number() }), run });
    const task = newTask({ tools: [echo], [when]: { echo: hooks } }, [call("echo", { n: 1 }), submit()]);
    await task.run();
    expect(task.results()[0]).toMatch(result);
    expect(run).toHaveBeenCalledTimes(runs);
  });

  it("know what the task has read", async () => {
    const hasRead = (_, { read }) => (read.includes("a.txt") ? accept() : refuse());
    const role = { tools: ["read_file"], before: { submit_answer: [hasRead] } };
    const task = newTask(role, [submit("guess"), call("read_file", { path: "a.txt" }), submit("fact")]);
    writeFileSync(`${task.home}/a.txt`, "a");
    expect(await task.run()).toMatchObject({ value: { text: "fact" } });
  });
});

describe("profiles", () => {
  it("AnsweringAsFile checks the file against the contract", async () => {
    const hand = (content) => [
      call("write_file", { path: ".task/answer.json", content }),
      call("submit_answer_as_file", { status: "complete", summary: "s", path: ".task/answer.json" }),
    ];
    const role = { profile: "AnsweringAsFile", tools: ["write_file"], answer: v.object({ n: v.number() }) };
    const task = newTask(role, [hand('{"n":"1"}'), hand('{"n":1}')]);
    const { kind, file } = await task.run();
    expect([kind, readFileSync(`${task.dir}/${file}`, "utf8")]).toEqual(["completed", '{"n":1}']);
    expect(task.results()[1]).toMatch(/not a valid answer.*\nn: /);
  });

  it("Standing has no way to answer, and idles when its budget is spent", async () => {
    const task = newTask({ profile: "Standing", budget: { turns: 1 } }, [submit()]);
    expect((await task.run()).kind).toBe("idling");
    expect(task.results()).toEqual(['Unknown tool "submit_answer". Your tools: idle.']);
  });

  it("a profile of one's own decides what is on offer", async () => {
    class LookFirst extends Answering {
      offers = (turn) => (turn.called.includes("look") ? turn.tools : ["look"]);
    }
    const task = newTask({ profile: LookFirst, tools: [look] }, [submit("guess"), call("look"), submit("fact")]);
    expect(await task.run()).toMatchObject({ value: { text: "fact" } });
  });

  const runRole = (run, more = {}) => ({
    profile: "Deterministic",
    run: defineRun({ input: v.any(), answer: v.string(), run }),
    ...more,
  });

  it.each([
    ["answers with no model", (_, ctx) => ctx.call("look", {}), { kind: "completed", value: "seen" }],
    ["fails on a misfit", () => 42, { kind: "failed", error: expect.stringContaining("not accepted") }],
    ["fails on a throw", () => Promise.reject(new Refusal("oops")), { error: "The function failed: oops" }],
  ])("Deterministic %s", async (_, run, outcome) => {
    expect(await newTask(runRole(run, { tools: [look] }), [], { model: undefined }).run()).toMatchObject(outcome);
  });

  it("a branch that waits lets another's call finish, so that it is not made again", async () => {
    const { children, ports } = withChildren({ task: "a", status: "running" });
    const post = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 20, "posted")));
    const run = async (_, ctx) => (await Promise.all([ctx.call("post", {}), ctx.collect("a")]))[0];
    const task = newTask(runRole(run, { tools: [tool("post", post, "repeatable")] }), [], ports);
    expect((await task.run()).kind).toBe("idling");
    expect(task.lines("steps")).toMatchObject([{ text: "posted" }]);
    children[0].status = "completed";
    expect([(await task.run()).value, post.mock.calls.length]).toEqual(["posted", 1]);
  });

  it("a call that failed is made again by a retry, whatever the function did about it", async () => {
    const upload = vi.fn(() => "sent").mockImplementationOnce(() => Promise.reject(new Error("down")));
    const tools = [tool("upload", upload, "repeatable"), tool("log", () => "logged", "repeatable")];
    const task = newTask(
      runRole((_, ctx) => ctx.call("upload", {}).finally(() => ctx.call("log", {})), { tools }),
      [],
    );
    expect([(await task.run()).kind, (await task.run()).value]).toEqual(["failed", "sent"]);
  });

  it("a function is given no key", async () => {
    const role = runRole((_, ctx) => ctx.call("env", {}), { tools: [tool("env", () => "KEY=hush", "none")] });
    expect(await newTask(role, [], { secrets: ["hush"] }).run()).toMatchObject({ value: "KEY=[key withheld]" });
  });

  it("Deterministic allows no unsafe tool", () => {
    const role = runRole(() => "", { tools: ["append_file"] });
    expect(() => newTask(role, []).session()).toThrow("would repeat an unsafe effect");
  });

  it("a function that waits for one child is not woken by another that had already settled", async () => {
    const { children, ports } = withChildren({ task: "a", status: "running" }, { task: "b", status: "completed" });
    const role = runRole(async (_, ctx) => (await ctx.collect("a")).value + (await ctx.collect("b")).value);
    const task = newTask(role, [], ports);
    expect(await task.run()).toMatchObject({ kind: "idling", wake: { news_through: 2 } });
    Object.assign(children[0], { status: "completed", event: 3 });
    expect(await task.run()).toMatchObject({ value: "a's answerb's answer" });
  });
});

describe("a contract that transforms", () => {
  const made = (schema, make) => v.pipe(schema, v.transform(make));

  it("does so once, also when a hook rewrites", async () => {
    const answer = v.object({ line: made(v.number(), (line) => line - 1), text: v.string() });
    const before = { submit_answer: [(value) => ({ kind: "rewrite", value: { ...value, text: value.text.trim() } })] };
    const task = newTask({ answer, before }, [call("submit_answer", { line: 10, text: " a " })]);
    for (const _ of [1, 2]) expect((await task.run()).value).toEqual({ line: 9, text: "a" });
  });

  const Wait = v.object({ ms: made(v.number(), (seconds) => seconds * 1000), unit: v.optional(v.string(), "ms") });
  const Hex = v.object({ at: made(v.string(), (hex) => Number.parseInt(hex, 16)), name: v.string() });

  it.each([
    [Wait, { ms: 0 }, () => ({ ms: 500, stray: true }), { value: { ms: 500, unit: "ms" } }],
    [Hex, { at: "ff", name: "a" }, (old) => ({ ...old, name: "b" }), { value: { at: 255, name: "b" } }],
    [Hex, { at: "ff", name: "a" }, (old) => ({ ...old, name: 7 }), { kind: "failed" }],
    [Hex, { at: "ff", name: "a" }, (old) => Object.assign(old, { name: 7 }), { kind: "failed" }],
    [Hex, { at: "ff", name: "a" }, (old) => ({ ...old, at: "10" }), { value: { at: 16, name: "a" } }],
    [v.union([Hex, Wait]), { at: "ff", name: "a" }, () => ({ wrong: true }), { kind: "failed" }],
    [
      v.array(Hex),
      {
        value: [
          { at: "1", name: "a" },
          { at: "2", name: "b" },
        ],
      },
      (old) => old.slice(1),
      { value: [{ at: 2, name: "b" }] },
    ],
  ])("takes a hook's value as its own output (%#)", async (answer, sent, rewrite, outcome) => {
    const before = { submit_answer: [(old) => ({ kind: "rewrite", value: rewrite(old) })] };
    const { kind, value } = await newTask({ answer, before, budget: { turns: 1 } }, () =>
      call("submit_answer", sent),
    ).run();
    expect({ kind, value }).toEqual({ kind: "completed", ...outcome });
  });

  it("gives the same types again when its output could not be its input", async () => {
    const answer = v.object({ at: made(v.number(), (ms) => new Date(ms)) });
    const task = newTask({ answer }, [call("submit_answer", { at: 5 })]);
    for (const _ of [1, 2]) expect((await task.run()).value).toEqual({ at: new Date(5) });
  });

  it("may give what JSON lacks, in an answer and in an unsafe call", async () => {
    const input = v.object({
      address: made(v.string(), BigInt),
      tags: made(v.array(v.string()), (tags) => new Set(tags)),
      at: made(v.string(), (text) => new Date(text)),
    });
    const sent = { address: "16", tags: ["a"], at: "2020-01-02T00:00:00.000Z" };
    const poke = defineTool({ name: "poke", description: "", input, run: ({ address }) => typeof address });
    const task = newTask({ answer: input, tools: [poke] }, [call("poke", sent), call("submit_answer", sent)]);
    const value = { address: 16n, tags: new Set(["a"]), at: new Date(sent.at) };
    for (const _ of [1, 2]) expect((await task.run()).value).toEqual(value);
    expect(task.results()[0]).toBe("bigint");
    expect(JSON.parse(readFileSync(`${task.dir}/outcome-1.json`, "utf8")).value).toEqual(sent);
  });
});

describe("a parent", () => {
  it("cannot answer before its child is in, is told the news once, and sleeps on without it", async () => {
    const { children, ports } = withChildren({ task: "a", status: "running" });
    const script = [[submit(), call("idle")], submit(), [call("collect_task"), submit()]];
    const task = newTask({ tools: ["collect_task"] }, script, ports);
    for (const _ of [1, 2]) expect(await task.run()).toMatchObject({ kind: "idling", wake: { news_through: 0 } });
    Object.assign(children[0], { status: "completed", event: 5 });
    expect((await task.run()).kind).toBe("completed");
    expect(task.results().join("\n")).toMatch(/Still working: a[^]*Not yet collected: a[^]*a's answer/);
    expect(task.lines("transcript").flatMap((message) => message.news_through ?? [])).toEqual([5]);
  });

  it("out of turns, idles for a working child and then has its result collected for it", async () => {
    const { children, ports } = withChildren({ task: "a", status: "running" });
    const task = newTask({ tools: ["collect_task"], budget: { turns: 0 } }, () => submit(), ports);
    expect([(await task.run()).kind, task.requests]).toEqual(["idling", []]);
    children[0].status = "completed";
    expect((await task.run()).kind).toBe("exhausted");
    expect(JSON.stringify(task.requests[0].messages)).toContain("a's answer");
  });
});

it("shows the model what a tool threw, even if that is no Error", async () => {
  const task = newTask({ tools: [tool("odd", () => Promise.reject({ status: 503 }), "none")] }, [
    call("odd"),
    submit(),
  ]);
  await task.run();
  expect(task.results()[0]).toBe("odd failed: { status: 503 }");
});

it.each([
  [{ aprove: ["shell"] }, {}, "role.aprove: unknown key"],
  [{ before: { submit_answer: () => ({ kind: "accept" }) } }, {}, /role.before: submit_answer.*Array/],
  [{}, { goal: undefined, dir: undefined }, "needs goal and dir"],
])("refuses at once what only a compiler would have caught: %j %j", (role, options, words) => {
  expect(() => newTask(role, [], options).session()).toThrow(words);
});

describe("long output", () => {
  const whole = Array.from({ length: 3000 }, (_, index) => `line number ${index + 1}`).join("\n");
  const dump = tool("dump", () => whole, "none");
  const sent = ({ messages }) => messages.flatMap((message) => message.result?.text ?? []);

  it("is saved whole, and the model can read on from where it was cut", async () => {
    const readOn = (request) => {
      const [, path, line] = /read_file (\S+) with start_line (\d+)/.exec(sent(request)[0]);
      return call("read_file", { path, start_line: Number(line), line_count: 1 });
    };
    const task = newTask({ tools: [dump, "read_file"] }, [call("dump"), readOn, submit()]);
    await task.run();
    const [start, next] = task.results();
    expect(next).toContain(`line number ${start.split("\n").length}`);
    expect(readFileSync(`${task.dir}/tools/0003-dump.txt`, "utf8")).toBe(whole);
  });

  it("never sends the model to a read_file that its role lacks", async () => {
    const task = newTask({ tools: [dump] }, [call("dump"), call("dump"), submit()], { compactAboveTokens: 6000 });
    await task.run();
    const [old, fresh] = sent(task.requests[2]);
    expect(old).toMatch(/set aside.*0003-dump/);
    expect(fresh).toMatch(/Output cut.*0005-dump/);
    expect(old + fresh).not.toContain("read_file");
  });

  it.each([
    [6000, [true, true, false]],
    [0, [false, false, false]],
  ])("is demoted in the view alone, with a limit of %i", async (compactAboveTokens, demoted) => {
    const task = newTask(
      { tools: [dump] },
      [
        ...Array(3)
          .fill(0)
          .map(() => call("dump")),
        submit(),
      ],
      { compactAboveTokens },
    );
    await task.run();
    expect(sent(task.requests[3]).map((text) => text.includes("set aside"))).toEqual(demoted);
    expect(task.results().join()).not.toContain("set aside");
  });

  it("shrinks until it fits a window that overflowed, at no cost in turns", async () => {
    const picky = (request) => (sent(request)[0].length > 3000 ? { kind: "overflow", reason: "" } : submit());
    const task = newTask({ tools: [dump] }, [call("dump"), picky]);
    expect(await task.run()).toMatchObject({ kind: "completed", spent: { turns: 2 } });
  });

  it.each([
    ["prose", "again ".repeat(5000)],
    ["arguments", call("dump", { text: "again ".repeat(5000) })],
  ])("cuts a reply whose %s filled the window", async (_, runaway) => {
    const picky = ({ messages }) =>
      JSON.stringify(messages).length > 12_000 ? { kind: "overflow", reason: "" } : submit();
    expect(await newTask({ tools: [dump] }, [runaway, picky]).run()).toMatchObject({ kind: "completed" });
  });

  it("never holds a key", async () => {
    const task = newTask({ tools: [tool("env", () => "KEY=hush")] }, [call("env"), submit()], { secrets: ["hush"] });
    await task.run();
    expect(task.results()[0]).toBe("KEY=[key withheld]");
  });
});

describe("after a crash", () => {
  /** Killed inside `send`, the second of three calls. */
  async function interrupted(effect, role = {}) {
    const send = vi.fn((_, ctx) => `sent ${ctx.effectId}`);
    const batch = [call("look"), call("send", { to: "x" }), call("look")];
    const task = newTask({ tools: [look, tool("send", send, effect)], ...role }, [batch, submit()]);
    await runUntilKilled(task, () => send.mock.calls.length > 0);
    return { task, send };
  }

  it("a saved answer needs no model call", async () => {
    const task = newTask({}, [submit()]);
    await runUntilKilled(task, (path) => path.name.startsWith("outcome"));
    expect([(await task.run()).kind, task.requests.length]).toEqual(["completed", 1]);
  });

  it("an unsafe call with no result blocks every attempt, before any model call", async () => {
    const { task, send } = await interrupted(undefined);
    const held = { why: "unknown_effect", tool: "send", arguments: { to: "x" } };
    for (const _ of [1, 2]) expect(await task.run()).toMatchObject({ kind: "blocked", call: held });
    expect(() => task.session().decide("approved")).toThrow("no held call");
    expect([send.mock.calls.length, task.requests.length]).toEqual([1, 1]);
  });

  it.each([
    ["happened", 1, /confirms that it took effect/],
    ["not_happened", 2, /^sent/],
  ])("the decision %s gets past it", async (decision, sends, result) => {
    const { task, send } = await interrupted("unsafe");
    const { call: held } = await task.run();
    task.session().decide(decision);
    expect((await task.run()).kind).toBe("completed");
    expect(send.mock.calls.map(([, ctx]) => ctx.effectId)).toEqual(Array.from({ length: sends }, () => held.effect));
    expect(task.results()[1]).toMatch(result);
  });

  it.each([
    ["unsafe", { on_unknown_effect: "tell" }, /may or may not/],
    ["repeatable", {}, /safe to call again/],
  ])("the model is told of an interrupted %s call, with %j", async (effect, role, told) => {
    const { task, send } = await interrupted(effect, role);
    expect((await task.run()).kind).toBe("completed");
    expect(task.results().slice(0, 3)).toEqual([
      "seen",
      expect.stringMatching(told),
      expect.stringMatching(/^Not run: an earlier call/),
    ]);
    expect(send).toHaveBeenCalledOnce();
  });

  it("a call that the model makes again has the interrupted one's effect id, and a later one its own", async () => {
    const send = vi.fn((_, ctx) => ctx.effectId);
    const [x, y] = [call("send", { to: "x" }), call("send", { to: "y" })];
    const task = newTask({ tools: [tool("send", send, "repeatable")] }, [x, x, [y, x, x], submit()]);
    for (const sends of [1, 2]) await runUntilKilled(task, () => send.mock.calls.length >= sends);
    await task.run();
    const ids = send.mock.results.map(({ value }) => value);
    expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 2, 0, 4]);
  });

  it("a note has been delivered exactly once, wherever the crash came", async () => {
    const notes = [1, 2].map((id) => ({ id, origin: "operator", text: `note ${id}` }));
    for (let writes = 0; writes < 9; writes++) {
      const task = newTask({}, [submit()], { letterbox: { after: (id) => notes.slice(id) } });
      let left = writes;
      await runUntilKilled(task, () => left-- === 0);
      await task.run();
      expect(task.lines("transcript").flatMap((message) => message.note ?? [])).toEqual([1, 2]);
    }
  });

  it.each(["transcript.jsonl", "ledger.jsonl", "access.jsonl"])(
    "of a full disk at %s, the task goes on",
    async (name) => {
      const read = call("read_file", { path: "a.txt" });
      const task = newTask({ tools: ["read_file"] }, [read, submit()]);
      writeFileSync(`${task.home}/a.txt`, "a");
      const fs = guardWrites(DISK, (path) => {
        if (path.name === name) throw Object.assign(new Error("no space left"), { code: "ENOSPC" });
      });
      expect(await task.run({ fs })).toMatchObject({
        kind: "paused",
        summary: expect.stringContaining("no space left"),
      });
      expect((await task.run()).kind).toBe("completed");
    },
  );
});

describe("approval", () => {
  async function waiting(role = {}) {
    const send = vi.fn(() => "sent");
    const task = newTask({ tools: [tool("send", send)], approve: ["send"], ...role }, [
      call("send"),
      call("send"),
      submit(),
    ]);
    expect(await task.run()).toMatchObject({ kind: "blocked", call: { why: "approval", tool: "send" } });
    return { task, send };
  }

  it("covers one call, and a denial reaches the model with its reason", async () => {
    const { task, send } = await waiting();
    expect([(await task.run()).kind, send.mock.calls.length]).toEqual(["blocked", 0]);
    task.session().decide("approved");
    expect([(await task.run()).kind, send.mock.calls.length]).toEqual(["blocked", 1]);
    task.session().decide("denied", "Once is enough.");
    expect([(await task.run()).kind, send.mock.calls.length]).toEqual(["completed", 1]);
    expect(task.results()[1]).toContain("Once is enough.");
  });

  it("is asked for again when a hook changes the arguments that were approved", async () => {
    let n = 0;
    const { task, send } = await waiting({ before: { send: [() => ({ kind: "rewrite", value: { n: ++n } })] } });
    task.session().decide("approved");
    expect(await task.run()).toMatchObject({ kind: "blocked", call: { arguments: { n: 2 } } });
    expect(send).not.toHaveBeenCalled();
  });

  it("does not cover running the call again after a crash inside it", async () => {
    const { task, send } = await waiting();
    task.session().decide("approved");
    await runUntilKilled(task, () => send.mock.calls.length > 0);
    expect(await task.run()).toMatchObject({ kind: "blocked", call: { why: "unknown_effect" } });
    expect(send).toHaveBeenCalledOnce();
  });
});

describe("calls that never began", () => {
  it.each(["unsafe", "none"])("are asked for one after the other, with the effect %s", async (effect) => {
    const role = { tools: [tool("send", ({ to }) => `sent ${to}`, effect), look], approve: ["send"] };
    const task = newTask(role, [[call("send", { to: 1 }), call("send", { to: 2 }), call("look")], submit()]);
    for (const [to, decision] of [
      [1, "denied"],
      [2, "approved"],
    ]) {
      expect(await task.run()).toMatchObject({ kind: "blocked", call: { why: "approval", arguments: { to } } });
      task.session().decide(decision);
    }
    expect((await task.run()).kind).toBe("completed");
    expect(task.results().slice(0, 3)).toEqual([expect.stringContaining("denied"), "sent 2", "seen"]);
  });

  it.each(["unsafe", "repeatable"])("run after a pause, with the effect %s", async (effect) => {
    const stop = new AbortController();
    const task = newTask({ tools: [look, tool("send", () => "sent", effect)] }, [
      [call("look"), call("send")],
      submit(),
    ]);
    await task.run({ signal: stop.signal, onEvent: ({ kind }) => kind === "tool_result" && stop.abort() });
    await task.run();
    expect(task.results().slice(0, 2)).toEqual(["seen", "sent"]);
  });
});

describe("notes", () => {
  const note = (id) => ({ id, origin: "operator", text: `note ${id}` });

  it("are delivered when forty wait and turns are infinite", async () => {
    const notes = Array.from({ length: 40 }, (_, index) => note(index + 1));
    const letterbox = { after: (id) => notes.slice(id) };
    const task = newTask({ profile: "Standing", budget: { turns: "infinite" } }, [call("idle")], { letterbox });
    await task.run();
    expect(task.requests.map(({ messages }) => messages.at(-1).text)).toEqual([expect.stringMatching(/note 40$/)]);
  });

  it("still wake a task when they came after its last turn", async () => {
    const notes = [];
    const step = () => (notes.push(note(1)), call("look"));
    const letterbox = { after: (id) => notes.slice(id) };
    const task = newTask({ profile: "Standing", tools: [look], budget: { turns: 1 } }, [step], { letterbox });
    expect(await task.run()).toMatchObject({ kind: "idling", wake: { notes: 0 } });
  });
});

describe("a profile's method", () => {
  const broken = (method, body) => Object.assign(new (class Odd extends Answering {})(), { [method]: body });
  const thrower = () => {
    throw new Error("oops\n    at here");
  };

  it.each(["halts", "forces", "offers", "mechanics", "nudges", "instructs"])(
    "is named when %s throws",
    async (method) => {
      const { error } = await newTask({ profile: broken(method, thrower), budget: { turns: 2 } }, () => "Hm.").run();
      expect(error).toBe(`The profile Odd failed in ${method}(): oops at here`);
    },
  );

  it.each(["supplies", "brings", "faults"])("is named at once when %s throws", (method) => {
    expect(() => newTask({ profile: broken(method, thrower) }, []).session()).toThrow(
      `Odd failed in ${method}(): oops`,
    );
  });

  it.each([
    ["offers", () => undefined],
    ["halts", () => ({ kind: "over" })],
    ["mechanics", async () => thrower()],
  ])("is named when %s gives the wrong thing", async (method, body) => {
    const { error } = await newTask({ profile: broken(method, body) }, [submit()]).run();
    expect(error).toContain(`Odd failed in ${method}()`);
  });
});

describe("a session", () => {
  it.each([
    [{}, { goal: 42 }, /goal: .*string/],
    [{}, { dir: 7 }, /dir: .*path/],
    [{}, { readRoots: "src" }, /readRoots: /],
    [{}, { exclude: ".env" }, /exclude: /],
    [{}, { write_roots: ["out"] }, /write_roots: not a known key[^]*writeRoots/],
    [{}, { signal: new AbortController() }, /signal: /],
    [{}, { model: null }, /model: /],
    [{}, { input: { n: 1n } }, /input: .*JSON/],
    [{ approve: "shell" }, {}, /role.approve: /],
    [{ tools: "read_file" }, {}, /role.tools: /],
    [{ behaviour: ["Be brief."] }, {}, /role.behaviour: /],
    [{ on_unknown_effect: "ask" }, {}, /role.on_unknown_effect: /],
  ])("refuses an option of a wrong type or name at once (%#)", (role, options, words) => {
    expect(() => newTask(role, [], options).session()).toThrow(words);
  });

  it("refuses an answer that is not text, and stays whole", async () => {
    const task = newTask({ tools: ["need_input"] }, [call("need_input", { question: "Which?" })]);
    await task.run();
    expect(() => task.session().answer(42)).toThrow("string");
    expect((await task.run()).kind).toBe("needs_input");
  });

  it("lets a Standing role idle", async () => {
    const task = newTask({ profile: "Standing" }, () => call("idle"));
    expect(await task.run()).toMatchObject({ kind: "idling", spent: { turns: 1 } });
  });

  it("keeps its folder from other users and from Git", async () => {
    const task = newTask({}, [submit()]);
    await task.run();
    expect([statSync(task.dir).mode & 0o777, readFileSync(`${task.dir}/.gitignore`, "utf8")]).toEqual([0o700, "*\n"]);
  });

  it("tells tools when the task first began, which is before any file that they write", async () => {
    const stamp = tool("stamp", (_, { workspace }) => {
      writeFileSync(`${task.home}/new.txt`, "a");
      const { began } = workspace.boundary;
      return `${began} ${statSync(`${task.home}/new.txt`).ctimeMs >= began + 1}`;
    });
    const script = [[call("stamp"), call("need_input", { question: "More?" })], call("stamp"), submit()];
    const task = newTask({ tools: [stamp, "need_input"] }, script);
    await task.run({ writeRoots: [task.home] });
    task.session().answer("Yes.");
    await task.run({ writeRoots: [task.home] });
    const [first, , second] = task.results();
    expect([first, second]).toEqual([expect.stringMatching(/^\d+ true$/), first]);
  });
});
