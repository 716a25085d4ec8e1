import type { Clock, Pace } from "@ancalagon/contracts";
import { admit, chooseWait, isOldNews, isOutOfPatience, keepIfCurrent, slowDown, type SentRequest } from "./rules.ts";

/** Holds the pace that all callers of one model keep to. There is none until the server first pushes back. */
export interface SharedPace {
  read(): Pace | undefined;
  /** Replaces the pace with what `change` makes of it, while no other caller does. */
  update(change: (pace: Pace | undefined) => Pace | undefined): Promise<void>;
}

/** Returns a pace that the callers in this process can share. */
export function keepPaceInMemory(): SharedPace {
  let pace: Pace | undefined;
  return {
    read: () => pace,
    update(change) {
      pace = change(pace);
      return Promise.resolve();
    },
  };
}

/** Waiting requests wake over this long a time, so that they do not come back in step. */
const JITTER_MS = 40;

/** A request goes ahead of the others after so many refusals, since the server's wait was meant for it. After more it stands back. */
const REFUSALS_WITH_PRIORITY = 2;

/** A request that has not been refused in this time is being answered, however long its reply takes. */
const ACCEPTED_MS = 5000;

/** Takes the tries of one request through a shared pace. */
export function createPacer(shared: SharedPace, clock: Clock, signal: AbortSignal) {
  let refusals = 0;
  /** The time that has been slept to. A test's clock may sleep without moving. */
  let wokeAt = 0;
  const now = () => Math.max(clock.now(), wokeAt);
  const read = () => keepIfCurrent(shared.read(), now());
  const hasPriority = () => refusals > 0 && refusals <= REFUSALS_WITH_PRIORITY;

  async function sleepUntil(time: number): Promise<void> {
    const jitter = JITTER_MS * (hasPriority() ? Math.random() / 4 : 0.5 + Math.random() / 2);
    const start = now();
    wokeAt = Math.ceil(time + jitter);
    await clock.sleep(wokeAt - start, signal);
    signal.throwIfAborted();
  }

  async function tryToStart(tokens: number): Promise<SentRequest | undefined> {
    let sent: SentRequest | undefined;
    await shared.update((stored) => {
      const sentAt = now();
      const pace = keepIfCurrent(stored, sentAt);
      if (pace && sentAt < pace.openAt) return stored;
      sent = { sentAt, tokens, isCounted: pace !== undefined };
      return pace && admit(pace, sent);
    });
    return sent;
  }

  /** A failure to store this must not cost the reply. If it lasts, the next request meets it too, and reports it. */
  async function noteAnswer(): Promise<void> {
    if (read()?.streak) await shared.update((pace) => pace && { ...pace, streak: 0 }).catch(() => undefined);
  }

  return {
    noteAnswer,

    /** Waits until a request of `tokens` may start. `onWait` is called before the request's first wait. */
    async awaitTurn(tokens: number, onWait: () => void): Promise<SentRequest> {
      for (let pace = read(); pace; pace = read()) {
        const isOpen = now() >= pace.openAt;
        const sent = isOpen ? await tryToStart(tokens) : undefined;
        if (sent) return sent;
        if (isOpen) continue;
        if (wokeAt === 0) onWait();
        await sleepUntil(pace.openAt);
      }
      return { sentAt: now(), tokens, isCounted: false };
    },

    /** Shows the others, for as long as `reply` takes, that the server is still answering. */
    async follow<T>(reply: Promise<T>): Promise<T> {
      const timer = setInterval(() => void noteAnswer(), ACCEPTED_MS);
      return reply.finally(() => clearInterval(timer));
    },

    /**
     * Slows every caller down for a refusal, and returns how long this one is to wait. Returns undefined once the server has
     * answered nobody for too long. The next caller then starts afresh.
     */
    async noteRefusal(sent: SentRequest, askedMs: number | undefined, maxRetries: number) {
      let waitMs: number | undefined;
      await shared.update((stored) => {
        const before = keepIfCurrent(stored, now());
        const pace = slowDown(before, sent, now(), askedMs);
        if (isOutOfPatience(pace, maxRetries)) return undefined;
        if (!before || !isOldNews(before, sent)) refusals++;
        // One request that is always refused must leave the others their turns.
        const standBack =
          refusals > REFUSALS_WITH_PRIORITY ? chooseWait(refusals - REFUSALS_WITH_PRIORITY, undefined) : 0;
        waitMs = Math.max(pace.openAt - now(), askedMs ?? 0) + (pace.streak === 1 ? standBack : 0);
        return pace;
      });
      return waitMs;
    },

    /** Waits for `ms`, and a little more. */
    wait: (ms: number) => sleepUntil(now() + ms),
  };
}

export type Pacer = ReturnType<typeof createPacer>;
