import { describe, expect, it } from "vitest";
import { Answering, AnsweringAsFile, Experiment, Reviewing, Standing } from "./index.ts";

const child = (status) => ({ task: "a", status, summary: "", awaited: true, collected: false, event: 1 });
const turnWith = (facts) => ({ isLast: false, tools: ["submit_answer"], children: [], hasNews: false, ...facts });
const submitted = (isError) => [{ name: "submit_answer", isError }];

describe("halts", () => {
  it.each([
    ["lets a turn go on while there is budget", Answering, { children: [child("running")] }, undefined],
    ["lets the last turn answer when no child works", Answering, { isLast: true }, undefined],
    ["idles on the last turn while a child works", Answering, { isLast: true, children: [child("running")] }, "idling"],
    ["idles on the last turn when there is news", Answering, { isLast: true, hasNews: true }, "idling"],
    ["lets a Standing role work while there is budget", Standing, {}, undefined],
    ["rests a Standing role when its budget is spent", Standing, { isLast: true }, "idling"],
    ["ends an Experiment's round when its budget is spent", Experiment, { isLast: true }, "idling"],
    ["lets a reviewer take its first turn", Reviewing, { lastCalls: undefined }, undefined],
    ["fails a reviewer that called nothing", Reviewing, { lastCalls: [] }, "failed"],
    ["fails a reviewer whose verdict was invalid", Reviewing, { lastCalls: submitted(true) }, "failed"],
    ["forgives a reviewer a failed look", Reviewing, { lastCalls: [{ name: "read_file", isError: true }] }, undefined],
  ])("%s", (...[, Kind, facts, expected]) => {
    expect(new Kind().halts(turnWith(facts))?.kind).toBe(expected);
  });
});

describe("forces", () => {
  it.each([
    ["nothing while there is budget", Answering, {}, undefined],
    ["the submit on the last turn", Answering, { isLast: true }, "submit_answer"],
    ["the file's submit", AnsweringAsFile, { isLast: true, tools: ["submit_answer_as_file"] }, "submit_answer_as_file"],
    ["nothing of a role that cannot answer", Standing, { isLast: true, tools: ["idle"] }, undefined],
  ])("%s", (...[, Kind, facts, expected]) => {
    expect(new Kind().forces(turnWith(facts))).toBe(expected);
  });
});
