import { expect, test } from "vitest";
import { check, quickProject } from "../support/in-process.ts";

const CONFIG = `model.name = "m"
dispatcher.enabled = true
[run]
goal = "Stand by."
input_file = "in.json"
[roles.desk]
profile = "Standing"
budget = { turns = 0 }
`;

async function readInput(json) {
  const p = await quickProject({ "ancalagon.toml": CONFIG, "in.json": json });
  return check(p.host, { config: p.path("ancalagon.toml") });
}

test.for([
  ["9007199254740993", "9007199254740992"],
  ["-9007199254740993", "-9007199254740992"],
  ["1e400", "Infinity"],
  ["1e-400", "0"],
  ["1234567890123456.789", "1234567890123456.8"],
])("%s in input_file is refused, with its place", async ([written, held]) => {
  await expect(readInput(`{"text": "t", "rows": [1, {"id": ${written}}]}`)).rejects.toThrow(
    `rows[1].id: ${written} would become ${held}`,
  );
});

test("a number that is only spelled another way is accepted", async () => {
  const numbers = `[0.1, 1.50, 1E2, -0.0, 0e9, 9007199254740992, 100000000000000000000000, 5e-324, "9007199254740993"]`;
  expect((await readInput(`{"text": "t", "numbers": ${numbers}}`)).rootTask.input.numbers).toEqual(JSON.parse(numbers));
});

test("an input that is nested too deep to store is refused", async () => {
  const deep = `{"text": "t", "deep": ${"[".repeat(20_000)}${"]".repeat(20_000)}}`;
  await expect(readInput(deep)).rejects.toThrow(/in\.json .*deep/);
});

test("dispatch --input refuses a number that would change, and queues nothing", async () => {
  const p = await quickProject({ "ancalagon.toml": CONFIG, "in.json": '{"text": "t"}' });
  await p.go();
  const input = '{"text": "t", "id": 9007199254740993}';
  const { code, stderr } = await p.on("dispatch", "--role", "desk", "--goal", "g", "--key", "k", "--input", input);
  expect([code, p.task("job+k")]).toEqual([2, undefined]);
  expect(stderr).toContain("id: 9007199254740993 would become");
});
