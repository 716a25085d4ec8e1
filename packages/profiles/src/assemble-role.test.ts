import { defineTool } from "@ancalagon/tools";
import * as v from "valibot";
import { expect, it } from "vitest";
import { assembleRole, defineRun, requireLoneRole } from "./index.ts";

const Text = v.object({ text: v.string() });
const run = defineRun({ input: Text, answer: Text, run: (input) => input });
const fitness = () => ({ kind: "stop" });
const review = { role: "critic", max_rejections: 3 };
const tool = (name, effect?) => defineTool({ name, description: name, input: Text, effect, run: () => "" });

it.each([
  ["Answering", {}, ["submit_answer", "idle"]],
  ["AnsweringAsFile", {}, ["submit_answer_as_file", "idle"]],
  ["Standing", {}, ["idle"]],
  ["Experiment", { fitness }, ["submit_receipt", "idle"]],
  ["Reviewing", {}, ["submit_answer", "idle"]],
  ["Deterministic", { run }, ["submit_answer"]],
])("gives a sound %s role the tools that its profile brings", (profile, keys, tools) => {
  const { role, faults } = assembleRole({ profile, ...keys });
  expect([[...role.tools.keys()], faults]).toEqual([tools, []]);
});

it.each([
  ["a function under another profile", "Answering", { run }, "run"],
  ["delegating with no way to collect", "Answering", { tools: [tool("delegate_scout")] }, "tools"],
  ["an unknown tool", "Answering", { tools: ["teleport"] }, "tools"],
  ["a value that is no tool", "Answering", { tools: [{ name: "half" }] }, "tools"],
  ["a submit that is named", "Answering", { tools: ["submit_answer"] }, "tools"],
  ["a tool that the profile brings", "Answering", { tools: ["idle"] }, "tools"],
  ["two tools of one name", "Answering", { tools: ["read_file", tool("read_file")] }, "tools"],
  ["a hook on a tool that it lacks", "Answering", { before: { shell: [] } }, "before.shell"],
  ["approval of a tool that it lacks", "Answering", { approve: ["shell"] }, "approve"],
  ["rounds in a role that answers", "Answering", { fitness }, "fitness"],
  ["an answer that is no schema", "Answering", { answer: { type: "object" } }, "answer"],
  ["a misspelt budget", "Answering", { budget: { turn: 3 } }, "budget"],
  ["caps on rounds with no fitness function", "Standing", { rounds: { max: 3 } }, "rounds"],
  ["a review of no answer", "Standing", { review }, "review"],
  ["an experiment with no fitness function", "Experiment", {}, "fitness"],
  ["a reviewer's own contract", "Reviewing", { answer: Text }, "answer"],
  ["a missing function", "Deterministic", {}, "run"],
  ["a contract beside the function's", "Deterministic", { run, input: Text }, "input"],
  ["an unsafe tool for a function", "Deterministic", { run, tools: [tool("send")] }, "tools"],
  ["a function that would ask", "Deterministic", { run, tools: ["need_input"] }, "tools"],
  ["approval of a function's calls", "Deterministic", { run, approve: ["submit_answer"] }, "approve"],
])("reports %s", (...[, profile, keys, key]) => {
  expect(assembleRole({ profile, ...keys }).faults.map((fault) => fault.key)).toEqual([key]);
});

it("reports the faults of the profile, the keys and the tools together", () => {
  const { role, faults } = assembleRole({ profile: "Asking", behaviour: 7, tools: ["teleport"] });
  expect([role, faults.map(({ key }) => key)]).toEqual([undefined, ["profile", "behaviour", "tools"]]);
});

it("refuses a review for an agent that runs alone", () => {
  expect(() => requireLoneRole({ profile: "Answering", review })).toThrow("role.review: unknown key");
});
