import { renameSync } from "node:fs";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { project } from "../support/cli.ts";

const CODE = {
  "one/a.py": "def first():\n    return helper()\n\ndef second():\n    return 2\n\ndef third():\n    return 3\n",
  "one/b.py": "def helper():\n    return 1\n",
};

const PROGRAM = `import { defineTraversal, Evidence } from "@ancalagon/traversal";
import * as v from "valibot";
const Place = v.object({ name: v.string(), path: v.string(), start_line: v.number(), end_line: v.number() });
export default defineTraversal({
  input: v.object({}),
  answer: v.unknown(),
  touchpoints: { q: { input: Place, answer: v.object({ evidence: v.array(Evidence), line: v.optional(v.number()) }), instructions: "Quote.",
    show: ({ path, start_line, end_line }) => [{ path, start_line, end_line }] } },
  walk: async (_, { outline, askAll }) => (await askAll("q", await outline("one", ["a.py"]))).map((reply) => reply.answer),
});`;

const config = (root) => `model.name = "scripted"
spawner.name = "inProcessSpawner"
workspace.read_roots = ["${root}"]
run.goal = "LEAD"
traversal.role = "asked"
roles.root = { profile = "Answering", tools = ["check_traversal", "run_traversal", "collect_task", "query_json"] }
[roles.asked]
profile = "Answering"
tools = ["find_symbol", "read_file"]
before.submit_answer = [{ module = "@ancalagon/tools", name = "evidenceResolves" }]`;

const WRITTEN = config("one").replace(
  /^roles.root.*/m,
  'roles.root = { profile = "Deterministic", run = { module = "./walk.ts", name = "default" } }',
);

const cite = (path, line, quote) => ({ path, start_line: line, end_line: line, quote });
const inputOf = ({ messages }) => JSON.parse(messages[0].text.split("\nInput:\n")[1]);

function respond(request) {
  const { name, path, start_line } = inputOf(request);
  const own = cite(path, start_line, `def ${name}`);
  if (name !== "first")
    return call("submit_answer", { evidence: [own], line: name === "third" ? start_line : undefined });
  const looks = [
    call("find_symbol", { name: "helper" }),
    call("find_symbol", { name: "absent" }),
    call("read_file", { path, start_line: 4, line_count: 2 }),
  ];
  return request.turn === 1 ? looks : call("submit_answer", { evidence: [own, cite("one/b.py", 1, "def helper")] });
}

test("moved lines, a new file and another checkout shift an answer's citations and ask nothing", async () => {
  const lead = [
    call("check_traversal", {
      program: PROGRAM.replace("a.py", "b.py").replace("reply.answer)", "reply.oops.answer)"),
    }),
    call("check_traversal", { edits: [{ old: "Place", new: "" }] }),
    call("check_traversal", {
      edits: [
        { old: ".oops", new: "" },
        { old: "b.py", new: "a.py" },
      ],
    }),
    ({ messages }) => call("query_json", { path: /\.task\S+json/.exec(messages.at(-1).text)[0], filter: "length" }),
    call("run_traversal", { task_id: "walk" }),
    call("idle"),
    call("collect_task"),
    call("submit_answer", { text: "Done." }),
  ];
  const p = await project({ ...CODE, "ancalagon.toml": config("one") }, { LEAD: lead, "Quote.": [respond, respond] });
  expect((await p.run()).code).toBe(0);
  const [, ambiguous, passed, queried] = p.results();
  expect(ambiguous).toContain("`old` occurs more than once");
  expect(queried.trim()).toBe("3");
  const firsts = p.server.requests.filter(
    (request) => request.turn === 1 && request.messages[0].text.startsWith("Quote."),
  );
  const sent = firsts.reduce((sum, { body }) => sum + JSON.stringify([body.messages, body.tools]).length / 4, 0);
  const forecast = Number(/about ([\d,]+) tokens/.exec(passed)[1].replace(",", ""));
  expect(Math.abs(forecast / sent - 1)).toBeLessThan(0.1);
  expect(firsts[0].body.tools.map((tool) => tool.function.name)).toEqual(["find_symbol", "read_file", "submit_answer"]);
  expect((await p.on("replay", "--json")).json.same).toBe(true);

  renameSync(p.path("one"), p.path("twö"));
  p.write("ancalagon.toml", config("twö"));
  for (const name of ["a", "b"]) p.write(`twö/${name}.py`, `# A header.\n\n${CODE[`one/${name}.py`]}`);
  p.write("twö/new.py", "def unrelated(): pass\n");
  p.write("twö/notes.md", "No parser reads this.\n");
  const before = p.server.requests.length;
  const { json } = await p.cli("run", "--reuse", "run", "--run-dir", "rerun");

  // Nothing says whose line the third answer's number is, so that one cannot be shifted.
  expect(p.server.requests.slice(before).map((request) => inputOf(request).name)).toEqual(["third"]);
  expect(json.answer.map(({ evidence }) => evidence)).toEqual([
    [cite("twö/a.py", 3, "def first"), cite("twö/b.py", 3, "def helper")],
    [cite("twö/a.py", 6, "def second")],
    [cite("twö/a.py", 9, "def third")],
  ]);

  p.write("twö/new.py", "def absent(): pass\n");
  const { asks } = (await p.cli("run", "--reuse", "rerun", "--dry-run", "--json")).json;
  expect(asks).toMatchObject([
    { input: { name: "first" }, why: expect.stringContaining('find_symbol {"name":"absent"}') },
  ]);
});

test("an ask shows bytes, and COBOL without its padding, and a quote of either holds", async () => {
  const card = (number, code) => `${`00${number}00 ${code}`.padEnd(72)}PAYROLL1`;
  const cards = [card(11, "PROCEDURE DIVISION."), card(12, "    IF A > 1"), card(13, "        MOVE 'X  Y' TO B.")];
  const walk = `import { defineTraversal, Evidence } from "@ancalagon/traversal";
import * as v from "valibot";
export default defineTraversal({
  input: v.object({}), answer: v.unknown(),
  touchpoints: { q: { input: v.null(), answer: v.object({ evidence: v.array(Evidence) }), instructions: "Quote.",
    show: () => [{ path: "P.cbl" }, { path: "data.bin", offset: 2, length: 4 }, { path: "min.js", offset: 4, length: 3 }] } },
  walk: (_, { ask }) => ask("q", null),
});`;
  const toml = WRITTEN.replace('"one"', '"."');
  const evidence = [
    { path: "P.cbl", start_line: 2, end_line: 3, quote: "IF A > 1\n MOVE 'X  Y' TO B." },
    { path: "min.js", offset: 4, length: 3, quote: "a=1" },
  ];
  const files = { "P.cbl": cards.join("\r\n"), "data.bin": Buffer.from([9, 9, 0, 1, 72, 73, 9]), "min.js": "var a=1;" };
  const p = await project({ ...files, "walk.ts": walk, "ancalagon.toml": toml }, [call("submit_answer", { evidence })]);
  const { value } = (await p.run()).json;

  const [{ messages }, ...others] = p.server.requests;
  expect(others).toEqual([]);
  expect(messages[0].text).toContain("1\tPROCEDURE DIVISION.\n2\t  IF A > 1\n3\t    MOVE 'X  Y' TO B.\n");
  expect(messages[0].text).toMatch(/data.bin, 4 bytes from offset 2:\n2 +00 01 48 49 +\|..HI\|/);
  expect(messages[0].text).toContain("min.js, 3 bytes from offset 4:\na=1\n");
  expect(value.answer.answer.evidence[0].quote).toBe(cards.slice(1).join("\n"));
  expect(value.coverage).toMatchObject({ bytes: { shown: 7, total: 15 }, files: { shown: 3, total: 3 } });
});

test("twins keep their own answers, also when one moves into the other's place", async () => {
  const source = ["Reader", "Writer"].map((name) => `class ${name}:\n    def close(self):\n        pass\n`).join("");
  const walk = PROGRAM.replace('["a.py"])', '["a.py"]).then((all) => all.filter(({ name }) => name === "close"))');
  const p = await project({ "one/a.py": source, "walk.ts": walk, "ancalagon.toml": WRITTEN }, (request) => {
    const { path, start_line } = inputOf(request);
    const owner = start_line === 2 ? "Reader" : "Writer";
    return request.turn === 1
      ? call("find_symbol", { name: "close" })
      : call("submit_answer", { evidence: [cite(path, start_line - 1, `class ${owner}`)] });
  });
  await p.run();
  p.write("one/a.py", `#\n#\n#\n${source}`);
  const { json } = await p.cli("run", "--reuse", "run", "--run-dir", "rerun");

  expect(p.server.requests).toHaveLength(4);
  expect(json.answer).toEqual([
    { evidence: [cite("one/a.py", 4, "class Reader")] },
    { evidence: [cite("one/a.py", 7, "class Writer")] },
  ]);
});

test("shared asks are lean, and reused answers neither count towards max_asks nor depend on the size of a share", async () => {
  const walk = (share) => PROGRAM.replace('instructions: "Quote.",', `$& share: ${share},`);
  const files = { ...CODE, "walk.ts": walk(2), "ancalagon.toml": `traversal.max_asks = 1\n${WRITTEN}` };
  const p = await project(files, (request) =>
    call("submit_answer", Object.fromEntries(Object.keys(inputOf(request)).map((key) => [key, { evidence: [] }]))),
  );
  expect((await p.run()).code).toBe(4);
  const schema = JSON.stringify(p.server.requests[0].body.tools.at(-1));
  expect([schema.split('"start_line":').length, schema.split("Text copied").length]).toEqual([3, 2]);
  expect(schema).not.toContain("offset");

  // The new function comes first and takes the one ask, so the earlier answers are met when there is no room left.
  p.write("walk.ts", walk(1));
  p.write("one/a.py", `def zeroth(): pass\n${CODE["one/a.py"]}`);
  const { json } = await p.cli("run", "--reuse", "run", "--run-dir", "rerun");
  expect(json.coverage).toMatchObject({ answered: 3, reused: 2, unanswered: [{ input: { name: "third" } }] });
  expect((await p.cli("replay", "--run-dir", "rerun", "--json")).json.same).toBe(true);
});
