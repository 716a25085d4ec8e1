import { errorCode } from "@ancalagon/fs";
import { decodeFile, explainUnread, type ResolvedPath, type Skipped, type Workspace } from "@ancalagon/tools";

/** Reads one file of many that a call selected. A file that is too large or cannot be read is skipped, not refused. */
export async function readSelected(
  workspace: Workspace,
  file: ResolvedPath,
  mostMib: number,
  encoding?: string | null,
) {
  const skip = (why: string): Skipped => ({ kind: "unread", path: file.shown, why });
  if (file.stat.size > mostMib * 2 ** 20) return skip(`larger than ${mostMib} MiB`);
  try {
    return { kind: "text" as const, ...(await decodeFile(workspace, file, encoding)) };
  } catch (error) {
    if (["EACCES", "ENOENT", "ELOOP", "EVIEW"].includes(errorCode(error))) return skip(explainUnread(error));
    throw error;
  }
}
