import {
  ANSWERED,
  ASKING,
  isAmong,
  listCalls,
  LIVE,
  SETTLED,
  toOneLine,
  type AgentEvent,
  type Message,
} from "@ancalagon/contracts";
import { describeCaveats } from "@ancalagon/runtime";
import { formatLine } from "./format.ts";
import { nameState } from "./status.ts";
import type { Trace } from "./trace.ts";

/** Keeps Mermaid from reading text as syntax: all but letters, digits and mild punctuation become numbered entities. */
function escapeLabel(text: string, length = 60): string {
  return formatLine(text, length).replaceAll(/[^\p{L}\p{N} ,.'()?/_…×-]/gu, (sign) => `#${sign.codePointAt(0)};`);
}

/** Lists the tools that an attempt called, one a line, as in "read_file ×2". */
function describeCalls(messages: readonly Message[], agent: number): string {
  const calls = messages.filter((message) => message.agent === agent).flatMap(listCalls);
  return [...Map.groupBy(calls, ({ name }) => name)]
    .map(([name, { length }]) => escapeLabel(length > 1 ? `${name} ×${length}` : name))
    .join("<br>");
}

/** Returns whether a summary only repeats the JSON of a submitted answer, which would say nothing in a diagram. */
function repeatsAnswer(summary: string, messages: readonly Message[]): boolean {
  return messages.some((message) => {
    const ending = message.role === "tool" ? message.blocks[0].ending : undefined;
    const answer = ending && "value" in ending ? ending.value : undefined;
    return typeof answer === "object" && summary === toOneLine(JSON.stringify(answer), summary.length);
  });
}

/** Draws a run as a sequence diagram: who started whom, what each attempt called, and how it ended. */
export function drawMermaid(trace: Trace): string {
  const byName = new Map(trace.tasks.map((task) => [task.name, task]));
  const nameActor = (name = "") => (byName.has(name) ? `t${byName.get(name)?.id}` : "operator");
  const nameSender = (name: string) => nameActor(byName.get(name)?.parent ?? byName.get(name)?.sender);
  const started = new Set<string>();

  function drawStart({ task, source, summary }: AgentEvent): string[] {
    const isFirst = !started.has(task);
    started.add(task);
    if (!isFirst && source === "supervisor") return [];
    const words = isFirst ? (byName.get(task)?.goal ?? "") : summary;
    return [`${source === "operator" ? source : nameSender(task)}->>${nameActor(task)}: ${escapeLabel(words) || "…"}`];
  }

  function drawEvent(event: AgentEvent): string[] {
    const { task: name, agent, status, summary } = event;
    if (status === "queued") return drawStart(event);
    if (status === "collected" || isAmong(LIVE, status)) return [];
    const { partial, messages = [] } = byName.get(name) ?? {};
    const [actor, isAnswer] = [nameActor(name), isAmong(ANSWERED, status)];
    const arrow = isAnswer || isAmong(ASKING, status) ? "-->>" : "--x";
    const state = isAnswer ? nameState({ partial, status }) : status;
    const words = repeatsAnswer(summary, messages) ? state : `${state}, ${escapeLabel(summary)}`;
    const end = isAmong(SETTLED, status)
      ? `${actor}${arrow}${nameSender(name)}: ${words}`
      : `Note over ${actor}: ${status}`;
    const calls = describeCalls(messages, agent);
    return calls ? [`Note over ${actor}: ${calls}`, end] : [end];
  }

  const actors = trace.tasks.map(({ name }) => `participant ${nameActor(name)} as ${escapeLabel(name)}`);
  const caveats = describeCaveats(trace).map((line) => `Note over operator: ${escapeLabel(line, 300)}`);
  return ["sequenceDiagram", "actor operator", ...caveats, ...actors, ...trace.events.flatMap(drawEvent)].join("\n  ");
}
