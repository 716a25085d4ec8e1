import { readdirSync } from "node:fs";
import { call, httpError } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { project, until } from "../support/cli.ts";
import { answerAsk, describer, readAsk } from "./describer.ts";
import { BANK } from "./system.ts";

const MAP = ["map", "bank", "--model", "scripted"];
const readMap = (p) => JSON.parse(p.read("ancalagon-map/map.json"));
const nameItems = (request) =>
  readAsk(request).kind === "system" ? ["system"] : Object.values(readAsk(request).items).map(({ name }) => name);

/** Returns a function that names the items that were asked about since it was last called. */
function followAsks({ server }) {
  let seen = 0;
  return () =>
    server.requests
      .slice(seen, (seen = server.requests.length))
      .flatMap(nameItems)
      .toSorted();
}

test("a model describes a system bottom-up, and a rerun pays only for what changed", async () => {
  const p = await project({ ...BANK, "c.toml": "model.price = { input = 1000, output = 0 }" }, describer);
  const listAsked = followAsks(p);
  const forecast = (await p.cli(...MAP, "--config", "c.toml", "--dry-run", "--json")).json;
  expect([listAsked(), p.exists("ancalagon-map"), p.exists(".ancalagon")]).toEqual([[], false, false]);
  const first = await p.cli(...MAP);

  expect(first.code, first.stderr).toBe(0);
  expect(first.stderr).toMatch(
    /^Forecast: 7 asks about 12 items.*\d of 7 asks done, about \d+ s left: fee, to_disk, check\n/s,
  );
  const { requests } = p.server;
  const sent = requests.reduce((sum, { body }) => sum + JSON.stringify([body.messages, body.tools]).length / 4, 0);
  expect(forecast).toMatchObject({ asks: requests.length, cost: forecast.input_tokens / 1000 });
  expect(Math.abs(forecast.input_tokens / sent - 1)).toBeLessThan(0.1);
  const findAsk = (name) => requests.find((request) => nameItems(request).includes(name)).messages[0].text;
  expect(findAsk("check")).toMatch(/1\t#define DAILY_LIMIT 500\n\n.*Above check stands: Says whether/s);
  expect(findAsk("pay")).toContain("\ncheck: Does the work of check");
  const map = readMap(p);
  expect(map.descriptions.map(({ id }) => id.split("#")[1])).toEqual(["fee", "to_disk", "check", "pay", "main"]);
  expect(map.summaries.map(({ path }) => path)).toEqual([
    "core",
    "core/fees.c",
    "core/limits.h",
    "core/pay.c",
    "main.c",
  ]);
  expect(map.references.filter(({ name, kind }) => name === "logger" && kind === "call")).toMatchObject([
    { status: "unresolved", by: "code", to: [] },
    { status: "possible", by: "model", to: ["core/pay.c#to_disk"], evidence: { quote: "pick(all)->logger(amount);" } },
  ]);
  listAsked();

  const source = `/* A new\n   header. */\n${BANK["bank/core/pay.c"]}`;
  p.write("bank/core/pay.c", source);
  expect((await p.cli(...MAP)).code).toBe(0);
  expect(listAsked()).toEqual([]);
  expect(readMap(p).descriptions[2].rules).toMatchObject([{ evidence: { start_line: 9, end_line: 9 } }]);
  expect((await p.cli("verify")).code).toBe(0);

  p.write("bank/core/pay.c", source.replace("return 1;", "return amount > 0;"));
  await p.cli(...MAP, "--no-source");
  expect(listAsked()).toEqual(["check", "core", "core/pay.c", "pay", "system"]);
  const written = readdirSync(p.path("ancalagon-map"), { recursive: true }).filter((name) =>
    /\.(js|json|csv|md|html)$/.test(name),
  );
  expect(written.filter((name) => p.read(`ancalagon-map/${name}`).includes("amount"))).toEqual([]);
  expect((await p.cli("replay", "--json")).json.same).toBe(true);
});

test("a kill leaves a site that is marked as partial, and the same command asks only the rest", async () => {
  let isHeld = true;
  const isMain = (request) => nameItems(request).includes("main");
  const p = await project(BANK, (request) => (isHeld && isMain(request) ? new Promise(() => {}) : describer(request)));
  const listAsked = followAsks(p);
  for (const signal of ["SIGKILL", "SIGINT"]) {
    const count = p.server.requests.filter(isMain).length;
    const { child, ended } = p.start(...MAP);
    await until(() => p.server.requests.filter(isMain).length > count);
    child.kill(signal);
    await ended;
    expect(p.read("ancalagon-map/index.html")).toContain("<b>Partial.</b>");
  }
  expect(readMap(p).descriptions).toHaveLength(4);
  expect(readMap(p).undescribed).toContainEqual({
    id: "main.c#main",
    kind: "function",
    reason: "the run has not come to it",
  });
  expect(listAsked()).toEqual(["check", "fee", "logger", "main", "main", "pay", "to_disk"]);
  expect(readdirSync(p.path(".ancalagon/runs"))).toHaveLength(1);

  isHeld = false;
  for (const path of ["bank/core/fees.c", "bank/main.c"]) p.write(path, `// Moved meanwhile.\n${BANK[path]}`);
  expect((await p.cli(...MAP)).code).toBe(0);
  expect(listAsked()).toEqual(["core", "core/fees.c", "core/limits.h", "core/pay.c", "main", "main.c", "system"]);
  expect(readMap(p).descriptions.at(-1).evidence).toMatchObject([{ path: "main.c", start_line: 3 }]);
  expect(p.read("ancalagon-map/index.html")).not.toContain("Partial");
});

test("a huge unit is split, a false quote costs only its claim, and a failed ask is a named gap", async () => {
  const lines = Array.from({ length: 900 }, (_, index) => `  if (n == ${index}) return ${index * 7};\n`).join("");
  const files = {
    "bank/a.c": `int huge(int n) {\n${lines}}\nint top(void) { return huge(1); }\nint min(void) {${" ".repeat(9000)}}\n`,
  };
  const p = await project({ ...files, "c.toml": "limits.max_model_calls = 1" }, (request) => {
    if (!request.messages[0].text.includes("Input:")) return "This answers a probe.";
    if (nameItems(request).includes("top")) return httpError(400, { error: { message: "No." } });
    const answer = answerAsk(request);
    const [{ rules = [] }] = Object.values(answer);
    if (rules[0]?.evidence.start_line === 2) rules[0].evidence.quote = "invented";
    return call("submit_answer", answer);
  });
  const limited = await p.cli(...MAP, "--config", "c.toml");
  expect(limited).toMatchObject({ code: 3, stderr: expect.stringContaining("limits.max_model_calls") });
  const { code, json } = await p.cli(...MAP, "--json");

  expect(code).toBe(4);
  expect(json.described).toMatchObject({
    units: { described: 1, total: 3 },
    rules: 8,
    dropped: 1,
    gaps: [
      { id: "a.c#top", reason: expect.stringMatching(/^failed/) },
      { id: "a.c#min", reason: expect.stringContaining("longer than 8,000 characters") },
    ],
  });
  expect(Math.max(...p.server.requests.map(({ messages }) => messages[0].text.length))).toBeLessThan(34_000);
  expect(p.read("ancalagon-map/rules.csv")).not.toContain("invented");
});

test("what a config excludes from its own folder reaches no model, and another unit's quotes back nothing", async () => {
  const files = {
    "all/bank/a.py": "def one(n):\n    if n: pass\n\ndef two(n):\n    if not n: pass\n",
    "all/bank/s{é}crets/keys.py": "def hidden(): pass\n",
    "c.toml": 'workspace.exclude = ["all/*/*crets"]',
  };
  const p = await project(files, (request) => {
    const answer = answerAsk(request);
    return call("submit_answer", answer.q2_two ? { ...answer, q2_two: answer.q1_one } : answer);
  });
  const { json } = await p.cli("map", "all/bank", "--model", "scripted", "--config", "c.toml", "--json");

  expect(JSON.stringify(p.server.requests)).not.toContain("hidden");
  expect(json.described).toMatchObject({
    units: { described: 2, total: 2 },
    rules: 1,
    dropped: 2,
    gaps: [{ id: "a.py#two", reason: "no quote of its own lines backs its purpose" }],
  });
});
