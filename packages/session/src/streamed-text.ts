import type { Attempt } from "./attempt.ts";

/** Returns whether `text` stops in the middle of `secret`. */
function endsInside(text: string, secret: string): boolean {
  return Array.from({ length: secret.length - 1 }, (_, cut) => secret.slice(0, cut + 1)).some((start) =>
    text.endsWith(start),
  );
}

/** A key is made of these characters alone, so text that ends in any other cannot end inside one. */
const IN_A_KEY = /[!-~]/;
const PHRASE = /[^!-~]/;

/** Returns the length of `piece` without the characters at its end that may begin a key. */
function findLastBreak(piece: string): number {
  let length = piece.length;
  while (length > 0 && IN_A_KEY.test(piece.charAt(length - 1))) length--;
  return length;
}

/** Tells `onEvent` of one reply's prose as it streams, in pieces that never part a secret, so that each can be masked. */
export function streamText({ onEvent, secrets }: Pick<Attempt, "onEvent" | "secrets">) {
  const phrases = secrets.filter((secret) => PHRASE.test(secret));
  let held = "";
  let hasStreamed = false;
  const tell = (text: string) => text !== "" && onEvent({ kind: "text", text });
  return {
    add(this: void, piece: string): void {
      hasStreamed = true;
      const length = secrets.length === 0 ? piece.length : findLastBreak(piece);
      const ready = held + piece.slice(0, length);
      if (length === 0 || phrases.some((phrase) => endsInside(ready, phrase))) {
        held += piece;
      } else {
        held = piece.slice(length);
        tell(ready);
      }
    },
    /** Forgets a try that brought no reply. */
    restart(): void {
      [held, hasStreamed] = ["", false];
    },
    /** Tells what is left, which is all of a reply that was not streamed. */
    finish(whole: string): void {
      tell(hasStreamed ? held : whole);
    },
  };
}
