import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { LIVE, RETRYABLE, Status, UNFINISHED } from "@ancalagon/contracts";
import { PurePath } from "@ancalagon/fs";
import Database from "better-sqlite3";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { openBus } from "./index.ts";

const CAUSE = { source: "operator", summary: "" } as const;

function connect(path) {
  const bus = openBus(path);
  onTestFinished(() => bus.close());
  return bus;
}

function newPath() {
  const dir = mkdtempSync(`${tmpdir()}/bus-`);
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return PurePath.of(dir).join("bus.db");
}

async function newBus(path = newPath()) {
  const bus = connect(path);
  await bus.migrate();
  return bus;
}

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
    const path = newPath();
    await taskAt(await newBus(path), "failed");
    const changes = await Promise.all([1, 2, 3].map(() => connect(path).enqueue("root", RETRYABLE, CAUSE)));
    expect(changes.map((change) => change.kind).toSorted()).toEqual(["done", "refused", "refused"]);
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
  const path = newPath();
  const bus = connect(path);
  expect(await bus.vintage()).toBe("empty");
  expect(await bus.migrate()).not.toEqual([]);
  expect([await bus.vintage(), await bus.migrate()]).toEqual(["current", []]);
  new Database(path.text).exec("insert into kysely_migration values ('9999-later', '')").close();
  expect(await bus.vintage()).toBe("newer");
});
