import { readFileSync, writeFileSync } from "node:fs";
import { DISK, guardWrites } from "@ancalagon/fs";
import { call } from "@ancalagon/testing";
import * as v from "valibot";
import { expect, test } from "vitest";
import { newTask, submit, tool } from "../../test/rig.ts";
import { defineRun } from "../index.ts";

const cite = (quote) =>
  call("submit_answer", { text: "It is here.", evidence: [{ path: "a.c", start_line: 1, end_line: 1, quote }] });

test("a follow-up answers in words with checked evidence, and the first answer keeps its own contract", async () => {
  const role = {
    answer: v.object({
      when: v.pipe(
        v.string(),
        v.transform((text) => new Date(text)),
      ),
    }),
    before: { submit_answer: [({ when }) => (when ? { kind: "accept" } : { kind: "refuse", reason: "no date" })] },
  };
  const task = newTask(role, [
    call("submit_answer", { when: "2020-01-01" }),
    cite("port = 81"),
    cite("port = 80"),
    submit("Yes."),
  ]);
  writeFileSync(`${task.home}/a.c`, "port = 80\n");
  await expect(task.session().followUp("Where?")).rejects.toThrow("has not answered yet");
  const first = await task.run();

  const second = await task.session().followUp("Where?");
  expect(second).toMatchObject({
    kind: "completed",
    value: { evidence: [{ quote: "port = 80" }] },
    spent: { turns: 2 },
  });
  expect((await task.session().followUp("Sure?")).value).toEqual({ text: "Yes.", evidence: [] });
  expect([await task.run(), await task.session().followUp("Where?")]).toEqual([first, second]);
  expect([first.value.when, task.requests.length]).toEqual([new Date("2020-01-01"), 4]);
});

test("a follow-up that is killed at any write repeats no reply and no effect", async () => {
  for (let survives = 0, isOver = false; !isOver; survives++) {
    let paid = 0;
    const role = { tools: [tool("pay", () => ++paid)], on_unknown_effect: "tell" };
    const task = newTask(role, [call("pay"), submit("First."), call("pay"), submit("Second.")]);
    await task.run();
    let writes = 0;
    const fs = guardWrites(DISK, (path) => {
      if (!path.name.endsWith(".lock") && writes++ >= survives) throw new Error("killed");
    });
    isOver = (await Promise.allSettled([task.session({ fs }).followUp("And?")]))[0].status === "fulfilled";
    expect((await task.session().followUp("And?")).value.text).toBe("Second.");
    expect([paid, (await task.run()).value.text]).toEqual([2, "First."]);
    const messages = task.lines("transcript");
    expect([messages.filter(({ follow_up }) => follow_up).length, messages.filter(({ turn }) => turn).length]).toEqual([
      1, 4,
    ]);
    expect(task.requests.filter(({ turn }) => turn <= 2)).toHaveLength(2);
  }
});

test("a follow-up can ask, and waits for an approval as its role says", async () => {
  const role = { tools: ["need_input", tool("pay", () => "paid")], approve: ["pay"] };
  const task = newTask(role, [
    submit("First."),
    call("need_input", { question: "Which?" }),
    call("pay"),
    submit("Second."),
  ]);
  const session = task.session();
  await session.run();
  expect((await session.followUp("And?")).kind).toBe("needs_input");
  session.answer("That.");
  expect((await session.followUp("And?")).kind).toBe("blocked");
  await expect(session.followUp("Or?")).rejects.toThrow("in the middle of a call");
  session.decide("approved");
  expect((await session.followUp("And?")).value.text).toBe("Second.");
});

test("a follow-up cannot change an answer that came as a file", async () => {
  const write = (text) => call("write_file", { path: ".task/answer.json", content: JSON.stringify({ text }) });
  const done = call("submit_answer_as_file", { status: "complete", summary: "All.", path: ".task/answer.json" });
  const task = newTask({ profile: "AnsweringAsFile", tools: ["write_file"] }, [
    [write("First."), done],
    write("Other."),
    submit(),
  ]);
  await task.run();
  expect((await task.session().followUp("And?")).kind).toBe("completed");
  expect(readFileSync(`${task.dir}/answer.json`, "utf8")).toBe('{"text":"First."}');
});

test("a function takes no follow-up", async () => {
  const run = defineRun({ input: v.unknown(), answer: v.number(), run: () => 1 });
  const session = newTask({ profile: "Deterministic", run }, []).session();
  await session.run();
  await expect(session.followUp("And?")).rejects.toThrow("a model gives an answer");
});
