import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { defineTool, sessionFor } from "@ancalagon/session";
import { call, scriptedModel } from "@ancalagon/testing";
import { type } from "arktype";
import { expect, test } from "vitest";
import { z } from "zod";
import * as mini from "zod/mini";
import { project } from "./support/cli.ts";

const isEven = (port) => port % 2 === 0;

async function runWith(role, script) {
  const p = await project({});
  const model = scriptedModel(script);
  const outcome = await sessionFor({
    role: { profile: "Answering", ...role },
    goal: "Go.",
    model,
    dir: p.path("task"),
  }).run();
  const results = model.requests.at(-1).messages.flatMap(({ result }) => result?.text ?? []);
  return { outcome, results, tools: model.requests[0].tools };
}

test.each([
  ["zod", z.object({ ports: z.array(z.number().refine(isEven)), name: z.string().transform((name) => name.length) })],
  ["ArkType", type({ ports: type("number").narrow(isEven).array(), name: type("string").pipe((name) => name.length) })],
])(
  "a schema of %s is shown to the model, checks its answer and a tool's arguments, and gives its output",
  async (_, schema) => {
    const measure = defineTool({
      name: "measure",
      description: "",
      input: schema,
      effect: "none",
      run: ({ name }) => name,
    });
    const good = { ports: [80], name: "web" };
    const { outcome, results, tools } = await runWith({ answer: schema, tools: [measure] }, [
      call("measure", good),
      call("submit_answer", { ...good, ports: [80, 81] }),
      call("submit_answer", { ...good, more: 1 }),
      call("submit_answer", good),
    ]);
    expect(outcome.value).toEqual({ ports: [80], name: 3 });
    expect(results).toEqual([
      "3",
      expect.stringContaining("ports.1: "),
      expect.stringContaining("more: not a known key"),
    ]);
    expect(tools.find(({ name }) => name === "submit_answer").parameters.properties.name).toEqual({ type: "string" });
  },
);

test("a schema that holds itself still does so inside the wrapper of a value that is no object", async () => {
  const Tree = z.array(
    z.object({
      name: z.string(),
      get kids() {
        return Tree;
      },
    }),
  );
  const value = [{ name: "a", kids: [{ name: "b", kids: [] }] }];
  const wrong = [{ name: "a", kids: [{ name: "b", kids: [], more: 1 }] }];
  const { outcome, results } = await runWith(
    { answer: Tree },
    [wrong, value].map((each) => call("submit_answer", { value: each })),
  );
  expect([outcome.value, results]).toEqual([value, [expect.stringContaining("0.kids.0.more: not a known key")]]);
});

test("a schema that gives no JSON Schema, or is async, is refused with the reason", async () => {
  await expect(runWith({ answer: mini.object({}) }, [])).rejects.toThrow("gives a JSON Schema");
  const { outcome, results } = await runWith({ answer: z.object({}).refine(async () => true) }, [
    call("submit_answer"),
  ]);
  expect([outcome.kind, JSON.stringify([outcome, results])]).toEqual([
    "failed",
    expect.stringContaining("must not be async"),
  ]);
});

test("a config's module may export such schemas", async () => {
  const toml = `model.name = "m"
run = { role = "lead", goal = "Go.", input_file = "input.json" }
[roles.lead]
profile = "Answering"
input = { module = "./shapes.ts", name = "Input" }
answer = { module = "./shapes.ts", name = "Answer" }`;
  const shapes = `import { type } from "arktype";
import { z } from "zod";
export const Input = z.object({ host: z.string() });
export const Answer = type({ port: "number < 65536" });`;
  const files = { "ancalagon.toml": toml, "shapes.ts": shapes, "input.json": '{"host":"a"}' };
  const p = await project(
    files,
    [84_430, 8443].map((port) => call("submit_answer", { port })),
  );
  symlinkSync(join(import.meta.dirname, "node_modules"), p.path("node_modules"));
  expect((await p.run()).json.value).toEqual({ port: 8443 });
});
