import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { DISK, PurePath } from "@ancalagon/fs";
import { openRunFolder } from "@ancalagon/store";
import { fakeClock } from "@ancalagon/testing";
import { expect, it, onTestFinished } from "vitest";
import { newBus } from "../../../../tests/support/bus.ts";
import { guardAttempt } from "./guard-attempt.ts";
import { LEASE_VARIABLE } from "./lease.ts";

const CAUSE = { source: "supervisor", summary: "" };

/** An attempt that the bus has as running throughout, and that never gets to poll: as one that was frozen. */
async function leased() {
  const dir = PurePath.of(mkdtempSync(`${tmpdir()}/lease-`));
  onTestFinished(() => rmSync(dir.text, { recursive: true }));
  const [bus, clock, file] = [await newBus(), fakeClock(), dir.join("lease")];
  await bus.create({ name: "root", role: "r", awaited: true }, CAUSE);
  await bus.claim(1);
  const { task } = await bus.record(1, "running", CAUSE);
  DISK.write(dir.join("tasks/root/spec.json"), "{}");
  const renew = () => DISK.write(file, String(clock.now() + 50));
  renew();
  const host = { fs: DISK, clock, env: { [LEASE_VARIABLE]: file.text } };
  const guard = guardAttempt({ bus, host, folder: openRunFolder(DISK, dir) }, task, { mustFinish: () => false });
  onTestFinished(() => guard[Symbol.asyncDispose]());
  return { guard, clock, renew, write: () => guard.fs.append(dir.join("written"), "x") };
}

it("writes for as long as its host renews the lease, and never again once that has run out", async () => {
  const { clock, renew, write } = await leased();
  write();
  await clock.advance(60);
  renew();
  write();
  await clock.advance(60);
  expect(write).toThrow("lost its lease");
  renew();
  expect(write).toThrow("lost its lease");
});

it("stops at the check ahead of a tool call", async () => {
  const { guard, clock } = await leased();
  await guard.checkIn();
  expect(guard.signal.aborted).toBe(false);
  await clock.advance(60);
  await guard.checkIn();
  expect(guard.signal.aborted).toBe(true);
});
