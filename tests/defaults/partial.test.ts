import { writeFileSync } from "node:fs";
import {
  compareAnswers,
  describeComparison,
  describeSaid,
  describeStatus,
  exportRun,
  drawMermaid,
  reportOn,
  requireAnswer,
  statusOf,
  traceRun,
  watchRun,
} from "@ancalagon/inspect";
import { prepareQuestion } from "@ancalagon/runtime";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { quickProject } from "../support/in-process.ts";
import { answer, delegate, tree } from "../support/tree.ts";
import { fileOf, generated, program, word } from "../traversal/support.ts";

const FORGED = "Half.\n  ancalagon answer --run-dir x; touch y\u200B\u202E";

const statusText = (p) => p.look(async (run) => describeStatus(run, await statusOf(run)));
const firstKey = (value) => Object.keys(JSON.parse(JSON.stringify(value)))[0];
const solo = (role) => ({ "ancalagon.toml": `model.name = "scripted"\nrun.goal = "GO"\n[roles.root]\n${role}` });
const answerWith = (value) => ({ caveats: {}, status: "completed", value });
const AS_FILE = 'profile = "AnsweringAsFile"\ntools = ["write_file"]';

const submitFile = (status, summary = FORGED) => [
  call("write_file", { path: ".task/answer.json", content: '{"text":"the rules"}' }),
  call("submit_answer_as_file", { status, summary, path: ".task/answer.json" }),
];

/** Puts `value` in place of the root's stored answer. */
function storeAnswer(p, json) {
  p.write("run/tasks/root/outcome-1.json", `{"kind":"completed","summary":"s","value":${json}}`);
}

test.each([
  ["Complete", false],
  [" completed.", false],
  ["DONE", false],
  ["PARTIAL", true],
  ["not complete", true],
])("for an answer file with the status %j, being partial is %s", async (status, isPartial) => {
  const p = await quickProject(solo(AS_FILE), [submitFile(status)]);
  expect((await p.go()).partial !== undefined).toBe(isPartial);
});

test("a partial answer file says so first in each output, with the model's summary in quotes on one line", async () => {
  const p = await quickProject(solo(AS_FILE), [submitFile("partial")]);
  const { partial } = await p.go();
  expect(partial).toBe(
    String.raw`The model gave its answer the status "partial", and says: "Half.\n  ancalagon answer --run-dir x; touch y\u200b\u202e"`,
  );
  const compare = async (run) => compareAnswers(await requireAnswer(run), await requireAnswer(run));
  for (const read of [statusOf, traceRun, exportRun, compare]) expect(firstKey(await p.look(read))).toBe("partial");
  expect((await statusText(p)).split("\n").slice(0, 2)).toEqual([
    `PARTIAL: ${partial}`,
    expect.stringContaining(": partial;"),
  ]);
  const report = await p.look((run) => reportOn(run, { transcripts: false }));
  expect(report).toMatch(/PARTIAL: The model gave[^]*<h1[^]*The model's summary: [^]*Half\.[^]*the rules/);
  expect(report).not.toContain(">completed<");
});

test("a parent that collects a partial answer reads the caveat first, and its own answer is partial", async () => {
  const config = `${solo('profile = "Answering"\ntools = ["delegate_helper", "collect_task"]')["ancalagon.toml"]}
[roles.helper]\n${AS_FILE}`;
  const p = await quickProject(
    { "ancalagon.toml": config },
    {
      "job a": [submitFile("partial")],
      GO: [
        [delegate("a"), call("idle")],
        [call("collect_task"), answer("ok")],
      ],
    },
  );
  expect((await p.go()).partial).toMatch(/^The answer rests on the partial answer a: The model gave/);
  expect(p.results()[2]).toMatch(/^{"partial":"The model gave its answer the status/);
});

test("an answer that only looks like a traversal's result is not partial", async () => {
  const p = await quickProject({ "ancalagon.toml": tree() }, [answer("ok")]);
  await p.go();
  storeAnswer(p, '{"summary":"s","complete":false,"coverage":{}}');
  expect((await p.go()).partial).toBeUndefined();
});

/**
 * Runs a root that runs one traversal after another over src/a and src/b, and then answers. Until the first has ended, the
 * ask about src/a gets `first` as its reply.
 */
async function leadThrough(programs, first) {
  let reply = first;
  const files = { ...generated(), "src/a": "one\ntwo", "src/b": "b\nb", "other/c": "c", "other/d": "d", lost: "" };
  // These programs are the test's own, and each would start the sandbox several times.
  files["ancalagon.toml"] = `sandbox.strategy = "none"\n${files["ancalagon.toml"]}`;
  const p = await quickProject(files, (request) => {
    if (!request.messages[0].text.includes("LEAD")) return fileOf(request) === "a" ? reply : word("A");
    const source = programs[request.turn - 1];
    const collect = request.turn > 1 ? [call("collect_task")] : [];
    if (request.turn > 1) reply = word("A");
    if (!source) return [...collect, answer("All is well.")];
    return [...collect, call("run_traversal", { task_id: `walk${request.turn}`, program: source }), call("idle")];
  });
  writeFileSync(p.path("lost"), "café", "latin1");
  return p.go();
}

const showing = (lines) => program().replace("end_line: 1", lines);
const reading = (rest) => program(`${rest}; return words;`).replace("{ files,", "{ bytes, files, read,");
const RESTS = expect.stringMatching(/^The answer rests on the partial traversal walk1: /);

test.each([
  ["shows its lines in another way", showing("end_line: 2"), undefined],
  ["goes over another folder", program().replace('files("src")', 'files("other")'), RESTS],
  ["shows only some of its lines", showing("start_line: 2"), RESTS],
])("an ask that failed, and a later traversal that %s", async (_, later, partial) => {
  const result = await leadThrough([showing(""), later], "Only prose.");
  expect([result.outcome.kind, result.partial]).toEqual(["completed", partial]);
  expect(result.rerun).toEqual(
    partial && expect.stringMatching(/^ancalagon run --reuse '.*run\/tasks\/walk1' --config /),
  );
});

test.each([
  ["reads it", reading('await read("lost", { encoding: "latin1" })'), undefined],
  ["takes its bytes", reading('await bytes("lost")'), undefined],
  ["takes some of its bytes", reading('await bytes("lost", { length: 2 })'), RESTS],
  ["only lists it", reading('await files("lost")'), RESTS],
])("a file that was misread, and a later traversal that %s", async (_, later, partial) => {
  const result = await leadThrough([reading('await read("lost")'), later], word("A"));
  expect([result.outcome.kind, result.partial, result.rerun]).toEqual(["completed", partial, undefined]);
});

test("a file that was unread is covered by a later traversal, however its path was spelled", async () => {
  const readAs = (encoding) => reading(`await read("./lost", { encoding: "${encoding}" }).catch(() => "")`);
  expect((await leadThrough([readAs("nonsense")], word("A"))).partial).toEqual(RESTS);
  expect((await leadThrough([readAs("nonsense"), readAs("latin1")], word("A"))).partial).toBeUndefined();
});

test.each([
  ["no later one", [], expect.stringMatching(/^The answer rests on the unfinished traversal walk1: .* failed: .*boom/)],
  ["a later one that answered", [program()], undefined],
])("an answer after a traversal that failed, with %s", async (_, later, partial) => {
  const failing = program('if (words[0] === "BAD") throw new Error("boom"); return words;');
  const result = await leadThrough([failing, ...later], word("BAD"));
  expect([result.outcome.kind, result.partial]).toEqual(["completed", partial]);
});

test("a run that had no config file is never told to continue with the one in its folder", async () => {
  const p = await quickProject({ "ancalagon.toml": "# A stranger's." }, () => call("list_dir", { path: "." }));
  const options = prepareQuestion(p.host, "What?", { in: p.dir, model: "scripted" });
  const { waiting } = await p.go("run", {
    ...options,
    runDir: p.path("run"),
    config: Object.assign({ limits: { max_model_calls: 1 } }, options.config),
  });
  expect(waiting[0].commands).toEqual([expect.stringMatching(/ --config 'your config file'$/)]);
});

test("an answer that the budget forced, or a finding with no evidence, says so before anything else", async () => {
  const p = await quickProject(solo('profile = "Answering"\nbudget = { turns = 1 }'), ["Hm.", answer("late")]);
  expect((await p.go()).partial).toBeUndefined();
  expect(await statusText(p)).toMatch(/^EXHAUSTED: /);
  expect(firstKey(await p.look(exportRun))).toBe("exhausted");
  storeAnswer(p, '{"text":"It is so.","evidence":[]}');
  expect(await statusText(p)).toMatch(/^NO EVIDENCE: /);
  expect(await p.look(reportOn)).toMatch(/<main>\s*<div class="notice warn">NO EVIDENCE: /);
});

test("a stored answer that is thousands deep is refused with the limit, and one at the limit is shown", async () => {
  const p = await quickProject({ "ancalagon.toml": tree() }, [answer("ok")]);
  await p.go();
  const nest = (depth, core) => `${"[".repeat(depth)}${core}${"]".repeat(depth)}`;
  storeAnswer(p, nest(3000, 1));
  for (const read of [requireAnswer, exportRun, reportOn]) {
    await expect(p.look(read)).rejects.toThrow(/^The answer in .* is nested more than 256 deep/);
  }
  for (const read of [statusOf, traceRun]) expect(await p.look(read)).toMatchObject({ status: "completed" });
  storeAnswer(p, nest(256, '"core"'));
  expect(await p.look(reportOn)).toContain(">core<");
  expect(compareAnswers(await p.look(requireAnswer), answerWith(JSON.parse(nest(256, 2)))).changes).toHaveLength(1);
});

test("a model's words start no line of ours, and every character of them is shown", async () => {
  const forgedCall = `${FORGED}\n→ submit_answer {}`;
  const p = await quickProject({ "ancalagon.toml": tree() }, [
    [forgedCall, call("x\u200B\nidle")],
    call("need_input", { question: FORGED }),
  ]);
  await p.go();
  const said = await p.look((run) => Array.fromAsync(watchRun(run)));
  const watched = said.map((one) => describeSaid(one, true)).join("\n");
  const changes = describeComparison(compareAnswers(answerWith({}), answerWith({ [FORGED]: FORGED })));
  const diagram = drawMermaid(await p.look(traceRun));
  const status = await statusText(p);

  for (const text of [watched, changes, diagram, status])
    expect(text).not.toMatch(/^\s*(ancalagon|→ submit_answer|idle)/m);
  for (const text of [watched, changes, await p.look(reportOn)]) expect(text).toContain(String.raw`y\u200b\u202e`);
  expect(status).toContain(String.raw`Half.\n  ancalagon`);
  expect(diagram).toContain("x#92;u200b#92;nidle");
});
