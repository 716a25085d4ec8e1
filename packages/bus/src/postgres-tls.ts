/** The two ways to connect that psql tries for an `sslmode` that leaves the choice open. */
const OPEN_MODES: Readonly<Record<string, readonly string[]>> = {
  prefer: ["prefer", "disable"],
  allow: ["disable", "prefer"],
};

/** A server says so when a connection should have had TLS and had none, or the other way round. */
export const WRONG_ABOUT_TLS = /does not support SSL|no encryption|SSL (off|on|encryption)|SSL.{0,20}required/i;

/**
 * Returns the URLs to try in turn, so that `sslmode` means what it does to psql. By itself, pg takes every mode for
 * "verify-full". With no mode TLS is used only if the server asks for it.
 */
export function listUrlsToTry(url: string, defaultMode: string | undefined): string[] {
  const query = new URLSearchParams(url.split("?")[1]);
  const hasSslKeys = [...query.keys()].some((key) => key.startsWith("ssl"));
  const mode = query.get("sslmode") ?? (hasSslKeys ? "" : defaultMode || "allow");
  // Every other case is left to pg, which is then at least as strict as psql.
  const differs =
    Object.hasOwn(OPEN_MODES, mode) || mode === "require" || (mode === "verify-ca" && query.has("sslrootcert"));
  if (!differs || query.has("uselibpqcompat") || !url.includes("://")) return [url];
  return (OPEN_MODES[mode] ?? [mode]).map(
    (each) => `${url}${url.includes("?") ? "&" : "?"}sslmode=${each}&uselibpqcompat=true`,
  );
}
