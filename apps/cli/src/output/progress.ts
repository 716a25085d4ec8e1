import { styleText } from "node:util";
import {
  ANSWERED,
  ASKING,
  formatCount,
  isAmong,
  RETRYABLE,
  ROOT,
  toOneLine,
  visible,
  type AgentEvent,
} from "@ancalagon/contracts";
import { isRateLimited, type Run } from "@ancalagon/runtime";
import { tell } from "./terminal.ts";

type Colour = Parameters<typeof styleText>[0];

const paint = (colour: Colour, text: string) => styleText(colour, visible(text), { stream: process.stderr });

function chooseColour({ status }: AgentEvent): Colour {
  if (status === "running" || status === "idling" || status === "collected") return "dim";
  if (isAmong(ANSWERED, status)) return "green";
  return isAmong([...RETRYABLE, "cancelled"], status) ? "red" : "yellow";
}

function describeEvent(event: AgentEvent, tokens: number, isTerminal = false): string {
  const { task, agent, status, summary } = event;
  // The summary of a typed answer is the start of its JSON, which tells a person nothing.
  const isData = isTerminal && (status === "completed" || status === "exhausted") && /^[[{]/.test(summary);
  const ending = isData ? status : `${status}: ${toOneLine(summary, 120)}`;
  const what = status === "running" ? `working, as agent ${agent}` : ending;
  const spent = tokens > 0 ? paint("dim", ` [${formatCount(tokens, "token")} so far]`) : "";
  return `${visible(task)}: ${paint(chooseColour(event), what)}${spent}`;
}

/** What the root waits for is shown in full once the run is at rest. */
const isAboutToBeShown = ({ task, status }: AgentEvent) =>
  task === ROOT && status !== "collected" && isAmong(ASKING, status);

/** Returns a function that writes over what it wrote last, if stderr is a terminal. */
export async function openRedraw() {
  // A terminal that gives no width would have every line wrapped after one character.
  const isTerminal = process.stderr.isTTY && process.stderr.columns > 0 && process.env.TERM !== "dumb";
  return isTerminal ? (await import("log-update")).createLogUpdate(process.stderr, { showCursor: true }) : undefined;
}

/** Returns what a line of totals ends with while a rate limit holds the run back, and otherwise "". */
export function describeRateLimit(run: Run): string {
  return isRateLimited(run) ? ", slowed by the server's rate limit" : "";
}

const BAR_WIDTH = 30;

/** Work that is over in this time gets no bar. */
const QUIET_MS = 500;

/** Shows a bar on a terminal. Once it is full, it names what `follows`. */
export async function showProgressBar(label: string, follows: string) {
  const redraw = await openRedraw();
  const start = performance.now();
  function update(done: number, total: number, doing = label): void {
    if (performance.now() - start < QUIET_MS) return;
    const share = done < total ? done / total : 1;
    const bar = "#".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
    redraw?.(`[${bar}] ${Math.floor(share * 100)}% ${share < 1 ? doing : follows}`);
  }
  return { update, end: () => redraw?.clear() };
}

export type ProgressView = Awaited<ReturnType<typeof showProgress>>;

/**
 * Shows on stderr what happens in a run from now on. A terminal keeps a line for each attempt that ends, above a list of
 * who is working that is redrawn in place. Anything else gets a plain line for every step.
 */
export async function showProgress(run: Run) {
  const { bus } = run;
  const redraw = await openRedraw();
  let { event: lastEvent, activity: lastActivity } = await bus.cursors();
  const doing = new Map((await bus.tasks({ statuses: ["running"] })).map(({ name }) => [name, "working"]));

  function showEvent(event: AgentEvent, tokens: number): void {
    lastEvent = event.id;
    if (["queued", "claimed", "collected"].includes(event.status)) return;
    if (event.status === "running") doing.set(event.task, "thinking");
    else doing.delete(event.task);
    if (!redraw) process.stderr.write(`${describeEvent(event, tokens)}\n`);
    else if (event.status !== "running" && !isAboutToBeShown(event)) redraw.persist(describeEvent(event, tokens, true));
  }

  async function update(): Promise<void> {
    // Events are read first, so that an attempt's last activity is never shown after its end.
    const [events, activity] = [await bus.eventsAfter(lastEvent), await bus.activityAfter(lastActivity)];
    if (events.length + activity.length === 0) return;
    const { tokens, calls } = await bus.totals();
    for (const { id, task, text } of activity) {
      lastActivity = id;
      // A question is shown once it can be answered.
      if (doing.has(task) && !text.startsWith("need_input")) doing.set(task, text);
      if (!redraw) tell(`${task}: ${toOneLine(text, 400)}`);
    }
    for (const event of events) showEvent(event, tokens);
    const total = `${doing.size} working, ${formatCount(calls, "model call")}, ${formatCount(tokens, "token")}`;
    const working = [...doing].map(([task, text]) => `  ${paint("cyan", task)} ${visible(toOneLine(text, 160))}`);
    redraw?.([...working, paint("dim", total + describeRateLimit(run))].join("\n"));
  }

  return { update, end: () => redraw?.clear() };
}
