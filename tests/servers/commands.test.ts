import { execFileSync } from "node:child_process";
import { cpSync, renameSync } from "node:fs";
import { BusError, openPostgresBus } from "@ancalagon/bus";
import { call } from "@ancalagon/testing";
import { expect, inject, it } from "vitest";
import { BIN, project, until } from "../support/cli.ts";

const CONFIG = `
[workspace]
write_roots = ["out"]

[model]
name = "scripted"

[bus]
url_env = "BUS_URL"

[dispatcher]
enabled = true

[run]
role = "root"
goal = "Lead."

[roles.root]
profile = "Answering"
tools = ["delegate_child", "collect_task", "need_input", "write_file"]
approve = ["write_file"]

[roles.child]
profile = "Answering"
tools = ["read_file"]
`;

const FINDING = { text: "It says A.", evidence: [{ path: "a.txt", start_line: 1, end_line: 1, quote: "A" }] };

const SCRIPT = {
  "Do the lines shown": [call("submit_answer", { reason: "It does.", supported: true })],
  "Why?": [call("submit_answer", FINDING), call("submit_answer", { ...FINDING, text: "Surely." })],
  Lead: [
    [call("delegate_child", { task_id: "a", goal: "Read." }), call("idle")],
    [call("collect_task"), call("need_input", { question: "Enough?" })],
    call("write_file", { path: "out/b.txt", content: "B" }),
    call("submit_answer", { text: "done" }),
  ],
  Read: [
    ({ force }) => (force ? call("write_checkpoint", { established: ["A"] }) : call("read_file", { path: "a.txt" })),
    call("submit_answer", { text: "read" }),
  ],
};

async function projectInPostgres() {
  const p = await project({ "ancalagon.toml": CONFIG, "a.txt": "A\n" }, SCRIPT);
  p.env.BUS_URL = inject("postgres");
  return p;
}

it("steers, shows, forks and replays a run whose bus is in Postgres", async () => {
  const p = await projectInPostgres();
  const tried = new Set();
  /** Gives a command, on ./run unless it names another, and requires its exit code and something that it says. */
  async function step(line, code, says) {
    const [name, ...words] = line.split(" ");
    tried.add(name);
    const ended = await p.cli(name, ...words, ...(words.includes("--run-dir") ? [] : ["--run-dir", "run"]));
    expect([line, ended.code, ended.stdout + ended.stderr]).toEqual([line, code, expect.stringMatching(says)]);
  }

  await step("run", 3, /Enough\?/);
  await step("fork --from run --at 4 --run-dir fork", 0, /fork/);
  await step("status", 0, /needs_input|Enough\?/);
  await step("note --text Hurry.", 0, /root/);
  await step("retry --task a", 2, /Task a is completed/);
  await step("resolve --task a --happened", 2, /Task a is completed/);
  await step("deny --task a", 2, /Task a is completed/);
  await step("compact --task a", 0, /A checkpoint now stands/);
  await step("handover --task a", 2, /completed/);
  await step("answer --answer Yes.", 0, /root/);
  await step("pause", 0, /paus/i);
  await step("resume", 0, /./);
  await step("dispatch --role child --goal Read. --key k", 0, /Accepted/);
  await step("run", 3, /approve/);
  await step("approve", 0, /root/);
  await step("run", 0, /done/);
  await Promise.all([
    step("watch", 0, /Enough\?/),
    step("cost --by task", 0, /root/),
    step("trace --mermaid", 0, /sequenceDiagram/),
    step("report --output report.html", 0, /report\.html/),
    step("export", 0, /"done"/),
    step("diff run", 0, /./),
    step("verify", 0, /./),
    step("replay", 0, /./),
    step("migrate", 0, /up to date/),
  ]);

  tried.add("serve");
  const serving = p.start("serve", "--run-dir", "fork");
  await until(() => serving.output.stderr.includes("Enough?"));
  await step("cancel --run-dir fork", 0, /Cancelled 1 task/);
  serving.child.kill("SIGINT");
  await serving.ended;
  await step("status --run-dir fork", 0, /cancelled/);
  await step("run", 0, /done/);

  await step("ask --continue Why?", 0, /It says A/);
  await step("ask --continue Sure?", 0, /Surely/);
  await step("audit --run-dir run/follow-up-2", 0, /Error rate: 0%/);
  await step("cost --by run", 0, /follow-up-2\/audit-1/);

  const all = [...(await p.cli("--help")).stdout.matchAll(/^ {2}([a-z][\w-]*)/gm)].map(({ 1: name }) => name);
  expect(all.filter((name) => !tried.has(name))).toEqual([
    "map",
    "init",
    "mcp",
    "check",
    "schema",
    "agent-host",
    "help",
  ]);
  expect(["run", "fork", "run/follow-up-2"].filter((run) => p.exists(`${run}/bus.db`))).toEqual([]);
  expect(p.read("run/bus.json") + p.read("run/config.json") + p.read("report.html")).not.toContain("a-password");
});

it("refuses to go on without the database that the run started with", async () => {
  const p = await projectInPostgres();
  await p.run();
  const url = p.env.BUS_URL;
  const attempt = async (other, name) => {
    p.env.BUS_URL = other;
    const { code, stderr } = await p.on(name);
    return `${code} ${stderr}`;
  };
  expect(await attempt("postgres://u:a/b@127.0.0.1:9/x", "status")).toMatch(/^1 .*Invalid URL. In a password/);
  expect(await attempt("", "status")).toMatch(/^2 Set BUS_URL to /);
  expect(await attempt(url.replace(/postgres$/, "template1"), "run")).toMatch(
    /^2 The database in BUS_URL has no schema/,
  );
  expect(await attempt("postgres://127.0.0.1:9/x", "run")).toMatch(
    /^1 The bus in Postgres failed: .*ECONNREFUSED.*\nWhat was saved/,
  );
});

it("refuses a copy of a run, which would share its bus, and goes on with one that was moved", async () => {
  const p = await projectInPostgres();
  await p.run();
  cpSync(p.path("run"), p.path("copy"), { recursive: true });
  for (const name of ["cancel", "pause", "run", "status"]) {
    const { code, stderr } = await p.cli(name, "--run-dir", "copy");
    expect([name, code, stderr]).toEqual([name, 2, expect.stringContaining("is a copy of")]);
  }
  renameSync(p.path("run"), p.path("moved"));
  expect(await p.cli("run", "--run-dir", "moved")).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("Enough?"),
  });
});

it("goes on past a process that froze in a transaction, and tells that one so", async () => {
  const p = await projectInPostgres();
  await p.run();
  const bus = await openPostgresBus({ url: p.env.BUS_URL, schema: JSON.parse(p.read("run/bus.json")).schema });
  const pause = () =>
    execFileSync(process.execPath, [BIN, "pause", "--run-dir", "run"], { cwd: p.dir, env: p.env, stdio: "pipe" });
  await expect(bus.whileUnchanged(await bus.task("root"), pause)).rejects.toThrow(BusError);
  expect(await bus.isPaused()).toBe(true);
  await bus.close();
});
