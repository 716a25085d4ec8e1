import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, REPOSITORY, until } from "../support/cli.ts";
import { killAll } from "./support.ts";

const FILES = ["ancalagon.toml", "dates.csv", "fitness.ts", "recording"];

/** The example's own function, except that the first call on round 2 never returns. */
const STALLING = `
import { existsSync, writeFileSync } from "node:fs";
import { datesExplained as real } from "./real.ts";
export function datesExplained(round, ctx) {
  if (round.number !== 2 || existsSync("stalled")) return real(round, ctx);
  writeFileSync("stalled", "");
  return new Promise(() => undefined);
}`;

test("improve goes on until its fitness function stops it, also after SIGKILL in the middle of a measurement", async () => {
  const p = await project({});
  for (const name of FILES) cpSync(join(REPOSITORY, "examples/improve", name), p.path(name), { recursive: true });
  p.write("real.ts", p.read("fitness.ts"));
  p.write("fitness.ts", STALLING);

  const first = p.startRun();
  await until(() => p.exists("stalled"));
  await killAll(p, first);
  expect(first.output.stderr).toContain("recorded replies (model-written)");

  const { code, json } = await p.run();
  expect([code, json.value.stopped_by]).toEqual([0, "fitness"]);
  expect(json.value.rounds.map(({ verdict, score }) => `${verdict} ${score}`)).toEqual([
    "improved 0.65",
    "improved 0.85",
    "rejected 0.85",
    "improved 1",
  ]);
});

test("a run that reaches rounds.max says so, and has its rounds as a table", async () => {
  const p = await project({});
  for (const name of FILES) cpSync(join(REPOSITORY, "examples/improve", name), p.path(name), { recursive: true });
  p.write("ancalagon.toml", p.read("ancalagon.toml").replace("max = 10", "max = 1"));
  expect((await p.run()).json).toMatchObject({ exhausted: true, stopped_by: "rounds.max" });
  const { stdout } = await p.on("export", "--format", "md");
  expect(stdout).toMatch(/^> \*\*EXHAUSTED: The limit on rounds \(rounds.max\) was reached/);
  expect(stdout).toContain("| round | hypothesis | verdict | score |");
});
