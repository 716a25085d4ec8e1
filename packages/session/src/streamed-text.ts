import type { Attempt } from "./attempt.ts";

/** Returns whether `text` stops in the middle of `secret`. */
function endsInside(text: string, secret: string): boolean {
  return Array.from({ length: secret.length - 1 }, (_, cut) => secret.slice(0, cut + 1)).some((start) =>
    text.endsWith(start),
  );
}

/** Returns how much of `text` can be masked without knowing what follows. A key is one run of visible ASCII, or a known phrase. */
function findSafeLength(text: string, secrets: readonly string[]): number {
  if (secrets.length === 0) return text.length;
  let length = text.length;
  while (length > 0 && /[!-~]/.test(text.charAt(length - 1))) length--;
  return secrets.some((secret) => endsInside(text.slice(0, length), secret)) ? 0 : length;
}

/** Tells `onEvent` of one reply's prose as it streams, in pieces that never part a secret, so that each can be masked. */
export function streamText({ onEvent, secrets }: Pick<Attempt, "onEvent" | "secrets">) {
  let held = "";
  let hasStreamed = false;
  const tell = (text: string) => text !== "" && onEvent({ kind: "text", text });
  return {
    add(this: void, piece: string): void {
      hasStreamed = true;
      const text = held + piece;
      const length = findSafeLength(text, secrets);
      held = text.slice(length);
      tell(text.slice(0, length));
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
