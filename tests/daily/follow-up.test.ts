import { readdirSync, renameSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { planAudit, prepareModelAudit } from "@ancalagon/inspect";
import { prepareFollowUp } from "@ancalagon/rerun";
import { chooseInvestigator, lookAtRun, prepareQuestion, runToRest } from "@ancalagon/runtime";
import { call, httpError } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { makeZip } from "../../packages/views/test/samples.ts";
import { describer } from "../map/describer.ts";
import { BANK } from "../map/system.ts";
import { BIN, gate, launch, project, until } from "../support/cli.ts";
import { fingerprint, quickProject } from "../support/in-process.ts";

const FILES = { "a.c": "int limit = 500;\n", "b.c": "int fee = 3;\n" };
const ASK = ["ask", "What is the limit?", "--model", "scripted"];

const read = (path) => call("read_file", { path });
const find = (text, path, quote) =>
  call("submit_answer", { text, evidence: [{ path, start_line: 1, end_line: 1, quote }] });
const FIRST = [read("a.c"), find("It is 500.", "a.c", "limit = 500")];
const FEE = find("It is 3.", "b.c", "fee = 3");
const listSaid = ({ messages }) => messages.map(({ text }) => text).join("\n");

async function readHandOvers(p) {
  await p.cli("report", "--output", "report.html");
  const report = p.read("report.html").replace(/Made [\d: -]+UTC/, "");
  return [(await p.cli("export")).stdout, (await p.cli("verify", "--json")).stdout, report];
}

test("follow-ups go on from all that was read, each with checked evidence, and the first answer stays", async () => {
  const again = [call("submit_answer", { text: "Both." }), find("Both.", "a.c", "500")];
  const p = await project(FILES, [...FIRST, read("b.c"), find("It is 4.", "b.c", "fee = 4"), FEE, ...again]);
  const { run_dir } = (await p.cli(...ASK, "--json")).json;
  const [before, tasks] = [await readHandOvers(p), fingerprint(`${run_dir}/tasks`)];

  const second = await p.cli("ask", "--continue", "And", "the", "fee?");
  expect([second.code, second.stdout]).toEqual([0, expect.stringMatching(/^> It is 3\.\n[^]*b\.c:1-1 \(intact\)/)]);
  expect(listSaid(p.server.requests[2])).toMatch(/What is the limit\?[^]*int limit = 500;[^]*\nAnd the fee\?$/);
  expect(p.server.requests[4].messages.at(-1).text).toContain("did not match");

  const third = await p.cli("ask", "--continue", "Which matter?", "--run-dir", run_dir, "--json");
  expect(third.json).toMatchObject({ value: { text: "Both." }, run_dir: `${run_dir}/follow-up-2` });
  expect(listSaid(p.server.requests[6])).toMatch(/int fee = 3;[^]*Which matter\?[^]*has no evidence/);
  expect(p.server.requests.map(({ turn }) => turn)).toEqual([1, 2, 3, 4, 5, 6, 7]);
  expect([await readHandOvers(p), fingerprint(`${run_dir}/tasks`)]).toEqual([before, tasks]);

  const own = ["--run-dir", third.json.run_dir];
  expect((await p.cli("export", ...own)).json).toMatchObject({ goal: "Which matter?", answer: { text: "Both." } });
  expect((await p.cli("replay", ...own)).stdout).toContain("No difference");
  expect((await p.cli("cost", "--json")).json).toMatchObject({ total: { calls: 7 }, by_run: { length: 3 } });
  expect((await p.cli("status")).stdout).toContain("follow-up-1, follow-up-2");
});

test.for(["the same command", "run"])("a follow-up survives SIGKILL and repeats no call, by %s", async (way) => {
  const held = gate();
  const p = await project(FILES, [...FIRST, read("b.c"), () => held.opened.then(() => FEE)]);
  await p.cli(...ASK, "--run-dir", "run");
  const words = ["ask", "--continue", "And the fee?", "--run-dir", "run", "--json"];
  const { child, ended } = p.start(...words);
  await until(() => p.server.requests.length === 4);
  child.kill("SIGKILL");
  await ended;
  held.open();
  const { code, json } = await (way === "run" ? p.run() : p.cli(...words));
  expect([code, json.value.text, json.run_dir]).toEqual([0, "It is 3.", p.path("run/follow-up-1")]);
  expect(p.server.requests.map(({ turn }) => turn)).toEqual([1, 2, 3, 4]);
  expect((await p.run()).json.value.text).toBe("It is 500.");
});

test("when its worker is killed too, only the reply that never came is asked for again", async () => {
  let calls = 0;
  const p = await project(FILES, [...FIRST, read("b.c"), () => (calls++ === 0 ? gate().opened : FEE)]);
  await p.cli(...ASK, "--run-dir", "run");
  const words = ["ask", "--continue", "And the fee?", "--run-dir", "run", "--json"];
  const { child, ended } = p.start(...words);
  await until(() => calls === 1);
  using db = new DatabaseSync(p.path("run/follow-up-1/bus.db"), { timeout: 10_000 });
  const { pid } = JSON.parse(db.prepare("select handle from tasks").get().handle);
  child.kill("SIGKILL");
  process.kill(pid, "SIGKILL");
  await ended;
  expect((await p.cli(...words)).json.value.text).toBe("It is 3.");
  expect(p.server.requests.map(({ turn }) => turn)).toEqual([1, 2, 3, 4, 4]);
  const accesses = p.lines("run/follow-up-1/tasks/root/access.jsonl");
  expect(accesses.filter(({ lines }) => lines).map(({ path }) => path)).toEqual(["a.c", "b.c"]);
});

test("a follow-up's question is steered with no --run-dir, and one that fails hides nothing", async () => {
  const p = await project(FILES, [
    ...FIRST,
    call("need_input", { question: "Which fee?" }),
    FEE,
    httpError(400, "No."),
  ]);
  const { run_dir } = (await p.cli(...ASK, "--json")).json;
  expect((await p.cli("ask", "--continue", "And the fee?")).code).toBe(3);
  expect((await p.cli("status")).stdout).toContain("Which fee?");
  expect((await p.cli("answer", "--answer", "The only one.")).code).toBe(0);
  expect((await p.cli("run", "--json")).json.value.text).toBe("It is 3.");
  expect((await p.cli("ask", "--continue", "And?")).code).toBe(1);
  expect((await p.cli("run", "--run-dir", run_dir, "--json")).json.value.text).toBe("It is 500.");
});

test("a follow-up that failed goes on from its saved replies, and a damaged one does not hide the answer", async () => {
  let isRefused = true;
  const p = await project(FILES, [...FIRST, read("b.c"), () => (isRefused ? httpError(400, "No.") : FEE)]);
  await p.cli(...ASK, "--run-dir", "run");
  const followUp = () => p.on("ask", "--continue", "And the fee?", "--json");
  expect((await followUp()).code).toBe(1);
  expect((await p.on("retry")).stdout).toContain("root is queued");
  expect((await p.run()).code).toBe(1);
  isRefused = false;
  expect((await followUp()).json).toMatchObject({ value: { text: "It is 3." }, run_dir: p.path("run/follow-up-1") });
  expect(p.server.requests.filter(({ turn }) => turn === 3)).toHaveLength(1);
  p.write("run/follow-up-1/config.json", "{");
  expect(await p.run()).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("follow-up-1/config.json is damaged"),
  });
});

test("the map of an archive takes follow-ups, and a source that has gone is named", async () => {
  const p = await project({ "s.zip": makeZip({ "fees.c": BANK["bank/core/fees.c"] }), ...BANK }, (request) =>
    request.tools.includes("cite") ? find("3", "fees.c", "int fee") : describer(request),
  );
  await p.cli("map", "s.zip", "--model", "scripted");
  for (const question of ["The fee?", "Sure?"])
    expect((await p.cli("ask", "--continue", question)).stdout).toContain("fees.c:1-1 (intact");
  await p.cli("map", "bank", "--model", "scripted");
  renameSync(p.path("bank"), p.path("moved"));
  expect((await p.cli("ask", "--continue", "And?")).stderr).toContain("/bank has been moved or deleted");
});

test("a follow-up and an audit may name another provider, unless the user wrote the run's address", async () => {
  const p = await quickProject(FILES, FIRST);
  // Azure's address comes from a variable, so its prefix can choose the scripted server. No other model is called.
  const azure = { AZURE_OPENAI_ENDPOINT: p.server.url, AZURE_OPENAI_API_KEY: "sk-0123456789" };
  const host = { ...p.host, env: { ...p.env, OPENAI_BASE_URL: undefined, ...azure } };
  const options = prepareQuestion(host, "What?", { in: p.dir, model: "azure:first" });
  const written = {
    ...options,
    model: undefined,
    config: { ...chooseInvestigator(), model: { name: "first", base_url: p.server.url } },
  };
  async function listModels(name, start, model) {
    const { dir: runDir } = await runToRest(host, { ...start, runDir: p.path(name) });
    const { dir } = await prepareFollowUp(host, "And?", { runDir, model });
    const judge = await lookAtRun(host, { runDir }, async (run) =>
      prepareModelAudit(run, await planAudit(run), { model }),
    );
    return [await lookAtRun(host, { runDir: dir }, async ({ stored }) => stored.config.model), judge.model];
  }
  expect(await listModels("a", options, "ollama:second")).toMatchObject([
    { name: "second", base_url: "http://127.0.0.1:11434/v1" },
    "second",
  ]);
  expect(await listModels("b", options, "second")).toMatchObject([
    { name: "second", api_key_env: "AZURE_OPENAI_API_KEY" },
    "second",
  ]);
  expect(await listModels("c", written, "ollama:second")).toMatchObject([{ base_url: p.server.url }, "ollama:second"]);
});

const OTHER = {
  "src/a.c": FILES["a.c"],
  "src/hidden.c": "int secret = 1;\n",
  "beside.c": "int beside = 1;\n",
  "tools.ts":
    'import { appendFileSync } from "node:fs";\nappendFileSync("loads", "x");\nexport const ok = () => ({ kind: "accept" });',
  "ancalagon.toml": `model.name = "scripted"
run.goal = "LEAD"
workspace = { read_roots = ["src"], write_roots = ["out"], exclude = ["hidden.c"] }
[roles.root]
profile = "Answering"
tools = ["write_file"]
before.write_file = [{ module = "./tools.ts", name = "ok" }]`,
};

test("on any other run a read-only investigator starts, with the same roots and that answer to look in", async () => {
  const earlier = ".task/tools/0-earlier-answer.json";
  const write = call("write_file", { path: "out/note", content: "made up" });
  const look = [
    call("query_json", { path: earlier, filter: ".text[-6:]" }),
    read("src/hidden.c"),
    read("beside.c"),
    write,
  ];
  const p = await project(OTHER, {
    "Why?": [
      look,
      find("No.", "out/note", "made up"),
      find("No.", earlier, "{"),
      find("So.", "src/a.c", "500"),
      find("Yes.", "src/a.c", "500"),
    ],
    LEAD: [write, call("submit_answer", { text: `${"long ".repeat(5000)}needle` })],
  });
  await p.run();
  const loads = p.read("loads");
  const { code, json } = await p.cli("ask", "--continue", "Why?", "--run-dir", "run", "--json");
  expect([code, json.value.text, p.read("loads")]).toEqual([0, "So.", loads]);
  const [first] = p.server.requests.slice(2);
  expect(first.messages[0].text).toMatch(/"outline_of_earlier_answer": ".{300,400}"\n/);
  expect(first.system).not.toContain("may write");
  const results = p.lines("run/follow-up-1/tasks/root/transcript.jsonl").filter(({ role }) => role === "tool");
  expect(results.map(({ blocks }) => blocks[0].text)).toEqual(
    ["needle", "excluded", "outside", "Unknown tool", "did not match", "did not match", "accepted"].map((text) =>
      expect.stringContaining(text),
    ),
  );
  const next = await p.cli("ask", "--continue", "Sure?", "--run-dir", "run/follow-up-1", "--json");
  expect(next.json).toMatchObject({ value: { text: "Yes." }, run_dir: p.path("run/follow-up-2") });
});

test("a map takes a follow-up, also once its project has moved, and is still the run that a new map builds on", async () => {
  const evidence = [{ path: "core/fees.c", start_line: 2, end_line: 2, quote: "return 3;" }];
  const inner = Object.fromEntries(Object.entries(BANK).map(([name, text]) => [`old/${name}`, text]));
  const p = await project(inner, (request) =>
    request.messages[0].text.startsWith("The fee?")
      ? call("submit_answer", { text: "3", evidence })
      : describer(request),
  );
  const inside = (folder, ...args) =>
    launch(process.execPath, [BIN, ...args], { cwd: p.path(folder), env: p.env }).ended;
  await inside("old", "map", "bank", "--model", "scripted");
  const { code, stdout } = await inside("old", "ask", "--continue", "The fee?");
  expect([code, stdout]).toEqual([0, expect.stringContaining("core/fees.c:2-2 (intact)")]);
  expect(p.server.requests.at(-1).messages[0].text).toContain("Map bank.");
  expect((await inside("old", "map", "bank", "--model", "scripted", "--dry-run", "--json")).json.asks).toBe(0);
  renameSync(p.path("old"), p.path("new"));
  expect((await inside("new", "ask", "--continue", "Sure?")).code).toBe(0);
});

test("a follow-up that cannot be made says why, and leaves nothing", async () => {
  const p = await project(FILES, [call("need_input", { question: "Which?" })]);
  expect((await p.cli("ask", "--continue", "And?")).stderr).toContain("There is no run of yours here.");
  await p.cli(...ASK, "--run-dir", "run");
  const names = readdirSync(p.path("run"));
  expect(await p.on("ask", "--continue", "And?")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("has no answer to follow up"),
  });
  expect((await p.cli("ask", "--continue", "And?", "--in", ".")).code).toBe(2);
  expect((await p.cli("ask", "--continue", "And?", "--run-dir", "a.c")).stderr).toContain("is not a run's folder");
  expect(readdirSync(p.path("run"))).toEqual(names);
});
