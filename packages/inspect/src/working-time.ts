import type { AgentEvent, Status } from "@ancalagon/contracts";
import { groupAttempts } from "@ancalagon/runtime";

/** The time for which an attempt had a process, in milliseconds. */
export interface AttemptSpan {
  readonly task: string;
  readonly agent: number;
  readonly status: Status;
  readonly start: number;
  readonly end: number;
}

/** Moves spans onto a clock that runs only while one of them does, so that a night spent waiting takes no time. */
export function skipIdleTime<Span extends Pick<AttemptSpan, "start" | "end">>(spans: readonly Span[]): Span[] {
  let [reached, skipped] = [0, 0];
  return spans
    .toSorted((a, b) => a.start - b.start)
    .map((span) => {
      skipped += Math.max(0, span.start - reached);
      reached = Math.max(reached, span.end);
      return { ...span, start: span.start - skipped, end: span.end - skipped };
    });
}

/** Returns the span of every attempt that ran, with idle time skipped. One that has not ended lasts until `now`. */
export function measureAttempts(events: readonly AgentEvent[], now: number): AttemptSpan[] {
  const spans = [...groupAttempts(events).values()].flat().flatMap(({ agent, running, ended }): AttemptSpan[] => {
    if (!running) return [];
    const start = Date.parse(running.ts);
    const end = Math.max(start, ended ? Date.parse(ended.ts) : now);
    return [{ task: running.task, agent, status: ended?.status ?? "running", start, end }];
  });
  return skipIdleTime(spans);
}
