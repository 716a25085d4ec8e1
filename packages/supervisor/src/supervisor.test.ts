import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { openBus } from "@ancalagon/bus";
import { childName, RETRYABLE, SETTLED, taskFiles, UNFINISHED, WORKING, writeJson } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";
import { takeStamp } from "@ancalagon/store";
import { fakeClock } from "@ancalagon/testing";
import * as fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { supervise, Supervisor } from "./index.ts";

const CAUSE = { source: "operator", summary: "" } as const;
const [MOST_AT_ONCE, TIMEOUT_MS, DAY_MS] = [2, 600_000, 86_400_000];

/** A real bus and folder, with the test playing every worker. */
async function newRun() {
  const runDir = PurePath.of(mkdtempSync(`${tmpdir()}/supervisor-`));
  const clock = fakeClock();
  const bus = openBus(runDir.join("bus.db"), clock);
  await bus.migrate();
  /** The task of each live process, by agent. */
  const processes = new Map();
  const spawns = [];
  const spawner = {
    async spawn(dir, agent) {
      const { name } = PurePath.of(dir);
      spawns.push({ name, agent, beside: [...processes.values()] });
      processes.set(agent, name);
      return agent;
    },
    alive: async (agent) => processes.has(agent),
    kill: async (agent) => void processes.delete(agent),
  };
  const dispatching = { capacity: 1, retentionMs: 7 * DAY_MS, deliver: vi.fn() };
  const options = {
    bus,
    spawner,
    fs: DISK,
    clock,
    runDir,
    base: runDir,
    dispatching,
    maxConcurrent: MOST_AT_ONCE,
    timeoutMs: TIMEOUT_MS,
  };
  const files = (name) => taskFiles(runDir.join("tasks", name));
  const run = {
    ...options,
    options,
    processes,
    spawns,
    files,
    supervisor: new Supervisor(options),
    add: (name, parent?) => bus.create({ name, parent, role: "r", awaited: true }, CAUSE),
    leave: (agent, ending) => writeJson(DISK, files(processes.get(agent)).outcome(agent), { summary: "", ...ending }),
    finish(agent, ending) {
      run.leave(agent, ending);
      processes.delete(agent);
    },
    async restart() {
      run.supervisor = new Supervisor(options);
      await run.supervisor.recover();
    },
    async settle() {
      for (let ticks = 0; (await run.supervisor.tick()) === "changed"; ticks++) expect(ticks).toBeLessThan(20);
      return Object.fromEntries((await bus.tasks()).map((task) => [task.name, task.status]));
    },
    async [Symbol.asyncDispose]() {
      await bus.close();
      rmSync(runDir.text, { recursive: true });
    },
  };
  await run.add("root");
  return run;
}

/** The root (agent 1) and its child a (agent 2), both running. */
async function withChild() {
  const run = await newRun();
  await run.add("a", "root");
  await run.settle();
  return run;
}

describe("an attempt that ends badly", () => {
  it("is reported as crashed, wakes its parent, and is not restarted", async () => {
    await using run = await withChild();
    run.finish(1, { kind: "idling" });
    run.processes.delete(2);
    expect(await run.settle()).toEqual({ root: "running", a: "crashed" });
  });

  it("is killed at its deadline, unless it has an outcome by then", async () => {
    await using run = await withChild();
    run.leave(1, { kind: "needs_input" });
    run.clock.advance(TIMEOUT_MS);
    expect(await run.settle()).toEqual({ root: "needs_input", a: "timed_out" });
    expect(run.processes.size).toBe(0);
  });

  it("has a torn outcome set aside", async () => {
    await using run = await withChild();
    DISK.write(run.files("a").outcome(2), '{"kind":"comp');
    run.processes.delete(2);
    expect(await run.settle()).toEqual({ root: "running", a: "crashed" });
    expect(DISK.readText(run.runDir.join("tasks/a/outcome-2.json.torn"))).toBe('{"kind":"comp');
  });

  it("is reported though its ledger is damaged", async () => {
    await using run = await withChild();
    DISK.write(run.files("a").ledger, "{\n");
    run.processes.delete(2);
    expect(await run.settle()).toEqual({ root: "running", a: "crashed" });
  });

  it("is crashed, with the cause, when it cannot be spawned", async () => {
    await using run = await newRun();
    vi.spyOn(run.spawner, "spawn").mockRejectedValue(new Error("no such program"));
    await supervise(run.options);
    expect(await run.bus.task("root")).toMatchObject({
      status: "crashed",
      summary: expect.stringContaining("no such program"),
    });
  });
});

describe("waking", () => {
  it("does not miss a child that settled before its parent idled", async () => {
    await using run = await withChild();
    run.finish(2, { kind: "completed" });
    await run.settle();
    run.finish(1, { kind: "idling" });
    expect((await run.settle()).root).toBe("running");
  });

  it.each([
    ["completed", "idling"],
    ["needs_input", "running"],
    ["blocked", "running"],
  ])('with until "all" and a sibling at work, a child that is %s leaves the parent %s', async (kind, expected) => {
    await using run = await withChild();
    await run.add("b", "root");
    run.finish(1, { kind: "idling", wake: { until: "all" } });
    run.finish(2, { kind });
    expect((await run.settle()).root).toBe(expected);
  });

  it("reads no event twice", async () => {
    await using run = await withChild();
    const eventsAfter = vi.spyOn(run.bus, "eventsAfter");
    await run.settle();
    expect(eventsAfter).toHaveResolvedWith([]);
  });
});

describe("taking over", () => {
  it("adopts the living, reads outcomes left meanwhile, and reports the rest crashed", async () => {
    await using run = await newRun();
    run.options.maxConcurrent = 3;
    for (const name of ["a", "b", "c"]) await run.add(name, "root");
    await run.restart();
    await run.settle();
    run.finish(2, { kind: "completed" });
    run.processes.delete(3);
    await run.bus.claim(1);
    await run.restart();
    expect(await run.settle()).toEqual({ root: "running", a: "completed", b: "crashed", c: "crashed" });
    expect(run.spawns).toHaveLength(3);
  });

  it("kills a worker that was cancelled with nobody watching", async () => {
    await using run = await withChild();
    await run.bus.cancel("a", UNFINISHED, CAUSE);
    await run.restart();
    expect([...run.processes.values()]).toEqual(["root"]);
  });

  it("goes on when an adopted worker stops for a pause that has been lifted", async () => {
    await using run = await withChild();
    await run.bus.setPaused(true);
    await run.restart();
    await run.bus.setPaused(false);
    run.finish(2, { kind: "paused" });
    expect(await run.settle()).toEqual({ root: "running", a: "running" });
  });
});

describe("stopping", () => {
  it("starts nothing during a pause, and kills what outlasts the grace", async () => {
    await using run = await withChild();
    await run.add("b", "root");
    await run.supervisor.pause(1000);
    run.finish(1, { kind: "paused" });
    expect(await run.settle()).toEqual({ root: "paused", a: "running", b: "queued" });
    run.clock.advance(1000);
    expect(await run.settle()).toEqual({ root: "paused", a: "paused", b: "queued" });
    expect(await run.supervisor.tick()).toBe("still");
  });

  it("kills a worker that was cancelled while it was being spawned", async () => {
    await using run = await newRun();
    const spawn = run.spawner.spawn.bind(undefined);
    vi.spyOn(run.spawner, "spawn").mockImplementation(async (dir, agent) => {
      await run.bus.cancel("root", UNFINISHED, CAUSE);
      return spawn(dir, agent);
    });
    expect(await run.settle()).toEqual({ root: "cancelled" });
    expect(run.processes.size).toBe(0);
  });

  it("cancels what still works once the root has answered", async () => {
    await using run = await withChild();
    run.finish(1, { kind: "completed" });
    expect(await run.settle()).toEqual({ root: "completed", a: "cancelled" });
    expect(run.processes.size).toBe(0);
  });
});

/** The model: what each task has been shown, as plain sets, where the supervisor compares event ids. */
function newMinds() {
  const minds = new Map();
  const blank = () => ({ shown: new Set(), through: 0, sent: 0, read: 0, until: "any" });
  return (name) => minds.get(name) ?? minds.set(name, blank()).get(name);
}

async function shouldWake(run, mind, name) {
  const children = await run.bus.tasks({ parent: name });
  const news = children.filter((c) => SETTLED.includes(c.status) && !c.collectedBy && !mind.shown.has(c.agent));
  if (mind.sent > mind.read || news.some((child) => ["needs_input", "blocked"].includes(child.status))) return true;
  return news.length > 0 && (mind.until === "any" || !children.some((child) => WORKING.includes(child.status)));
}

/** What a live worker may do next. */
const WORKER = {
  delegate: async (run, { name }) => run.add(childName(name, `t${(await run.bus.tasks()).length}`), name),
  async look(run, { name, mind }) {
    for (const child of await run.bus.tasks({ parent: name, statuses: SETTLED })) {
      mind.shown.add(child.agent);
      mind.through = Math.max(mind.through, child.event);
    }
    mind.read = mind.sent;
  },
  async collect(run, { name }) {
    const agents = (await run.bus.tasks({ parent: name })).map((child) => child.agent);
    await run.bus.collect(agents, "key");
  },
  idle(run, { agent, mind }, coin) {
    mind.until = coin ? "any" : "all";
    run.finish(agent, { kind: "idling", wake: { until: mind.until, news_through: mind.through, notes: mind.read } });
  },
  end: (run, { agent, name }, coin) => run.finish(agent, { kind: coin && name !== "root" ? "completed" : "blocked" }),
  crash: (run, { agent }) => run.processes.delete(agent),
};

/** What may happen around the workers. */
const WORLD = {
  tick: (run) => run.supervisor.tick(),
  restart: (run) => run.restart(),
  wait: (run) => run.clock.advance(TIMEOUT_MS * 0.6),
  retry: (run, { name }) => run.bus.enqueue(name, [...RETRYABLE, "blocked", "idling"], CAUSE),
  cancel: (run, { name }) => name !== "root" && run.bus.cancel(name, UNFINISHED, CAUSE),
  async note(run, { name, mind }) {
    writeJson(DISK, run.files(name).note(++mind.sent), {});
    await run.bus.enqueue(name, ["idling"], CAUSE);
  },
};

async function act(run, mindOf, [action, pick, coin]) {
  const tasks = (await run.bus.tasks()).filter(({ agent }) => action in WORLD || run.processes.has(agent));
  const task = tasks[pick % tasks.length];
  if (task) await (WORLD[action] ?? WORKER[action])(run, { ...task, mind: mindOf(task.name) }, coin);
}

async function expectNothingOwed(run, mindOf) {
  await run.settle();
  for (const { name } of await run.bus.tasks({ statuses: ["idling"] })) {
    expect(await shouldWake(run, mindOf(name), name), `${name} sleeps through news`).toBe(false);
  }
  const running = await run.bus.tasks({ statuses: ["claimed", "running"] });
  expect(new Set(running.map((task) => task.agent))).toEqual(new Set(run.processes.keys()));
  if (running.length < MOST_AT_ONCE) expect(await run.bus.tasks({ statuses: ["queued"] })).toEqual([]);
}

it("loses no wake-up, invents none and starts no second attempt, whatever the order of events", async () => {
  const likely = ["delegate", "delegate", "idle", "idle", "end", "tick", "tick", "tick"];
  const action = fc.constantFrom(...Object.keys(WORKER), ...Object.keys(WORLD), ...likely, "check", "check", "check");
  const steps = fc.array(fc.tuple(action, fc.nat(), fc.boolean()), { minLength: 20, maxLength: 60, size: "max" });
  let wakes = 0;
  const property = fc.asyncProperty(steps, async (plan) => {
    await using run = await newRun();
    const mindOf = newMinds();
    const { enqueue } = { ...run.bus };
    run.bus.enqueue = async (name, from, cause) => {
      if (cause.source !== "supervisor") return enqueue(name, from, cause);
      wakes++;
      expect(await shouldWake(run, mindOf(name), name), `${name} is woken for nothing`).toBe(true);
      return enqueue(name, from, cause);
    };
    for (const step of plan) await (step[0] === "check" ? expectNothingOwed(run, mindOf) : act(run, mindOf, step));
    await expectNothingOwed(run, mindOf);
    expect(run.spawns.filter(({ name, beside }) => beside.includes(name) || beside.length >= MOST_AT_ONCE)).toEqual([]);
    expect(new Set(run.spawns.map(({ agent }) => agent)).size).toBe(run.spawns.length);
  });
  await fc.assert(property, { seed: 4, numRuns: 50 });
  expect(wakes).toBeGreaterThan(20);
});

describe("a sleeping task", () => {
  it("is woken by its timer at the stored time, whichever supervisor is there by then", async () => {
    await using run = await newRun();
    await run.settle();
    run.finish(1, { kind: "idling", wake: { after_s: 60 } });
    await run.settle();
    run.clock.advance(59_999);
    await run.restart();
    expect([await run.settle(), await run.supervisor.tick()]).toEqual([{ root: "idling" }, "waiting"]);
    run.clock.advance(1);
    expect(await run.settle()).toEqual({ root: "running" });
  });

  it("costs a tick nothing, and has its files looked at once a second", async () => {
    await using run = await newRun();
    await run.settle();
    const file = run.runDir.join("a.txt");
    writeJson(DISK, run.files("root").watches, [{ path: "a.txt", stamp: takeStamp(DISK, file) }]);
    run.finish(1, { kind: "idling" });
    await run.settle();
    DISK.write(file, "new");
    using stat = vi.spyOn(DISK, "stat");
    using task = vi.spyOn(run.bus, "task");
    using claim = vi.spyOn(run.bus, "claim");
    expect(await run.settle()).toEqual({ root: "idling" });
    expect([stat.mock.calls, task.mock.calls, claim.mock.calls]).toEqual([[], [], []]);
    run.clock.advance(1000);
    expect(await run.settle()).toEqual({ root: "running" });
  });
});

it("runs dispatched tasks up to the capacity, and lets other tasks pass the rest", async () => {
  await using run = await newRun();
  for (const name of ["j1", "j2"]) await run.bus.create({ name, role: "r", awaited: false, dispatched: true }, CAUSE);
  await run.add("a", "root");
  await run.settle();
  run.finish(1, { kind: "idling" });
  expect(await run.settle()).toEqual({ root: "idling", j1: "running", j2: "queued", a: "running" });
  run.finish(2, { kind: "completed" });
  expect(await run.settle()).toMatchObject({ j2: "running" });
  expect(run.dispatching.deliver).toHaveBeenCalledOnce();
});
