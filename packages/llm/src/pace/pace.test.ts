import { setImmediate } from "node:timers/promises";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createPacer } from "./pacer.ts";
import { sharePaceInMemory } from "./shared-pace.ts";

beforeEach(() => {
  let seed = 7;
  vi.spyOn(Math, "random").mockImplementation(() => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647);
});
afterEach(() => vi.restoreAllMocks());

// Each limit takes the time of a request, and returns 0 if it lets it in, or else the wait until it would.

function bucket(perSecond, size) {
  let [level, at] = [size, 0];
  return (now) => {
    [level, at] = [Math.min(size, level + ((now - at) * perSecond) / 1000), now];
    if (level < 1) return ((1 - level) * 1000) / perSecond;
    level--;
    return 0;
  };
}

function window(size, findEnd) {
  const taken = [];
  return (now) => {
    while (taken.length > 0 && findEnd(taken[0]) <= now) taken.shift();
    if (taken.length >= size) return findEnd(taken[0]) - now;
    taken.push(now);
    return 0;
  };
}
const sliding = (size) => window(size, (time) => time + 60_000);
const fixed = (size) => window(size, (time) => time - (time % 60_000) + 60_000);

const HINTS = {
  exact: (ms) => ms,
  "whole seconds": (ms) => Math.ceil(ms / 1000) * 1000,
  "always 300 ms": () => 300,
  none: () => undefined,
};

/** Has 32 agents make `asks` requests, on a clock that jumps to the next sleeper. One agent makes the first `alone` of them, slowly. */
async function simulate(limit, hint, { asks = 500, alone = 0 } = {}) {
  const sleepers = [];
  let now = 0;
  const clock = { now: () => now, sleep: (ms) => new Promise((wake) => sleepers.push({ at: now + ms, wake })) };
  const shared = sharePaceInMemory(clock, "limit");
  const seen = { answered: [], refused: 0, givenUp: [] };

  async function ask(id) {
    const pacer = createPacer(shared, clock, new AbortController().signal);
    for (;;) {
      const turn = await pacer.awaitTurn(1000, () => {});
      const wait = limit(now, id);
      await clock.sleep(wait === 0 ? 100 : 5);
      if (wait === 0) return pacer.noteAnswer().then(() => seen.answered.push(now));
      seen.refused++;
      const ms = await pacer.noteRefusal(turn, { askedMs: hint(wait), isLimit: true }, 5);
      if (ms === undefined) return seen.givenUp.push(now);
      await pacer.wait(ms);
    }
  }

  let next = 0;
  const work = async () => {
    while (next < asks) await ask(next++);
  };
  const lead = async () => {
    for (; next < alone; await clock.sleep(15_000)) await ask(next++);
  };
  const agents = lead().then(() => Promise.all(Array.from({ length: 32 }, work)));
  for (await setImmediate(); sleepers.length > 0; await setImmediate()) {
    sleepers.sort((a, b) => b.at - a.at);
    const { at, wake } = sleepers.pop();
    now = at;
    wake();
  }
  await agents;
  return { ...seen, seconds: seen.answered.at(-1) / 1000, refusedShare: seen.refused / (seen.refused + asks) };
}

test.each([
  ["a bucket of one second", "exact", () => bucket(10, 10), 49],
  ["a bucket of five seconds", "whole seconds", () => bucket(10, 50), 45],
  ["a bucket of five seconds", "always 300 ms", () => bucket(10, 50), 45],
  ["a bucket of a minute", "none", () => bucket(3, 180), 106],
  ["a sliding minute", "exact", () => sliding(120), 240],
  ["a fixed minute", "whole seconds", () => fixed(120), 240],
  ["a fixed minute", "none", () => fixed(120), 240],
])(
  "under %s, with waits named %s, agents keep near the limit and are seldom refused",
  async (_, hint, limit, least) => {
    const { seconds, refusedShare, givenUp } = await simulate(limit(), HINTS[hint]);
    expect(givenUp).toEqual([]);
    expect(least / seconds).toBeGreaterThan(0.85);
    expect(refusedShare).toBeLessThan(0.1);
  },
);

test("agents are back at full speed soon after a limit has lifted", async () => {
  const slow = bucket(2, 2);
  const { answered } = await simulate((now) => (now < 30_000 ? slow(now) : 0), HINTS.exact);
  expect(answered.at(-1) - answered.at(-200)).toBeLessThan(1000);
  expect(answered.at(-1)).toBeLessThan(70_000);
});

test("a request that is always refused gives up only a minute after the others have been answered", async () => {
  const limit = bucket(10, 50);
  const { answered, givenUp } = await simulate((now, id) => (id === 0 ? 300 : limit(now)), HINTS.exact, { asks: 200 });
  expect([answered.length, givenUp.length]).toEqual([199, 1]);
  expect(givenUp[0] - answered.at(-1)).toBeGreaterThan(60_000);
});

test("refusals that slowing down does not stop neither end the work nor slow it without end", async () => {
  const { answered } = await simulate(() => (Math.random() < 0.1 ? 300 : 0), HINTS.exact, { asks: 2000 });
  expect(answered).toHaveLength(2000);
  expect(answered[1999] - answered[1499]).toBeLessThan(2 * answered[499]);
});

test("refusals that one slow agent met do not hold back the many that follow it", async () => {
  const unlucky = new Set([0, 3, 6]);
  const { answered } = await simulate((_, id) => (unlucky.delete(id) ? 300 : 0), HINTS.exact, { asks: 108, alone: 8 });
  expect(answered.at(-1) - answered[8]).toBeLessThan(10_000);
});

test.each([
  ["no wait", HINTS.none, 100_000],
  ["45 s", () => 45_000, 140_000],
])("all agents give up together on a server that answers nobody, and names %s", async (_, hint, latest) => {
  const { givenUp } = await simulate(() => 1, hint, { asks: 32 });
  expect([givenUp.length, givenUp[0] > 62_000, givenUp.at(-1) < latest]).toEqual([32, true, true]);
});
