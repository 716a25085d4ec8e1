import { dirname } from "node:path";
import { READING_TOOLS } from "@ancalagon/runtime";
import { call } from "@ancalagon/testing";
import { BUILT_IN_TOOLS } from "@ancalagon/tools";
import { codeTools } from "@ancalagon/tools-code";
import { expect, test } from "vitest";
import { project } from "../support/cli.ts";
import { ENTER, HAS_TERMINAL, onTerminal } from "../support/terminal.ts";

const ASK = ["ask", "COUNT the functions that write.", "--model", "scripted", "--run-dir", "run"];

const PROGRAM = `import { defineTraversal } from "@ancalagon/traversal";
import * as v from "valibot";
const Place = v.object({ name: v.string(), path: v.string(), start_line: v.number(), end_line: v.number() });
export default defineTraversal({
  input: v.object({}),
  answer: v.object({ writers: v.array(v.string()) }),
  touchpoints: {
    writes: { input: Place, answer: v.object({ writes: v.boolean() }), instructions: "Does it write?", show: (place) => [place], share: 100 },
  },
  async walk(_, { outline, askAll }) {
    const places = await outline(".", ["*.py"]);
    const replies = await askAll("writes", places);
    return { writers: places.filter((_, i) => replies[i].answer?.writes).map(({ name }) => name) };
  },
});`;

/** One function in ten writes. */
const makeSource = (count) => ({
  "a.py": Array.from({ length: count }, (_, n) => `def f${n}():\n    ${n % 10 === 0 ? "write()" : "pass"}\n`).join(""),
});

const evidence = [{ path: "a.py", start_line: 2, end_line: 2, quote: "write()" }];

function makeCounter(finish) {
  return ({ messages, turn }) => {
    const [{ text }, last] = [messages[0], messages.at(-1).text];
    if (text.startsWith("Does it write?")) {
      const items = Object.entries(JSON.parse(text.slice(text.lastIndexOf("Input:") + 6)));
      return call(
        "submit_answer",
        Object.fromEntries(items.map(([key, { name }]) => [key, { writes: name.endsWith("0") }])),
      );
    }
    if (turn === 1) return call("run_traversal", { task_id: "count", program: PROGRAM });
    if (last.includes("denied")) return call("submit_answer", { text: "Not counted.", evidence });
    if (turn === 2) return call("idle");
    return turn === 3
      ? [
          call("collect_task"),
          call("query_json", { path: ".task/collected/count.json", filter: ".answer.writers | length" }),
        ]
      : finish(last);
  };
}

const counter = makeCounter((count) => call("submit_answer", { text: `${count} write.`, evidence }));

test("the investigator's tools are all those that only read", () => {
  const reading = [...BUILT_IN_TOOLS, ...codeTools()].filter(({ effect }) => effect === "none");
  expect(new Set(READING_TOOLS)).toEqual(new Set(reading.map(({ name }) => name)));
});

test("a question about 900 functions gets a counted answer, which a follow-up can still look into", async () => {
  const p = await project(makeSource(900), counter);
  const { code, stdout } = await p.cli(...ASK);
  expect([code, stdout.split("\n")[0]]).toEqual([0, "> 90 write."]);
  const { length } = p.server.requests;
  expect((await p.on("ask", "--continue", "Sure?")).code).toBe(0);
  expect([p.server.requests.length, p.exists("run/follow-up-1/tasks/root/collected/count.json")]).toEqual([
    length + 1,
    true,
  ]);
});

test("with no terminal a large traversal shows its forecast, and asks nothing until it is approved", async () => {
  const p = await project(makeSource(2000), counter);
  const { code, stderr } = await p.cli(...ASK);
  expect([code, p.server.requests.length]).toEqual([3, 1]);
  expect(stderr).toMatch(/Forecast: \d+ asks about 2,000 items, with about [\d,]+ input tokens[^]*ancalagon approve/);
  await p.on("approve");
  expect((await p.run()).json.value.text).toBe("200 write.");
  expect((await p.on("replay")).stdout).toContain("No difference");
});

test("--yes approves it", async () => {
  const p = await project(makeSource(2000), counter);
  const { stdout, stderr } = await p.cli(...ASK, "--yes");
  expect([stdout.split("\n")[0], stderr]).toEqual(["> 200 write.", expect.stringMatching(/^Forecast: /m)]);
});

test.runIf(HAS_TERMINAL)("on a terminal the person can decline it", async () => {
  const p = await project(makeSource(2000), counter);
  const terminal = onTerminal(p, ...ASK);
  await terminal.see("about 2,000 items");
  await terminal.reply("Approve?", `n${ENTER}`);
  expect(await terminal.ended).toMatchObject({ code: 0, screen: expect.stringContaining("Not counted.") });
  expect(p.server.requests).toHaveLength(2);
});

test("with no sandbox, ask and init do without traversals", async () => {
  const p = await project(makeSource(1), [call("submit_answer", { text: "One.", evidence })]);
  p.env.PATH = dirname(process.execPath);
  expect((await p.cli(...ASK)).code).toBe(0);
  expect(p.server.requests[0].tools).toEqual([...READING_TOOLS, "need_input", "submit_answer", "idle"]);
  await p.cli("init");
  expect((await p.cli("check")).stdout).toContain("with 1 role");
});

test("the agent that init writes has the investigator's tools, and saves a result once it may write", async () => {
  const save = call("copy_file", { from: ".task/collected/count.json", path: "results/writers.json" });
  const answer = call("submit_answer", { summary: "Saved.", findings: [{ claim: "f0 writes.", evidence }] });
  const p = await project(
    makeSource(20),
    makeCounter(() => [save, answer]),
  );
  await p.cli("init", "--model", "scripted");
  await p.cli("run");
  expect(p.exists("results")).toBe(false);
  p.write("ancalagon.toml", p.read("ancalagon.toml").replace("write_roots = []", 'write_roots = ["results"]'));
  expect((await p.run()).code).toBe(0);
  expect(JSON.parse(p.read("results/writers.json"))).toMatchObject({
    complete: true,
    answer: { writers: ["f0", "f10"] },
  });
  expect((await p.on("replay")).stdout).toContain("No difference");

  const asked = await project({}, []);
  await asked.cli(...ASK);
  expect(p.server.requests[0].tools).toEqual(expect.arrayContaining(asked.server.requests[0].tools));
});
