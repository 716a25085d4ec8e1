import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { HOST } from "@ancalagon/worker";
import { describe, expect, test } from "vitest";
import { BIN, launch } from "../support/cli.ts";
import { fingerprint } from "../support/in-process.ts";
import { ANSWER, newTrial, writeProject } from "./scenario.ts";

const FIXTURES = `${import.meta.dirname}/fixtures`;

/** Format 1 was released with no waiting run, so one that its program wrote later is kept apart. */
function locate(format, name) {
  const path = `${FIXTURES}/${format}/${name}`;
  return existsSync(path) ? path : `${import.meta.dirname}/${name}/fixtures/${format}`;
}

function cli({ base, server }, name, ...args) {
  const env = { PATH: process.env.PATH, OPENAI_BASE_URL: server.url, XDG_STATE_HOME: `${base}/state` };
  return launch(process.execPath, [BIN, name, "--json", ...args], { cwd: base, env }).ended;
}

/** Puts a checked-in project in a new trial's folder, and brings it up to date. */
async function open(fixture) {
  const trial = await newTrial({});
  cpSync(fixture, trial.base, { recursive: true });
  expect(await cli(trial, "migrate", "--run-dir", "run")).toMatchObject({ code: 0 });
  return trial;
}

/** Runs the trial, and does what it waits for, until it has an answer. */
async function finish(trial) {
  const run = async () => (await cli(trial, "run", "--run-dir", "run")).json;
  let outcome = await run();
  for (let runs = 0; runs < 3 && outcome.kind !== "completed"; runs++) {
    await trial.operate(HOST);
    outcome = await run();
  }
  return outcome;
}

/** Expects each file of the fixture's tasks to start with the bytes that it had. A torn last line may have been moved. */
function expectOnlyAppended(fixture, { base }) {
  const entries = readdirSync(`${fixture}/run/tasks`, { recursive: true, withFileTypes: true });
  for (const { parentPath, name } of entries.filter((entry) => entry.isFile())) {
    const stored = readFileSync(`${parentPath}/${name}`, "utf8");
    const kept = name.endsWith(".jsonl") ? stored.slice(0, stored.lastIndexOf("\n") + 1) : stored;
    const now = readFileSync(`${base}${parentPath.slice(fixture.length)}/${name}`, "utf8");
    expect(name.endsWith(".jsonl") ? now.slice(0, kept.length) : now, name).toBe(kept);
  }
}

describe.for(readdirSync(FIXTURES))("a run in %s", (format: string) => {
  test("that finished gives its answer with no model call", async () => {
    await using trial = await open(locate(format, "finished"));
    expect([(await finish(trial)).value, trial.server.requests]).toEqual([{ text: ANSWER }, []]);
    expectOnlyAppended(locate(format, "finished"), trial);
  });

  test.for([
    ["waiting", []],
    ["interrupted", ["happened"]],
  ])("that was %s is continued, repeats nothing, rewrites nothing, and then replays", async ([name, resolved]) => {
    await using trial = await open(locate(format, name));
    expect(trial.faults(await finish(trial))).toEqual({ stuck: [], lost: [], askedAgain: [], repeated: [] });
    expect(trial.resolved).toEqual(resolved);
    expectOnlyAppended(locate(format, name), trial);
    expect((await cli(trial, "replay", "--run-dir", "run")).json).toMatchObject({ same: true, tasks: 3, skipped: [] });
  });

  test.for(["finished", "waiting", "interrupted"])(
    "that is %s replays and forks, and is left as it was",
    async (name) => {
      await using trial = await open(locate(format, name));
      const before = fingerprint(trial.runDir);
      const replay = async (dir) => (await cli(trial, "replay", "--run-dir", dir)).json;
      expect(await replay("run")).toMatchObject({ same: true, tasks: 3, skipped: [] });

      const at = readFileSync(`${trial.runDir}/tasks/root/transcript.jsonl`, "utf8").split("\n").length - 1;
      expect(await cli(trial, "fork", "--from", "run", "--at", `${at}`, "--run-dir", "fork")).toMatchObject({
        code: 0,
      });
      expect(await replay("fork")).toMatchObject({ same: true, tasks: 3, skipped: [] });
      expect([fingerprint(trial.runDir), trial.server.requests]).toEqual([before, []]);
    },
  );

  test("that finished has a fork which goes on to the same answer", async () => {
    await using trial = await open(locate(format, "finished"));
    await cli(trial, "fork", "--from", "run", "--at", "21", "--run-dir", "fork");
    expect((await cli(trial, "run", "--run-dir", "fork")).json.value).toEqual({ text: ANSWER });
  });

  test("serves as a recording, and is left as it was", async () => {
    await using trial = await newTrial({});
    cpSync(`${locate(format, "finished")}/run`, `${trial.base}/recording`, { recursive: true });
    const before = fingerprint(`${trial.base}/recording`);
    writeProject(trial.base, 1);
    const config = `${trial.base}/ancalagon.toml`;
    writeFileSync(config, readFileSync(config, "utf8").replace('name = "scripted"', '$&\nrecording = "./recording"'));
    expect([(await finish(trial)).value, trial.server.requests]).toEqual([{ text: ANSWER }, []]);
    expect(fingerprint(`${trial.base}/recording`)).toEqual(before);
  });
});
