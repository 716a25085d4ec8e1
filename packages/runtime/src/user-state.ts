import { createHash } from "node:crypto";
import { findUserFolder, tryTo, type PurePath } from "@ancalagon/fs";
import { makePrivateFolder } from "@ancalagon/store";
import type { Host } from "./contexts.ts";

/** What is remembered: that this user consented to a config file, or started the run in a folder. */
type UserFact = "consented" | "started";

/** Returns the folder for what decides trust. It is outside any folder under study, where a clone could bring its own. */
function findStateFolder({ env }: Pick<Host, "env">): PurePath {
  return findUserFolder(env, "XDG_STATE_HOME");
}

/**
 * A record names a folder by its identity, so it does not pass to another that is later put at the same path. Consent also
 * needs the same path, while a run stays the user's when its project is moved.
 */
function findRecord(host: Host, fact: UserFact, real: PurePath): PurePath {
  const [name, folder] = fact === "consented" ? [real.text, real.parent] : [real.name, real];
  const key = `${host.fs.stat(folder).identity} ${name}`;
  return findStateFolder(host).join(fact, createHash("sha256").update(key).digest("hex"));
}

/** Returns whether `fact` was remembered of a path whose folders are real ones, not links. */
export function isRemembered(host: Host, fact: UserFact, real: PurePath): boolean {
  return tryTo(() => host.fs.stat(findRecord(host, fact, real)).kind) === "file";
}

/**
 * Remembers a fact in a file of its own, which holds the path, so that a person can find it and delete it. With a home
 * that is closed to us nothing is remembered, and naming the config and the run still works.
 */
export function remember(host: Host, fact: UserFact, real: PurePath): void {
  if (isRemembered(host, fact, real)) return;
  tryTo(() => {
    makePrivateFolder(host.fs, findStateFolder(host));
    host.fs.writeCopy(findRecord(host, fact, real), `${real.text}\n`);
  });
}
