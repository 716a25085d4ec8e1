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
import { dropKeys, shortenPath, type Run, type RunOptions } from "@ancalagon/runtime";
import { supervise } from "../supervise.ts";
import { describeWaiting } from "./next-steps.ts";
import { describeRateLimit, openRedraw } from "./progress.ts";
import { tell } from "./terminal.ts";

const LONGEST_NAMES = 100;

function describeTimeLeft(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** This says how a command shows the asks of a built-in traversal. */
interface AskDisplay {
  readonly expected: number;
  /** This is shown at the first Ctrl-C. */
  readonly stopping: string;
  /** Returns the names of what an ask with this input is about. */
  readonly nameAsk: (input: Readonly<Record<string, unknown>>) => readonly unknown[];
}

function nameItems({ folder }: Run, task: string, nameAsk: AskDisplay["nameAsk"]): string {
  const { input } = folder.task(task).spec.read();
  const names = nameAsk(isRecord(input) ? input : {}).filter((name) => typeof name === "string");
  return inline(toOneLine([...new Set(names)].join(", ") || "the whole system", LONGEST_NAMES));
}

/** Shows how many of about `expected` asks are done. A terminal has those under way, and anything else a line for each that ends. */
async function showAskProgress(run: Run, { expected, nameAsk }: AskDisplay) {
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
    if (status === "running") working.set(task, nameItems(run, task, nameAsk));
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

/** Supervises the run of a built-in traversal, and shows its asks. Only its own command goes on with it, so no other is suggested. */
export async function superviseAsks(options: RunOptions, display: AskDisplay) {
  async function begin(run: Run) {
    dropKeys(run.stored.config);
    tell(`${(await run.bus.task(ROOT)) ? "Going on" : "Running"} in ${shortenPath(run.folder.dir)}`);
    await options.onStart?.(run);
    return showAskProgress(run, display);
  }
  const { result, interrupted } = await supervise(options, { stopping: display.stopping, begin });
  return { result, interrupted, waiting: describeWaiting(result.waiting.map((one) => ({ ...one, commands: [] }))) };
}
