import {
  ANSWERED,
  ASKING,
  callsIn,
  isAmong,
  LIVE,
  SETTLED,
  type AgentEvent,
  type Message,
  type Status,
} from "@ancalagon/contracts";
import { describeCaveats } from "@ancalagon/runtime";
import { oneLine } from "./one-line.ts";
import type { Trace } from "./trace.ts";

/** Text that Mermaid can only show: all but letters, digits and mild punctuation become its numbered entities. */
function label(text: string, length = 60): string {
  return oneLine(text, length).replaceAll(
    /[^\p{L}\p{N} ,.'()?/_…×-]/gu,
    (character) => `#${character.codePointAt(0)};`,
  );
}

/** "ripgrep, read_file ×2". */
function toolsCalled(messages: readonly Message[], agent: number): string {
  const calls = messages.filter((message) => message.agent === agent).flatMap(callsIn);
  return [...Map.groupBy(calls, ({ name }) => name)]
    .map(([name, { length }]) => label(length > 1 ? `${name} ×${length}` : name))
    .join("<br>");
}

/** A run as a sequence diagram: who started whom, what each attempt called, and how it ended. */
export function mermaidOf(trace: Trace): string {
  const { tasks, events } = trace;
  const byName = new Map(tasks.map((task) => [task.name, task]));
  const actor = (name = "") => (byName.has(name) ? `t${byName.get(name)?.id}` : "operator");
  const superior = (name: string) => actor(byName.get(name)?.parent ?? byName.get(name)?.sender);
  const started = new Set<string>();

  function queued({ task, source, summary }: AgentEvent): string[] {
    const isFirst = !started.has(task);
    started.add(task);
    if (!isFirst && source === "supervisor") return [];
    const words = isFirst ? (byName.get(task)?.goal ?? "") : summary;
    return [`${source === "operator" ? source : superior(task)}->>${actor(task)}: ${label(words) || "…"}`];
  }

  function ended({ task, agent, summary }: AgentEvent, status: Status): string[] {
    const called = toolsCalled(byName.get(task)?.messages ?? [], agent);
    const arrow = isAmong([...ANSWERED, ...ASKING], status) ? "-->>" : "--x";
    const state = isAmong(ANSWERED, status) && byName.get(task)?.partial !== undefined ? "partial" : status;
    // The start of an answer's JSON would say nothing.
    const words = /^[[{]/.test(summary) ? state : `${state}, ${label(summary)}`;
    const ending = isAmong(SETTLED, status)
      ? `${actor(task)}${arrow}${superior(task)}: ${words}`
      : `Note over ${actor(task)}: ${status}`;
    return [...(called ? [`Note over ${actor(task)}: ${called}`] : []), ending];
  }

  function linesOf(event: AgentEvent): string[] {
    const { status } = event;
    if (status === "queued") return queued(event);
    return status === "collected" || isAmong(LIVE, status) ? [] : ended(event, status);
  }

  const cast = tasks.map(({ name }) => `participant ${actor(name)} as ${label(name)}`);
  const caveats = describeCaveats(trace).map((line) => `Note over operator: ${label(line, 300)}`);
  return ["sequenceDiagram", "actor operator", ...caveats, ...cast, ...events.flatMap(linesOf)].join("\n  ");
}
