import { cpSync, renameSync, rmSync } from "node:fs";
import { cancelTask, findTask, pauseRun, runToRest } from "@ancalagon/runtime";
import { expect, test } from "vitest";
import { until } from "../support/cli.ts";
import { quickProject } from "../support/in-process.ts";
import { tree } from "../support/tree.ts";

/** A run whose supervisor has died, leaving one worker. The test plays the workers, and notes who is asked about. */
async function liveRun() {
  const p = await quickProject({ "ancalagon.toml": tree() });
  const asked = [];
  let isDying = true;
  const spawner = () => ({
    spawn: async (_dir, agent) => agent,
    alive: async (agent) => !asked.push(`alive ${agent}`),
    kill: async (agent) => void asked.push(`kill ${agent}`),
  });
  const onTick = async () => {
    if (isDying) throw new Error("killed");
  };
  const go = (name, options = {}) => runToRest({ ...p.host, spawner }, { runDir: p.path(name), onTick, ...options });
  await expect(go("run", { config: p.path("ancalagon.toml") })).rejects.toThrow("killed");
  isDying = false;
  // A file's time is coarser than the clock's, and nobody copies a run within a few milliseconds of its start.
  const started = Date.now();
  await until(() => Date.now() > started + 20);
  const copy = (from, to) => cpSync(p.path(from), p.path(to), { recursive: true, preserveTimestamps: true });
  const askedOfFirst = () => asked.filter((line) => line.endsWith(" 1"));
  return { ...p, go, copy, askedOfFirst };
}

const STEERING = {
  nothing: async () => undefined,
  cancel: async (run) => cancelTask(run, await findTask(run, "root")),
  pause: pauseRun,
};
const FORMATS = {
  "this format": () => undefined,
  "format 1": (p) => rmSync(p.path("run/place.json"), { force: true }),
};

test.for(Object.keys(FORMATS).flatMap((format) => Object.keys(STEERING).map((step) => [format, step])))(
  "a copy of a live run in %s neither adopts nor kills the original's worker, after %s",
  async ([format, step]) => {
    const p = await liveRun();
    FORMATS[format](p);
    p.copy("run", "copy");
    await p.steer(STEERING[step], "copy");
    await p.go("copy");
    await p.go("copy");
    renameSync(p.path("copy"), p.path("moved copy"));
    await p.go("moved copy");
    expect(p.askedOfFirst()).toEqual([]);
    expect(p.task("root").status).toBe("running");
  },
);

test("a copy says why the attempt that was under way has ended", async () => {
  const p = await liveRun();
  p.copy("run", "copy");
  await p.go("copy");
  expect(await p.look(({ bus }) => bus.eventsAfter(0), "copy")).toContainEqual(
    expect.objectContaining({ agent: 1, status: "crashed", summary: expect.stringContaining("copy") }),
  );
});

test.for(Object.keys(FORMATS))("a run in %s that was moved still ends its own worker", async (format) => {
  const p = await liveRun();
  FORMATS[format](p);
  renameSync(p.path("run"), p.path("moved"));
  await p.steer(STEERING.cancel, "moved");
  await p.go("moved");
  expect(p.askedOfFirst()).toEqual(["kill 1"]);
});
