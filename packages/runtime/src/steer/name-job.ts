import { createHash } from "node:crypto";

/** Returns the task that a job's key names. No `task_id` has a "+", and keys that differ only in case get two folders. */
export function nameJob(key: string): string {
  if (/^[a-z\d_-]{1,64}$/.test(key)) return `job+${key}`;
  const readable = key.replaceAll(/[^\w-]+/g, "-").slice(0, 40);
  return `job+${readable}+${createHash("sha256").update(key).digest("hex").slice(0, 16)}`;
}
