import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { call, httpError, scriptedServer } from "@ancalagon/testing";
import { expect, onTestFinished, test } from "vitest";
import { project } from "./support/cli.ts";
import { answer, delegate, tree } from "./support/tree.ts";

const LEAD = [delegate("a"), call("idle"), call("collect_task"), answer("done")];

/** The two-role config, with more keys for `[model]`, and with the helper on `[models.cheap]`. */
function twoModels(model, cheap, options?) {
  return `${tree(options).replace('name = "scripted"', `name = "strong"\n${model}`)}model = "cheap"\n\n[models.cheap]\nname = "small"\n${cheap}\n`;
}

test("each named model has its own address, key, headers, fields and effort", async () => {
  const cheap = await scriptedServer([answer("found")]);
  onTestFinished(() => cheap.close());
  const settings = `base_url = "${cheap.url}"
api = "responses"
api_key_env = "CHEAP_KEY"
headers = { X-Team = "red" }
extra_body = { temperature = 0 }
reasoning_effort = "none"`;
  const p = await project({ "ancalagon.toml": twoModels("", settings) }, LEAD);
  Object.assign(p.env, { OPENAI_API_KEY: "strong-key", CHEAP_KEY: "cheap-key" });
  expect((await p.run()).code).toBe(0);

  expect(cheap.requests).toMatchObject([
    {
      api: "responses",
      headers: { authorization: "Bearer cheap-key", "x-team": "red" },
      body: { model: "small", temperature: 0, reasoning: { effort: "none" } },
    },
  ]);
  for (const { api, headers, body } of p.server.requests) {
    expect([api, body.model, headers.authorization]).toEqual(["chat", "strong", "Bearer strong-key"]);
    expect([headers["x-team"], body.temperature, body.reasoning_effort]).toEqual([undefined, undefined, undefined]);
  }
  expect(p.query("select model, count(*) as calls from model_calls group by model order by model")).toEqual([
    { model: "small", calls: 1 },
    { model: "strong", calls: 4 },
  ]);
});

test("max_cost counts cached tokens at their price, and pauses the run until it is raised", async () => {
  const usage = { prompt_tokens: 3000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 2000 } };
  const costly = (step) => httpError(200, { choices: [{ message: { tool_calls: [{ function: step }] } }], usage });
  const config = (max) =>
    tree({ limits: `max_cost = ${max}` }).replace("\n", "\nprice = { input = 500, cached = 125, output = 2500 }\n");
  const look = call("check_task", { task: "none" });
  const p = await project({ "ancalagon.toml": config(1.5) }, [look, look, answer("done")].map(costly));

  const paused = await p.run();
  expect([paused.code, paused.json.kind]).toEqual([3, "paused"]);
  expect(paused.json.summary).toContain("cost 2, and limits.max_cost is 1.5");
  expect(p.server.requests).toHaveLength(2);

  p.write("ancalagon.toml", config(5));
  expect((await p.run("--config", "ancalagon.toml")).code).toBe(0);
  expect(p.query("select * from model_calls")).toMatchObject(
    Array.from({ length: 3 }, () => ({ cached_tokens: 2000, cost: 1 })),
  );
});

test("no key reaches the run folder, the output, a model or a tool's environment", async () => {
  const keys = { OPENAI_API_KEY: "sk-hush-0123456789-main", CHEAP_KEY: "sk-hush-0123456789-cheap", GATE: "hush-gate" };
  const tools = `import { execFileSync } from "node:child_process";
import { defineTool } from "@ancalagon/tools";
import * as v from "valibot";
export const environment = defineTool({ name: "environment", description: "Lists it.", input: v.object({}),
  run: () => JSON.stringify(process.env) + execFileSync("env") });`;
  const config = twoModels('headers_env = { X-Gate = "GATE" }\nmax_retries = 1', 'api_key_env = "CHEAP_KEY"', {
    leadTools: '"read_file", "shell", { module = "./tools.ts", name = "environment" }',
  });
  const looks = [call("environment"), call("shell", { command: "env" }), call("read_file", { path: "notes.txt" })];
  const echo = ({ headers }) => httpError(429, `${headers.authorization} ${headers["x-gate"]}`, { "retry-after": "0" });
  const files = { "tools.ts": tools, "notes.txt": `key: ${keys.CHEAP_KEY}` };
  const p = await project({ ...files, "ancalagon.toml": `${config}\n[sandbox]\nstrategy = "none"\n` }, [looks, echo]);
  Object.assign(p.env, keys, { OPENAI_LOG: "debug" });

  const { code, stdout, stderr } = await p.run();
  expect(code, stderr).toBe(3);
  expect(stderr).toContain("Bearer [key withheld] [key withheld]");
  expect(p.results()).toEqual(["PATH=", "PATH=", "key: "].map((text) => expect.stringContaining(text)));
  expect(p.results().join()).not.toMatch(/OPENAI_API_KEY|CHEAP_KEY|GATE/);
  const stored = readdirSync(p.path("run"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));
  const sent = p.server.requests.map(({ body }) => JSON.stringify(body));
  expect([stdout, stderr, ...stored, ...sent].filter((text) => text.includes("hush"))).toEqual([]);
});

test("in 200 turns with demotion on, nine requests in ten start with the whole of the one before", async () => {
  const reads = Array.from({ length: 199 }, (_, at) =>
    call("read_file", { path: "big.txt", start_line: at + 1, line_count: 12 }),
  );
  const p = await project(
    {
      "ancalagon.toml": tree({
        limits: "compact_above_tokens = 12000",
        leadTools: '"read_file"',
        budget: "turns = 200, tool_calls = 200",
      }),
      "big.txt": Array.from({ length: 300 }, (_, at) => `line ${at} ${"x".repeat(55)}\n`).join(""),
    },
    [...reads, answer("done")],
  );
  expect((await p.run()).code).toBe(0);

  const sent = p.server.requests.map(({ body }) => JSON.stringify([body.tools, ...body.messages]).slice(0, -1));
  const stable = sent.filter((text, at) => at > 0 && text.startsWith(sent[at - 1]));
  expect(sent).toHaveLength(200);
  expect(sent.at(-1)).toContain("Output set aside");
  expect(stable.length).toBeGreaterThanOrEqual(180);
});

test("check --live calls each model once, says what works, and starts no run", async () => {
  const cheap = await scriptedServer([httpError(401)]);
  onTestFinished(() => cheap.close());
  const p = await project({ "ancalagon.toml": twoModels("", `base_url = "${cheap.url}"`) }, [
    call("report", { word: "hi" }),
  ]);
  expect((await p.cli("check")).code).toBe(0);
  expect(p.server.requests).toHaveLength(0);

  const { code, stdout } = await p.cli("check", "--live");
  expect(code).toBe(2);
  expect(stdout).toMatch(
    /\[model\] strong:\n( {2}[a-z ]{12}ok .*\n){5}\[models.cheap\] small:\n {2}address +ok.*\n {2}key +failed/,
  );
  expect([p.server.requests.length, cheap.requests.length, p.exists(".ancalagon")]).toEqual([1, 1, false]);
});
