import { homedir } from "node:os";
import { PurePath } from "./pure-path.ts";

const DEFAULTS = { XDG_STATE_HOME: ".local/state", XDG_CACHE_HOME: ".cache" };

/** Returns Ancalagon's folder among the user's state or caches. */
export function findUserFolder(
  env: Readonly<Record<string, string | undefined>>,
  variable: keyof typeof DEFAULTS,
): PurePath {
  const { [variable]: named = "", HOME: home } = env;
  // A relative path would start in the folder under study, and the XDG specification says to ignore one.
  const top = named.startsWith("/")
    ? PurePath.of(named)
    : PurePath.of(home?.startsWith("/") ? home : homedir()).join(DEFAULTS[variable]);
  return top.join("ancalagon");
}
