import type { Clock, Pace } from "@ancalagon/contracts";
import {
  admit,
  chooseWait,
  isOldNews,
  isOutOfPatience,
  keepIfCurrent,
  slowDown,
  type Pushback,
  type SentRequest,
} from "./rules.ts";
import type { SharedPace } from "./shared-pace.ts";

/** Waiting requests wake over this long a time, so that they do not come back in step. */
const JITTER_MS = 40;

/** A request goes ahead of the others after so many refusals, since the server's wait was meant for it. After more it stands back. */
const REFUSALS_WITH_PRIORITY = 2;

/** Takes the tries of one request through a shared pace. */
export function createPacer(shared: SharedPace, clock: Clock, signal: AbortSignal) {
  const began = clock.now();
  let refusals = 0;
  /** The time that has been slept to. A test's clock may sleep without moving. */
  let wokeAt = 0;
  const now = () => Math.max(clock.now(), wokeAt);
  const read = () => keepIfCurrent(shared.read(), now());
  const isGivenUp = (pace: Pace | undefined) => began < (pace?.gaveUpAt ?? 0);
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

  /** Shows the others that the server is still answering. A failure to store this must not cost the reply. If it lasts, the next request meets it too, and reports it. */
  async function noteAnswer(): Promise<void> {
    const { streak, gaveUpAt } = read() ?? {};
    if (!streak && !gaveUpAt) return;
    await shared.update((pace) => pace && { ...pace, streak: 0, gaveUpAt: undefined }).catch(() => undefined);
  }

  return {
    noteAnswer,

    /** Waits until a request of `tokens` may start. `onWait` is called before the request's first wait. */
    async awaitTurn(tokens: number, onWait: () => void): Promise<SentRequest> {
      for (let pace = read(); pace && !isGivenUp(pace); pace = read()) {
        if (now() < pace.openAt) {
          if (wokeAt === 0) onWait();
          await sleepUntil(pace.openAt);
        } else {
          const sent = await tryToStart(tokens);
          if (sent) return sent;
        }
      }
      return { sentAt: now(), tokens, isCounted: false };
    },

    /**
     * Slows every caller down for a refusal, and returns how long this one is to wait. Returns undefined once the server has
     * answered nobody for too long. Requests that are waiting then get one last try, and later ones start afresh.
     */
    async noteRefusal(sent: SentRequest, pushback: Pushback, maxRetries: number): Promise<number | undefined> {
      let waitMs: number | undefined;
      await shared.update((stored) => {
        const before = keepIfCurrent(stored, now());
        if (isGivenUp(before)) return stored;
        const pace = slowDown(before, sent, now(), pushback);
        if (isOutOfPatience(pace, maxRetries)) return { ...pace, streak: 0, openAt: now(), gaveUpAt: now() };
        if (!before || !isOldNews(before, sent)) refusals++;
        // One request that is always refused must leave the others their turns.
        const excess = refusals - REFUSALS_WITH_PRIORITY;
        const standBack = excess > 0 && pace.streak === 1 ? chooseWait(excess, undefined) : 0;
        waitMs = Math.max(pace.openAt - now(), pushback.askedMs ?? 0) + standBack;
        return pace;
      });
      return waitMs;
    },

    /** Waits for `ms`, and a little more. */
    wait: (ms: number) => sleepUntil(now() + ms),
  };
}

export type Pacer = ReturnType<typeof createPacer>;
