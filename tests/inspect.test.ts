import { createHash } from "node:crypto";
import { appendFileSync, cpSync } from "node:fs";
import {
  costOf,
  describeSaid,
  expensesOf,
  exportRun,
  drawMermaid,
  reportOn,
  statusOf,
  traceRun,
} from "@ancalagon/inspect";
import { call } from "@ancalagon/testing";
import { REPORT_MARK } from "@ancalagon/tools";
import { expect, test } from "vitest";
import { program } from "../apps/cli/src/cli.ts";
import { gate, project, until } from "./support/cli.ts";
import { fingerprint, quickProject } from "./support/in-process.ts";
import { answer, delegate, tree } from "./support/tree.ts";

const read = (path) => call("read_file", { path });
const ESCAPES = "\u001B]0;title\u0007\u001B[2J\u009B31m\u202Eend";
const UNSAFE = /(?![\t\n])[\p{Cc}\u202E]/u;

const PRICED = `${tree()}model = "dear"\n[models.dear]\nname = "dear"\nprice = { input = 1000, output = 4000 }`;
const TREE = {
  LEAD: [[delegate("a"), delegate("b")], call("idle", { until: "all" }), [call("collect_task"), answer("both")]],
  "job a": [read("secret.txt"), answer("A")],
  "job b": [answer("B")],
};

test("status, cost and trace agree with the transcripts, and price only what has a price", async () => {
  const p = await quickProject({ "ancalagon.toml": PRICED, "secret.txt": "the source\n" }, TREE);
  await p.go();
  const usage = (task) => p.transcript(task).flatMap((message) => message.usage ?? []);
  const tokens = (task) => usage(task).reduce((sum, { input, output }) => sum + input + output, 0);
  const price = (task) => usage(task).reduce((sum, { input, output }) => sum + (input + 4 * output) / 1000, 0);

  const status = await p.look(statusOf);
  expect(status).toMatchObject({
    status: "completed",
    supervised: false,
    waiting: [],
    totals: { calls: 6, unpriced: 3 },
  });
  expect(status.tasks).toMatchObject([
    { name: "root", depth: 1, tokens: tokens("root"), cost: null },
    { name: "a", depth: 2, attempts: 1, calls: 2, tokens: tokens("a"), cost: expect.closeTo(price("a")) },
    { name: "b", parent: "root", role: "helper", status: "completed" },
  ]);
  const cost = costOf(await p.look(expensesOf));
  const dear = { calls: 3, cost: expect.closeTo(price("a") + price("b")) };
  expect(cost.by_model).toMatchObject([
    { name: "dear", ...dear },
    { name: "scripted", cost: null },
  ]);
  expect(cost.by_role).toMatchObject([
    { name: "helper", ...dear },
    { name: "lead", tokens: tokens("root") },
  ]);

  const trace = await p.look(traceRun);
  expect(trace.tasks[1]).toMatchObject({ goal: "job a", messages: p.transcript("a") });
  expect(trace.events).toHaveLength(p.events().length);
  expect(drawMermaid(trace)).toMatch(
    /t1->>t2: job a\n[^]*t2: read_file<br>submit_answer\n {2}t2-->>t1: completed, A\n/,
  );
});

test("a diagram leaves out a summary that is the answer's JSON, and keeps words that only look like it", async () => {
  const files = { "contracts.ts": 'import * as v from "valibot";\nexport const Count = v.object({ n: v.number() });' };
  const config = `${tree()}answer = { module = "./contracts.ts", name = "Count" }`;
  const p = await quickProject(
    { ...files, "ancalagon.toml": config },
    {
      LEAD: [
        [delegate("a"), call("idle", { until: "all" })],
        [call("collect_task"), answer("[1] is it")],
      ],
      "job a": [call("submit_answer", { n: 1 })],
    },
  );
  await p.go();
  expect(drawMermaid(await p.look(traceRun))).toMatch(
    /t2-->>t1: completed\n[^]*t1-->>operator: completed, #91;1#93; is it$/,
  );
});

test.for([
  { facts: { status: "ok" }, words: "result" },
  { facts: { status: "ok", cut: true }, words: "result (cut)" },
  { facts: { status: "failed" }, words: "failed" },
  { facts: { status: "refused" }, words: "refused" },
  { facts: { status: "not_run" }, words: "refused" },
  { facts: { status: "interrupted" }, words: "interrupted" },
  { facts: { status: "rejected" }, words: "rejected" },
])("watch heads a result with $facts as $words, whatever its text says", ({ facts, words }) => {
  const blocks = [{ kind: "tool_result", call: "c", name: "shell", text: "Refused: no", ...facts }];
  const message = { task: "root", role: "tool", seq: 3, agent: 1, ts: "2026-01-01T10:00:00.000Z", blocks };
  expect(describeSaid(message, false)).toBe(`10:00:00 root #3 shell ${words}\n    > Refused: no`);
});

test("export holds the schema, citations and hashes but no transcript, also with the code and the files gone", async () => {
  const config = `model.name = "scripted"\nrun.goal = "GO"\n[roles.root]\nprofile = "Answering"\ntools = ["read_file"]
answer = { module = "./contracts.ts", name = "Finding" }`;
  const [source, evidence] = ["quoted\nunquoted\n", { path: "a.txt", start_line: 1, end_line: 1, quote: "quoted" }];
  const value = { text: "It is so.", evidence: [evidence] };
  const p = await project(
    { "ancalagon.toml": config, "contracts.ts": 'export { Finding } from "@ancalagon/contracts";', "a.txt": source },
    [read("a.txt"), call("submit_answer", value)],
  );
  await p.run();
  const sha256 = (text) => createHash("sha256").update(text).digest("hex");
  const { json, stdout } = await p.on("export");
  expect(json).toMatchObject({
    answer: value,
    schema: { required: ["text"], properties: { evidence: { type: "array" } } },
    citations: [{ at: "evidence[0]", evidence, status: "intact" }],
    hashes: { files: { "a.txt": [sha256(source)] }, modules: { "./contracts.ts": sha256(p.read("contracts.ts")) } },
  });
  expect(stdout).not.toContain("unquoted");

  const elsewhere = await quickProject({});
  cpSync(p.path("run"), elsewhere.path("run"), { recursive: true });
  const moved = await elsewhere.look((run) => exportRun(run, { transcripts: true }));
  expect(moved).toMatchObject({ schema: json.schema, citations: [{ status: "unchecked" }] });
  expect(moved.transcripts).toEqual({ root: p.transcript() });
  expect(await elsewhere.look(reportOn)).toContain("1 unchecked");
});

test("watch follows a live run, and no command changes one that was killed or lets an escape through", async () => {
  const [first, never] = [gate(), gate()];
  const p = await project({ "ancalagon.toml": tree({ leadTools: '"read_file"' }), "a.txt": ESCAPES }, [
    () => first.opened.then(() => [`thinking\n00:00:00 root #9 operator${ESCAPES}`, read("a.txt")]),
    () => never.opened,
  ]);
  p.write("ancalagon.toml", `spawner.name = "inProcessSpawner"\n${p.read("ancalagon.toml")}`);
  const run = p.startRun("--config", "ancalagon.toml", "--goal", `Look; ${ESCAPES}`);
  await until(() => p.server.requests.length === 1);
  const watch = p.start("watch", "--run-dir", "run");
  await until(() => watch.output.stdout.includes("root #1 operator"));
  first.open();
  await until(() => watch.output.stdout.includes("root #3 read_file result"));
  run.child.kill("SIGKILL");
  const watched = await watch.ended;
  expect(watched.stdout.match(/^\S.*/gm)).toHaveLength(3);
  expect(watched).toMatchObject({ code: 0, stderr: expect.stringContaining("ancalagon run --run-dir run") });

  appendFileSync(p.path("run/tasks/root/transcript.jsonl"), '{"role":"as');
  const before = fingerprint(p.path("run"));
  const commands = [["status"], ["cost"], ["trace"], ["trace", "--mermaid"], ["report"], ["replay"], ["export"]];
  const ended = await Promise.all(commands.map((words) => p.on(...words)));
  expect(ended.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0, 0, 2]);
  expect(ended[0].stdout).toContain("no supervisor is running");
  expect(ended[2].json.tasks[0].messages[2].blocks[0].text).toContain("\u001B[2J");
  expect(ended[3].stdout).toContain("operator->>t1: Look#59; ");
  for (const text of [watched.stdout, p.read("run.html"), ...ended.map(({ stdout }) => stdout)]) {
    expect(text).not.toMatch(UNSAFE);
  }
  expect((await p.on("report", "--output", "run/config.json")).code).toBe(2);
  expect(fingerprint(p.path("run"))).toEqual(before);
});

test("cost adds all runs up, and diff compares the latest with an earlier one", async () => {
  const texts = ["one", "two"];
  const p = await quickProject({ "ancalagon.toml": tree() }, [() => answer(texts.shift())]);
  const [earlier, later] = [".ancalagon/runs/r_20260101-000000", ".ancalagon/runs/r_20260102-000000"];
  await p.go(earlier);
  await p.go(later);
  expect((await p.cli("report")).stdout).toBe(`${later}.html\n`);
  const [cost, diff] = await Promise.all([p.cli("cost", "--all"), p.cli("diff", earlier)]);
  expect(cost.stdout).toMatch(/^total +2 [^]*^r_20260102-000000\/root +1 [^]*No money is shown/m);
  expect(diff.stdout).toBe('changed text\n  - "one"\n  + "two"\n1 change.\n');
});

test("a report is made around a damaged transcript, and names the command that moves a waiting task", async () => {
  const p = await quickProject({ "ancalagon.toml": tree() }, [call("need_input", { question: "Which one?" })]);
  await p.go();
  p.write("run/tasks/root/transcript.jsonl", `oops\n${p.read("run/tasks/root/transcript.jsonl")}`);
  expect(await p.look(reportOn)).toMatch(/Which one\?[^]*ancalagon answer --run-dir[^]*line 1, is damaged/);
  expect(await p.look(reportOn)).toContain(`${REPORT_MARK} run</span>`);
});

test("any run's folder is a recording, which plays back to the same answer with no request", async () => {
  const p = await quickProject({ "ancalagon.toml": tree(), "secret.txt": "s" }, [read("none"), answer("first")]);
  await p.go("recorded");
  p.write("ancalagon.toml", tree().replace("[limits]", 'recording = "recorded"\n[limits]'));
  expect((await p.go()).outcome.value).toEqual({ text: "first" });
  expect(p.server.requests).toHaveLength(2);
});

test("every command's help ends with an example of it", () => {
  for (const command of program.commands) {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`Example:\\n  ancalagon ${command.name()}\\b`));
  }
});
