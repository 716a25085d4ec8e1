import { renameSync } from "node:fs";
import { forkRun, replayRun } from "@ancalagon/rerun";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { quickProject } from "../support/in-process.ts";
import { fileOf, generated, program, word } from "./support.ts";

const LAST_FILES = ["answer.json", "outdated.json", "taken.json", "unseen.json"];

/** The lead starts a walk of two rounds, which may make two asks in all. */
async function runLead() {
  const source = program('return [...words, (await ask("joined", words)).answer ?? "unanswered"];');
  const files = { ...generated("max_asks = 2"), "src/a": "a" };
  const lead = [
    call("run_traversal", { task_id: "walk", program: source }),
    call("idle"),
    [call("collect_task"), call("submit_answer", { text: "Done." })],
  ];
  const p = await quickProject(files, (request) => {
    if (request.messages[0].text.includes("LEAD")) return lead[Math.min(request.turn, 3) - 1];
    return fileOf(request) ? word(fileOf(request)) : call("submit_answer", { value: "joined" });
  });
  await p.go();
  return p;
}

test("a fork that is cut before a walk's asks has none of them, and does not look finished", async () => {
  const p = await runLead();
  const cutBeforeAsks = p.transcript().findIndex(({ role }) => role === "tool") + 1;
  // The walk may have begun by the lead's next message, so that message is given the time of the one before.
  const messages = p.transcript();
  messages[cutBeforeAsks].ts = messages[cutBeforeAsks - 1].ts;
  p.write("run/tasks/root/transcript.jsonl", messages.map((message) => `${JSON.stringify(message)}\n`).join(""));
  await forkRun(p.host, { from: p.path("run"), at: cutBeforeAsks, runDir: p.path("fork") });

  expect(p.lines("fork/tasks/walk/asks.jsonl")).toEqual([]);
  expect(LAST_FILES.filter((name) => p.exists(`fork/tasks/walk/${name}`))).toEqual([]);

  // The fork's asks are others, and the source's must not have used up max_asks.
  renameSync(p.path("src/a"), p.path("src/b"));
  await p.go("fork");
  expect(JSON.parse(p.read("fork/tasks/walk/answer.json"))).toMatchObject({ complete: true, answer: ["b", "joined"] });
  expect((await replayRun(p.host, { runDir: p.path("fork") })).differences).toEqual([]);
});

test("a fork that is cut between a walk's rounds keeps the first round's asks, and makes the second's once", async () => {
  const p = await runLead();
  const messages = p.transcript();
  const woken = messages.findLastIndex(({ role }) => role === "user");
  messages[woken].ts = p.query("select ts from agent_events where status = 'completed' order by id")[0].ts;
  p.write("run/tasks/root/transcript.jsonl", messages.map((message) => `${JSON.stringify(message)}\n`).join(""));
  await forkRun(p.host, { from: p.path("run"), at: woken, runDir: p.path("fork") });

  const asks = p.lines("run/tasks/walk/asks.jsonl");
  expect(p.lines("fork/tasks/walk/asks.jsonl")).toEqual(asks.slice(0, 1));
  expect(LAST_FILES.filter((name) => p.exists(`fork/tasks/walk/${name}`))).toEqual([]);
  await p.go("fork");
  expect(p.lines("fork/tasks/walk/asks.jsonl")).toEqual(asks);
  expect(p.read("fork/tasks/walk/answer.json")).toBe(p.read("run/tasks/walk/answer.json"));
});

test("a fork that is cut after a walk has ended keeps all its files", async () => {
  const p = await runLead();
  const at = p.transcript().findLastIndex(({ role }) => role === "user") + 1;
  await forkRun(p.host, { from: p.path("run"), at, runDir: p.path("fork") });
  for (const name of ["asks.jsonl", ...LAST_FILES]) {
    expect(p.read(`fork/tasks/walk/${name}`)).toBe(p.read(`run/tasks/walk/${name}`));
  }
});
