import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { GUIDE } from "../../packages/traversal/src/tools/guide.ts";
import { project } from "../support/cli.ts";
import { quickProject } from "../support/in-process.ts";
import { written } from "./support.ts";

const FILES = {
  "src/a.c": "void leaf() {}\nvoid even() { odd(); leaf(); }\nvoid odd() { even(); }\nvoid top() { odd(); }\n",
};

const walking = (body, touchpoints = "") => `import { defineTraversal } from "@ancalagon/traversal";
import * as v from "valibot";
export default defineTraversal({
  input: v.object({}), answer: v.unknown(), ${touchpoints}
  async walk(_, { graph, askBottomUp }) { const folder = "src"; ${body} },
});`;

const COUNTING = walking(
  'return (await graph(folder)).references.filter(({ status }) => status === "resolved").length;',
);

test("a walk with no touch points needs no model and no [traversal] table, and a gap makes it partial", async () => {
  const config = '[roles.root]\nprofile = "Deterministic"\nrun = { module = "./walk.ts", name = "default" }';
  const p = await project({ ...FILES, "src/b.py": "x = 1\n$ ?\n", "walk.ts": COUNTING, "ancalagon.toml": config });
  const { code, json } = await p.run();
  expect([code, json.value.answer]).toEqual([4, 4]);
  expect(json.value.coverage.unread).toEqual([
    { path: "src/b.py", reason: "src/b.py was not parsed in full: the parser met syntax errors in line 2." },
  ]);
});

test("the guide's bottom-up walk asks about callees first, and about a cycle together", async () => {
  const touchpoints =
    'touchpoints: { describe: { input: v.unknown(), answer: v.object({ purpose: v.string() }), instructions: "Say." } },';
  const source = walking(`${/const described = .*\}\)\);/s.exec(GUIDE)[0]} return described.length;`, touchpoints);
  const inputs = [];
  const p = await project({ ...written(source), ...FILES }, ({ messages }) => {
    const { functions, callees } = JSON.parse(/\{.*\}/s.exec(messages[0].text)[0]);
    const names = functions.map(({ name }) => name).join("+");
    inputs.push(`${names}: ${callees.map(({ name, does }) => `${name} ${does}`)}`);
    return call("submit_answer", { purpose: `does ${names}` });
  });
  expect((await p.run()).json.value).toMatchObject({ complete: true, answer: 3 });
  expect(inputs).toEqual(["leaf: ", "even+odd: leaf does leaf", "top: odd does even+odd"]);
});

test("a generated walk gets the graph in its sandbox, and with no role for asks may have no touch points", async () => {
  const config = `model.name = "scripted"\nrun.goal = "Count."\n[roles.root]\nprofile = "Answering"\ntools = ["check_traversal"]`;
  const asking = walking(
    "return 1;",
    'touchpoints: { q: { input: v.string(), answer: v.string(), instructions: "Say." } },',
  );
  const p = await quickProject({ ...FILES, "ancalagon.toml": config }, [
    call("check_traversal", { program: COUNTING }),
    call("check_traversal", { program: asking }),
    call("submit_answer", { text: "4" }),
  ]);
  await p.go();
  expect(p.results().slice(0, 2)).toEqual([
    expect.stringMatching(/^The program passes.*returns:\n4$/s),
    expect.stringContaining("traversal.role"),
  ]);
});
