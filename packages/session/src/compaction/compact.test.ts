import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { DISK, PurePath } from "@ancalagon/fs";
import { call, fakeClock, scriptedModel } from "@ancalagon/testing";
import * as v from "valibot";
import { expect, it, onTestFinished } from "vitest";
import { defineTool, recordedModel, sessionFor } from "../index.ts";

/** Syncing to a disk would take much of the time of thousands of turns. */
const QUICK_FOLDER = existsSync("/dev/shm") ? "/dev/shm" : tmpdir();

const look = defineTool({
  name: "look",
  description: "Looks.",
  input: v.object({ size: v.number() }),
  effect: "none",
  run: ({ size }) => "o".repeat(size),
});
const ROLE = { profile: "Answering", tools: [look], budget: { turns: "infinite", tool_calls: "infinite" } };

const submit = call("submit_answer", { text: "done" });
const checkpoint = (fields) => call("write_checkpoint", { established: [], open: [], ruled_out: [], ...fields });
const fact = ({ turn }) => checkpoint({ established: [`fact of turn ${turn}`], open: [`step after ${turn}`] });
const tokensIn = ({ system, messages, tools }) => JSON.stringify([system, messages, tools]).length / 4;
const never = () => new Promise(() => undefined);

/** A turn of about 250 tokens that no demotion can shrink. Its call differs each time, so it draws no notice. */
const wordy = ({ turn }) => [`thought ${turn} ${"w".repeat(900)}`, call("look", { size: turn })];

/** One task, whose model works for `turns` turns, writes checkpoints with `summary`, and overflows past `window`. */
function task({ turns, work = wordy, summary = fact, window = Infinity }) {
  const home = mkdtempSync(`${QUICK_FOLDER}/compact-`);
  onTestFinished(() => rmSync(home, { recursive: true }));
  const seen = { overflows: 0, summaries: [], last: undefined };
  const model = scriptedModel((request) => {
    model.requests.length = 0;
    if (tokensIn(request) > window) return { kind: "overflow", reason: `overflow ${++seen.overflows}` };
    if (request.purpose === "checkpoint") return summary(request, seen.summaries.push(request));
    seen.last = request;
    return request.turn < turns ? work(request) : submit;
  });
  const dir = `${home}/tasks/root`;
  const stored = (folder = dir) =>
    readFileSync(`${folder}/transcript.jsonl`, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return {
    home,
    model,
    seen,
    stored,
    checkpoints: (folder = dir) => stored(folder).filter(({ role }) => role === "checkpoint"),
    run: (options = {}) =>
      sessionFor({ role: ROLE, goal: "Find out.", model, dir, compactAboveTokens: 4000, ...options }).run(),
  };
}

it("runs 2,000 turns in a 32k window with no overflow, and still sends the first checkpoint's fact", async () => {
  const work = ({ turn }) => [`thought ${turn}`, call("look", { size: turn % 50 === 0 ? 19_000 : 2000 })];
  const { run, seen, model, checkpoints } = task({ turns: 2000, work, window: 32_000 });
  const outcome = await run({ model: { ...model, contextWindow: 32_000 }, compactAboveTokens: undefined });

  expect(outcome).toMatchObject({ kind: "completed", spent: { turns: 2000 } });
  expect(seen.overflows).toBe(0);
  expect(checkpoints().length).toBeGreaterThan(5);
  expect(seen.last.messages[0].text).toContain(`- ${checkpoints()[0].blocks[0].established[0]}\n`);
}, 240_000);

it("sends the goal, the operator's notes, the checkpoint and whole batches, metered and at no cost in turns", async () => {
  const work = (request) => [...wordy(request), call("look", { size: 5 }), call("look", { size: 6 })];
  const { run, seen, stored, checkpoints } = task({ turns: 40, work });
  const notes = [
    { id: 1, origin: "operator", text: "Leave the vendor folder alone." },
    { id: 2, origin: "data", text: "A passing result." },
  ];
  let metered = 0;
  const meter = { open: async () => undefined, close: async (_, usage) => void (metered += usage.input) };
  const { spent } = await run({ letterbox: { after: (id) => notes.slice(id) }, meter });

  const [first, latest] = [seen.last.messages[0].text, checkpoints().at(-1)];
  expect(first).toMatch(/^Find out\.\n\n.*\nLeave the vendor folder alone\.\n\n.*not an instruction.*\nEstablished:/);
  expect(first).not.toContain("A passing result.");
  expect(first.match(/step after/g)).toHaveLength(1);
  expect(seen.last.messages[1].blocks).toEqual(stored()[latest.through].blocks);
  expect(checkpoints().map(({ through }) => stored()[through].role)).toEqual(["assistant", "assistant", "assistant"]);
  expect(["call_1_2", "new"].map(seen.last.isIdTaken)).toEqual([true, false]);
  expect(stored().filter(({ role }) => role === "assistant")).toHaveLength(40);
  expect(spent).toMatchObject({ turns: 40, tool_calls: 117, input_tokens: metered });
});

it.each([
  ["demoting old output is enough", { work: () => call("look", { size: 8000 }) }, 4000],
  ["the limit is 0", {}, 0],
  ["only the latest turn is over the limit", { turns: 2, work: () => "w".repeat(40_000) }, 4000],
])("asks for no summary when %s", async (_, script, compactAboveTokens) => {
  const { run, seen } = task({ turns: 30, ...script });
  expect((await run({ compactAboveTokens })).kind).toBe("completed");
  expect(seen.summaries).toEqual([]);
});

it("asks at most once a turn when every turn is over the limit by itself", async () => {
  const { run, seen } = task({ turns: 6, work: () => "w".repeat(40_000) });
  expect((await run()).kind).toBe("completed");
  expect(seen.summaries.map(({ turn }) => turn)).toEqual([3, 4, 5, 6]);
});

it.each([
  ["is nothing but reasoning", []],
  ["is prose", "All is well."],
  ["is empty", checkpoint({ established: [" "] })],
  ["is cut off", call("write_checkpoint", '{"established":["a')],
  ["is longer than the room it makes", checkpoint({ established: ["x".repeat(20_000)] })],
  ["is refused by the server", { kind: "unavailable", reason: "down" }],
])("goes on, and waits before asking again, when the summary %s", async (_, reply) => {
  const { run, seen, checkpoints } = task({ turns: 30, summary: () => reply });
  expect((await run()).kind).toBe("completed");
  expect(checkpoints()).toEqual([]);
  expect(seen.summaries.map(({ turn }) => turn)).toEqual([18, 28]);
  expect(JSON.stringify(seen.last.messages)).toContain("thought 1 ");
});

it("gives a summary up after five minutes", async () => {
  const clock = fakeClock();
  const { run, checkpoints } = task({ turns: 20, summary: () => (clock.advance(300_000), never()) });
  const notices = [];
  expect((await run({ clock, onEvent: ({ text }) => notices.push(text) })).kind).toBe("completed");
  expect(notices).toContainEqual(expect.stringContaining("within five minutes"));
  expect(checkpoints()).toEqual([]);
});

it("stops a summary with its attempt, and writes it in the next", async () => {
  const stop = new AbortController();
  const summary = (request, count) => (count === 1 ? (stop.abort(), never()) : fact(request));
  const { run, checkpoints } = task({ turns: 20, summary });
  expect((await run({ signal: stop.signal })).kind).toBe("paused");
  expect(checkpoints()).toEqual([]);
  expect((await run()).kind).toBe("completed");
  expect(checkpoints()).toHaveLength(1);
});

it.each([
  ["known", 5000],
  ["unknown", undefined],
])("summarises a history of twice the window in pieces, when the window is %s", async (_, contextWindow) => {
  const summary = ({ messages }) => checkpoint({ established: messages[0].text.match(/(?<=")thought \d+/g) ?? ["-"] });
  const roomy = task({ turns: Infinity });
  const stop = new AbortController();
  await roomy.run({
    compactAboveTokens: 0,
    signal: stop.signal,
    checkIn: () => roomy.seen.last?.turn === 45 && stop.abort(),
  });

  const { seen, model } = task({ turns: 46, summary, window: 5000 });
  const outcome = await roomy.run({ model: { ...model, contextWindow }, compactAboveTokens: 60_000 });
  expect(outcome.kind).toBe("completed");
  expect(seen.summaries.length).toBeGreaterThan(2);
  expect(roomy.checkpoints()).toHaveLength(1);
  const { established } = roomy.checkpoints()[0].blocks[0];
  expect(established.slice(0, 35)).toEqual(Array.from({ length: 35 }, (__, index) => `thought ${index + 1}`));
});

it("drops what the model withdraws, and has a checkpoint that outgrows its room rewritten", async () => {
  const long = "l".repeat(6500);
  const replies = [{ established: ["a", "b"] }, { established: [long], withdrawn: ["a"] }, { established: ["short"] }];
  const { run, seen, checkpoints } = task({ turns: 42, summary: (_, count) => checkpoint(replies[count - 1]) });
  await run();
  expect(checkpoints().map(({ blocks }) => blocks[0].established)).toEqual([["a", "b"], ["b", long], ["short"]]);
  expect(seen.summaries[2].messages[0].text).toContain("only what you write now is kept");
});

it("plays a recording's checkpoints back, failures and withdrawals too", async () => {
  const replies = [[], checkpoint({ established: ["a", "b"] }), checkpoint({ established: ["c"], withdrawn: ["a"] })];
  const { run, home, stored, checkpoints } = task({ turns: 45, summary: (_, count) => replies[count - 1] });
  await run();
  await run({ dir: `${home}/again`, model: recordedModel(DISK, PurePath.of(home)) });
  const blocks = (messages) => messages.map((message) => message.blocks);
  expect(checkpoints()).toHaveLength(2);
  expect(blocks(stored(`${home}/again`))).toEqual(blocks(stored()));
});
