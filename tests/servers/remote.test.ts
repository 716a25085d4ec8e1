import { execFileSync } from "node:child_process";
import { renameSync } from "node:fs";
import { createRequire } from "node:module";
import { DISK } from "@ancalagon/fs";
import { hostAgents } from "@ancalagon/spawner-bullmq";
import { call } from "@ancalagon/testing";
import { HOST } from "@ancalagon/worker";
import { describe, expect, inject, it } from "vitest";
import { connectRedis, PREFIX } from "../../packages/spawner-bullmq/src/redis.ts";
import { gate, until } from "../support/cli.ts";
import { cluster, isGone } from "./cluster.ts";

const { Queue } = createRequire(new URL("../../packages/spawner-bullmq/package.json", import.meta.url))("bullmq");

const configWith = ({ model = "", limits = "" } = {}) => `
[workspace]
read_roots = ["src"]

[model]
name = "scripted"
${model}

[limits]
${limits}

[run]
role = "root"
goal = "A private goal."

[roles.root]
profile = "Answering"
tools = [{ module = "./tools.mjs", name = "block" }]
`;

const TOOLS = `
import { writeFileSync } from "node:fs";
import { defineTool } from "@ancalagon/tools";
import * as v from "valibot";

export const block = defineTool({
  name: "block",
  description: "Holds its worker's only thread.",
  input: v.object({ ms: v.number() }),
  run({ ms }) {
    writeFileSync("blocking", "");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    return JSON.stringify(Object.keys(process.env));
  },
});
`;

const files = { "tools.mjs": TOOLS, "src/a.txt": "A" };
const ANSWER = call("submit_answer", { text: "done" });
const FOR_EVER = call("block", { ms: 600_000 });

async function offered(c) {
  const bus = await c.bus();
  await until(async () => (await bus.task("root"))?.status === "running");
  return bus;
}

/** A run whose one worker waits for its first reply until `reply` opens. */
async function waitingForReply(options, ...steps) {
  const reply = gate();
  const c = await cluster({ config: configWith(), files, ...options }, [
    () => reply.opened.then(() => ANSWER),
    ...steps,
  ]);
  const [host, run] = [await c.startHost("a", "--queue", "default", "--queue", "other"), c.startRun()];
  await until(() => c.server.requests.length === 1);
  return { c, host, run, reply };
}

it("keeps the lease of a worker whose tool blocks it for longer, and hands that tool no secret", async () => {
  const c = await cluster({ config: configWith(), files, lease: 4 }, [call("block", { ms: 4500 }), ANSWER]);
  await c.startHost("a");
  expect((await c.run()).json).toMatchObject({ kind: "completed" });
  expect(JSON.parse(c.results()[0])).toContain("PATH");
  expect(c.results()[0]).not.toMatch(/_URL"(?<!BASE_URL")|KEY|LEASE/);
});

it("says what it waits for, starts the timeout only when a host takes the job, and then kills", async () => {
  const c = await cluster({ config: configWith({ limits: "agent_timeout_s = 2" }), files }, [FOR_EVER]);
  c.env.OPENAI_API_KEY = "the-key-of-the-supervisor";
  const run = c.startRun();
  await until(() => run.output.stderr.includes("waiting for an agent-host on the queue default"));

  const redis = (...words) => execFileSync("redis-cli", ["-u", c.redis.url, ...words], { encoding: "utf8" }).trim();
  const job = JSON.parse(redis("hget", redis("keys", "ancalagon:default:ancalagon_*"), "data"));
  expect(job).toEqual({ schema: expect.any(String), taskDir: c.path("run/tasks/root"), agent: 1, leaseMs: 30_000 });

  const host = await c.startHost("a");
  expect((await run.ended).json.kind).toBe("timed_out");
  expect([await (await c.bus()).leases.of(1), host.workers()]).toMatchObject([{ state: "ended", host: "a" }, []]);
});

it("carries a cancellation to a worker that cannot hear it", async () => {
  const c = await cluster({ config: configWith(), files }, [FOR_EVER]);
  const [host, run] = [await c.startHost("a"), c.startRun()];
  await until(() => c.exists("blocking"));
  const workers = host.workers();
  await c.on("cancel");
  expect([(await run.ended).json.kind, workers.map(isGone)]).toEqual(["cancelled", [true]]);
});

it("does nothing on a second delivery, and lets the next supervisor adopt the attempt", async () => {
  const { c, host, run, reply } = await waitingForReply();
  run.child.kill("SIGKILL");
  await run.ended;

  const redis = await connectRedis(c.env, "REDIS_URL", {});
  const queue = new Queue("other", { connection: redis, prefix: PREFIX });
  const { schema } = JSON.parse(c.read("run/bus.json"));
  await queue.add("attempt", { schema, taskDir: c.path("run/tasks/root"), agent: 1, leaseMs: 30_000 });
  await until(async () => JSON.stringify(await redis.xrange("ancalagon:other:events", "-", "+")).includes("completed"));
  await queue.close();
  redis.disconnect();
  expect(host.workers()).toHaveLength(1);

  const next = c.startRun();
  await until(() => next.output.stderr.includes("Running in"));
  reply.open();
  expect([(await next.ended).json.kind, c.server.requests.length]).toEqual(["completed", 1]);
});

it("stops a worker whose host has died under it", async () => {
  const { c, host, run } = await waitingForReply({ lease: 4 });
  const workers = host.workers();
  host.child.kill("SIGKILL");
  expect((await run.ended).json).toMatchObject({ kind: "crashed", summary: "its host a was not heard from for 4 s" });
  await until(() => workers.every(isGone));
  expect([workers.length, c.exists("run/tasks/root/outcome-1.json")]).toEqual([1, false]);
});

it("lets a host that is told to stop finish what it has, even with Redis down", async () => {
  const { c, host, run, reply } = await waitingForReply();
  await c.redis.stop();
  host.child.kill("SIGTERM");
  await until(() => host.output.stderr.includes("Taking no more jobs"));
  reply.open();
  expect([(await run.ended).code, (await host.ended).code]).toEqual([0, 0]);
});

it("pauses a job that no host has taken, and runs it when the run is continued", async () => {
  const c = await cluster({ config: configWith(), files }, [ANSWER]);
  const run = c.startRun();
  const bus = await offered(c);
  await c.on("pause");
  expect((await run.ended).json.summary).toBe("The run was paused.");
  await c.startHost("a");
  expect([(await c.run()).code, await bus.leases.of(1)]).toMatchObject([0, { state: "ended", host: null }]);
});

it("stops while Postgres is away, and continues when it is back", async () => {
  const psql = (sql) => execFileSync("psql", ["-Xqc", sql, inject("postgres")]);
  psql("create database away template template0");
  const c = await cluster({ config: configWith(), files, lease: 4 }, () =>
    c.server.requests.length > 1 ? ANSWER : gate().opened,
  );
  c.env.BUS_URL = c.env.BUS_URL.replace(/postgres$/, "away");
  const [host, run] = [await c.startHost("a"), c.startRun()];
  await until(() => c.server.requests.length === 1);
  psql("alter database away allow_connections false");
  psql("select pg_terminate_backend(pid) from pg_stat_activity where datname = 'away'");
  expect(await run.ended).toMatchObject({ code: 1, stderr: expect.stringContaining("The bus in Postgres failed") });
  await until(() => host.workers().length === 0);
  psql("alter database away allow_connections true");
  expect((await c.run()).json).toMatchObject({ kind: "completed" });
});

describe("a host that is not fit for a run", () => {
  const hiding = (folder) => ({
    fs: { ...DISK, stat: (path) => DISK.stat(path.text.startsWith(folder) ? path.join("hidden") : path) },
  });

  it.each([
    ["cannot see the run's folder", (c) => hiding(c.path("run"))],
    ["cannot see the root", (c) => renameSync(c.path("src"), c.path("gone"))],
    ["has other code than the run pinned: ./tools.mjs", (c) => c.write("tools.mjs", `${TOOLS}// edited`)],
    ["cannot use the model (model.headers_env.X-Token): TOKEN is not set", () => ({})],
  ])("pauses it, as it %s", async (why, spoil) => {
    const c = await cluster({ config: configWith({ model: 'headers_env = { X-Token = "TOKEN" }' }), files }, [ANSWER]);
    const run = c.startRun();
    await offered(c);
    const [{ signal }, stop] = [new AbortController(), new AbortController()];
    const options = { config: { bus: { url_env: "BUS_URL" } }, concurrency: 1, name: "a", log: () => undefined };
    const hosting = hostAgents({ ...HOST, env: c.env, ...spoil(c) }, { ...options, signal: stop.signal, kill: signal });
    const { code, json } = await run.ended;
    stop.abort();
    await hosting;
    expect([code, json.kind, c.server.requests]).toEqual([3, "paused", []]);
    expect(json.summary).toContain(`The host a refused the attempt. It ${why}`);
  });
});

it("leaves a job for another host when it has the wrong database, and says so", async () => {
  const c = await cluster({ config: configWith(), files }, [ANSWER]);
  const run = c.startRun();
  await offered(c);
  c.env.BUS_URL = c.env.BUS_URL.replace(/postgres$/, "template1");
  const lost = await c.startHost("lost");
  await until(() => lost.output.stderr.includes("this host's database has no schema"));
  c.env.BUS_URL = inject("postgres");
  await c.startHost("a");
  expect((await run.ended).code).toBe(0);
});

it("names what is missing before anything starts", async () => {
  const c = await cluster({ config: configWith(), files });
  const complaints = async (...args) => {
    const { code, stderr } = await c.cli(...args);
    expect([code, c.exists(".ancalagon"), stderr.includes("a-password")]).toEqual([2, false, false]);
    return stderr;
  };
  c.write("sqlite.toml", `${configWith()}[spawner]\nmodule = "@ancalagon/spawner-bullmq"`);
  expect(await complaints("run", "--config", "sqlite.toml")).toContain("other machines cannot use SQLite");
  await c.redis.stop();
  expect(await complaints("agent-host")).toMatch(/The Redis in REDIS_URL cannot be reached: .*ECONNREFUSED/);
  Object.assign(c.env, { BUS_URL: `${c.env.BUS_URL}-absent`, REDIS_URL: "" });
  expect(await complaints("run")).toMatch(/bus\.url_env: .*"postgres-absent" does not exist[^]*Set REDIS_URL/);
});
