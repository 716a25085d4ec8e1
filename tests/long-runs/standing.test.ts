import { rmSync } from "node:fs";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { project, until } from "../support/cli.ts";
import { check, quickProject } from "../support/in-process.ts";
import { answer, asked, config, idle, killAll, reaches } from "./support.ts";

const watch = (path, stop?) => call("watch_file", { path, stop });
const WATCHER = config('profile = "Standing"\ntools = ["watch_file"]');
const lastSaid = (p) => p.server.requests.map(({ messages }) => messages.at(-1).text);

test("a timer wakes a standing root until a run-wide limit pauses it", async () => {
  const toml = config('profile = "Standing"\nwake_after_s = 0.01\n[limits]\nmax_model_calls = 3');
  const p = await quickProject({ "ancalagon.toml": toml }, () => idle);
  expect((await p.go()).outcome.kind).toBe("paused");
  expect(lastSaid(p)).toEqual(["ROOT", "Your timer has woken you.", "Your timer has woken you."]);
});

test("a change between watch_file and idle is not missed, and a run with nothing watched comes to rest", async () => {
  const p = await quickProject({ "ancalagon.toml": WATCHER, "a.txt": "one" }, [
    [watch("a.txt"), watch("../outside"), watch(".env")],
    () => (rmSync(p.path("a.txt")), idle),
    [watch("a.txt", true), idle],
  ]);
  expect((await p.go()).outcome.kind).toBe("idling");
  expect(p.results().slice(1, 3)).toEqual([expect.stringContaining("outside"), expect.stringContaining("excluded")]);
  expect(lastSaid(p)[2]).toContain('"a.txt" is gone.');
});

test("a sleeper holds no process, and wakes for what changed while its supervisor lay killed", async () => {
  const p = await project({ "ancalagon.toml": WATCHER }, [[watch("in é.txt"), idle], idle, idle]);
  const first = p.start("serve", "--run-dir", "run");
  await reaches(p, "root", "idling");
  expect(() => process.kill(JSON.parse(p.task("root").handle).pid, 0)).toThrow("ESRCH");
  await killAll(p, first);

  p.write("in é.txt", "new");
  const second = p.start("serve", "--run-dir", "run");
  await until(() => p.events().includes("2 idling"));
  await p.on("note", "--text", "Look again.");
  await until(() => p.events().includes("3 idling"));
  await p.on("pause");
  expect((await p.on("status", "--json")).json.waiting[0].commands).toEqual(["ancalagon resume --run-dir run"]);
  second.child.kill("SIGINT");
  expect((await second.ended).code).toBe(130);
  expect(lastSaid(p)).toEqual(["ROOT", expect.stringContaining("has changed"), expect.stringContaining("Look again.")]);
});

test("a standing child holds up neither its parent's answer nor its question, and cannot be waited for", async () => {
  const toml = config(`profile = "Answering"
tools = ["delegate_guard", "collect_task", "need_input"]
[roles.guard]
profile = "Standing"
wake_after_s = 3600`);
  const p = await quickProject(
    { "ancalagon.toml": toml },
    {
      ROOT: [
        call("delegate_guard", { task_id: "g", goal: "GUARD" }),
        idle,
        call("need_input", { question: "?" }),
        answer("a"),
      ],
      GUARD: [idle],
    },
  );
  expect((await p.go()).outcome.kind).toBe("needs_input");
  expect(p.results()[1]).toContain("never settle");
  expect(asked(p, "GUARD")).toHaveLength(1);

  await p.on("answer", "--answer", "yes");
  expect((await p.go()).outcome.kind).toBe("completed");
  expect(p.task("g").status).toBe("cancelled");
});

test("keys that cannot work are faults of the config, all at once", async () => {
  const toml = config(`profile = "Answering"
rounds = { max = 3 }
review = { role = "plain" }
tools = ["dispatch_nobody"]
[roles.plain]
profile = "Answering"
review = { role = "plane" }
[roles.lab]
profile = "Experiment"
review = { role = "critic" }
wake_after_s = 0
[roles.critic]
profile = "Reviewing"
[dispatcher]
enabled = true
capacity = 2`);
  const p = await quickProject({ "ancalagon.toml": toml }, []);
  const { faults } = await check(p.host, { config: p.path("ancalagon.toml") }).catch((error) => error);
  expect(faults.map(({ key }) => key).toSorted()).toEqual([
    "model.concurrent_requests",
    "roles.lab.fitness",
    "roles.lab.review",
    "roles.lab.wake_after_s",
    "roles.plain.review.role",
    "roles.root.review.role",
    "roles.root.rounds",
    "roles.root.tools",
  ]);
});
