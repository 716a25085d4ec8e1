import { cpSync, readdirSync } from "node:fs";
import { HOST } from "@ancalagon/worker";
import { describe, expect, test } from "vitest";
import { BIN, launch } from "../support/cli.ts";
import { ANSWER, newTrial } from "./scenario.ts";

const FIXTURES = `${import.meta.dirname}/fixtures`;

/** Puts a checked-in project in the trial's folder, up to date, and gives the function that runs it. */
async function open(fixture, { base, server }) {
  cpSync(`${FIXTURES}/${fixture}`, base, { recursive: true });
  const env = { PATH: process.env.PATH, OPENAI_BASE_URL: server.url, XDG_STATE_HOME: `${base}/state` };
  const cli = (name) => launch(process.execPath, [BIN, name, "--run-dir", "run", "--json"], { cwd: base, env }).ended;
  expect(await cli("migrate")).toMatchObject({ code: 0 });
  return async () => (await cli("run")).json;
}

describe.for(readdirSync(FIXTURES))("a run in %s", (format: string) => {
  test("that finished gives its answer with no model call", async () => {
    await using trial = await newTrial({});
    const run = await open(`${format}/finished`, trial);
    expect([(await run()).value, trial.server.requests]).toEqual([{ text: ANSWER }, []]);
  });

  test("that was interrupted is continued, and repeats nothing", async () => {
    await using trial = await newTrial({});
    const run = await open(`${format}/interrupted`, trial);
    let outcome = await run();
    for (let runs = 0; runs < 3 && outcome.kind !== "completed"; runs++) {
      await trial.operate(HOST);
      outcome = await run();
    }
    expect(trial.faults(outcome)).toEqual({ stuck: [], lost: [], askedAgain: [], repeated: [] });
    expect(trial.resolved).toEqual(["happened"]);
  });
});
