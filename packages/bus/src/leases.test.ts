import { expect, it } from "vitest";
import { connect, newBus, newPlace } from "../../../tests/support/bus.ts";

async function offered(place = newPlace()) {
  const bus = await newBus(place);
  await bus.create({ name: "root", parent: undefined, role: "r", awaited: true }, { source: "operator", summary: "" });
  await bus.leases.offer(1);
  return bus.leases;
}

it("goes to one of the hosts that ask, and to none after it has ended", async () => {
  const place = newPlace();
  const leases = await offered(place);
  const hosts = ["a", "b", "c"];
  const taken = await Promise.all(hosts.map(async (host) => (await connect(place)).leases.take(1, host)));
  expect(taken.filter(Boolean)).toHaveLength(1);
  expect(await leases.open()).toMatchObject([{ state: "held", host: hosts[taken.indexOf(true)] }]);
  await leases.end(1);
  expect([await leases.take(1, "d"), await leases.open()]).toEqual([false, []]);
});

it("cannot be taken once revoked, and stays open until its holder has stopped", async () => {
  const [waiting, held] = [await offered(), await offered()];
  await held.take(1, "a");
  for (const leases of [waiting, held]) await leases.revoke(1);
  expect([await waiting.take(1, "a"), await waiting.open()]).toEqual([false, []]);
  expect([await held.renew(1, 5), await held.open()]).toMatchObject([false, [{ state: "revoked" }]]);
});

it("expires only if it was not renewed meanwhile, and then for good", async () => {
  const leases = await offered();
  await leases.take(1, "a");
  const stale = await leases.of(1);
  await leases.renew(1, 5);
  await leases.expire(stale, "too soon");
  expect(await leases.of(1)).toMatchObject({ state: "held", age_ms: 5 });
  await leases.expire(await leases.of(1), "lost");
  await leases.end(1, "late");
  expect([await leases.renew(1, 9), await leases.of(1)]).toMatchObject([false, { state: "ended", why: "lost" }]);
});
