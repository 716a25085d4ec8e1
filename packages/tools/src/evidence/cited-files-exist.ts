import { isRecord, isRefusal } from "@ancalagon/contracts";
import { submittedAnswer } from "../tasks/submit-tools.ts";
import type { Verdict } from "../core/hook.ts";
import type { ToolContext } from "../core/tool.ts";

function faultsOf(cited: unknown, { workspace }: ToolContext): string[] {
  const path = isRecord(cited) ? cited.path : cited;
  if (typeof path !== "string") return [`${JSON.stringify(cited)} is not a path.`];
  try {
    workspace.existing(path, "file");
    return [];
  } catch (error) {
    if (isRefusal(error)) return [error.message];
    throw error;
  }
}

/** A gate for either submit tool: each of the answer's `files`, a path or `{ path }`, must be a file inside the roots. */
export function citedFilesExist(value: unknown, ctx: ToolContext): Verdict<never> {
  const answer = submittedAnswer(value, ctx);
  const files = isRecord(answer) ? answer.files : undefined;
  if (!Array.isArray(files)) return { kind: "refuse", reason: "the answer must list what it cites in `files`." };
  const faults = files.flatMap((cited) => faultsOf(cited, ctx));
  if (faults.length === 0) return { kind: "accept" };
  return {
    kind: "refuse",
    reason: `cite only files that exist, by the paths that read_file takes.\n${faults.join("\n")}`,
  };
}
