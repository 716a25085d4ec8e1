import { DISK, guardWrites } from "@ancalagon/fs";
import { createHost } from "@ancalagon/runtime";

const BUS_WRITES = [
  "migrate",
  "create",
  "enqueue",
  "record",
  "collect",
  "cancel",
  "setPaused",
  "openCall",
  "closeCall",
];

const BARE_HOST = createHost({ workerCommand: [], provider: import.meta.url });

/** `port`, with `before` called ahead of each method but `close`. It may throw, or give other arguments. */
function intercepted(port, before) {
  const wrap =
    (name) =>
    async (...args) =>
      port[name](...((name !== "close" && (await before(name, args))) || args));
  return Object.fromEntries(Object.keys(port).map((name) => [name, wrap(name)]));
}

/**
 * The host of one process. `strike(write)` is asked before each write to the disk or the bus, before each sync, and around each spawn.
 * It may give "kill", after which the process can do nothing at all, or an error for that one write to fail with.
 */
export function faultyHost(strike, { openBus, spawner, fs = DISK, host = BARE_HOST }) {
  let isDead = false;
  function pass(write?) {
    const blow = !isDead && write && strike(write);
    isDead ||= blow === "kill";
    if (isDead) throw new Error("killed");
    if (blow) throw blow;
  }

  /** A change that writes files can also die between those and its commit. */
  const withCommit = (name) => (argument) => {
    if (!argument?.prepare) return argument;
    const prepare = () => {
      argument.prepare();
      pass(`commit of ${name}`);
    };
    return { ...argument, prepare };
  };

  const faultyBus = (bus) =>
    intercepted(bus, async (name, args) => {
      const willClaim = name === "claim" && args[0] > 0 && (await bus.tasks({ statuses: ["queued"] })).length > 0;
      pass((willClaim || BUS_WRITES.includes(name)) && `bus.${name}`);
      return args.map(withCommit(name));
    });

  async function sync(paths) {
    pass("sync");
    await fs.sync(paths);
  }

  return {
    ...host,
    fs: { ...guardWrites(fs, (path) => pass(path.name)), sync },
    openBus: (path, clock, own) => faultyBus(openBus(path, clock, own)),
    // A supervisor asks for `exited` once it has recorded a worker as running, so a kill there leaves one to adopt.
    spawner: () => intercepted(spawner, (name) => pass(["spawn", "exited"].includes(name) && `spawner.${name}`)),
  };
}
