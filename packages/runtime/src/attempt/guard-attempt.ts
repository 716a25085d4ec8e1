import { gist, HELD, isRecord, parseJson, runFiles, taskFiles, type TaskState } from "@ancalagon/contracts";
import { guardWrites, type FileSystem } from "@ancalagon/fs";
import type { SessionEvent, Surroundings } from "@ancalagon/session";
import * as v from "valibot";
import { leaseCheck } from "./lease.ts";
import type { Run } from "../run/open-run.ts";
import { witness } from "../run/watch-for-removal.ts";

const POLL_MS = 200;
const MOST_LINES = 100;
const [START_POLL_MS, START_WITHIN_MS] = [2, 10_000];

/** What ties an attempt to its run: it hears of a pause or a cancellation, and reports what it is doing. */
export interface Tether extends Pick<Surroundings, "signal" | "checkIn" | "onEvent"> {
  /** Refuses every write once the attempt is no longer its task's live one. */
  readonly fs: FileSystem;
  /** Aborts at that moment. */
  readonly lost: AbortSignal;
  release(): Promise<void>;
}

/**
 * The task, once the bus has `agent` as running it. A supervisor that died before recording that has left no handle on
 * this attempt, and the next one may start another, so this one must not begin.
 */
export async function admission({ bus, host }: Run, name: string, agent: number): Promise<TaskState | undefined> {
  const deadline = host.clock.now() + START_WITHIN_MS;
  for (;;) {
    const task = await bus.task(name);
    if (task?.agent !== agent) return undefined;
    if (task.status === "running") return task;
    if (task.status !== "claimed" || host.clock.now() > deadline) return undefined;
    await host.clock.sleep(START_POLL_MS);
  }
}

function describeCall(name: string, args: string): string {
  const parsed = parseJson(v.unknown(), args);
  const values = parsed.kind === "valid" && isRecord(parsed.value) ? Object.values(parsed.value) : [];
  return `${name} ${gist(values.find((value) => typeof value === "string") ?? "", 80)}`.trim();
}

function lineFor(event: SessionEvent): string | undefined {
  if (event.kind === "tool_call") return describeCall(event.name, event.arguments);
  if (event.kind === "tool_result" && event.isError) return `${gist(event.name, 64)}: ${gist(event.text, 160)}`;
  return event.kind === "notice" ? event.text : undefined;
}

export interface TetherOptions {
  readonly killed?: AbortSignal;
  /** Whether a tool must be left to finish when the run is paused, because cutting it short would leave a doubt. */
  readonly mustFinish: (tool: string) => boolean;
}

export function tether(
  { bus, host, dir }: Run,
  { name, agent }: TaskState,
  { killed, mustFinish }: TetherOptions,
): Tether {
  const [dropped, paused, released] = [new AbortController(), new AbortController(), new AbortController()];
  const lost = AbortSignal.any(killed ? [dropped.signal, killed] : [dropped.signal]);
  let isMidEffect = false;
  const unreported: string[] = [];

  /** Lines wait for the next poll, so that a quick turn does not pay for a commit that only a watcher needs. */
  async function report(): Promise<void> {
    const lines = unreported.splice(0).slice(-MOST_LINES);
    if (lines.length > 0 && !isLost()) await bus.report(agent, ...lines);
  }

  const isInPlace = witness(host.fs, [taskFiles(runFiles(dir).task(name)).spec]);
  const hasLapsed = leaseCheck(host);
  function isLost(): boolean {
    if (hasLapsed()) dropped.abort(new Error("The attempt has lost its lease."));
    if (!isInPlace()) dropped.abort(new Error("The run's folder has been moved or deleted."));
    return lost.aborted;
  }

  async function look(mayPause: () => boolean): Promise<void> {
    if (isLost()) return;
    const task = await bus.task(name);
    if (task?.agent !== agent || task.status !== "running") dropped.abort(new Error("The attempt has been ended."));
    else if (task.held && mayPause()) paused.abort(new Error(HELD));
    else if ((await bus.isPaused()) && mayPause()) paused.abort(new Error("The run was paused."));
    // The bus may have been slow to answer.
    isLost();
  }

  async function poll(): Promise<void> {
    for (;;) {
      await host.clock.sleep(POLL_MS, released.signal);
      if (released.signal.aborted || lost.aborted) return;
      await report();
      await look(() => !isMidEffect);
    }
  }
  const stopFor = (error: unknown) => paused.abort(error);
  const polling = poll().catch(stopFor);

  return {
    lost,
    signal: AbortSignal.any([lost, paused.signal]),
    fs: guardWrites(host.fs, () => {
      if (isLost()) lost.throwIfAborted();
    }),
    checkIn: () => look(() => true),
    onEvent(event) {
      if (event.kind !== "notice") isMidEffect = event.kind === "tool_call" && mustFinish(event.name);
      const line = lineFor(event);
      if (line !== undefined) unreported.push(line);
    },
    async release() {
      released.abort();
      await polling.then(report).catch(stopFor);
    },
  };
}
