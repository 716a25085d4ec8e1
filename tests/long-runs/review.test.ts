import { call } from "@ancalagon/testing";
import { answerTask, findTask, noteTask, retryTask } from "@ancalagon/runtime";
import { expect, test } from "vitest";
import { project, until } from "../support/cli.ts";
import { quickProject } from "../support/in-process.ts";
import { answer, config, hangsOnce, killAll } from "./support.ts";

const verdict = (approved, reason = "because") => call("submit_answer", { approved, reason });
const files = (model = "", profile = "Answering") => ({
  "ancalagon.toml": config(
    `profile = "${profile}"
tools = ["write_file"]
review = { role = "critic", max_rejections = 2 }
[roles.critic]
profile = "Reviewing"
tools = ["need_input"]`,
    model,
  ),
});
const isReview = ({ messages }) => messages[0].text.startsWith("Review");
const reviews = (p) => p.server.requests.filter(isReview);

/** The author answers "draft N" on its Nth turn, and the reviewer's requests get `verdicts` in order. */
function script(...verdicts) {
  return (request) => (isReview(request) ? verdicts.shift() : answer(`draft ${request.turn}`));
}

test("a rejection goes back to the author, and only the approved answer stands", async () => {
  const p = await quickProject(files(), script(verdict(false, "too vague"), verdict(true)));
  expect((await p.go()).outcome).toMatchObject({ kind: "completed", value: { text: "draft 2" } });
  expect(p.results()[0]).toContain("too vague");
  expect(reviews(p).map(({ messages }) => /draft \d/.exec(messages[0].text)[0])).toEqual(["draft 1", "draft 2"]);
  expect((await p.on("replay")).code).toBe(0);
});

test.for([
  ["empty", []],
  ["prose", "Approved!"],
  ["not a verdict", call("submit_answer", { approved: "maybe", reason: "" })],
])("a reply that is %s is tried once more with reasoning off, and then fails the review", async ([, reply]) => {
  const p = await quickProject(files('reasoning_effort = "high"'), script(reply, reply));
  expect((await p.go()).outcome).toMatchObject({ kind: "failed", error: expect.stringContaining("The review failed") });
  expect(reviews(p).map(({ body }) => body.reasoning_effort)).toEqual(["high", "none"]);
});

test("the second try can approve, with the model's own way to switch reasoning off", async () => {
  const p = await quickProject(files("reasoning_off = { think = false }"), script([], verdict(true)));
  expect((await p.go()).outcome.kind).toBe("completed");
  expect(reviews(p)[1].body).toMatchObject({ think: false });
  expect(reviews(p)[1].body).not.toHaveProperty("reasoning_effort");
});

test("rejections are capped, and a retry starts the count again", async () => {
  const p = await quickProject(files(), script(verdict(false), verdict(false), verdict(false), verdict(true)));
  expect((await p.go()).outcome.summary).toContain("review.max_rejections");
  await p.steer(async (run) => retryTask(run, await findTask(run, "root")));
  expect((await p.go()).outcome.value).toEqual({ text: "draft 4" });
});

test("the reviewer sees a file's content, and may ask the operator while a note waits for the author", async () => {
  const write = call("write_file", { path: ".task/answer.json", content: '{"text":"in the file"}' });
  const submit = call("submit_answer_as_file", { status: "complete", summary: "s", path: ".task/answer.json" });
  const p = await quickProject(files("", "AnsweringAsFile"), {
    ROOT: [[write, submit]],
    "in the file": [call("need_input", { question: "Is it so?" }), verdict(true)],
  });
  const { waiting } = await p.go();
  await p.steer(async (run) => noteTask(run, await findTask(run, "root"), "Hurry."));
  expect((await p.go()).outcome.kind).toBe("idling");
  await p.steer(async (run) => answerTask(run, await findTask(run, waiting[0].task), "Yes."));
  expect(await p.go()).toMatchObject({ outcome: { kind: "completed" }, unread: ["root"] });
});

test("SIGKILL in the middle of a review approves nothing, and the author is not asked again", async () => {
  const reviewer = hangsOnce(verdict(true));
  const p = await project(files(), (request) => (isReview(request) ? reviewer() : answer("draft")));
  const first = p.startRun();
  await until(() => reviewer.isHeld && p.task("root").status === "idling");
  await killAll(p, first);
  expect(p.results()).toEqual([]);

  expect((await p.run()).json).toMatchObject({ kind: "completed", value: { text: "draft" } });
  expect(p.server.requests.map(isReview)).toEqual([false, true, true]);
});
