import { isAmong, LIVE, type AgentEvent, type Status } from "@ancalagon/contracts";

/** The events of one attempt. */
export interface AttemptLog {
  readonly agent: number;
  readonly queued: AgentEvent;
  /** This is absent if the attempt never had a process. */
  readonly running?: AgentEvent;
  /** This is absent while the attempt is live. */
  readonly ended?: AgentEvent & { readonly status: Status };
}

/** Returns each task's attempts, oldest first. The tasks are in the order that they were made. */
export function groupAttempts(events: readonly AgentEvent[]): ReadonlyMap<string, readonly AttemptLog[]> {
  const attempts = new Map<number, AttemptLog>();
  for (const event of events) {
    const { agent, status } = event;
    const known = attempts.get(agent);
    if (!known) attempts.set(agent, { agent, queued: event });
    else if (status === "running") attempts.set(agent, { ...known, running: event });
    else if (status !== "collected" && !isAmong(LIVE, status)) {
      attempts.set(agent, { ...known, ended: { ...event, status } });
    }
  }
  return Map.groupBy(attempts.values(), ({ queued }) => queued.task);
}
