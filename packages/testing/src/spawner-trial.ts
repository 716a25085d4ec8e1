import assert from "node:assert/strict";
import {
  RoleConfig,
  runFiles,
  SYSTEM_CLOCK,
  taskFiles,
  writeJson,
  type Spawner,
  type Worker,
} from "@ancalagon/contracts";
import { DISK, PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import { STAND_IN, STAND_IN_PUPPET, type AttemptAddress, type Puppet } from "./stand-in.ts";

/** The spawner under test. */
export interface SpawnerSubject {
  /** Makes the spawner. A second call with the same `worker.folder` is for a later supervisor of the same run. */
  open(worker: Worker & { readonly folder: string }): Spawner | Promise<Spawner>;
  /** Where the suite makes its runs. Whatever runs the children must see it, and the caller removes it. */
  readonly scratch: string;
  /** Directs a child that is not the `worker` given to `open`. */
  readonly puppet?: Puppet;
  /** Set when attempts end with the process that started them. */
  readonly diesWithSupervisor?: boolean;
  /** How long to wait for anything. Default: 20 s. */
  readonly patienceMs?: number;
}

/** An attempt with its handle, as that comes back from storage. */
export interface SpawnedAttempt extends AttemptAddress {
  readonly handle: unknown;
}

/** One run's folder, with the spawners and attempts of one check. */
export class SpawnerTrial {
  readonly subject: SpawnerSubject;
  readonly puppet: Puppet;
  readonly #dir: PurePath;
  readonly #spawners: Spawner[] = [];
  readonly #spawned: { readonly spawner: Spawner; readonly handle: unknown }[] = [];

  constructor(subject: SpawnerSubject) {
    this.subject = subject;
    this.puppet = subject.puppet ?? STAND_IN_PUPPET;
    this.#dir = PurePath.of(subject.scratch).join(`it's a $run é ${crypto.randomUUID()}`);
    DISK.makeFolder(this.#dir);
  }

  async open(): Promise<Spawner> {
    const spawner = await this.subject.open({ ...STAND_IN, folder: this.#dir.text });
    this.#spawners.push(spawner);
    return spawner;
  }

  async spawn(spawner: Spawner): Promise<SpawnedAttempt> {
    const agent = this.#spawned.length + 1;
    const dir = runFiles(this.#dir).task(`task-${agent}`);
    const role = { name: "subject", ...v.parse(RoleConfig, { profile: "Answering" }) };
    writeJson(DISK, taskFiles(dir).spec, { goal: "Wait to be told how to end.", role });
    const given = await spawner.spawn(dir.text, agent);
    const handle: unknown = JSON.parse(JSON.stringify(given) ?? "null");
    this.#spawned.push({ spawner, handle });
    assert.deepEqual(handle, given, "The handle must be plain JSON.");
    return { taskDir: dir.text, agent, handle };
  }

  /** Spawns, and waits for the child to be at work. */
  async start(spawner: Spawner): Promise<SpawnedAttempt> {
    const attempt = await this.spawn(spawner);
    await this.waitUntil("the child to start", async () => {
      assert.ok(await spawner.alive(attempt.handle), "An attempt is alive from the moment that spawn returns.");
      return this.puppet.isAtWork(attempt);
    });
    return attempt;
  }

  /** Lets an attempt finish, and requires its outcome to be there as soon as it is no longer alive. */
  async finish(spawner: Spawner, attempt: SpawnedAttempt): Promise<void> {
    await this.puppet.finish(attempt);
    await this.waitForEnd(spawner, attempt);
    assert.ok(this.hasOutcome(attempt), "The attempt was called dead, and has left no outcome.");
  }

  /** Runs a whole attempt, so that any other child has had the time to start or finish too. */
  async runOtherAttempt(spawner: Spawner): Promise<void> {
    await this.finish(spawner, await this.start(spawner));
  }

  waitForEnd(spawner: Spawner, { handle }: SpawnedAttempt): Promise<void> {
    return this.waitUntil("alive to turn false", async () => !(await spawner.alive(handle)));
  }

  hasOutcome({ taskDir, agent }: AttemptAddress): boolean {
    return DISK.stat(taskFiles(PurePath.of(taskDir)).outcome(agent)).kind === "file";
  }

  async waitUntil(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
    const deadline = Date.now() + (this.subject.patienceMs ?? 20_000);
    while (!(await holds())) {
      assert.ok(Date.now() < deadline, `Waited in vain for ${what}.`);
      await SYSTEM_CLOCK.sleep(10);
    }
  }

  async close(): Promise<void> {
    for (const { spawner, handle } of this.#spawned) await spawner.kill(handle);
    for (const spawner of this.#spawners) await spawner.close?.();
  }
}
