import { SYSTEM_CLOCK } from "@ancalagon/contracts";
import { DISK } from "@ancalagon/fs";
import { expect, it, onTestFinished } from "vitest";
import { newBus, newPlace } from "../../../tests/support/bus.ts";
import { openBus } from "./index.ts";

const CAUSE = { source: "operator", summary: "" } as const;
const USAGE = { input: 5, output: 2, cached: 0, estimated: false };
const create = (bus, name) => bus.create({ name, role: "r", awaited: true }, CAUSE);

/** Opens a bus twice, as two processes would, and counts the syncs of the second. */
async function openTwice() {
  const place = newPlace();
  const other = await newBus(place);
  const seen = { syncs: 0 };
  const bus = openBus(place.path, SYSTEM_CLOCK, {
    ...DISK,
    sync: async () => {
      seen.syncs++;
    },
  });
  onTestFinished(() => bus.close());
  return { other, bus, seen };
}

it("syncs once before it shows another process's event, which that one may not have lived to sync", async () => {
  const { other, bus, seen } = await openTwice();
  await create(other, "a");
  await bus.task("a");
  await bus.tasks();
  await bus.eventsAfter(0);
  expect(seen.syncs).toBe(1);
});

it("syncs a task's change, and no model call or progress", async () => {
  const { bus, seen } = await openTwice();
  const call = { agent: (await create(bus, "a")).task.agent, seq: 2 };
  await bus.openCall(call, "m", () => undefined);
  await bus.closeCall(call, USAGE, undefined);
  await bus.report(call.agent, "reading");
  expect(seen.syncs).toBe(1);
  await bus.setPaused(true);
  expect(seen.syncs).toBe(2);
});
