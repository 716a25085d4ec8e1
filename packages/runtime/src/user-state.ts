import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { makePrivateFolder } from "@ancalagon/contracts";
import { PurePath, tryTo } from "@ancalagon/fs";
import type { Host } from "./host.ts";

/**
 * What is remembered of a path: that this user consented to the config there, that `init` wrote it, or that this user
 * started the run there.
 */
export type Fact = "consented" | "initialised" | "started";

/** The folder for what decides trust. It is outside any folder under study, where a clone could bring its own. */
export function findStateFolder({ env }: Pick<Host, "env">): PurePath {
  const { XDG_STATE_HOME: named = "", HOME: home } = env;
  // A relative path would start in the folder under study, and the XDG specification says to ignore one.
  const state = named.startsWith("/")
    ? PurePath.of(named)
    : PurePath.of(home?.startsWith("/") ? home : homedir()).join(".local", "state");
  return state.join("ancalagon");
}

function findRecord(host: Host, fact: Fact, real: PurePath): PurePath {
  return findStateFolder(host).join(fact, createHash("sha256").update(real.text).digest("hex"));
}

/** Returns whether `fact` was remembered of a path whose folders are real ones, not links. */
export function isRemembered(host: Host, fact: Fact, real: PurePath): boolean {
  return tryTo(() => host.fs.stat(findRecord(host, fact, real)).kind) === "file";
}

/** Remembers a fact in a file of its own, which holds the path, so that a person can find it and delete it. */
export function remember(host: Host, fact: Fact, real: PurePath): void {
  if (isRemembered(host, fact, real)) return;
  tryTo(() => {
    makePrivateFolder(host.fs, findStateFolder(host));
    host.fs.writeCopy(findRecord(host, fact, real), `${real.text}\n`);
  });
}
