import assert from "node:assert/strict";
import type { Spawner } from "@ancalagon/contracts";
import { SpawnerTrial, type SpawnedAttempt, type SpawnerSubject } from "./spawner-trial.ts";

/** One check, to hand to any test runner. It rejects when the subject fails it. */
export interface ConformanceCheck {
  readonly name: string;
  readonly run: () => Promise<void>;
}

async function killAndCheck(trial: SpawnerTrial, spawner: Spawner, attempt: SpawnedAttempt): Promise<void> {
  await spawner.kill(attempt.handle);
  assert.ok(!(await spawner.alive(attempt.handle)), "The attempt is alive after kill has returned.");
  await trial.puppet.finish(attempt);
  await trial.runOtherAttempt(spawner);
  assert.ok(!trial.hasOutcome(attempt), "The attempt wrote its outcome after kill had returned.");
}

const CHECKS: Readonly<Record<string, (trial: SpawnerTrial, spawner: Spawner) => Promise<void>>> = {
  async "an attempt is alive until its outcome is written"(trial, spawner) {
    await trial.finish(spawner, await trial.start(spawner));
  },

  async "an attempt that dies is not alive, and is not started again"(trial, spawner) {
    const attempt = await trial.start(spawner);
    await trial.puppet.crash(attempt);
    await trial.waitForEnd(spawner, attempt);
    await trial.runOtherAttempt(spawner);
    assert.ok(!(await trial.puppet.isAtWork(attempt)), "The attempt was started again.");
    assert.ok(!trial.hasOutcome(attempt), "The spawner made up an outcome.");
  },

  async "a killed attempt writes nothing more"(trial, spawner) {
    await killAndCheck(trial, spawner, await trial.start(spawner));
  },

  async "an attempt can be killed as soon as it is spawned"(trial, spawner) {
    await killAndCheck(trial, spawner, await trial.spawn(spawner));
  },

  async "killing one attempt leaves another at work"(trial, spawner) {
    const [spared, doomed] = [await trial.start(spawner), await trial.start(spawner)];
    await spawner.kill(doomed.handle);
    assert.ok(await spawner.alive(spared.handle));
    await trial.finish(spawner, spared);
  },

  async "killing an attempt that has ended does nothing"(trial, spawner) {
    const attempt = await trial.start(spawner);
    await trial.finish(spawner, attempt);
    await spawner.kill(attempt.handle);
    await spawner.kill(attempt.handle);
    assert.ok(trial.hasOutcome(attempt));
  },

  async "a later supervisor's spawner can adopt and kill what an earlier one started"(trial, spawner) {
    const [adopted, doomed] = [await trial.start(spawner), await trial.start(spawner)];
    const later = await trial.open();
    const outlives = !trial.subject.diesWithSupervisor;
    assert.equal(await later.alive(adopted.handle), outlives, "The later spawner is wrong about what is alive.");
    if (!outlives) return later.kill(doomed.handle);
    await killAndCheck(trial, later, doomed);
    await trial.finish(later, adopted);
  },

  async "exited, if there is one, resolves when the attempt ends and not before"(trial, spawner) {
    if (!spawner.exited) return;
    const attempt = await trial.start(spawner);
    let hasExited = false;
    void spawner.exited(attempt.handle).then(() => (hasExited = true));
    await trial.runOtherAttempt(spawner);
    assert.equal(hasExited, false, "exited resolved while the attempt was at work.");
    await trial.finish(spawner, attempt);
    await trial.waitUntil("exited to resolve", () => hasExited);
  },
};

/** Returns a check for each thing that the supervisor relies on. The subject must be able to run three attempts at once. */
export function spawnerConformance(subject: SpawnerSubject): ConformanceCheck[] {
  return Object.entries(CHECKS).map(([name, check]) => ({
    name,
    async run() {
      const trial = new SpawnerTrial(subject);
      try {
        await check(trial, await trial.open());
      } finally {
        await trial.close();
      }
    },
  }));
}
