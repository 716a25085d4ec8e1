import { runToRest } from "@ancalagon/runtime";
import { inProcessSpawner } from "@ancalagon/spawner";
import { expect, onTestFinished, test, vi } from "vitest";
import { gate } from "../support/cli.ts";
import { check, quickProject } from "../support/in-process.ts";
import { answer, tree } from "../support/tree.ts";

const never = () => new Promise(() => undefined);
function throwing() {
  throw new Error("out of\norder");
}
const FLAWS = [
  { how: "throws", flaw: throwing, says: "out of order" },
  { how: "never settles", flaw: never, says: "did not return within 0.05 s" },
];

/** A project whose `flawed` runs it with some of the spawner's methods replaced. */
async function withFlaws(script = [answer("done")]) {
  const p = await quickProject({ "ancalagon.toml": tree() }, script);
  const flawed = (methods, options = {}) => {
    const spawner = (...args) => ({ ...inProcessSpawner(...args), patienceMs: 50, ...methods });
    return runToRest({ ...p.host, spawner }, { runDir: p.path("run"), config: p.path("ancalagon.toml"), ...options });
  };
  return { ...p, flawed };
}

test.for(["alive", "kill", "age"].flatMap((method) => FLAWS.map((flaw) => ({ method, ...flaw }))))(
  "when $method $how, one line says so, and the next run goes on to the one answer",
  async ({ method, flaw, says }) => {
    const p = await withFlaws();
    const error = await p.flawed({ [method]: flaw }).catch((thrown) => thrown);
    expect(error.name).toBe("SpawnerError");
    expect(error.message.split("\n")).toEqual([
      expect.stringMatching(`^The spawner @ancalagon/spawner failed in ${method}: .*${says}`),
      expect.stringMatching(/^ {2}ancalagon run --run-dir .*run'$/),
    ]);
    expect((await p.go()).outcome).toMatchObject({ kind: "completed", value: { text: "done" } });
    expect(p.transcript().filter(({ role }) => role === "assistant")).toHaveLength(1);
  },
);

test("an attempt in the supervisor's process dies with a supervisor that fails, and the next run goes on", async () => {
  const [asked, late] = [gate(), gate()];
  const slowAnswer = async () => {
    asked.open();
    await late.opened;
    return answer("done");
  };
  const p = await withFlaws([slowAnswer]);
  let run;
  const spawner = (options, worker) => inProcessSpawner(options, { run: (run = vi.fn(worker.run)) });
  const options = {
    runDir: p.path("run"),
    config: p.path("ancalagon.toml"),
    onTick: () => asked.opened.then(throwing),
  };
  await expect(runToRest({ ...p.host, spawner }, options)).rejects.toThrow("out of");
  late.open();
  await Promise.allSettled([run.mock.results[0].value]);

  expect(p.exists("run/tasks/root/outcome-1.json")).toBe(false);
  expect((await p.go()).outcome).toMatchObject({ kind: "completed", value: { text: "done" } });
});

test("a spawn that never settles pauses the run, and what it starts too late is killed", async () => {
  const [p, late, kill] = [await withFlaws(), gate(), vi.fn()];
  const { outcome, waiting } = await p.flawed({ spawn: () => late.opened.then(() => "late"), kill });
  expect(outcome).toMatchObject({ kind: "paused", summary: expect.stringMatching(/spawner.* failed in spawn/) });
  expect(waiting[0].commands).toEqual([expect.stringContaining("ancalagon run --run-dir")]);
  late.open();
  await expect.poll(() => kill.mock.calls).toEqual([["late"]]);
  expect((await p.go()).outcome.kind).toBe("completed");
});

test("a handle that cannot be stored crashes its attempt, and names the spawner", async () => {
  const { outcome } = await (await withFlaws()).flawed({ spawn: async () => 1n });
  expect(outcome).toMatchObject({ kind: "crashed", summary: expect.stringMatching(/failed in spawn: .*JSON/) });
});

test.for(FLAWS)("when cause $how, the crash is still recorded", async ({ flaw, says }) => {
  const { outcome } = await (await withFlaws()).flawed({ spawn: async () => "stillborn", cause: flaw });
  expect(outcome).toMatchObject({ kind: "crashed", summary: expect.stringMatching(`failed in cause: .*${says}`) });
});

test("when exited throws, the progress says so and the run goes on", async () => {
  const p = await withFlaws();
  expect((await p.flawed({ exited: throwing })).outcome.kind).toBe("completed");
  expect(await p.look(({ bus }) => bus.activityAfter(0))).toContainEqual(
    expect.objectContaining({ text: expect.stringContaining("failed in exited") }),
  );
});

test.for(FLAWS)("when close $how, one line says so and the answer stands", async ({ flaw, says }) => {
  const warn = vi.spyOn(console, "warn").mockReturnValue();
  onTestFinished(() => warn.mockRestore());
  expect((await (await withFlaws()).flawed({ close: flaw })).outcome.kind).toBe("completed");
  expect(warn.mock.calls).toEqual([[expect.stringMatching(`failed in close: .*${says}`)]]);
});

test("a factory that never settles is a fault of the config", async () => {
  const p = await withFlaws();
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const spawner = () => {
    void vi.advanceTimersByTimeAsync(20_000);
    return never();
  };
  await expect(check({ ...p.host, spawner }, { config: p.path("ancalagon.toml") })).rejects.toThrow(
    /spawner: .*did not return within 20 s.*factory/,
  );
});

test("Ctrl-C pauses the run although the spawner hangs", async () => {
  const [p, stop] = [await withFlaws([never]), new AbortController()];
  const alive = () => {
    stop.abort();
    return never();
  };
  await expect(p.flawed({ alive, patienceMs: 3_600_000 }, { signal: stop.signal })).rejects.toThrow("failed in alive");
  expect(await p.look(({ bus }) => bus.isPaused())).toBe(true);
});
