import { contractFromSchema } from "@ancalagon/contracts";
import { expect, test } from "vitest";
import { makeConfigJsonSchema, parseConfig } from "./index.ts";

const schema = JSON.parse(JSON.stringify(makeConfigJsonSchema()));

const reference = { module: "./mine.ts", name: "Mine" };
const role = (more) => ({ roles: { a: { profile: "Answering", ...more } } });

test.for([
  [{}, undefined],
  [role({ profile: reference, tools: ["read_file", reference], budget: { turns: "infinite" } }), undefined],
  [{ model: { name: "m", base_url: "http://127.0.0.1:9/v1" }, spawner: { options: { any: [1] } } }, undefined],
  [{ limits: { max_dept: 1 } }, "limits.max_dept"],
  [{ limits: { max_depth: 0 } }, "limits.max_depth"],
  [{ models: { small: { name: "m", api: "soap" } } }, "models.small.api"],
  [{ roles: { a: {} } }, "roles.a.profile"],
  [role({ tools: [{ module: "./mine.ts" }] }), "roles.a.tools[0].name"],
  [role({ budget: { turns: "many" } }), "roles.a.budget.turns"],
])("the JSON Schema and the parser agree on %j", ([config, fault]) => {
  expect(parseConfig(config).faults.map(({ key }) => key)).toEqual(fault ? [fault] : []);
  expect(contractFromSchema(schema).parse(config).kind).toBe(fault ? "invalid" : "valid");
});

test("every unknown key of a table is listed, each with the nearest real one", () => {
  const { faults, config } = parseConfig({ limits: { max_dept: 1, agent_timeout: 2, max_model_calls: 7 } });
  expect(faults).toEqual([
    { key: "limits.max_dept", message: "unknown key. Did you mean max_depth?" },
    { key: "limits.agent_timeout", message: "unknown key. Did you mean agent_timeout_s?" },
  ]);
  expect(config.limits).toMatchObject({ max_depth: 3, max_model_calls: 7 });
});

test.for([
  [{ mcp: { ghidra: { command: ["python"] } }, line_rules: {}, traversal: {} }, undefined, []],
  [{ limit: { max_depth: 1 }, goal: "Find it." }, undefined, ["limit", "goal"]],
  [{ mcp: {} }, {}, ["mcp"]],
])("%j with the add-on tables %j has the faults %j", ([config, tables, keys]) => {
  expect(parseConfig(config, tables).faults.map(({ key }) => key)).toEqual(keys);
});
