import {
  DamagedFile,
  formatCount,
  joinText,
  listCalls,
  wasTurnedAway,
  type Message,
  type ToolCall,
  type ToolMessage,
} from "@ancalagon/contracts";
import type { TaskFolder } from "@ancalagon/store";
import { pairCalls } from "@ancalagon/transcript";
import { formatLine } from "../format.ts";
import { nameResult, nameSpeaker, nameTool } from "../watch.ts";
import { html, type Content, type Html } from "./html.ts";
import { badge, notice, prose, verbatim } from "./parts.ts";

/** Arguments up to this length are shown whole on the call's own line. */
const SHORT = 110;

/** Indents a call's arguments. They are as the model wrote them, so text that is not JSON is returned as it is. */
function indentJson(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

function renderCall(call: ToolCall, message: ToolMessage | undefined): Html {
  const result = message?.blocks[0];
  const fault = result && result.status !== "ok" && badge("bad", nameResult(result));
  const line = formatLine(call.arguments, SHORT);
  const given = line !== call.arguments && verbatim(indentJson(call.arguments));
  const output =
    message &&
    html`<p class="aside">Result, message ${message.seq}${result?.cut && " (cut)"}</p>
      ${verbatim(message.blocks[0].text)}`;
  return html`<details class="call" ${fault && "open"}>
    <summary><b>${nameTool(call.name)}</b><code>${line}</code>${fault}${!result && badge("warn", "no result")}</summary>
    ${given}${output}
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
          <b>${nameSpeaker(message)}</b> #${message.seq}${tokens > 0 && html`<br />${formatCount(tokens, "token")}`}
        </p>
        <div>${text !== "" && prose(text)}${listCalls(message).map((call) => renderCall(call, results.get(call)))}</div>
      </div>`;
  });
}

/** Renders a task's transcript and counts its refusals. Damage is shown in its place, and spares the report. */
export function renderTranscript({ transcript }: TaskFolder): { content: Content; refusals: number } {
  try {
    const messages = transcript.read();
    const refused = messages.filter((message) => message.role === "tool" && wasTurnedAway(message.blocks[0]));
    return { content: renderMessages(messages), refusals: refused.length };
  } catch (error) {
    if (error instanceof DamagedFile) return { content: notice("bad", error.message), refusals: 0 };
    throw error;
  }
}
