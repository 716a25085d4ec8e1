import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { normaliseHypothesis } from "@ancalagon/contracts";
import { call, scriptedModel } from "@ancalagon/testing";
import { expect, it, onTestFinished, vi } from "vitest";
import { NO_BUS, sessionFor } from "./index.ts";

const idle = call("idle");
const receipt = (hypothesis) =>
  call("submit_receipt", { hypothesis, baseline: "b", candidate: "c", evidence: "It is improved." });
const goOn = () => ({ kind: "continue" });

function lab(role, script, options = {}) {
  const dir = mkdtempSync(`${tmpdir()}/rounds-`);
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const model = scriptedModel(script);
  const bus = { ...NO_BUS, requireWaker: async () => undefined };
  const session = sessionFor({ role: { profile: "Experiment", ...role }, goal: "Tune.", model, dir, bus, ...options });
  const toEnd = async () => {
    const outcome = await session.run();
    return outcome.kind === "idling" ? toEnd() : outcome;
  };
  return { dir, model, run: () => session.run(), toEnd, told: () => model.requests.at(-1).messages.at(-1) };
}

it("runs the fitness function after each round, also one that used its budget up, until it stops", async () => {
  const kinds = ["continue", "wait", "stop"];
  const fitness = ({ number }, { rounds }) => ({ kind: kinds[number - 1], score: rounds.length, comment: "warm" });
  const role = { profile: "Standing", fitness, budget: { turns: 1 }, wake_after_s: 60 };
  const { run, told } = lab(role, [idle, "prose", idle]);
  expect([(await run()).wake.after_s, (await run()).wake.after_s]).toEqual([0, 60]);
  expect(told().text).toBe("Round 1 is over: score 0. warm");
  expect(await run()).toMatchObject({ kind: "completed", value: { stopped_by: "fitness", rounds: { length: 3 } } });
});

it.each([
  [{ max: 2 }, "rounds.max", 2],
  [{ max_tokens: 1 }, "rounds.max_tokens", 1],
])("stops at the cap %o", async (rounds, cap, length) => {
  const outcome = await lab({ profile: "Standing", fitness: goOn, rounds }, () => idle).toEnd();
  expect(outcome).toMatchObject({ kind: "exhausted", value: { stopped_by: cap, rounds: { length } } });
});

it("takes the verdict from the function, counts no repeat, and names three empty rounds as a failure", async () => {
  const fitness = vi.fn(goOn);
  const script = [receipt("Cache the table."), receipt("  cache THE table!"), idle, idle, idle, receipt("Sort it.")];
  const { toEnd, run, model } = lab({ fitness }, script);
  expect(await toEnd()).toMatchObject({ kind: "failed", error: expect.stringMatching(/^no_new_receipt/) });
  expect(model.requests[1].messages.at(-1).text).toBe("Round 1 is over: inconclusive. Tried: cache the table.");
  expect(model.requests[2].messages.at(-1).result.text).toContain("a repeat does not count");
  expect(fitness).toHaveBeenCalledOnce();
  expect((await run()).summary).toContain("Round 5 is over");
});

it("tells hypotheses apart by their signs, in any script", () => {
  const distinct = ["x < 1", "x > 1", "x < -1", "x < 1.5", "x < 15", "缓存表", "排序表"];
  expect(new Set(distinct.map(normaliseHypothesis)).size).toBe(distinct.length);
  expect(normaliseHypothesis("Ｃafe\u0301,  well-made.")).toBe("café well made");
});

it.each([
  ["throws", () => Promise.reject(new Error("no compiler"))],
  ["gives no judgement", () => ({ kind: "stop", score: Number.NaN })],
])("fails when the function %s, and judges the same receipt on a retry", async (_, broken) => {
  const fitness = vi.fn(() => ({ kind: "stop", verdict: "improved" })).mockImplementationOnce(broken);
  const { run, model } = lab({ fitness, wake_after_s: 60 }, [receipt("One.")]);
  expect((await run()).error).toContain("The fitness function failed on round 1");
  expect((await run()).value.rounds).toEqual([{ number: 1, hypothesis: "One.", verdict: "improved" }]);
  expect(model.requests).toHaveLength(1);
});

it("does not judge a round again when only its outcome was lost", async () => {
  const fitness = vi.fn(() => ({ kind: "wait" }));
  const { run, dir, model } = lab({ fitness }, [receipt("One.")]);
  const { summary } = await run();
  rmSync(`${dir}/outcome-1.json`);
  expect(await run()).toMatchObject({ kind: "idling", summary });
  expect([fitness.mock.calls.length, model.requests.length]).toEqual([1, 1]);
});
