import { PurePath } from "@ancalagon/fs";
import type { Host } from "../contexts.ts";

/** On an agent host, this names a local file in which the host keeps the time until which the worker may work. */
export const LEASE_VARIABLE = "ANCALAGON_LEASE";

/**
 * Returns a function that tells whether the worker's lease has run out. It asks no server, so a write can wait for it, and
 * it is right in a worker that was frozen and has just woken. A worker that no agent host started needs no lease.
 */
export function watchLease({ fs, clock, env }: Host): () => boolean {
  const file = env[LEASE_VARIABLE];
  if (!file) return () => false;
  const path = PurePath.of(file);
  let until = 0;
  return () => {
    if (clock.now() >= until && fs.stat(path).kind === "file") until = Number(fs.readText(path));
    return clock.now() >= until;
  };
}
