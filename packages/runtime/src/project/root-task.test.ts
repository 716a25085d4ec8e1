import { parseConfig } from "@ancalagon/config";
import { expect, test } from "vitest";
import { chooseRootRole, lacksGoal } from "./root-task.ts";

const FUNCTION = { profile: "Deterministic", run: { module: "./a.ts", name: "a" } };

function configure(names, run = {}, role: object = { profile: "Answering" }) {
  return parseConfig({ run, roles: Object.fromEntries(names.map((name) => [name, role])) }).config;
}

test.for([
  [["a"], undefined, "a"],
  [["a", "root"], undefined, "root"],
  [["a", "root"], "a", "a"],
])("of the roles %j, with run.role %j, the root's is %s", ([names, role, chosen]) => {
  expect(chooseRootRole(configure(names, { role }))).toEqual({ value: chosen, faults: [] });
});

test.for([
  [[], undefined, "roles", "there are none"],
  [["a", "b"], undefined, "run.role", "name the first agent's role: a, b"],
  [["reader"], "reder", "run.role", "Did you mean reader?"],
  [["a"], "constructor", "run.role", "there is no role constructor"],
])("the roles %j, with run.role %j, have a fault at %s", ([names, role, key, words]) => {
  expect(chooseRootRole(configure(names, { role }))).toEqual({
    faults: [{ key, message: expect.stringContaining(words) }],
  });
});

test.for([
  [{}, undefined, true],
  [{ goal: "Go." }, undefined, false],
  [{ goal_file: "goal.md" }, undefined, false],
  [{ input_file: "input.json" }, undefined, false],
  [{}, FUNCTION, false],
])("[run] as %j, for the role %j, lacks a goal: %s", ([run, role, lacks]) => {
  expect(lacksGoal(configure(["a"], run, role))).toBe(lacks);
});
