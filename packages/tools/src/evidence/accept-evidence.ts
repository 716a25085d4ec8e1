import type { AcceptedQuotes } from "@ancalagon/contracts";
import { openTaskFolder } from "@ancalagon/store";
import type { Workspace } from "../workspace/workspace.ts";
import { checkEvidence, nameEvidence } from "./check-evidence.ts";
import { findEvidence } from "./find-evidence.ts";

/**
 * Records what each range that `answer` cites holds now, for `verify` to compare with. A quote that differs from its
 * file only in white space is changed, in `answer` itself, to what the file has. Returns whether any was.
 */
export async function acceptEvidence(answer: unknown, workspace: Workspace): Promise<boolean> {
  const claims = findEvidence(answer);
  if (claims.length === 0) return false;
  const checked = await checkEvidence(answer, workspace);
  const accepted: AcceptedQuotes = {};
  for (const [index, { evidence, seal, mended, fault = "" }] of checked.entries()) {
    if (!evidence) continue;
    const isMended = mended !== undefined && Reflect.set(claims[index]?.value ?? {}, "quote", mended);
    // A role with no gate can give a quote that never held, and that must not pass for intact later.
    accepted[nameEvidence(isMended ? { ...evidence, quote: mended } : evidence)] = seal ?? { fault };
  }
  await openTaskFolder(workspace.fs, workspace.taskDir).citedLines.publish(accepted);
  return checked.some(({ mended }) => mended !== undefined);
}
