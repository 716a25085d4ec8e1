import { ANSWERED, counted, gist, isAmong, RETRYABLE, visible, type AgentEvent, type Bus } from "@ancalagon/contracts";
import { styled, type Style } from "./terminal.ts";

/** Where progress is shown. */
interface Display {
  /** A line that stays. */
  keep(line: string): void;
  /** What a task is doing just now. */
  pass(line: string): void;
  /** Who is working, in place of the last such list. */
  show(lines: readonly string[]): void;
}

function plainLines(): Display {
  const write = (line: string) => void process.stderr.write(`${line}\n`);
  return { keep: write, pass: write, show: () => undefined };
}

async function liveLines(): Promise<Display> {
  const { createLogUpdate } = await import("log-update");
  const update = createLogUpdate(process.stderr, { showCursor: true });
  return {
    keep: (line) => update.persist(line),
    pass: () => undefined,
    show: (lines) => (lines.length > 0 ? update(lines.join("\n")) : update.clear()),
  };
}

function colourOf({ status }: AgentEvent): Style {
  if (status === "running" || status === "idling" || status === "collected") return "dim";
  if (isAmong(ANSWERED, status)) return "green";
  return isAmong([...RETRYABLE, "cancelled"], status) ? "red" : "yellow";
}

function lineOf(event: AgentEvent, tokens: number): string {
  const { task, agent, status, summary } = event;
  const what = status === "running" ? `working, as agent ${agent}` : `${status}: ${gist(summary, 120)}`;
  return `${visible(task)}: ${styled(colourOf(event), what)}${tokens > 0 ? styled("dim", ` [${counted(tokens, "token")} so far]`) : ""}`;
}

/** Follows a run on stderr. */
export interface Progress {
  update(): Promise<void>;
  end(): void;
}

/** Shows what happens on `bus` from now on: redrawn in place on a terminal, and as plain lines anywhere else. */
export async function progressOf(bus: Bus): Promise<Progress> {
  const display = process.stderr.isTTY && process.env.TERM !== "dumb" ? await liveLines() : plainLines();
  let { event: lastEvent, activity: lastActivity } = await bus.cursors();
  const doing = new Map((await bus.tasks({ statuses: ["running"] })).map(({ name }) => [name, "working"]));

  function notice(event: AgentEvent, tokens: number): void {
    lastEvent = event.id;
    if (["queued", "claimed", "collected"].includes(event.status)) return;
    if (event.status === "running") doing.set(event.task, "thinking");
    else doing.delete(event.task);
    display[event.status === "running" ? "pass" : "keep"](lineOf(event, tokens));
  }

  return {
    async update() {
      // Read in this order, an attempt's last activity is never shown after its end.
      const [events, activity] = [await bus.eventsAfter(lastEvent), await bus.activityAfter(lastActivity)];
      if (events.length + activity.length === 0) return;
      const { tokens, calls } = await bus.totals();
      for (const { id, task, text } of activity) {
        lastActivity = id;
        if (doing.has(task)) doing.set(task, text);
        display.pass(visible(`${task}: ${gist(text, 400)}`));
      }
      for (const event of events) notice(event, tokens);
      const total = `${doing.size} working, ${counted(calls, "model call")}, ${counted(tokens, "token")}`;
      const working = [...doing].map(([task, text]) => `  ${styled("cyan", task)} ${visible(gist(text, 160))}`);
      display.show([...working, styled("dim", total)]);
    },
    end: () => display.show([]),
  };
}
