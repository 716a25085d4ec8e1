// Attempts a second through one supervisor, with Postgres, Redis and three agent hosts all on this machine.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { createHost, runToRest } from "../../packages/runtime/dist/index.js";
import { MISSING, startPostgres, startRedis } from "../../tests/servers/servers.ts";

const [HOSTS, EACH] = [3, 4];
const TRIALS = [
  { worker: "stand-in", tasks: 3000 },
  { worker: "real", tasks: 300 },
];

const config = {
  model: { name: "loopback" },
  limits: { max_concurrent_agents: 2 * HOSTS * EACH },
  run: { goal: "reads 0" },
  roles: { agent: { profile: "Answering" } },
  bus: { url_env: "BUS_URL" },
  spawner: { module: `${import.meta.dirname}/../../packages/spawner-bullmq/dist/index.js` },
};

async function startHost(worker) {
  const host = fork(`${import.meta.dirname}/host.mjs`, [worker, String(EACH)]);
  await once(host, "message");
  return host;
}

/** Queues `count` tasks ahead of the root, whose answer ends the run and cancels the last few. */
async function supervise(base, count) {
  const seen = { events: [], cpu: process.cpuUsage() };
  const env = { ...process.env, XDG_STATE_HOME: `${base}/state` };
  await runToRest(createHost({ env, workerCommand: [], provider: import.meta.url }), {
    config,
    base,
    async onStart(run) {
      const spec = { goal: "reads 0", role: { name: "agent", ...run.stored.config.roles.agent } };
      for (let index = 0; index < count; index++) {
        run.folder.task(`t${index}`).spec.write(spec);
        await run.bus.create({ name: `t${index}`, role: "agent", awaited: true }, { source: "operator", summary: "" });
      }
      seen.cpu = process.cpuUsage();
    },
    async onTick({ bus }) {
      seen.events.push(...(await bus.eventsAfter(seen.events.at(-1)?.id ?? 0)));
    },
  });
  const { user, system } = process.cpuUsage(seen.cpu);
  return { events: seen.events, cpuMs: (user + system) / 1000 };
}

async function trial({ worker, tasks }) {
  const base = mkdtempSync(`${tmpdir()}/ancalagon-bench-`);
  const hosts = await Promise.all(Array.from({ length: HOSTS }, () => startHost(worker)));
  try {
    const { events, cpuMs } = await supervise(base, tasks);
    const those = (status) => events.filter((event) => event.status === status);
    const done = those("completed");
    if (done.length + those("cancelled").length !== tasks + 1) throw new Error("Some attempts did not complete.");
    const seconds = (Date.parse(done.at(-1).ts) - Date.parse(those("claimed")[0].ts)) / 1000;
    return {
      worker,
      attempts: done.length,
      "attempts a second": Number((done.length / seconds).toFixed(1)),
      "supervisor CPU ms each": Number((cpuMs / done.length).toFixed(2)),
    };
  } finally {
    await Promise.all(hosts.map((host) => (host.disconnect(), once(host, "exit"))));
    rmSync(base, { recursive: true });
  }
}

if (MISSING.length > 0) throw new Error(`This needs ${MISSING.join(", ")}: install postgresql and redis-server.`);
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0]}`);
const [postgres, redis] = [await startPostgres(), await startRedis()];
// Each host has a model of its own. Nothing listens at this one.
Object.assign(process.env, { BUS_URL: postgres.url, REDIS_URL: redis.url, OPENAI_BASE_URL: "http://127.0.0.1:9/v1" });
try {
  const rows = [];
  for (const each of TRIALS) rows.push(await trial(each));
  console.table(rows);
} finally {
  await Promise.all([postgres.stop(), redis.stop()]);
}
