import { chooseRun, readProject, runToRest } from "@ancalagon/runtime";
import { call, httpError } from "@ancalagon/testing";
import { HOST } from "@ancalagon/worker";
import { describe, expect, test } from "vitest";
import { BIN, launch, project } from "./support/cli.ts";
import { keepAnthropicCache, limitTokens } from "./support/hosted.ts";
import { quickProject } from "./support/in-process.ts";

const answer = call("submit_answer", { text: "done" });
const NAMES = ["a", "b", "c", "d"];

const config = (model = "", tools = '"read_file"') => `[model]
name = "m"
${model}
[run]
role = "lead"
goal = "LEAD"
[roles.lead]
profile = "Answering"
tools = [${tools}]
budget = { turns = 60, tool_calls = 60 }
[roles.worker]
profile = "Answering"
tools = ["list_dir"]
`;

const TEAM = { "ancalagon.toml": config("", '"delegate_worker", "collect_task"') };
const LEAD = [
  [...NAMES.map((name) => call("delegate_worker", { task_id: name, goal: name })), call("idle", { until: "all" })],
  [call("collect_task"), answer],
];

test("four processes under one limit on tokens slow down together, say so, and finish", async () => {
  const limit = limitTokens(240_000, 0.25);
  // A slow machine might never reach the limit by itself.
  const busy = [httpError(429, "Try again in 300ms.")];
  const p = await project(TEAM, (request) => {
    const { messages, turn } = request;
    if (messages[0].text === "LEAD") return LEAD[turn - 1];
    return busy.pop() ?? limit.check(request) ?? (turn < 5 ? call("list_dir", { path: "./".repeat(turn) }) : answer);
  });
  const { code, stderr } = await p.run();
  expect(code, stderr).toBe(0);
  expect(NAMES.map((name) => p.task(name).status)).toEqual(NAMES.map(() => "completed"));
  expect(stderr).toContain("is limiting the rate of requests");
  expect(Object.keys(JSON.parse(p.read("run/pace.json")))).toEqual([expect.stringContaining(p.server.url)]);
});

test("a task whose content is flagged fails at once with the cause, and the run goes on", async () => {
  const flagged = httpError(403, { error: { code: 403, message: "m requires moderation. Your input was flagged." } });
  const p = await quickProject(TEAM, ({ messages: [{ text }], turn }) =>
    text === "LEAD" ? LEAD[turn - 1] : text === "b" ? flagged : answer,
  );
  expect((await p.go()).outcome.kind).toBe("completed");
  expect(p.task("b")).toMatchObject({ status: "failed", summary: expect.stringContaining("content filter") });
  expect(p.server.requests).toHaveLength(6);
});

test("50 turns on Anthropic's API read most of their input from the cache, and cost what the bill says", async () => {
  const cache = keepAnthropicCache({ input: 3, output: 15, cached: 0.3, cache_write: 4 });
  const model = 'api = "messages"\nprice = { input = 3, output = 15, cached = 0.3, cache_write = 4 }';
  const files = { "ancalagon.toml": config(model), "a.txt": "a line of some forty characters, or so\n".repeat(400) };
  const p = await quickProject(files, (request) => {
    const read = call("read_file", { path: "a.txt", start_line: request.turn, line_count: 200 });
    return cache.answer(request, request.turn < 50 ? read : answer);
  });
  expect((await p.go()).outcome.kind).toBe("completed");
  expect(JSON.stringify(p.server.requests.at(-1).body)).toContain("set aside");
  expect(cache.measureCachedShare()).toBeGreaterThan(0.85);
  expect((await p.look(({ bus }) => bus.totals())).cost).toBeCloseTo(cache.addUpBill(), 9);
});

test("long reasoning counts against the context window, and the latest is still sent back", async () => {
  const think = (turn) => {
    const tool_calls = [
      { id: `c${turn}`, function: { name: "list_dir", arguments: JSON.stringify({ path: "./".repeat(turn) }) } },
    ];
    const message = { reasoning_content: `thought ${turn}. `.repeat(turn === 6 ? 15_000 : 3000), tool_calls };
    return httpError(200, { choices: [{ message, finish_reason: "tool_calls" }] });
  };
  const toml = config("context_window = 32768", '"list_dir"');
  const p = await quickProject({ "ancalagon.toml": toml }, ({ turn }) => (turn < 10 ? think(turn) : answer));
  expect((await p.go()).outcome.kind).toBe("completed");
  const bodies = p.server.requests.map(({ body }) => JSON.stringify(body));
  expect(Math.max(...bodies.map(({ length }) => length / 4))).toBeLessThan(32_768);
  expect(bodies.at(-1)).toContain("thought 9. ");
});

test.each([
  '<tool_call>\n{"name": "read_file"}</tool_call>',
  '{"name": "read_file", "parameters": {}}',
  "[TOOL_CALLS]read_file",
  '[read_file(path="a")]',
  'First:\n{"name":"read_file","arguments":{}}',
])("a call that arrives as the text %j is explained to the model, and then to the operator", async (text) => {
  const p = await quickProject({ "ancalagon.toml": config() }, () => text);
  expect((await p.go()).outcome).toMatchObject({
    kind: "failed",
    summary: expect.stringContaining("parse no tool calls"),
  });
  expect(p.server.requests.map(({ messages }) => messages.at(-1).text.includes("plain text"))).toEqual([
    false,
    true,
    true,
  ]);
});

describe("--model", () => {
  /** This only reads a config, so nothing is sent to the addresses that it finds. */
  const read = (model, tables = {}, env = {}) => readProject({ ...HOST, env }, { config: tables, model }).config.model;
  const LOCAL = "http://127.0.0.1:1/v1";

  test.each([
    [
      "anthropic:claude-x",
      { name: "claude-x", base_url: "https://api.anthropic.com/v1", api_key_env: "ANTHROPIC_API_KEY" },
    ],
    ["Groq: m", { name: "m", base_url: "https://api.groq.com/openai/v1", api_key_env: "GROQ_API_KEY" }],
    [
      "openrouter:a/b:free",
      { name: "a/b:free", base_url: "https://openrouter.ai/api/v1", api_key_env: "OPENROUTER_API_KEY" },
    ],
    ["ollama:mistral:7b", { name: "mistral:7b", base_url: "http://127.0.0.1:11434/v1" }],
    [
      "azure:d",
      { name: "d", base_url: "https://r.example/openai/v1", api: "responses", api_key_env: "AZURE_OPENAI_API_KEY" },
    ],
    ["ft:gpt:org:id", { name: "ft:gpt:org:id" }],
  ])("%s, with no address configured, is %j", (name, settings) => {
    expect(read(name, {}, { AZURE_OPENAI_ENDPOINT: "https://r.example/\r", OPENAI_BASE_URL: " " })).toEqual(settings);
  });

  test.each(["mistral:7b", "mistral:mistral-large", "anthropic:claude-x"])(
    "%s stays a name where an address is configured",
    (name) => {
      expect(read(name, {}, { OPENAI_BASE_URL: LOCAL })).toEqual({ name });
      expect(read(name, { model: { name: "m", base_url: LOCAL } })).toEqual({ name, base_url: LOCAL });
    },
  );

  test.each([
    ["mistral:7b", {}, "For Ollama, write ollama:mistral:7b"],
    ["mistral:latest", {}, "looks like a local one"],
    ["antropic:claude-x", {}, "names no provider"],
    ["constructor:x", {}, "names no provider"],
    ["anthropic:", {}, "after the colon"],
    ["azure:d", {}, "AZURE_OPENAI_ENDPOINT"],
    ["mistral:large", { models: { own: { name: "m", base_url: LOCAL } } }, "none of the config's [models]"],
    ["openai:m", { model: { name: "m", base_url: "https://api.anthropic.com/v1" } }, "whose address is configured"],
    ["ollama:qwen3", { model: { name: "m", base_url: "https://gateway.example/v1" } }, "would go to gateway.example"],
  ])("%s is refused under %j", (name, tables, words) => {
    expect(() => read(name, tables)).toThrow(words);
  });

  test("a provider gets none of the settings that were meant for another, and may be named again", () => {
    const model = read("gemini:g", {
      model: { name: "m", headers_env: { "x-key": "K" }, api: "responses", max_retries: 1 },
    });
    expect(model).toEqual({
      name: "g",
      base_url: expect.stringContaining("googleapis"),
      api_key_env: "GEMINI_API_KEY",
    });
    expect(read("gemini:h", { model })).toEqual({ ...model, name: "h" });
  });

  test("a local server is known by any name of this machine", () => {
    expect(read("ollama:qwen3", {}, { OPENAI_BASE_URL: "http://localhost:11434/v1" })).toEqual({ name: "qwen3" });
  });

  test("ANCALAGON_MODEL does not get in the way of finding a run", async () => {
    const p = await quickProject({ "ancalagon.toml": config() }, [answer]);
    const { dir } = await runToRest(p.host, { config: p.path("ancalagon.toml") });
    const env = { ...p.env, OPENAI_BASE_URL: undefined, ANCALAGON_MODEL: "qwen3:8b" };
    expect(chooseRun({ ...p.host, env }, { config: p.path("ancalagon.toml") }).text).toBe(dir.text);
  });

  test("a run that remembers its address keeps to it", async () => {
    const p = await quickProject({ "ancalagon.toml": config() }, ({ body }) =>
      body.model === "m" ? httpError(401) : answer,
    );
    await p.go();
    delete p.env.OPENAI_BASE_URL;
    expect((await p.go("run", { model: "mistral:large" })).outcome.kind).toBe("completed");
    expect(p.server.requests.at(-1).body.model).toBe("mistral:large");
  });

  test("init writes the provider's settings, and check names the key that is missing", async () => {
    const p = await project({});
    delete p.env.OPENAI_BASE_URL;
    expect((await p.cli("init", "--model", "anthropic:claude-x")).stdout).toContain("Set ANTHROPIC_API_KEY.");
    expect(await p.cli("check")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("export ANTHROPIC_API_KEY="),
    });
  });
});

test.each([
  ['Object.defineProperty(process, "platform", { value: "win32" })', "WSL 2"],
  [
    `const load = process.dlopen;
    process.dlopen = (module, file) => {
      if (!file.includes("better-sqlite3")) return load(module, file);
      throw new Error("/lib/libc.so.6: version \`GLIBC_2.34' not found");
    }`,
    "needs glibc 2.34",
  ],
])("a system that cannot run the command gets one line with the remedy (%#)", async (preload, remedy) => {
  const p = await project({ "ancalagon.toml": config(), "preload.mjs": preload });
  const { code, stderr } = await launch(process.execPath, ["--import", "./preload.mjs", BIN, "run"], {
    cwd: p.dir,
    env: p.env,
  }).ended;
  expect([code > 0, stderr.trim().split("\n")]).toEqual([true, [expect.stringContaining(remedy)]]);
});
