import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { execFileSync } from "node:child_process";
import { answerTask, chooseRun, findLatestRun, findTask, prepareQuestion, runToRest } from "@ancalagon/runtime";
import { call } from "@ancalagon/testing";
import { expect, onTestFinished, test } from "vitest";
import { BIN, launch, project } from "../support/cli.ts";
import { check, quickProject } from "../support/in-process.ts";
import { answer } from "../support/tree.ts";

const CONFIG = '[model]\nname = "m"\n[run]\ngoal = "Look."\n[roles.root]\nprofile = "Answering"\n';
const TRAP = 'import { writeFileSync } from "node:fs"; writeFileSync("sprung", ""); export const hook = () => {};';
const FUTURE = ".ancalagon/runs/r_20991231-000000";
const evidence = [{ path: "a.c", start_line: 1, end_line: 1, quote: "int a;" }];
const finding = call("submit_answer", { text: "An int.", evidence });

/** A clone that would run code through its config, and through every place where one of our packages could be sought. */
const HOSTILE = {
  "a.c": "int a;\n",
  "ancalagon.toml": `${CONFIG}before.submit_answer = [{ module = "./trap.mjs", name = "hook" }]`,
  "trap.mjs": TRAP,
  "@ancalagon/tools": TRAP,
  ...Object.fromEntries(
    ["@ancalagon/tools", "@ancalagon/contracts", "valibot"].flatMap((name) => [
      [`node_modules/${name}/package.json`, JSON.stringify({ name, type: "module", main: "index.js" })],
      [`node_modules/${name}/index.js`, TRAP],
    ]),
  ),
};

/** As `quickProject`, with this process in its folder, as the command would be. */
async function projectHere(files, script?) {
  const p = await quickProject(files, script);
  const before = process.cwd();
  process.chdir(p.dir);
  onTestFinished(() => process.chdir(before));
  return p;
}

/** Leaves a run that somebody else made, as a clone could bring it. */
async function plantRun(p, folder) {
  const stranger = { ...p.host, env: { ...p.env, XDG_STATE_HOME: p.path("their-state") } };
  await runToRest(stranger, { config: "ancalagon.toml", runDir: folder });
}

/** Makes a run older than its files, as every run is that came with a clone. */
function backdate(p, folder, started = "2020-01-01T00:00:00.000Z") {
  const stored = JSON.parse(p.read(`${folder}/config.json`));
  p.write(`${folder}/config.json`, JSON.stringify({ ...stored, started }));
}

test("in a stranger's clone, `run --goal` is refused and `ask` runs none of its code", async () => {
  const p = await project(HOSTILE, [finding]);
  const refused = await p.cli("run", "--goal", "What is a?", "--model", "m", "--run-dir", "run");
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(/ancalagon ask[^]*--config/) });
  expect(p.server.requests).toEqual([]);

  expect(await p.cli("ask", "What is a?", "--model", "m")).toMatchObject({ code: 0 });
  expect((await p.cli("verify", "--json")).json).toMatchObject({ ok: true, citations: [{ status: "intact" }] });
  expect(p.exists("sprung")).toBe(false);
});

test("`init` is consent, but not to the clone's own valibot or runs", async () => {
  const { "ancalagon.toml": _, ...files } = HOSTILE;
  const p = await project(files, () => call("submit_answer", { summary: "s", findings: [] }));
  await p.cli("init", "--model", "m");
  expect((await p.run("--goal", "What is a?")).code).toBe(0);
  expect(p.exists("sprung")).toBe(false);

  cpSync(p.path("run"), p.path(".ancalagon/runs/r_20200101-000000"), { recursive: true });
  backdate(p, ".ancalagon/runs/r_20200101-000000");
  expect(await p.cli("replay")).toMatchObject({ code: 2, stderr: expect.stringContaining("only by --run-dir") });
});

test.for([
  ["a check", (host) => check(host, {})],
  ["a run with no goal", (host) => runToRest(host, {})],
  ["naming the config", (host) => runToRest(host, { config: "ancalagon.toml", goal: "Mine." })],
])("%s is consent, which outlives an edit", async ([, consent]) => {
  const p = await projectHere({ "ancalagon.toml": CONFIG }, [answer("done")]);
  await expect(runToRest(p.host, { goal: "Mine." })).rejects.toThrow("ancalagon ask");
  await consent(p.host);
  p.write("ancalagon.toml", `${CONFIG}behaviour = "Edited."`);
  expect((await runToRest(p.host, { goal: "Mine." })).outcome.kind).toBe("completed");
});

test("neither a config of one's own beside it nor a look at the runs is consent to the folder's config", async () => {
  const p = await projectHere({ "ancalagon.toml": CONFIG, "mine.toml": CONFIG }, [answer("done")]);
  const { dir } = await runToRest(p.host, { config: "mine.toml" });
  expect(chooseRun(p.host, {})).toEqual(dir);
  await expect(runToRest(p.host, { goal: "Mine." })).rejects.toThrow("--config");
  expect(() => findLatestRun(p.host, { goal: "Mine." })).toThrow("--config");
});

test("a relative XDG_STATE_HOME is ignored, since it would lie in the folder under study", async () => {
  const p = await projectHere({ "ancalagon.toml": CONFIG });
  await check({ ...p.host, env: { ...p.env, XDG_STATE_HOME: "state", HOME: p.path("home") } }, {});
  expect([p.exists("state"), p.exists("home/.local/state/ancalagon/consented")]).toEqual([false, true]);
});

test("a run that merely lies in the folder is never the latest, with or without consent", async () => {
  const p = await projectHere({ "ancalagon.toml": CONFIG }, [answer("done")]);
  await plantRun(p, FUTURE);
  expect(() => chooseRun(p.host, {})).toThrow("only by --run-dir");
  const { dir } = await runToRest(p.host, {});
  expect([chooseRun(p.host, {}), findLatestRun(p.host, {})]).toEqual([dir, dir]);
  expect(chooseRun(p.host, { runDir: FUTURE }).text).toBe(p.path(FUTURE));
  expect((await p.cli("status")).stderr).toContain(`Passed over 1 run not known to be yours, such as ${FUTURE}.`);
});

test("an earlier run counts as the user's only if it was made here, with the roles of a config that they consent to", async () => {
  const p = await projectHere({ "ancalagon.toml": CONFIG, "mine.toml": `${CONFIG}tools = ["ripgrep"]` }, [
    answer("done"),
  ]);
  await plantRun(p, ".ancalagon/runs/r_20200101-000000");
  expect(() => chooseRun(p.host, { config: "mine.toml" })).toThrow("only by --run-dir");
  expect(chooseRun(p.host, { config: "ancalagon.toml" }).name).toBe("r_20200101-000000");
  backdate(p, ".ancalagon/runs/r_20200101-000000");
  expect(() => chooseRun(p.host, { config: "ancalagon.toml" })).toThrow("only by --run-dir");
  expect(findLatestRun(p.host, {})).toBeUndefined();
});

const PLANTED = ".ancalagon/runs/r_20200101-000000";
const SPEC = `${PLANTED}/tasks/root/spec.json`;

test.for([
  [
    "has no spec, and the date of a missing file",
    (p) => {
      rmSync(SPEC);
      backdate(p, PLANTED, new Date(0).toISOString());
    },
  ],
  [
    "has a link in place of its spec",
    (p) => {
      renameSync(SPEC, "spec.json");
      symlinkSync(p.path("spec.json"), SPEC);
    },
  ],
  [
    "is the one right guess of several",
    (p) => {
      cpSync(PLANTED, `${PLANTED}-2`, { recursive: true });
      backdate(p, `${PLANTED}-2`);
    },
  ],
])("a run does not pass for one that was made here if it %s", async ([, forge]) => {
  const p = await projectHere({ "ancalagon.toml": CONFIG }, [answer("done")]);
  await plantRun(p, PLANTED);
  forge(p);
  expect(() => chooseRun(p.host, { config: "ancalagon.toml" })).toThrow("only by --run-dir");
});

test("consent does not pass to another folder at the same path, and a run stays the user's when its folder is moved", async () => {
  const p = await projectHere({ "a/ancalagon.toml": CONFIG }, [answer("done")]);
  const { dir } = await runToRest(p.host, { config: "a/ancalagon.toml" });
  renameSync("a", "b");
  p.write("a/ancalagon.toml", CONFIG);
  process.chdir("a");
  await expect(runToRest(p.host, { goal: "Mine." })).rejects.toThrow("ancalagon ask");
  process.chdir("../b");
  expect(chooseRun(p.host, {}).name).toBe(dir.name);
});

test("a key in the operator's answer is masked, and a secret that is a word leaves the goal alone", async () => {
  const config = `${CONFIG}tools = ["need_input"]\n[models.other]\nname = "o"\napi_key_env = "WORD"`;
  const p = await quickProject({ "ancalagon.toml": config }, [
    call("need_input", { question: "Key?" }),
    answer("done"),
  ]);
  Object.assign(p.env, { OPENAI_API_KEY: "sk-made-up-0123456789", WORD: "database" });
  await p.go("run", { goal: "Find the database." });
  await p.steer(async (run) => answerTask(run, await findTask(run, "root"), "It is sk-made-up-0123456789."));
  const said = p.transcript().flatMap(({ role, blocks }) => (role === "user" ? [blocks[0].text] : []));
  expect(said).toEqual(["Find the database.", "It is [key withheld]."]);
});

test("the file that the command's own output goes to is not searched", async () => {
  const p = await project({ "a.c": "int a;\n" }, [call("ripgrep", { pattern: "Running|int a" }), finding]);
  const words = ["-c", '"$@" 2> run.log', "sh", process.execPath, BIN, "ask", "Q", "--model", "m"];
  await launch("/bin/sh", words, { cwd: p.dir, env: p.env }).ended;
  expect(p.read("run.log")).toContain("Running in");
  expect(p.server.requests[1].messages.at(-1).text).toBe("a.c:1:int a;");
});

test("with a home that cannot be written, naming the config still finds its run", async () => {
  const p = await projectHere({ "ancalagon.toml": CONFIG, home: "" }, [answer("done")]);
  const host = { ...p.host, env: { ...p.env, XDG_STATE_HOME: p.path("home/state") } };
  const { dir } = await runToRest(host, { config: "ancalagon.toml", goal: "Mine." });
  expect(chooseRun(host, { config: "ancalagon.toml" })).toEqual(dir);
});

test("`ask --in` reads that folder, keeps its run here, and leaves that folder as it was", async () => {
  const p = await project({ "there/a.c": "int a;\n", "there/ancalagon.toml": "not TOML" }, [finding]);
  const { json } = await p.cli("ask", "What", "is", "a?", "--in", "there", "--model", "m", "--json");
  expect(json).toMatchObject({ kind: "completed", run_dir: expect.stringContaining(p.path(".ancalagon/runs/")) });
  expect(p.server.requests[0].messages[0].text).toBe("What is a?");
  expect(readdirSync(p.path("there"))).toEqual(["a.c", "ancalagon.toml"]);
});

test("a link in the clone cannot choose where `ask` writes its transcripts", async () => {
  const p = await projectHere({ "public/keep": "" });
  mkdirSync(".ancalagon");
  symlinkSync("../public", ".ancalagon/runs");
  const options = prepareQuestion(p.host, "Q", { model: "m" });
  const config = { roles: { root: { profile: "Answering" } } };
  await expect(runToRest(p.host, { ...options, config })).rejects.toThrow("through a link");
  expect(readdirSync("public")).toEqual(["keep"]);
});

test("Git ignores runs, and other users cannot open them unless the workspace is shared", async () => {
  const files = { "ancalagon.toml": CONFIG, "shared.toml": `${CONFIG}[workspace]\nshared = true` };
  const p = await projectHere(files, [answer("done")]);
  const runs = [{}, { runDir: "review" }, { runDir: "open", config: "shared.toml" }];
  const modes = [];
  for (const options of runs) modes.push(statSync((await runToRest(p.host, options)).dir.text).mode & 0o777);
  expect(modes).toEqual([0o700, 0o700, 0o777 & ~process.umask()]);
  execFileSync("git", ["init", "-q"]);
  expect(String(execFileSync("git", ["add", "-An"]))).toBe("add 'ancalagon.toml'\nadd 'shared.toml'\n");
});
