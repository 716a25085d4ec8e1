import { HELD, isRecord, parseJson, toOneLine, type TaskState } from "@ancalagon/contracts";
import { guardWrites, type FileSystem } from "@ancalagon/fs";
import type { SessionEvent, Surroundings } from "@ancalagon/session";
import * as v from "valibot";
import type { Run } from "../contexts.ts";
import { watchForRemoval } from "../run/watch-for-removal.ts";
import { watchLease } from "./lease.ts";

const POLL_MS = 200;
const MOST_LINES = 100;

/** Tells an attempt of a pause or a cancellation, and tells the run what the attempt is doing. */
export interface AttemptGuard extends AsyncDisposable, Pick<Surroundings, "signal" | "checkIn" | "onEvent"> {
  /** This refuses every write once the attempt is no longer its task's live one. */
  readonly fs: FileSystem;
  /** This aborts at the moment when the attempt is no longer the live one. */
  readonly lost: AbortSignal;
}

function describeCall(name: string, args: string): string {
  const parsed = parseJson(v.unknown(), args);
  const values = parsed.kind === "valid" && isRecord(parsed.value) ? Object.values(parsed.value) : [];
  return `${name} ${toOneLine(values.find((value) => typeof value === "string") ?? "", 80)}`.trim();
}

function describeEvent(event: SessionEvent): string | undefined {
  if (event.kind === "tool_call") return describeCall(event.name, event.arguments);
  if (event.kind === "tool_result" && event.isError)
    return `${toOneLine(event.name, 64)}: ${toOneLine(event.text, 160)}`;
  return event.kind === "notice" ? event.text : undefined;
}

interface GuardOptions {
  readonly killed?: AbortSignal;
  /** Returns whether a tool must be left to finish when the run is paused, because cutting it short would leave a doubt. */
  readonly mustFinish: (tool: string) => boolean;
}

export function guardAttempt(
  { bus, host, folder }: Run,
  { name, agent }: TaskState,
  { killed, mustFinish }: GuardOptions,
): AttemptGuard {
  const [dropped, paused, released] = [new AbortController(), new AbortController(), new AbortController()];
  const lost = AbortSignal.any(killed ? [dropped.signal, killed] : [dropped.signal]);
  let isMidEffect = false;
  const unreported: string[] = [];

  /** Lines wait for the next poll, so that a quick turn does not pay for a commit that only a watcher needs. */
  async function postActivity(): Promise<void> {
    const lines = unreported.splice(0).slice(-MOST_LINES);
    if (lines.length > 0 && !isLost()) await bus.report(agent, ...lines);
  }

  const isInPlace = watchForRemoval(host.fs, [folder.task(name).spec.path]);
  const hasLapsed = watchLease(host);
  function isLost(): boolean {
    if (hasLapsed()) dropped.abort(new Error("The attempt has lost its lease."));
    if (!isInPlace()) dropped.abort(new Error("The run's folder has been moved or deleted."));
    return lost.aborted;
  }

  async function look(mayPause: () => boolean): Promise<void> {
    if (lost.aborted) return;
    // A run that has gone may have no bus to answer, and the bus may be slow, so the files are looked at last.
    const standing = await bus.checkAttempt(name, agent).finally(isLost);
    if (standing === "ended") dropped.abort(new Error("The attempt has been ended."));
    else if (standing !== "running" && mayPause())
      paused.abort(new Error(standing === "held" ? HELD : "The run was paused."));
  }

  async function poll(): Promise<void> {
    for (;;) {
      await host.clock.sleep(POLL_MS, released.signal);
      if (released.signal.aborted || lost.aborted) return;
      await postActivity();
      await look(() => !isMidEffect);
    }
  }
  const pauseWith = (error: unknown) => paused.abort(error);
  const polling = poll().catch(pauseWith);

  return {
    lost,
    signal: AbortSignal.any([lost, paused.signal]),
    fs: guardWrites(host.fs, () => {
      if (isLost()) lost.throwIfAborted();
    }),
    checkIn: () => look(() => true),
    onEvent(event) {
      if (event.kind !== "notice") isMidEffect = event.kind === "tool_call" && mustFinish(event.name);
      const line = describeEvent(event);
      if (line !== undefined) unreported.push(line);
    },
    async [Symbol.asyncDispose]() {
      released.abort("released");
      await polling.then(postActivity).catch(pauseWith);
    },
  };
}
