import { readdirSync } from "node:fs";
import { LIVE } from "@ancalagon/contracts";
import { call } from "@ancalagon/testing";
import { expect, it } from "vitest";
import { gate, until } from "../support/cli.ts";
import { cluster, hostOf, isGone, signalWorker } from "./cluster.ts";

const NAMES = Array.from({ length: 300 }, (_, index) => `child-${index + 1}`);

const config = `
[workspace]
write_roots = ["out"]

[model]
name = "scripted"

[limits]
max_concurrent_agents = 10
compact_above_tokens = 0

[run]
role = "lead"
goal = "Lead."

[roles.lead]
profile = "Answering"
queue = "lead"
tools = ["delegate_child", "collect_task", "retry_task"]
budget = { turns = "infinite", tool_calls = "infinite" }

[roles.child]
profile = "Answering"
tools = ["append_file"]
`;

const IDLE = call("idle", { until: "all" });

/** Each child signs out/done.txt, an effect that shows if it is repeated. The lead retries those that crash. */
async function scene() {
  const traps = new Map();
  const faultsOver = gate();
  const signed = () => (c.exists("out/done.txt") ? c.read("out/done.txt").split("\n").slice(0, -1) : []);

  async function lead({ messages }) {
    if (messages.length === 1) return [...NAMES.map((id) => call("delegate_child", { task_id: id, goal: id })), IDLE];
    await faultsOver.opened;
    const tasks = await (await c.bus()).tasks({ parent: "root" });
    const those = (status) => tasks.filter((task) => task.status === status).map(({ name }) => name);
    // A host that went in the middle of signing leaves a doubt, which only an operator may settle.
    for (const name of those("blocked")) {
      await c.on("resolve", "--task", name, signed().includes(name) ? "--happened" : "--not-happened");
    }
    if (those("completed").length < NAMES.length)
      return [...those("crashed").map((task) => call("retry_task", { task })), IDLE];
    return tasks.every((task) => task.collectedBy) ? call("submit_answer", { text: "all" }) : call("collect_task");
  }

  async function child(request, name) {
    const last = request.messages.findLast(({ role }) => role === "tool")?.text;
    if (last !== undefined && !last.includes("before this call ran")) return call("submit_answer", { text: name });
    const trap = traps.get(hostOf(request));
    traps.delete(hostOf(request));
    await trap?.(name);
    return call("append_file", { path: "out/done.txt", content: `${name}\n` });
  }

  const c = await cluster({ config, lease: 6 }, (request) => {
    const [name] = /^child-\d+/.exec(request.messages[0].text) ?? [];
    return name ? child(request, name) : lead(request);
  });

  /** Strikes a host while one of its children waits for the reply that will have it sign. Gives that child's name. */
  const strike = (host, act) => new Promise((resolve) => traps.set(host, (name) => resolve({ name, workers: act() })));
  return { c, signed, strike, faultsOver };
}

function signalMachine(host, signal) {
  // Stopped first, so that it starts no worker that the list would miss.
  host.child.kill("SIGSTOP");
  const workers = host.workers();
  for (const pid of workers) signalWorker(pid, signal);
  host.child.kill(signal);
  return workers;
}

it(
  "finishes 300 children once each, though a host dies, another freezes and Redis restarts",
  { timeout: 900_000 },
  async () => {
    const { c, signed, strike, faultsOver } = await scene();
    const [killed, frozen] = await Promise.all([
      c.startHost("killed", "--concurrency", "2"),
      c.startHost("frozen", "--concurrency", "2"),
      c.startHost("steady", "--concurrency", "2", "--queue", "default", "--queue", "lead"),
    ]);
    const run = c.startRun();
    const bus = await c.bus();
    const crashOf = (name) =>
      until(async () => (await bus.tasks({ statuses: ["crashed"] })).find((task) => task.name === name));
    const contentOf = (name) =>
      readdirSync(c.path("run/tasks", name), { withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((file) => [file.name, c.read(`run/tasks/${name}/${file.name}`)]);

    await until(() => signed().length >= 10);
    const dead = await strike("killed", () => signalMachine(killed, "SIGKILL"));
    const asleep = await strike("frozen", () => signalMachine(frozen, "SIGSTOP"));
    const before = contentOf(asleep.name);
    expect((await crashOf(dead.name)).summary).toBe("its host killed was not heard from for 6 s");
    expect((await crashOf(asleep.name)).summary).toBe("its host frozen was not heard from for 6 s");

    // The workers wake first, each with a reply waiting and no host to kill it, and must stop by themselves.
    for (const pid of asleep.workers) signalWorker(pid, "SIGCONT");
    await until(() => asleep.workers.every(isGone));
    expect([contentOf(asleep.name), signed().includes(asleep.name)]).toEqual([before, false]);
    frozen.child.kill("SIGCONT");

    await c.redis.stop();
    await until(async () => (await bus.leases.open()).every(({ state }) => state === "offered"));
    const stranded = await until(async () => (await bus.leases.open()).at(0));
    await c.redis.startAgain();
    expect((await bus.eventsAfter(0)).filter(({ task }) => task === dead.name).map(({ status }) => status)).toEqual([
      ...LIVE,
      "crashed",
    ]);
    faultsOver.open();

    const { code, json, stderr } = await run.ended;
    expect([code, json.value], stderr.slice(-2000)).toEqual([0, { text: "all" }]);
    expect(signed().toSorted()).toEqual(NAMES.toSorted());

    const events = await bus.eventsAfter(0);
    const tasksThat = (status) =>
      events.filter((event) => event.status === status && event.parent).map(({ task }) => task);
    expect(tasksThat("completed").toSorted()).toEqual(NAMES.toSorted());
    // Only the lead or the operator ever queued a child: nothing was retried behind their backs.
    expect(
      events.filter(({ status, parent, source }) => status === "queued" && parent && source === "supervisor"),
    ).toEqual([]);

    const leases = await Promise.all(
      events.filter(({ status }) => status === "running").map(({ agent }) => bus.leases.of(agent)),
    );
    const rootAgents = new Set(events.filter(({ task }) => task === "root").map(({ agent }) => agent));
    expect(new Set(leases.filter(({ agent }) => rootAgents.has(agent)).map(({ host }) => host))).toEqual(
      new Set(["steady"]),
    );
    expect(leases.some(({ agent, host }) => host === "frozen" && agent > stranded.agent)).toBe(true);
    expect(await bus.leases.open()).toEqual([]);
  },
);
