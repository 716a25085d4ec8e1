import { replayRun } from "@ancalagon/rerun";
import { sessionFor } from "@ancalagon/session";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { quickProject } from "../support/in-process.ts";

const FILES = { "a.c": "word", ".env": "word", ".env.example": "word", "vendor/b.c": "word" };
const EXCLUDE = ["vendor", "!.env.example"];
const SEARCH = [[call("ripgrep", { pattern: "word" })], call("submit_answer", { text: "a word" })];
const FOUND = ".env.example:1:word\na.c:1:word\n[Skipped 2 excluded paths.]";

const CONFIG = `[workspace]
  exclude = ${JSON.stringify(EXCLUDE)}
  [model]
  name = "scripted"
  [run]
  goal = "Search."
  [roles.root]
  profile = "Answering"
  tools = ["ripgrep"]`;

test("a config's exclude adds to the defaults, and an earlier run and its reports are not searched", async () => {
  const p = await quickProject({ ...FILES, "ancalagon.toml": CONFIG }, [...SEARCH, ...SEARCH]);
  await p.go("review");
  await p.cli("report", "--run-dir", "review");
  p.write("kept/renamed.html", p.read("review.html"));
  await p.go();
  expect(p.results()[0]).toBe(`${FOUND}\n[Skipped, as it looks like another run's output: kept/renamed.html]`);
});

test("two runs that lie in the root do not change each other's replay", async () => {
  const p = await quickProject({ ...FILES, "ancalagon.toml": CONFIG }, SEARCH);
  for (const name of ["one", "two"]) await p.go(name);
  for (const name of ["one", "two"])
    expect((await replayRun(p.host, { runDir: p.path(name) })).differences).toEqual([]);
});

test("sessionFor's exclude adds to the defaults, and an earlier session is not searched", async () => {
  const p = await quickProject(FILES, [...SEARCH, ...SEARCH]);
  for (const dir of ["first", "run/tasks/root"]) {
    await sessionFor({
      role: { profile: "Answering", tools: ["ripgrep"] },
      goal: "Search.",
      model: { name: "scripted", base_url: p.server.url },
      dir: p.path(dir),
      readRoots: [p.dir],
      exclude: EXCLUDE,
    }).run();
  }
  expect(p.results()[0]).toBe(FOUND);
});
