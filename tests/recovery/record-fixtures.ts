// Writes a finished, a waiting and an interrupted run of this version's format to fixtures/. Those of a released format
// stay as they are for good: they are what later versions must open.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { FORMAT } from "@ancalagon/contracts";
import { HOST } from "@ancalagon/worker";
import { newTrial, writeProject } from "./scenario.ts";

const BIN = `${import.meta.dirname}/../../apps/cli/bin/ancalagon.js`;

function start({ base, server }) {
  const env = { PATH: process.env.PATH, OPENAI_BASE_URL: server.url, XDG_STATE_HOME: `${base}/state` };
  const stdio = ["ignore", "inherit", "inherit"];
  return spawn(process.execPath, [BIN, "run", "--run-dir", "run"], { cwd: base, env, stdio });
}

async function finished(trial) {
  await once(start(trial), "exit");
  await trial.operate(HOST);
  const [code] = await once(start(trial), "exit");
  if (code !== 0) throw new Error("The run did not finish.");
}

/** Child b has answered, and the root has passed a's question on to the operator. */
async function waiting(trial) {
  const [code] = await once(start(trial), "exit");
  if (code !== 3) throw new Error("The run did not come to wait.");
}

/** Child a has asked its question. The supervisor and b die once b's effect has happened, and b's result is torn. */
async function interrupted(trial) {
  const [hold, log] = [`${trial.base}/hold-b`, `${trial.base}/out/effects.log`];
  writeFileSync(hold, "");
  const supervisor = start(trial);
  while (!existsSync(log) || !readFileSync(log, "utf8").includes("b")) {
    if (supervisor.exitCode !== null) throw new Error("The run ended before it could be interrupted.");
    await sleep(20);
  }
  supervisor.kill("SIGKILL");
  await once(supervisor, "exit");
  using bus = new DatabaseSync(`${trial.runDir}/bus.db`);
  process.kill(JSON.parse(bus.prepare("select handle from tasks where name = 'b'").get().handle).pid, "SIGKILL");
  appendFileSync(`${trial.runDir}/tasks/b/transcript.jsonl`, '{"role":"to');
  rmSync(hold);
}

for (const play of [finished, waiting, interrupted]) {
  await using trial = await newTrial({});
  writeProject(trial.base, 1);
  await play(trial);
  const target = `${import.meta.dirname}/fixtures/format-${FORMAT}/${play.name}`;
  rmSync(`${trial.base}/state`, { recursive: true });
  rmSync(target, { recursive: true, force: true });
  cpSync(trial.base, target, { recursive: true, filter: (path) => !/(bus\.db(-wal|-shm)?|\.gitignore)$/.test(path) });
  using bus = new DatabaseSync(`${trial.runDir}/bus.db`);
  bus.prepare("vacuum into ?").run(`${target}/run/bus.db`);
}
