import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { openPostgresBus } from "@ancalagon/bus";
import { FORMAT, writeJson } from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";
import { bullmqSpawner, hostAgents } from "@ancalagon/spawner-bullmq";
import { spawnerConformance } from "@ancalagon/testing";
import { HOST } from "@ancalagon/worker";
import { afterAll, beforeAll, inject, it, onTestFinished, vi } from "vitest";
import { startRedis } from "./servers.ts";

const scratch = mkdtempSync(`${tmpdir()}/bullmq-`);
const config = { bus: { url_env: "BUS_URL" } };

beforeAll(async () => {
  const redis = await startRedis();
  vi.stubEnv("BUS_URL", inject("postgres")).stubEnv("REDIS_URL", redis.url);
  return () => redis.stop();
});
afterAll(() => rmSync(scratch, { recursive: true }));

/** Makes a run of the suite's folder, with as many agents as a check can spawn. */
async function makeRun(dir) {
  const schema = dir.name.slice(-36);
  writeJson(DISK, dir.join("bus.json"), { ...config.bus, schema });
  const [base, brief] = [
    { path: ".", digest: "" },
    { role: "subject", goal: "" },
  ];
  writeJson(DISK, dir.join("config.json"), {
    format: FORMAT,
    started: "",
    base,
    config,
    brief,
    modules: {},
    changes: [],
  });
  const bus = await openPostgresBus({ url: inject("postgres"), schema });
  await bus.migrate();
  for (const name of "abcde")
    await bus.create({ name, role: "subject", awaited: true }, { source: "parent", summary: "" });
  await bus.close();
}

function startHost(workerCommand) {
  const stop = new AbortController();
  const options = { config, concurrency: 3, signal: stop.signal, kill: stop.signal, log: () => undefined };
  const hosting = hostAgents({ ...HOST, env: process.env, workerCommand }, options);
  onTestFinished(() => (stop.abort(), hosting));
}

async function open(worker) {
  const dir = PurePath.of(worker.folder);
  if (DISK.stat(dir.join("bus.json")).kind === "missing") {
    await makeRun(dir);
    startHost(worker.command);
  }
  return bullmqSpawner({}, worker);
}

for (const { name, run } of spawnerConformance({ open, scratch })) it(name, run);
