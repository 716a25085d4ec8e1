import { formatCount, ToolCall } from "@ancalagon/contracts";
import { cutResult, RESULT_LENGTH, type Tool, type ToolOutput } from "@ancalagon/tools";
import { countRepeats } from "@ancalagon/transcript";
import type { Attempt } from "./attempt.ts";

/** Returns the start of a long output, and says where the rest is. */
function cutOutput({ role }: Attempt, text: string, saved: string, advice = ""): string {
  const shown = cutResult(text);
  const column = shown.length - shown.lastIndexOf("\n");
  const place = `start_line ${shown.split("\n").length}${column > 1 ? ` and start_column ${column}` : ""}`;
  const rest = role.tools.has("read_file")
    ? `For the rest, read_file ${saved} with ${place}.`
    : `It is saved as ${saved}.`;
  const notice = `Output cut: it has ${formatCount(text.length, "character")}. ${rest} ${advice}`;
  return `${shown.replace(/\n$/, "")}\n[${notice.trim()}]`;
}

const isUnsafe = (tool: Tool | undefined) => tool?.effect === "unsafe";

/** Saves a call's whole output under tools/, then appends what the model is shown of it to the transcript. */
export async function saveResult(
  attempt: Attempt,
  call: ToolCall,
  { status, forbidden, ending, ...output }: ToolOutput,
): Promise<void> {
  const { folder, transcript } = attempt;
  const tool = attempt.role.tools.get(call.name)?.tool;
  // Some results come from no tool, such as a denial with the operator's reason, so `callTool` has not masked them.
  const whole = attempt.workspace.mask(output.text).toWellFormed();
  const isCut = whole.length > RESULT_LENGTH;
  const saved = folder.saveOutput(transcript.messages.length + 1, tool?.name ?? "unknown", whole);
  // A result must never reach the disk ahead of what its call recorded or saved.
  await (isCut ? folder.syncOutput(saved) : attempt.fs.sync());

  const text = isCut ? cutOutput(attempt, whole, saved, tool?.whenCut) : whole;
  const isError = status !== "ok";
  const facts = { status, forbidden, cut: isCut || undefined, lines: isError ? undefined : tool?.findLines?.(text) };
  const times = ending ? undefined : countRepeats(transcript.messages, call, isError);
  transcript.append({
    role: "tool",
    origin: tool && !tool.harness ? "data" : "harness",
    blocks: [{ kind: "tool_result", call: call.id, name: call.name, text, ...facts, saved, ending, times }],
  });
  // The next sync covers any other result. To lose this one would leave its effect in doubt, for a person to settle.
  if (isUnsafe(tool)) await attempt.fs.sync();
  attempt.onEvent({ kind: "tool_result", name: call.name, text, isError });
}
