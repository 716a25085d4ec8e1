import type { ToolResult } from "@ancalagon/contracts";

/** Adds the notice of a repeated call. It is only in the view, so that a stored result stays just what the tool gave. */
export function tellOfRepeats(result: ToolResult): ToolResult {
  if (result.times === undefined) return result;
  const notice =
    result.status !== "ok"
      ? `This same call has now failed ${result.times} times. Change it or do something else: more of the same will end your attempt.`
      : `You have now made this same call ${result.times} times. Repeat it only if you expect something new.`;
  return { ...result, text: `${result.text}\n[From the harness: ${notice}]` };
}
