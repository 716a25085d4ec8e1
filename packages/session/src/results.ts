import { counted, head, taskFiles, withholding, type ToolCall } from "@ancalagon/contracts";
import { RESULT_LENGTH, TASK_PREFIX, type Output } from "@ancalagon/tools";
import type { Attempt } from "./attempt.ts";
import { countRepeats } from "./repeats.ts";

/** The start of `text` that is shown, ending with a whole line unless that would lose most of it. */
function shownOf(text: string): { shown: string; line: number; column: number } {
  const start = head(text, RESULT_LENGTH);
  const lastBreak = start.lastIndexOf("\n");
  const shown = lastBreak > RESULT_LENGTH / 2 ? start.slice(0, lastBreak + 1) : start;
  return { shown, line: shown.split("\n").length, column: shown.length - lastBreak };
}

function cut({ role }: Attempt, text: string, saved: string, advice = ""): string {
  const { shown, line, column } = shownOf(text);
  const place = `start_line ${line}${column > 1 ? ` and start_column ${column}` : ""}`;
  const rest = role.tools.has("read_file")
    ? `For the rest, read_file ${saved} with ${place}.`
    : `It is saved as ${saved}.`;
  const notice = `Output cut: it has ${counted(text.length, "character")}. ${rest} ${advice}`;
  return `${shown.replace(/\n$/, "")}\n[${notice.trim()}]`;
}

/** Saves a call's whole output under tools/, then appends what the model is shown of it to the transcript. */
export function saveResult(attempt: Attempt, call: ToolCall, output: Output): void {
  const { fs, dir, transcript } = attempt;
  const tool = attempt.role.tools.get(call.name)?.tool;
  const whole = withholding(attempt.secrets, output.text).toWellFormed();
  const seq = String(transcript.messages.length + 1).padStart(4, "0");
  const file = taskFiles(dir).outputs.join(`${seq}-${tool?.name ?? "unknown"}.txt`);
  const saved = TASK_PREFIX + file.relativeTo(dir);
  const isLong = whole.length > RESULT_LENGTH;
  if (isLong) fs.write(file, whole);
  else fs.writeCopy(file, whole);

  const text = isLong ? cut(attempt, whole, saved, tool?.whenCut) : whole;
  const { isError, ending } = output;
  const times = ending ? undefined : countRepeats(transcript.messages, call, isError);
  transcript.append({
    role: "tool",
    origin: tool && !tool.harness ? "data" : "harness",
    blocks: [{ kind: "tool_result", call: call.id, name: call.name, text, is_error: isError, saved, ending, times }],
  });
  attempt.onEvent({ kind: "tool_result", name: call.name, text, isError });
}
