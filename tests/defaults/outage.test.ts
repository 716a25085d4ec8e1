import { call, httpError } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { until } from "../support/cli.ts";
import { quickProject } from "../support/in-process.ts";

const config = (limits = "", model = "max_retries = 0") => `
[model]
name = "m"
${model}
[limits]
max_concurrent_agents = 1
${limits}
[run]
role = "lead"
goal = "LEAD"
[roles.lead]
profile = "Answering"
tools = ["delegate_worker", "collect_task"]
[roles.worker]
profile = "Answering"
`;

const NAMES = ["a", "b", "c"];
const answer = call("submit_answer", { text: "done" });
const LEAD = [
  [...NAMES.map((name) => call("delegate_worker", { task_id: name, goal: name })), call("idle", { until: "all" })],
  [call("collect_task"), answer],
];

/** A lead with three workers, on a server whose `fault` may take any request by its first message. */
function team(fault) {
  return quickProject({ "ancalagon.toml": config() }, ({ messages: [{ text }], turn, body }) => {
    return fault(text, body) ?? (text === "LEAD" ? LEAD[turn - 1] : answer);
  });
}

const failedIn = (p) => NAMES.filter((name) => p.task(name).status === "failed");

const FAULTS = [
  ["a 503", httpError(503)],
  ["a reset", { write: (response) => response.destroy() }],
  ["a 403", httpError(403)],
  ["a 429", httpError(429)],
  [
    "a 400 about a budget",
    { write: (response) => httpError(400, `Budget exceeded! Cost: ${Math.random()}`).write(response) },
  ],
  ["a 424 with a web page", httpError(424, "<html>Bad gateway config</html>")],
];

test.each(FAULTS)("%s for every request from the middle of a run pauses it, and it continues", async (_, fault) => {
  let state = "up";
  const p = await team((text) => {
    if (text === "b" && state === "up") state = "down";
    return state === "down" ? fault : undefined;
  });
  for (let tries = 0; tries < 2; tries++) expect((await p.go()).outcome.kind).toBe("paused");
  state = "mended";
  expect((await p.go()).outcome.kind).toBe("completed");
  expect(failedIn(p)).toEqual([]);
});

test.each(["a", "c"])("a request that keeps failing while others succeed fails only its task, %s", async (name) => {
  const p = await team((text) => (text === name ? httpError(503) : undefined));
  expect((await p.go()).outcome.kind).toBe("completed");
  expect(failedIn(p)).toEqual([name]);
});

test.each([
  ["a 403", httpError(403, "<html>Blocked</html>"), ["completed"]],
  ["a 400", httpError(400, "Blocked"), ["completed"]],
  ["a 429", httpError(429, "Blocked"), ["paused", "completed"]],
])("%s for one request alone fails only its task, with the cause", async (_, fault, endings) => {
  const p = await team((text) => (text === "c" ? fault : undefined));
  for (const kind of endings) expect((await p.go()).outcome.kind).toBe(kind);
  expect([failedIn(p), p.task("c").summary]).toEqual([["c"], expect.stringContaining("Blocked")]);
});

test("a limit on tokens fails nothing, though small requests pass it and others use up each allowance", async () => {
  let allowance = 0;
  const p = await team((text, body) =>
    text === "LEAD" || JSON.stringify(body).length < 500 || allowance-- > 0 ? undefined : httpError(429),
  );
  for (allowance of [1, 0, 1, 0, 0]) expect((await p.go()).outcome.kind).toBe("paused");
  allowance = Infinity;
  expect([(await p.go()).outcome.kind, failedIn(p)]).toEqual(["completed", []]);
});

test("a rate limit that lifts just long enough for the test request fails nothing", async () => {
  let [isLimited, allowance] = [true, 1];
  const p = await team((text) => {
    if (!isLimited || text === "LEAD" || text === "a" || text === "b") return undefined;
    return text !== "c" && allowance-- > 0 ? undefined : httpError(429);
  });
  for (const _ of [1, 2]) expect((await p.go()).outcome.kind).toBe("paused");
  isLimited = false;
  expect([(await p.go()).outcome.kind, failedIn(p), allowance]).toEqual(["completed", [], -1]);
});

test("a test request that is refused for a reason of its own does not make an outage of a 400", async () => {
  const p = await team((text) => {
    if (text === "c") return httpError(400, "Bad content");
    return ["LEAD", ...NAMES].includes(text) ? undefined : httpError(400, "Too short");
  });
  expect([(await p.go()).outcome.kind, failedIn(p)]).toEqual(["completed", ["c"]]);
});

test("a reply counts while it arrives, so that a kill cannot lose it, and its real usage replaces the estimate", async () => {
  const event = (data) => `data: ${JSON.stringify(data)}\n\n`;
  const opened = Promise.withResolvers();
  const toml = config("max_model_calls = 1", "price = { input = 0, output = 1000 }");
  const p = await quickProject({ "ancalagon.toml": toml }, () => ({ write: opened.resolve }));
  const totals = () => p.look(({ bus }) => bus.totals());
  const run = p.go();
  const response = await opened.promise;
  response.write(event({ choices: [{ delta: { content: "x".repeat(4000) } }] }));
  await until(async () => (await totals()).tokens > 1000);
  expect((await totals()).cost).toBe(1);
  response.end(
    event({ choices: [{ delta: {}, finish_reason: "stop" }], usage: { prompt_tokens: 100, completion_tokens: 500 } }),
  );
  await run;
  expect(await totals()).toEqual({ calls: 1, tokens: 600, cost: 0.5 });
});

test("an outage that ends just as the retries do fails nothing", async () => {
  const faults = [httpError(503)];
  const p = await team((text) => (text === "b" ? faults.pop() : undefined));
  expect((await p.go()).outcome.kind).toBe("completed");
  expect(failedIn(p)).toEqual([]);
});

test("replies that break off count against the run's limits", async () => {
  const half = `data: ${JSON.stringify({ choices: [{ delta: { content: "x".repeat(400_000) } }] })}\n\n`;
  const toml = config("max_total_tokens = 150_000", "price = { input = 0, output = 10 }");
  const p = await quickProject({ "ancalagon.toml": toml }, () => ({ write: (response) => response.end(half) }));
  expect((await p.go()).outcome.summary).toContain("max_total_tokens");
  expect(p.query("select status, output_tokens, estimated, cost from model_calls")).toEqual(
    [1, 2].map(() => ({ status: "failed", output_tokens: 100_000, estimated: 1, cost: 1 })),
  );
});
