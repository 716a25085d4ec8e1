import { forkRun, replayRun } from "@ancalagon/rerun";
import { answerTask, findTask } from "@ancalagon/runtime";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { project, until } from "./support/cli.ts";
import { fingerprint, quickProject } from "./support/in-process.ts";
import { answer, delegate, tree } from "./support/tree.ts";

const fork = (p, at, name, options = {}) =>
  forkRun(p.host, { from: p.path("run"), at, runDir: p.path(name), ...options });
const transcript = (p, run, task = "root") => p.lines(`${run}/tasks/${task}/transcript.jsonl`);
const statusOf = (p, name) => p.look(async (run) => (await run.bus.task(name))?.status);

test("a fork at any message runs to an answer, pays for no settled child, and replays", async () => {
  let isSource = true;
  const afterIdle = (reply) => async () => {
    await until(async () => !isSource || (await statusOf(p, "root")) === "idling");
    return reply;
  };
  const p = await quickProject(
    { "ancalagon.toml": tree({ leadTools: '"read_file"' }), "fact.txt": "under the mat\n" },
    {
      LEAD: [
        [delegate("a"), call("read_file", { path: "fact.txt" }), delegate("b")],
        call("idle", { until: "all" }),
        [call("collect_task"), answer("both")],
      ],
      "job a": [afterIdle(call("read_file", { path: "fact.txt" })), answer("A")],
      "job b": [afterIdle(answer("B"))],
    },
  );
  await p.go();
  isSource = false;
  const [source, before] = [transcript(p, "run"), fingerprint(p.path("run"))];
  const idled = source.find(({ blocks }) => blocks[0].ending?.kind === "idling").seq;

  for (const { seq } of source) {
    const [name, asked] = [`fork-${seq}`, p.server.requests.length];
    const { answered, unfinished } = await fork(p, seq, name);
    expect(transcript(p, name)).toEqual(source.slice(0, seq));
    const delegated = ["a", "b"].filter((_, index) => seq >= [3, 5][index]);
    expect({ answered, unfinished }).toEqual(
      seq >= idled ? { answered: delegated, unfinished: [] } : { answered: [], unfinished: delegated },
    );

    expect((await p.go(name)).outcome, name).toMatchObject({ kind: "completed", value: { text: "both" } });
    const replies = source.slice(seq).filter(({ role }) => role === "assistant").length;
    expect(p.server.requests.length - asked, name).toBe(replies + (seq >= idled ? 0 : 3));
    expect(await p.look(async ({ bus }) => (await bus.totals()).calls, name)).toBe(p.server.requests.length - asked);
    expect(JSON.stringify(transcript(p, name))).toContain(String.raw`\"value\":{\"text\":\"B\"}`);
    expect((await replayRun(p.host, { runDir: p.path(name) })).differences, name).toEqual([]);
  }
  expect(fingerprint(p.path("run"))).toEqual(before);
});

test("a note comes before an open answer, and another model and config take over", async () => {
  const other = tree({ leadTools: '"list_dir"' }).replace('"scripted"', '"second"');
  const p = await quickProject(
    { "ancalagon.toml": tree(), "other.toml": other, "lacking.toml": other.replaceAll("lead", "chief") },
    { LEAD: [answer("first"), [call("list_dir", { path: "." }), answer("second")]] },
  );
  await p.go();
  await fork(p, 2, "noted", { note: "Think again.", config: p.path("other.toml"), model: "third" });
  expect((await p.go("noted")).outcome.value).toEqual({ text: "second" });
  const [, , cut, note, reply, listed] = transcript(p, "noted");
  expect(cut.blocks[0].text).toMatch(/^interrupted/);
  expect(note).toMatchObject({ origin: "operator", blocks: [{ text: "Think again." }] });
  expect(reply.model).toBe("third");
  expect(listed.blocks[0].text).toContain("other.toml");
  expect(JSON.parse(p.read("noted/config.json")).forked).toEqual({ from: "../run", at: 2 });
  expect((await replayRun(p.host, { runDir: p.path("noted") })).differences).toEqual([]);

  await expect(fork(p, 4, "far")).rejects.toThrow("has 3 messages, so it cannot be cut at 4");
  await expect(fork(p, 1, "far", { config: p.path("lacking.toml") })).rejects.toThrow("has no role lead");
  await expect(fork(p, 1, "run/inside")).rejects.toThrow("belongs to a run already");
  expect([p.exists("far"), p.exists("run/inside")]).toEqual([false, false]);
});

test("an effect that the source went on to have is not had again, and a later answer is not inherited", async () => {
  const p = await quickProject(
    { "ancalagon.toml": `[workspace]\nwrite_roots = ["out"]\n${tree({ leadTools: '"append_file"' })}` },
    {
      LEAD: [
        call("append_file", { path: "out/log", content: "once" }),
        call("need_input", { question: "Which?" }),
        answer("done"),
      ],
    },
  );
  await p.go();
  await p.steer(async (run) => answerTask(run, await findTask(run, "root"), "This one."));
  await p.go();

  await fork(p, 2, "early");
  expect((await p.go("early")).outcome.kind).toBe("needs_input");
  expect(transcript(p, "early")[2].blocks[0].text).toContain("Do not repeat it");
  expect(p.read("out/log")).toBe("once");
  await fork(p, 5, "asking");
  expect((await p.go("asking")).outcome).toMatchObject({ kind: "needs_input", question: "Which?" });
  await fork(p, 6, "answered");
  expect((await p.go("answered")).outcome.kind).toBe("completed");
});

test("a fork gets the watches as they were at the cut", async () => {
  const watch = (path, stop?) => call("watch_file", { path, stop });
  const p = await project({ "ancalagon.toml": tree({ leadTools: '"watch_file"' }) }, [
    watch("a.txt"),
    [watch("a.txt", true), watch("b.txt")],
    answer("done"),
  ]);
  expect((await p.run()).code).toBe(0);
  for (const [at, paths] of [
    [1, []],
    [3, ["a.txt"]],
    [5, []],
    [6, ["b.txt"]],
  ]) {
    expect((await p.cli("fork", "--from", "run", "--at", `${at}`, "--run-dir", `at-${at}`)).code).toBe(0);
    const file = `at-${at}/tasks/root/watches.json`;
    expect(p.exists(file) ? JSON.parse(p.read(file)).map(({ path }) => path) : [], `at ${at}`).toEqual(paths);
  }
});

test("a fork gets the answer files that had been collected by the cut", async () => {
  const config = tree({ helperTools: '"write_file"' }).replace(
    'helper]\nprofile = "Answering"',
    'helper]\nprofile = "AnsweringAsFile"',
  );
  const path = ".task/answer.json";
  const write = [
    call("write_file", { path, content: '{"text":"in a file"}' }),
    call("submit_answer_as_file", { status: "complete", summary: "written", path }),
  ];
  const p = await project(
    { "ancalagon.toml": config },
    {
      LEAD: [
        [delegate("a"), delegate("b"), call("idle", { until: "all" })],
        [call("collect_task", { task: "a" }), call("collect_task", { task: "b" }), answer("done")],
      ],
      job: [write],
    },
  );
  expect((await p.run()).code).toBe(0);
  const { seq } = p.transcript().find(({ role, blocks }) => role === "tool" && blocks[0].name === "collect_task");
  for (const [at, ids] of [
    [seq - 1, []],
    [seq, ["a"]],
    [seq + 1, ["a", "b"]],
  ]) {
    expect((await p.cli("fork", "--from", "run", "--at", `${at}`, "--run-dir", `at-${at}`)).code).toBe(0);
    expect(
      ["a", "b"].filter((id) => p.exists(`at-${at}/tasks/root/collected/${id}.json`)),
      `at ${at}`,
    ).toEqual(ids);
  }
});
