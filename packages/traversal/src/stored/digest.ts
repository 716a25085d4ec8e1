import { createHash } from "node:crypto";
import { isRecord, type Access } from "@ancalagon/contracts";

/** Returns a digest of JSON that ignores the order of keys. */
export function digest(value: unknown): string {
  const sortKeys = (_: string, item: unknown) =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).toSorted(([a], [b]) => (a < b ? -1 : 1))) : item;
  const json = JSON.stringify(value, sortKeys) ?? "";
  return createHash("sha256").update(json).digest("hex").slice(0, 16);
}

/** Returns a digest of a tool's output that ignores line endings. */
export function digestOutput(text: string): string {
  return digest(text.toWellFormed().replaceAll("\r\n", "\n"));
}

/** Returns a digest of what an access found. The time of the last change counts only where there is no hash. */
export function digestAccess({ kind, path, sha256, mtime, query }: Omit<Access, "agent" | "ts">): string {
  return digest([kind, path, sha256 ?? mtime, query]);
}
