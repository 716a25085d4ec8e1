import {
  DamagedFile,
  formatCount,
  isRecord,
  joinText,
  listCalls,
  parseGivenJson,
  type Message,
  type ToolCall,
  type ToolMessage,
} from "@ancalagon/contracts";
import {
  badge,
  guessLanguage,
  html,
  notice,
  prose,
  renderCode,
  verbatim,
  type Content,
  type Html,
} from "@ancalagon/pages";
import type { TaskFolder } from "@ancalagon/store";
import { pairCalls } from "@ancalagon/transcript";
import * as v from "valibot";
import { formatLine } from "../format.ts";
import { nameResult, nameSpeaker, nameTool } from "../watch.ts";

/** Arguments up to this length are shown whole on the call's own line. */
const SHORT = 110;

/** Returns a call's arguments as one line, and in full if that leaves any out. Text of several lines is numbered code. */
function renderArguments(text: string): { line: string; whole: Content } {
  const parsed = parseGivenJson(v.unknown(), text);
  // They are as the model wrote them, so they need not be JSON.
  const given = parsed.kind === "valid" && isRecord(parsed.value) ? parsed.value : undefined;
  const { code = [], plain } = Object.groupBy(Object.entries(given ?? {}), ([, value]) =>
    typeof value === "string" && value.includes("\n") ? "code" : "plain",
  );
  const rest = plain && Object.fromEntries(plain);
  const counts = code.map(
    ([key, source]) => `${key}: ${formatCount(String(source).trimEnd().split("\n").length, "line")}`,
  );
  const brief = code.length === 0 ? text : [...counts, ...(rest ? [JSON.stringify(rest)] : [])].join(", ");
  const line = formatLine(brief, SHORT);
  const listings = code.map(([key, source]) => {
    const language = key === "program" ? "ts" : guessLanguage(typeof given?.path === "string" ? given.path : "");
    return [html`<p class="aside">${formatLine(key, SHORT)}</p>`, renderCode(String(source), { language, first: 1 })];
  });
  const indented = given ? rest && JSON.stringify(rest, null, 2) : text;
  return { line, whole: [line !== brief && indented && verbatim(indented), listings] };
}

function renderCall(call: ToolCall, message: ToolMessage | undefined): Html {
  const result = message?.blocks[0];
  const fault = result && result.status !== "ok" && badge("bad", nameResult(result));
  const { line, whole } = renderArguments(call.arguments);
  const output =
    message &&
    html`<p class="aside">Result, message ${message.seq}${result?.cut && " (cut)"}</p>
      ${verbatim(message.blocks[0].text)}`;
  return html`<details class="fold call" ${fault && "open"}>
    <summary><b>${nameTool(call.name)}</b><code>${line}</code>${fault}${!result && badge("warn", "no result")}</summary>
    ${whole}${output}
  </details>`;
}

/** Renders each result under its call, and a line where each attempt starts. */
function renderMessages(messages: readonly Message[]): Content {
  const results = new Map(pairCalls(messages).map(({ call, result }) => [call, result]));
  const spoken = messages.filter((message) => message.role !== "tool");
  return spoken.map((message, index) => {
    const text = joinText(message);
    const tokens = "usage" in message && message.usage ? message.usage.input + message.usage.output : 0;
    const isFirst = message.agent !== spoken[index - 1]?.agent;
    return html`${isFirst && html`<h4>Agent ${message.agent}, from ${message.ts.slice(0, 19).replace("T", " ")} UTC</h4>`}
      <div class="message ${message.role}">
        <p class="speaker">
          <b>${nameSpeaker(message)}</b>
          #${message.seq}${tokens > 0 && html`<span>${formatCount(tokens, "token")}</span>`}
        </p>
        <div>${text !== "" && prose(text)}${listCalls(message).map((call) => renderCall(call, results.get(call)))}</div>
      </div>`;
  });
}

/** Renders a task's transcript and counts its refusals. Damage is shown in its place, and spares the report. */
export function renderTranscript({ transcript }: TaskFolder): { content: Content; refusals: number } {
  try {
    const messages = transcript.read();
    const refused = messages.filter(
      (message) => message.role === "tool" && nameResult(message.blocks[0]) === "refused",
    );
    return { content: renderMessages(messages), refusals: refused.length };
  } catch (error) {
    if (error instanceof DamagedFile) return { content: notice("bad", error.message), refusals: 0 };
    throw error;
  }
}
