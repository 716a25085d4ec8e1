import { readdirSync } from "node:fs";
import { DISK, guardWrites } from "@ancalagon/fs";
import { forkRun } from "@ancalagon/rerun";
import { lookAtRun } from "@ancalagon/runtime";
import { call } from "@ancalagon/testing";
import { expect, test } from "vitest";
import { faultyHost } from "../recovery/faulty-host.ts";
import { quickProject } from "../support/in-process.ts";
import { answer, delegate, tree } from "../support/tree.ts";

async function finishedRun() {
  const p = await quickProject(
    { "ancalagon.toml": tree({ limits: "max_concurrent_agents = 1" }) },
    {
      LEAD: [
        [delegate("a"), call("idle")],
        [call("collect_task"), answer("done")],
      ],
      "job a": [answer("A")],
    },
  );
  await p.go();
  const fork = (options, host = p.host) => forkRun(host, { from: p.path("run"), at: 5, note: "Again.", ...options });
  const fs = guardWrites(DISK, (path) => {
    if (path.name === "config.json") throw new Error("killed");
  });
  const forkHalfWay = (options) => expect(fork(options, { ...p.host, fs })).rejects.toThrow("killed");
  return { ...p, fork, forkHalfWay };
}

test("a fork that is killed at any write is finished by the same fork", async () => {
  const p = await finishedRun();
  const describe = async (name) => ({
    files: readdirSync(p.path(name), { recursive: true }).map(String).toSorted(),
    messages: p.lines(`${name}/tasks/root/transcript.jsonl`).map(({ blocks }) => blocks),
    events: await lookAtRun(p.host, { runDir: p.path(name) }, async ({ bus }) =>
      (await bus.eventsAfter(0)).map(({ id, agent, task, status }) => [id, agent, task, status]),
    ),
  });
  const forkKilledAt = (name, fatal) => {
    let writes = 0;
    const { fs, openBus } = faultyHost(() => ++writes === fatal && "kill", { openBus: p.host.openBus, spawner: {} });
    return p.fork({ runDir: p.path(name) }, { ...p.host, fs, openBus }).then(
      () => writes,
      () => "killed",
    );
  };
  const total = await forkKilledAt("whole", 0);
  const whole = await describe("whole");
  expect(total).toBeGreaterThan(20);
  for (let fatal = 1; fatal <= total; fatal++) {
    expect(await forkKilledAt(`fork-${fatal}`, fatal)).toBe("killed");
    await p.fork({ runDir: p.path(`fork-${fatal}`) });
    expect(await describe(`fork-${fatal}`), `write ${fatal}`).toEqual(whole);
  }
  expect((await p.go(`fork-${total - 3}`)).outcome.kind).toBe("completed");
});

test("run, or another fork, on an unfinished fork gives the command that finishes it, and nothing is deleted", async () => {
  const p = await finishedRun();
  const runDir = p.path("half");
  await p.forkHalfWay({ runDir });
  p.write("half/tasks/mine.txt", "kept");
  const remedy = /did not finish.*\n {2}ancalagon fork --run-dir .*half' --from .*run' --at 5 --note Again\.$/;
  await expect(p.go("half")).rejects.toThrow(remedy);
  await expect(p.fork({ runDir, at: 2 })).rejects.toThrow(remedy);
  await p.fork({ runDir });
  expect(p.read("half/tasks/mine.txt")).toBe("kept");
  await expect(p.fork({ runDir })).rejects.toThrow("belongs to a run already");
});

test("a fork that names no folder finishes its unfinished one, and makes no second", async () => {
  const p = await finishedRun();
  await p.forkHalfWay({});
  const { dir } = await p.fork({});
  expect(readdirSync(p.path(".ancalagon/runs"))).toEqual([dir.name]);
});
