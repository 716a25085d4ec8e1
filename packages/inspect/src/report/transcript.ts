import {
  callsIn,
  counted,
  textIn,
  wasTurnedAway,
  type Message,
  type ToolCall,
  type ToolMessage,
} from "@ancalagon/contracts";
import { exchangesIn } from "@ancalagon/session";
import { oneLine } from "../one-line.ts";
import { nameTool, speakerOf } from "../watch.ts";
import { html, type Content, type Html } from "./html.ts";
import { badge, prose, verbatim } from "./parts.ts";

/** Arguments up to this length are shown whole on the call's own line. */
const SHORT = 110;

/** Arguments laid out to be read. They are as the model wrote them, and may not be JSON. */
function laidOut(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

function callView(call: ToolCall, message: ToolMessage | undefined): Html {
  const result = message?.blocks[0];
  const fault = result && result.status !== "ok" && badge("bad", wasTurnedAway(result) ? "refused" : "failed");
  const line = oneLine(call.arguments, SHORT);
  const given = line !== call.arguments && verbatim(laidOut(call.arguments));
  const output =
    message &&
    html`<p class="aside">Result, message ${message.seq}</p>
      ${verbatim(message.blocks[0].text)}`;
  return html`<details class="call" ${fault && "open"}>
    <summary><b>${nameTool(call.name)}</b><code>${line}</code>${fault}${!result && badge("warn", "no result")}</summary>
    ${given}${output}
  </details>`;
}

/** A task's messages, with each result under its call, and a line where each attempt starts. */
export function transcriptView(messages: readonly Message[]): Content {
  const results = new Map(exchangesIn(messages).map(({ call, result }) => [call, result]));
  const spoken = messages.filter((message) => message.role !== "tool");
  return spoken.map((message, index) => {
    const [text, tokens] = [
      textIn(message),
      "usage" in message && message.usage ? message.usage.input + message.usage.output : 0,
    ];
    const isFirst = message.agent !== spoken[index - 1]?.agent;
    return html`${isFirst && html`<h4>Agent ${message.agent}, from ${message.ts.slice(0, 19).replace("T", " ")} UTC</h4>`}
      <div class="message ${message.role}">
        <p class="speaker">
          <b>${speakerOf(message)}</b> #${message.seq}${tokens > 0 && html`<br />${counted(tokens, "token")}`}
        </p>
        <div>${text !== "" && prose(text)}${callsIn(message).map((call) => callView(call, results.get(call)))}</div>
      </div>`;
  });
}

/** How many calls were turned away. */
export function refusalsIn(messages: readonly Message[]): number {
  return messages.filter((message) => message.role === "tool" && wasTurnedAway(message.blocks[0])).length;
}
