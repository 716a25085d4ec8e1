import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const REPOSITORY = dirname(import.meta.dirname);

/** Every package that is published: its folder and its manifest. */
export const PACKAGES = globSync("{packages,apps}/*/package.json", { cwd: REPOSITORY })
  .toSorted()
  .map((file) => join(REPOSITORY, file))
  .map((file) => ({ dir: dirname(file), manifest: JSON.parse(readFileSync(file, "utf8")) }))
  .filter(({ manifest }) => !manifest.private);
