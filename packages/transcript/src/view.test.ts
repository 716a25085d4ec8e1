import { expect, it } from "vitest";
import { countTokensShown, measureView, viewOf } from "./index.ts";

const WHOLE = { tokens: Infinity, resultLength: Infinity };
const user = (text) => ({ role: "user", blocks: [{ kind: "text", text }] });
const exchange = (id, text) => [
  { role: "assistant", blocks: [{ kind: "tool_call", id, name: "t", arguments: "{}" }] },
  { role: "tool", blocks: [{ kind: "tool_result", call: id, name: "t", text, saved: `.task/tools/${id}.txt` }] },
];
const history = (turns) => [
  user("goal"),
  ...Array.from({ length: turns }, (_, turn) => exchange(turn, "x".repeat(4000))).flat(),
];
const results = (view) => view.filter(({ role }) => role === "tool").map(({ result }) => result.text);

it("sends the whole history while it fits", () => {
  expect(results(viewOf(history(30), WHOLE))).toEqual(Array(30).fill("x".repeat(4000)));
});

it("demotes old output to a pointer, but never output that the model has yet to see", () => {
  const texts = results(viewOf(history(3), { ...WHOLE, tokens: 100 }));
  expect(texts[0]).toContain("saved as .task/tools/0.txt");
  expect(texts[2]).toBe("x".repeat(4000));
});

it("stays near the limit, and seldom changes its start", () => {
  const views = Array.from({ length: 100 }, (_, turns) => viewOf(history(turns), { ...WHOLE, tokens: 20_000 }));
  const starts = views.map((view) => JSON.stringify(view).slice(0, -1));
  const rewrites = starts.slice(1).filter((start, index) => !start.startsWith(starts[index]));
  expect(rewrites).toHaveLength(5);
  expect(Math.max(...views.map(measureView))).toBeLessThan(20_000 * 4 * 1.25);
});

it("counts the notices of repeated calls towards the size of a view", () => {
  const [reply, result] = exchange(1, "x");
  const repeated = [reply, { ...result, blocks: [{ ...result.blocks[0], times: 3 }] }];
  const added = measureView(viewOf(repeated, WHOLE)) - measureView(viewOf([reply, result], WHOLE));
  expect(countTokensShown(repeated, Infinity) - countTokensShown([reply, result], Infinity)).toBeGreaterThan(added / 5);
});

it("cuts a result to fit without splitting a character", () => {
  const [text] = results(viewOf(exchange(1, "🐉".repeat(500)), { ...WHOLE, resultLength: 201 }));
  expect(text).toMatch(/^(🐉){100}\n\[Cut to fit/u);
});

it("never sends an empty reply, two user messages in a row, or one straight after a result", () => {
  const view = viewOf([...history(1), user("a"), { role: "assistant", blocks: [] }, user("b")], WHOLE);
  expect(view.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "assistant", "user"]);
  expect(view.at(-1)).toEqual({ role: "user", text: "a\n\nb" });
});

it("lists the last 200 hypotheses that a checkpoint covers, whatever its summary says", () => {
  const rounds = Array.from({ length: 201 }, (_, index) => ({
    ...user("Round over."),
    origin: "harness",
    round: { number: index + 1, receipt: { hypothesis: `Idea ${index + 1}!` } },
  }));
  const blocks = [{ kind: "checkpoint", established: ["little"], open: [], ruled_out: [] }];
  const [{ text }] = viewOf([user("goal"), ...rounds, { role: "checkpoint", through: 202, blocks }], WHOLE);
  expect(text.match(/idea \d+/g)).toEqual(rounds.slice(1).map(({ round }) => `idea ${round.number}`));
});
