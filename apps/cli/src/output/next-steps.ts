import { setApart, visibleJson, type Status } from "@ancalagon/contracts";
import { dedupeWaiting, formatRunCommand, isSupervised, UsageError, type Run, type Waiting } from "@ancalagon/runtime";
import { tell } from "./terminal.ts";

const VERBS: Partial<Record<Status, string>> = {
  needs_input: "asks",
  idling: "is idle",
  blocked: "is blocked",
  paused: "is paused",
  timed_out: "timed out",
};

/** Says what holds each task up, and which commands would move it. */
export function describeWaiting(waiting: readonly Waiting[]): string[] {
  return dedupeWaiting(waiting).map(({ task, status, summary, call, commands }) => {
    // A model wrote the whole of a question, and a summary of several lines may quote a model.
    const words = status === "needs_input" || summary.includes("\n") ? `\n${setApart(summary)}` : ` ${summary}`;
    // A person must see all of a call to decide on it, and the summary may have cut it short.
    const whole = call
      ? [`In full: ${call.tool} ${visibleJson(call.arguments)}`, ...(call.reason ? [call.reason] : [])]
      : [];
    return [`${task} ${VERBS[status] ?? status}:${words}`, ...whole, ...commands.map((line) => `  ${line}`)].join("\n");
  });
}

/** Lists the commands in `first`, and then the one that starts a supervisor if the run has none. */
export function tellHowToGoOn({ folder }: Run, supervisor: "run" | "serve", first: readonly string[] = []): void {
  const steps = isSupervised(folder) ? first : [...first, formatRunCommand(folder, supervisor)];
  if (steps.length > 0) tell(["To go on:", ...new Set(steps)].join("\n  "));
}

/** Only a supervisor records how an attempt ended, so if it has died, this adds that a refusal may rest on an old status. */
export async function explainStaleRefusal({ folder, bus }: Run, refusal: Error): Promise<Error> {
  if (isSupervised(folder) || (await bus.tasks({ statuses: ["claimed", "running"] })).length === 0) return refusal;
  const hint = "The run's supervisor has died, so tasks that seem to be running may have ended. To find out:";
  return new UsageError(`${refusal.message}\n${hint}\n  ${formatRunCommand(folder, "run")}`);
}
