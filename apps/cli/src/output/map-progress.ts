import {
  ANSWERED,
  formatCount,
  formatNumber,
  inline,
  isAmong,
  isRecord,
  ROOT,
  toOneLine,
  type AgentEvent,
} from "@ancalagon/contracts";
import type { Run } from "@ancalagon/runtime";
import { describeRateLimit, openRedraw } from "./progress.ts";
import { tell } from "./terminal.ts";

const LONGEST_NAMES = 100;

function describeTimeLeft(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Returns the names of the items that an ask is about. */
function nameItems({ folder }: Run, task: string): string {
  const { input } = folder.task(task).spec.read();
  const names = Object.values(isRecord(input) ? input : {}).flatMap((item) =>
    isRecord(item) && typeof item.name === "string" ? item.name : [],
  );
  return inline(toOneLine([...new Set(names)].join(", ") || "the whole system", LONGEST_NAMES));
}

/** Shows how many of about `expected` asks are done. A terminal has those under way, and anything else a line for each that ends. */
export async function showAskProgress(run: Run, expected: number) {
  const redraw = await openRedraw();
  const working = new Map<string, string>();
  let { event: lastEvent } = await run.bus.cursors();
  let done = 0;
  let start: number | undefined;

  function describeCount(): string {
    const total = Math.max(expected, done + working.size);
    const seconds = (performance.now() - (start ?? 0)) / 1000;
    const left = done > 0 && done < total ? `, about ${describeTimeLeft((seconds / done) * (total - done))} left` : "";
    return `${formatNumber(done)} of ${formatCount(total, "ask")} done${left}${describeRateLimit(run)}`;
  }

  function follow({ task, status, summary }: AgentEvent): void {
    const names = working.get(task);
    if (status === "running") working.set(task, nameItems(run, task));
    if (status === "running") start ??= performance.now();
    if (status === "running" || status === "collected" || names === undefined) return;
    working.delete(task);
    const hasFailed = isAmong(["failed", "timed_out", "cancelled"], status);
    if (!hasFailed && !isAmong(ANSWERED, status)) return;
    done++;
    const line = `${describeCount()}: ${names}${hasFailed ? ` (${status}: ${inline(toOneLine(summary))})` : ""}`;
    if (!redraw) tell(line);
    else if (hasFailed) redraw.persist(line);
  }

  async function update(): Promise<void> {
    const events = await run.bus.eventsAfter(lastEvent);
    lastEvent = events.at(-1)?.id ?? lastEvent;
    for (const event of events) if (event.task !== ROOT) follow(event);
    redraw?.([...[...working.values()].map((names) => `  ${names}`), describeCount()].join("\n"));
  }

  return { update, end: () => redraw?.clear() };
}
