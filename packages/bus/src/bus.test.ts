import { readdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { LIVE, RETRYABLE, Status, UNFINISHED } from "@ancalagon/contracts";
import { describe, expect, it, vi } from "vitest";
import { connect, execute, newBus, newPlace, peek } from "../../../tests/support/bus.ts";

const CAUSE = { source: "operator", summary: "" } as const;

const create = (bus, name, parent?, cause = {}) =>
  bus.create({ name, parent, role: "r", awaited: true }, { ...CAUSE, ...cause });

/** Adds a task, takes its first attempt to `status` by legal steps, and gives the attempt's number. */
async function taskAt(bus, status, name = "root", parent?) {
  const { agent } = (await create(bus, name, parent)).task;
  const steps = LIVE.includes(status) ? LIVE.slice(1, LIVE.indexOf(status) + 1) : ["claimed", "running", status];
  for (const step of steps) expect((await bus.record(agent, step, CAUSE)).kind).toBe("done");
  return agent;
}

const statuses = async (bus) => Object.fromEntries((await bus.tasks()).map((task) => [task.name, task.status]));

describe("the order of events", () => {
  const endings = Status.options.filter((status) => !["queued", "claimed", "running"].includes(status));
  const legal = {
    queued: ["claimed", "paused", "cancelled"],
    claimed: ["running", "paused", "crashed", "cancelled"],
    running: endings,
  };

  it.each(Status.options)("lets only the legal statuses follow %s", async (from) => {
    const bus = await newBus();
    const allowed = new Set();
    for (const to of Status.options) {
      const agent = await taskAt(bus, from, to);
      if ((await bus.record(agent, to, CAUSE)).kind === "done") allowed.add(to);
    }
    expect(allowed).toEqual(new Set(legal[from] ?? []));
  });

  it("refuses a word from an attempt that a later one has replaced", async () => {
    const bus = await newBus();
    const old = await taskAt(bus, "crashed");
    await bus.enqueue("root", RETRYABLE, CAUSE);
    expect(await bus.record(old, "claimed", CAUSE)).toMatchObject({ kind: "refused", task: { status: "queued" } });
  });

  it.each([...LIVE, "cancelled"])("never queues a second attempt beside a %s one", async (status) => {
    const bus = await newBus();
    await taskAt(bus, status);
    const prepare = vi.fn();
    expect((await bus.enqueue("root", Status.options, { ...CAUSE, prepare })).kind).toBe("refused");
    expect(prepare).not.toHaveBeenCalled();
  });

  it("lets one of several connections in one process queue the next attempt", async () => {
    const place = newPlace();
    await taskAt(await newBus(place), "failed");
    const changes = await Promise.all(
      [1, 2, 3].map(async () => (await connect(place)).enqueue("root", RETRYABLE, CAUSE)),
    );
    expect(changes.map((change) => change.kind).toSorted((a, b) => a.localeCompare(b))).toEqual([
      "done",
      "refused",
      "refused",
    ]);
  });

  it("records nothing when the files that a change rests on cannot be written", async () => {
    const bus = await newBus();
    const prepare = () => {
      throw new Error("disk full");
    };
    await expect(create(bus, "root", undefined, { prepare })).rejects.toThrow("disk full");
    expect([await bus.tasks(), await bus.eventsAfter(0)]).toEqual([[], []]);
  });

  it("claims the oldest first, and each once", async () => {
    const bus = await newBus();
    for (const name of ["c", "a", "b"]) await create(bus, name);
    const claim = async (count) => (await bus.claim(count)).map((task) => task.name);
    expect([await claim(0), await claim(2), await claim(2), await claim(2)]).toEqual([[], ["c", "a"], ["b"], []]);
  });
});

describe("a change asked for twice", () => {
  it("makes one child, and refuses the name to another call in any case", async () => {
    const bus = await newBus();
    await taskAt(bus, "running");
    expect(await create(bus, "a", "root", { key: "k" })).toMatchObject({ kind: "done", task: { depth: 2 } });
    expect((await create(bus, "a", "root", { key: "k" })).kind).toBe("done");
    expect((await create(bus, "A", "root", { key: "other" })).kind).toBe("refused");
    expect(await bus.tasks({ parent: "root" })).toHaveLength(1);
  });

  it("retries once, even when the retry has itself failed since", async () => {
    const bus = await newBus();
    await taskAt(bus, "failed");
    const retry = () => bus.enqueue("root", RETRYABLE, { ...CAUSE, key: "k" });
    const { agent } = (await retry()).task;
    for (const status of ["claimed", "crashed"] as const) await bus.record(agent, status, CAUSE);
    expect(await retry()).toMatchObject({ kind: "done", task: { agent, status: "crashed" } });
  });

  it("collects once, and only what has settled", async () => {
    const bus = await newBus();
    const agents = [await taskAt(bus, "completed", "a"), await taskAt(bus, "running", "b")];
    await bus.collect(agents, "first");
    await bus.collect(agents, "second");
    expect((await bus.tasks()).map((task) => task.collectedBy)).toEqual(["first", undefined]);
    expect((await bus.eventsAfter(0)).filter((event) => event.status === "collected")).toHaveLength(1);
  });

  it("counts a reply that a crashed attempt had saved, once the next attempt finds it", async () => {
    const bus = await newBus();
    const call = { agent: await taskAt(bus, "running"), seq: 2 };
    await bus.openCall(call, "m", () => undefined);
    await bus.estimateCall(call, { input: 8, output: 1, cached: 0, estimated: true }, 0.25);
    await bus.record(call.agent, "crashed", CAUSE);
    await bus.closeCall(call, { input: 10, output: 5, cached: 0, estimated: false }, 0.5);
    expect(await bus.totals()).toEqual({ calls: 1, tokens: 15, cost: 0.5 });
  });

  it("counts a call's tokens once", async () => {
    const bus = await newBus();
    const call = { agent: await taskAt(bus, "running"), seq: 2 };
    const usage = { input: 10, output: 5, cached: 0, estimated: false };
    await bus.openCall(call, "m", () => undefined);
    await bus.closeCall(call, usage, 0.5);
    await bus.closeCall(call, usage, 0.5);
    expect(await bus.openCall({ ...call, seq: 4 }, "m", ({ tokens }) => `${tokens} used`)).toBe("15 used");
    expect(await bus.totals()).toEqual({ calls: 1, tokens: 15, cost: 0.5 });
    expect(await bus.spending()).toMatchObject([
      { task: "root", agent: 1, model: "m", calls: 1, tokens: 15, cost: 0.5, input: 10, output: 5, unpriced: 0 },
    ]);
  });
});

describe("cancelling", () => {
  it("ends the subtree, spares a task whose name starts alike, and bars new children", async () => {
    const bus = await newBus();
    await taskAt(bus, "idling");
    await taskAt(bus, "idling", "a", "root");
    await taskAt(bus, "running", "a.x", "a");
    await taskAt(bus, "completed", "a.y", "a");
    await taskAt(bus, "queued", "ab", "root");
    await bus.cancel("a", UNFINISHED, CAUSE);
    expect((await create(bus, "a.x.z", "a.x")).kind).toBe("refused");
    expect(await statuses(bus)).toEqual({
      root: "idling",
      a: "cancelled",
      "a.x": "cancelled",
      "a.y": "completed",
      ab: "queued",
    });
  });

  it("gives a task at rest a new attempt, so that no attempt ends twice", async () => {
    const bus = await newBus();
    await taskAt(bus, "needs_input");
    await bus.cancel("root", UNFINISHED, CAUSE);
    expect((await bus.eventsAfter(3)).map(({ agent, status }) => `${agent} ${status}`)).toEqual([
      "1 needs_input",
      "2 queued",
      "2 cancelled",
    ]);
  });
});

describe("an attempt that ends as paused", () => {
  it.each([
    ["stays paused while the run is", [true], "paused"],
    ["is queued again when the run was resumed as it stopped", [true, false], "queued"],
    ["stays paused when the run was paused again", [true, false, true], "paused"],
  ])("%s", async (_, flags, expected) => {
    const bus = await newBus();
    const agent = await taskAt(bus, "running");
    for (const flag of flags) await bus.setPaused(flag);
    expect((await bus.record(agent, "paused", CAUSE)).task.status).toBe(expected);
  });

  it("stays paused when it started after the resume", async () => {
    const bus = await newBus();
    await bus.setPaused(false);
    await taskAt(bus, "paused");
    expect(await statuses(bus)).toEqual({ root: "paused" });
  });
});

it("tells an empty database, a current one and a newer one apart", async () => {
  const place = newPlace();
  const bus = await connect(place);
  expect(await bus.schemaState()).toBe("empty");
  expect(await bus.migrate()).not.toEqual([]);
  expect([await bus.schemaState(), await bus.migrate()]).toEqual(["current", []]);
  execute(place, "insert into kysely_migration values ('9999-later', '')");
  expect(await bus.schemaState()).toBe("newer");
});

describe("with many writers", () => {
  it("shows a follower every event and line once, numbered without gaps", async () => {
    const place = newPlace();
    const follower = await newBus(place);
    const refuse = () => {
      throw new Error("disk full");
    };
    const write = async (writer) => {
      const bus = await connect(place);
      for (let count = 0; count < 10; count++) {
        await expect(create(bus, "never", undefined, { prepare: refuse })).rejects.toThrow("disk full");
        await bus.report((await create(bus, `${writer}-${count}`)).task.agent, "at work", "still");
      }
    };
    const writing = Promise.all(["a", "b", "c", "d"].map(write));
    const [events, lines] = [[], []];
    while (lines.at(-1) !== 80) {
      const [newLines, newEvents] = [
        await follower.activityAfter(lines.at(-1) ?? 0),
        await follower.eventsAfter(events.at(-1) ?? 0),
      ];
      lines.push(...newLines.map(({ id }) => id));
      events.push(...newEvents.map(({ id }) => id));
      await Promise.race([writing, setImmediate()]);
    }
    const upTo = (length) => Array.from({ length }, (_, index) => index + 1);
    expect([events, lines, (await follower.tasks()).map(({ id }) => id)]).toEqual([upTo(40), upTo(80), upTo(40)]);
  });

  it("keeps runs apart", async () => {
    const [one, other] = [await newBus(), await newBus()];
    await taskAt(one, "running");
    await one.setPaused(true);
    expect([await other.tasks(), await other.isPaused(), await taskAt(other, "queued")]).toEqual([[], false, 1]);
  });

  it("shows one moment to whoever only looks, and lets them change nothing", async () => {
    const place = newPlace();
    const bus = await newBus(place);
    await create(bus, "before");
    const look = await peek(place);
    expect(await look.schemaState()).toBe("current");
    await create(bus, "after");
    expect(await statuses(look)).toEqual({ before: "queued" });
    await expect(create(look, "third")).rejects.toThrow(/read.?only/);
  });

  it("creates nothing for a reader of a bus that is not there", async () => {
    const place = newPlace();
    const look = await peek(place);
    expect(await look.schemaState()).toBe("empty");
    await expect(look.migrate()).rejects.toThrow(/readonly|Postgres failed/);
    if (place.path) expect(readdirSync(place.path.parent.text)).toEqual([]);
    else expect(() => execute(place, "create table probe ()")).toThrow(/no schema/);
  });
});

it("takes whatever a model or a server may send", async () => {
  const bus = await newBus();
  const agent = await taskAt(bus, "running");
  await bus.openCall({ agent, seq: 2 }, "m", () => undefined);
  await bus.closeCall({ agent, seq: 2 }, { input: 2 ** 40, output: 1, cached: 0, estimated: true }, undefined);
  const { task } = await bus.record(agent, "failed", { ...CAUSE, summary: "a\0b'; drop table tasks; -- \ud83d" });
  expect(task.summary).toMatch(/^a.b'; drop table tasks; -- /);
  expect(await bus.spending()).toMatchObject([{ tokens: 2 ** 40 + 1, cost: 0, estimated: 1, unpriced: 1 }]);
  expect(await bus.summariseChildren("root", Number.MAX_SAFE_INTEGER)).toEqual({
    working: false,
    news: false,
    urgent: false,
  });
});

it("makes changes that are asked for together in order, and undoes only the one that throws", async () => {
  const bus = await newBus();
  const prepare = () => {
    throw new Error("no room");
  };
  const made = await Promise.allSettled([create(bus, "a"), create(bus, "b", undefined, { prepare }), create(bus, "c")]);
  expect(made.map(({ status, reason }) => reason?.message ?? status)).toEqual(["fulfilled", "no room", "fulfilled"]);
  expect((await bus.tasks()).map(({ id, name, event }) => [id, name, event])).toEqual([
    [1, "a", 1],
    [2, "c", 2],
  ]);
});

it("restores a call once, whether its row is missing, open or answered", async () => {
  const bus = await newBus();
  const agent = await taskAt(bus, "running");
  const usage = { input: 5, output: 2, cached: 0, estimated: false };
  for (const seq of [2, 4]) await bus.openCall({ agent, seq }, "m", () => undefined);
  await bus.closeCall({ agent, seq: 2 }, usage, 0.5);
  for (const seq of [2, 4, 6, 6]) await bus.restoreCall({ agent, seq }, "m", usage, 0.5);
  expect(await bus.totals()).toEqual({ calls: 3, tokens: 21, cost: 1.5 });
});
