import { call, httpError } from "@ancalagon/testing";
import { expect, test } from "vitest";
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
  return quickProject({ "ancalagon.toml": config() }, ({ messages: [{ text }], turn }) => {
    return fault(text) ?? (text === "LEAD" ? LEAD[turn - 1] : answer);
  });
}

const failedIn = (p) => NAMES.filter((name) => p.task(name).status === "failed");

const FAULTS = [
  ["a 503", httpError(503)],
  ["a reset", { write: (response) => response.destroy() }],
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
