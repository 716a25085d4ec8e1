import { renameSync } from "node:fs";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { gate, project, until } from "../support/cli.ts";
import { quickProject } from "../support/in-process.ts";
import { fileOf, generated, program, word, written } from "./support.ts";

const FILES = { "src/a": "one\ntwo\nthree\n", "src/b": "four\n" };

test("a walk that cannot be loaded is not also told that it lacks a goal", async () => {
  const p = await quickProject({ "ancalagon.toml": written()["ancalagon.toml"] }, []);
  await expect(p.go()).rejects.toThrow(/has 1 fault:\s+roles.root.run/);
});

test("a walk idles at each round, whose asks run together, and identical asks run once", async () => {
  const both = gate();
  const rest = `const [, again, joined] = await Promise.all([ask("joined", words), ask("word", { path: "src/a" }), ask("joined", words)]);
    return [again.answer.word, joined.answer];`;
  const p = await project(
    { ...written(program(rest)), ...FILES },
    {
      "1\tone": [call("read_file", { path: "src/a", line_count: 2 }), () => both.opened.then(() => word("A"))],
      "1\tfour": [word(4), () => word("B")],
      "Join them": [call("submit_answer", { value: "AB" })],
    },
  );
  const { ended } = p.startRun();
  await until(() => p.server.requests.length === 4 && p.task("root").status === "idling");
  both.open();
  const { code, json } = await ended;

  expect(code).toBe(0);
  expect(json.value).toMatchObject({
    summary: "Complete: 3 of 3 asks answered; a model was shown 3 of 4 lines, in 2 of 2 files.",
    complete: true,
    answer: ["A", "AB"],
  });
  expect(p.server.requests).toHaveLength(5);
  expect(p.query("select * from agent_events where status = 'idling'")).toHaveLength(2);
  expect((await p.on("replay")).stdout).toContain("No difference in 4 tasks");
});

test("asks that fail, cannot be made or pass the limit are unanswered, and the result is partial", async () => {
  const p = await project(
    { ...written(program(), "max_asks = 3"), ...FILES, "src/c": "\0", "src/d": "five" },
    (request) => (fileOf(request) === "a" ? word("A") : "Only prose."),
  );
  const { summary, complete, coverage, answer } = (await p.run()).json.value;

  expect(summary).toMatch(
    /^PARTIAL: 1 of 4 asks answered; a model was shown 1 of 5 lines.* The first gap: word-\w+: failed/,
  );
  expect(complete).toBe(false);
  expect(coverage.unanswered).toMatchObject([
    { input: { path: "src/b" }, reason: expect.stringMatching(/^failed: /) },
    { input: { path: "src/c" }, reason: expect.stringContaining("binary") },
    { input: { path: "src/d" }, reason: expect.stringContaining("traversal.max_asks") },
  ]);
  expect(answer).toEqual(["A", ...coverage.unanswered.map(({ reason }) => reason)]);

  const { asks, unanswered, reused } = (await p.cli("run", "--reuse", "run", "--dry-run", "--json")).json;
  expect(asks).toMatchObject([{ input: { path: "src/b" }, why: "it went unanswered" }, { input: { path: "src/d" } }]);
  expect([unanswered.length, reused]).toEqual([1, 1]);
});

test("after a kill the walk retries the ask that died and repeats no other; a question waits for a person", async () => {
  const never = gate();
  let isKilled = false;
  const p = await project(
    { ...written(), ...FILES },
    {
      "1\tone": [word("A")],
      "1\tfour": [
        async () => (isKilled || (await never.opened), call("need_input", { question: "Which?" })),
        word("B"),
      ],
    },
  );
  const first = p.startRun();
  await until(() => p.server.requests.length === 2 && p.events().some((event) => event.endsWith("completed")));
  await until(() => p.task("root").status === "idling");
  isKilled = first.child.kill("SIGKILL");
  await first.ended;

  expect((await p.run()).code).toBe(3);
  await p.on("answer", "--answer", "That one.");
  expect((await p.run()).json.value).toMatchObject({ complete: true, answer: ["A", "B"] });
  expect(p.server.requests.map(fileOf).toSorted()).toEqual(["a", "b", "b", "b"]);
});

test("a generated program that goes wrong only on real answers fails, and its parent is told the line", async () => {
  const source = program('if (words[0] === "A") Date.now();\nreturn words;');
  const p = await project(
    { ...generated(), "src/a": "one" },
    {
      LEAD: [
        [call("run_traversal", { task_id: "bad" }), call("run_traversal", { task_id: "bad", program: "let;;(" })],
        [call("run_traversal", { task_id: "walk", program: source }), call("idle")],
        [call("collect_task"), call("submit_answer", { text: "It failed." })],
      ],
      "1\tone": [word("A")],
    },
  );
  await p.run();

  const [none, broken, , , collected] = p.results();
  expect(none).toContain("Give a program, or call check_traversal first.");
  expect(broken).toMatch(/The program is refused.\nLine 1: SyntaxError/);
  expect(p.exists("run/tasks/bad")).toBe(false);
  expect(collected).toMatch(/"failed".*Line 18: Date.now\(\) reads the clock/);
  expect(p.read("run/tasks/walk/program.ts")).toBe(source);
  const contracts = JSON.parse(p.read("run/tasks/walk/contracts.json"));
  expect(contracts.touchpoints.word.answer).toMatchObject({ type: "object", required: ["word"] });
  expect(p.server.requests.find(fileOf).tools).toEqual(expect.arrayContaining(["ripgrep", "submit_answer"]));
  expect((await p.on("replay", "--config", "ancalagon.toml")).stdout).toContain("No difference in 3 tasks");
});

test("a hand-written walk that depends on the clock is stopped, but one whose files changed under it goes on", async () => {
  const clocked = program('await ask("joined", [String(performance.now())]);\nreturn words;');
  const p = await project({ ...written(clocked), "src/a": "one" }, (request) => {
    if (!fileOf(request)) return call("submit_answer", { value: "" });
    if (p.exists("move") && fileOf(request) === "a") renameSync(p.path("src/a"), p.path("src/b"));
    return word(fileOf(request));
  });
  expect((await p.run()).json).toMatchObject({ kind: "failed", summary: expect.stringContaining("not deterministic") });
  expect(p.server.requests).toHaveLength(2);

  p.write("walk.ts", program());
  p.write("move", "");
  expect((await p.cli("run")).json).toMatchObject({ complete: true, answer: ["b"] });
});

test("a key in a file reaches neither a walk nor its asks", async () => {
  const source = program()
    .replace(
      "return words;",
      'return [await read("src/a"), await read("src/a", { offset: 4, length: 5 }), String.fromCharCode(...(await bytes("src/a", { offset: 27 })))];',
    )
    .replace("{ files,", "{ files, read, bytes,");
  const p = await project({ ...written(source), "src/a": "key = sk-made-up-for-this-test" }, [word("A")]);
  p.env.OPENAI_API_KEY = "sk-made-up-for-this-test";

  expect((await p.run()).json.value.answer).toEqual(["key = [key withheld]", "= ***", "***"]);
  expect(p.server.requests[0].messages[0].text).toContain("1\tkey = [key withheld]");
});

test("what keeps a traversal from running is found before any agent starts", async () => {
  const files = written();
  const p = await project({
    ...files,
    "ancalagon.toml": files["ancalagon.toml"].replace('role = "asked"', 'role = "askd"'),
  });
  expect(await p.run()).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/traversal.role names no role.*asked/),
  });

  p.write("ancalagon.toml", generated()["ancalagon.toml"].replace(', "collect_task"', ""));
  expect(await p.run()).toMatchObject({ code: 2, stderr: expect.stringContaining('also needs "collect_task"') });
});
