import { cpSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { call } from "@ancalagon/testing";
import { parse } from "acorn";
import { full } from "acorn-walk";
import { expect, test } from "vitest";
import { BIN, launch, project, REPOSITORY } from "../support/cli.ts";

const EXAMPLE = join(REPOSITORY, "examples/traversal");
const LIBRARY = "node_modules/get-east-asian-width";

const textOf = (path) => readFileSync(join(EXAMPLE, path), "utf8");
const placeOf = ({ path, start_line, end_line }) => `${path}:${start_line}-${end_line}`;

/** Every function, named or not, by a parser that the product does not use. */
function functionsIn(path) {
  const found = [];
  full(parse(textOf(path), { ecmaVersion: "latest", sourceType: "module", locations: true }), ({ type, loc }) => {
    if (type.includes("Function")) found.push(placeOf({ path, start_line: loc.start.line, end_line: loc.end.line }));
  });
  return found;
}

const inputOf = ({ messages }) => JSON.parse(messages[0].text.split("\nInput:\n")[1]);

function describeAnew(request) {
  const { name, ...place } = inputOf(request);
  return call("submit_answer", { purpose: "Asked again.", evidence: { ...place, quote: name } });
}

test("the example catalogues every function, and a rerun in another checkout asks only about a changed file", async () => {
  const p = await project({}, describeAnew);
  const first = await launch(process.execPath, [BIN, "run", "--run-dir", p.path("run")], { cwd: EXAMPLE, env: p.env })
    .ended;

  expect(first.stderr.split("\n")[0]).toContain("recorded replies (model-written)");
  expect(first.code, first.stderr).toBe(0);
  expect(p.server.requests).toEqual([]);
  expect(p.results()[1]).toMatch(/^The program is refused.\nLine 30: TypeError/);
  expect(p.results()[2]).toMatch(/^The program passes. It would make 11 asks/);
  const { complete, coverage, answer } = JSON.parse(p.read("run/tasks/root/answer.json"));
  const sources = globSync(`${LIBRARY}/*.js`, { cwd: EXAMPLE });
  const functions = sources.flatMap(functionsIn);
  const byText = (a, b) => a.localeCompare(b);
  expect(answer.map(placeOf).toSorted(byText)).toEqual(functions.toSorted(byText));
  expect(complete).toBe(true);
  expect(coverage).toMatchObject({ asked: functions.length, answered: functions.length });
  expect(coverage.lines).toEqual({
    shown: answer.reduce((sum, entry) => sum + entry.end_line - entry.start_line + 1, 0),
    total: sources.map(textOf).join("").split("\n").length - 1,
  });
  for (const { evidence } of answer) expect(textOf(evidence.path)).toContain(evidence.quote);
  // The root submits a file that it collected in the same attempt, which a replay must find too.
  const replay = launch(process.execPath, [BIN, "replay", "--json", "--run-dir", p.path("run")], {
    cwd: EXAMPLE,
    env: p.env,
  });
  expect((await replay.ended).json).toMatchObject({ same: true });

  cpSync(join(EXAMPLE, LIBRARY), p.path(LIBRARY), { recursive: true, dereference: true });
  for (const path of sources) p.write(path, textOf(path).replaceAll("\n", "\r\n"));
  const changed = `${LIBRARY}/utilities.js`;
  p.write(changed, `${textOf(changed).replace("low = 0", "low = +0")}function added() {}\n`);
  p.write("contracts.ts", textOf("contracts.ts"));
  const config = textOf("ancalagon.toml").replace(/^recording.*/m, "");
  p.write("ancalagon.toml", config);

  const rerun = await p.cli("run", "--reuse", "run", "--run-dir", "rerun");
  expect(rerun.json).toMatchObject({ complete: true, coverage: { asked: 12, reused: 10 } });
  const asked = p.server.requests.map(inputOf).map(({ path, name }) => `${path} ${name}`);
  expect(asked.toSorted()).toEqual([`${changed} added`, `${changed} isInRange`]);

  // The program is copied out and edited, and keeps the answers that it had.
  p.write("mine.ts", p.read("rerun/tasks/root/program.ts").replace("return entries;", "return entries.slice(-1);"));
  p.write("input.json", JSON.stringify({ folder: LIBRARY }));
  const mine = '[roles.mine]\nprofile = "Deterministic"\nrun = { module = "./mine.ts", name = "default" }';
  p.write("ancalagon.toml", config.replace('role = "lead"', 'role = "mine"\ninput_file = "input.json"') + mine);
  const written = await p.cli("run", "--reuse", "rerun");
  expect(written.json).toMatchObject({ coverage: { reused: 12 }, answer: [{ name: "added" }] });
  expect(p.server.requests).toHaveLength(2);
}, 180_000);
