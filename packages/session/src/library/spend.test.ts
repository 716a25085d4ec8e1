import { call, httpError, scriptedServer } from "@ancalagon/testing";
import { describe, expect, it } from "vitest";
import { look, newTask, submit, tool } from "../../test/rig.ts";
import { Refusal } from "../index.ts";

const ENDLESS = { turns: "infinite", tool_calls: "infinite" };
const lastResult = ({ messages }) => messages.findLast(({ role }) => role === "tool").result.text;

describe("a model that repeats itself", () => {
  const no = tool("no", () => Promise.reject(new Refusal("No.")), "none");
  const looping = (step) =>
    newTask({ tools: [look, no], budget: ENDLESS }, ({ turn }) => (turn > 30 ? submit() : step(turn)));

  it.each([
    ["a refused call", () => call("nope"), 3, 6],
    ["a refused answer", () => call("submit_answer", { text: 1 }), 3, 6],
    ["a failing call, in any order of keys", (n) => call("no", n % 2 ? { a: 1, b: 2 } : { b: 2, a: 1 }), 3, 6],
    ["two failing calls by turns", (n) => call("no", { n: n % 2 }), 5, 11],
    ["a failing call beside one that tells it nothing new", () => [call("look"), call("no")], 3, 6],
  ])("is told of %s, and then stopped", async (...row) => {
    const [, step, toldAfter, turns] = row;
    const task = looping(step);
    expect(await task.run()).toMatchObject({ kind: "failed", error: expect.stringMatching(/loop/), spent: { turns } });
    expect(lastResult(task.requests[toldAfter - 1])).not.toContain("same call");
    expect(lastResult(task.requests[toldAfter])).toContain("same call");
  });

  it.each([
    ["a call that succeeds", () => call("look")],
    ["a failing call, with new work in between", (n) => [call("look", { n }), call("no")]],
    ["a failing call within one reply", (n) => (n > 1 ? submit() : Array(9).fill(call("no")))],
  ])("is told of %s, and goes on", async (_, step) => {
    const task = looping(step);
    expect((await task.run()).kind).toBe("completed");
    expect(lastResult(task.requests.at(-1))).toContain("same call");
    expect(task.results().join()).not.toContain("same call");
  });

  it("starts from none when it is tried again", async () => {
    const task = looping(() => call("no"));
    for (const _ of [1, 2]) expect((await task.run()).spent.turns).toBe(6);
  });
});

describe("a session's limits", () => {
  it("hold across resumes, until they are raised", async () => {
    const task = newTask({ budget: ENDLESS }, ({ turn }) => (turn > 4 ? submit() : call(`nope${turn}`)));
    for (const _ of [1, 2]) {
      const outcome = await task.run({ limits: { max_model_calls: 3 } });
      expect(outcome).toMatchObject({ kind: "paused", summary: expect.stringContaining("max_model_calls is 3") });
      expect(task.requests).toHaveLength(3);
    }
    expect((await task.run()).kind).toBe("completed");
  });

  it("hold by default", async () => {
    const usage = { input: 4e7, output: 0, cached: 0, estimated: false };
    const model = { name: "m", complete: async () => ({ kind: "reply", blocks: [], usage }) };
    const outcome = await newTask({ budget: ENDLESS }, [], { model }).run();
    expect(outcome).toMatchObject({ kind: "paused", spent: { turns: 3 } });
  });
});

describe("a reply that breaks off", () => {
  const text = "x".repeat(400_000);
  const event = (data) => `data: ${JSON.stringify(data)}\n\n`;
  const chat = (delta) => event({ choices: [{ delta }] });
  const clock = { now: Date.now, sleep: async () => {} };

  it.each([
    ["prose", "chat", chat({ content: text })],
    ["reasoning", "chat", chat({ reasoning_content: text })],
    ["arguments", "chat", chat({ tool_calls: [{ index: 0, id: "a", function: { name: "look", arguments: text } }] })],
    ["a body that is not streamed", "chat", `{"choices":[{"message":{"content":"${text}`],
    ["Responses", "responses", event({ type: "response.reasoning_summary_text.delta", delta: text })],
  ])("is counted, and no retry passes the limit: %s", async (_, api, body) => {
    await using server = await scriptedServer(() => ({ write: (response) => response.end(body) }));
    const model = { name: "m", base_url: server.url, api };
    const task = newTask({}, [], { model, clock, limits: { max_total_tokens: 250_000 } });
    const { summary, spent } = await task.run();
    expect(summary).toContain("max_total_tokens");
    expect(Math.round(spent.output_tokens / 1000)).toBe(300);
    await task.run();
    expect(server.requests).toHaveLength(3);
  });

  it("is counted when it times out", async () => {
    await using server = await scriptedServer(() => ({ write: (response) => response.write(chat({ content: text })) }));
    const model = { name: "m", base_url: server.url, idle_timeout_s: 0.5, max_retries: 0 };
    expect((await newTask({}, [], { model }).run()).spent.output_tokens).toBe(100_000);
  });

  it("is counted when it is aborted", async () => {
    const stop = new AbortController();
    // No socket holds this much, so most of it has been read by the time that it is all written.
    const body = chat({ content: text }).repeat(40);
    await using server = await scriptedServer(() => ({
      write: (response) => response.write(body, () => stop.abort()),
    }));
    const outcome = await newTask({}, [], { model: { name: "m", base_url: server.url }, signal: stop.signal }).run();
    expect(outcome.kind).toBe("paused");
    expect(outcome.spent.output_tokens).toBeGreaterThan(100_000);
  });
});

describe("an agent alone", () => {
  const at = (server) => ({ model: { name: "m", base_url: server.url, max_retries: 0 } });

  it.each([
    ["a 503", httpError(503)],
    ["a 500", httpError(500)],
    ["a reset", { write: (response) => response.destroy() }],
    ["a broken stream", { write: (response) => response.end('data: {"choices":[{"delta":{"content":"H"}}]}\n\n') }],
  ])("pauses for as long as every request gets %s", async (_, fault) => {
    let isDown = true;
    await using server = await scriptedServer(() => (isDown ? fault : submit()));
    const task = newTask({}, [], at(server));
    for (let tries = 0; tries < 3; tries++) expect((await task.run()).kind).toBe("paused");
    isDown = false;
    expect((await task.run()).kind).toBe("completed");
  });

  it("pauses only once for a request that fails while the server answers others", async () => {
    await using server = await scriptedServer(({ messages }) =>
      messages[0].text === "Find out." ? httpError(500) : "OK",
    );
    const task = newTask({}, [], at(server));
    expect([(await task.run()).kind, (await task.run()).kind]).toEqual(["paused", "failed"]);
  });

  it("pauses when the model goes down while an overflow is being compacted", async () => {
    const task = newTask({}, ({ turn, purpose }) => {
      if (purpose) return { kind: "unavailable", reason: "It is down." };
      return turn < 4 ? "Hm. ".repeat(500) : { kind: "overflow", reason: "Too long." };
    });
    expect(await task.run()).toMatchObject({ kind: "paused", summary: "It is down." });
  });
});

describe("a reply of 2 MB", () => {
  const huge = "again ".repeat(350_000);
  const usage = { input: 1, output: 1, cached: 0, estimated: false };
  const calling = (id, args) => ({ kind: "tool_call", id, name: "look", arguments: JSON.stringify({ args }) });

  it.each([
    ["prose", { blocks: [{ kind: "text", text: huge }] }],
    ["arguments", { blocks: [calling("a", huge)] }],
    ["many calls", { blocks: Array.from({ length: 40 }, (_, at) => calling(`c${at}`, huge.slice(at, 50_000))) }],
    ["reasoning", { blocks: [calling("a", "")], opaque: { source: "m", data: huge } }],
  ])("is kept whole, and cut in every later request: %s", async (_, reply) => {
    const sizes = [];
    async function complete({ turn, messages }) {
      sizes.push(JSON.stringify(messages).length);
      return { kind: "reply", usage, ...(turn === 1 ? reply : { blocks: [calling(`t${turn}`, turn)] }) };
    }
    const task = newTask({ tools: [look], budget: { turns: 3 } }, [], { model: { name: "m", complete } });
    await task.run();
    expect(Math.max(...sizes)).toBeLessThan(120_000);
    expect(JSON.stringify(task.lines("transcript")[1]).length).toBeGreaterThan(1_900_000);
  });
});
