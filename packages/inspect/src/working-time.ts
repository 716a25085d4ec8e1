/** A stretch of time, in milliseconds. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/**
 * Where each span lies on a clock that starts with the first and runs only during one of them. On it, a night spent
 * waiting for a person takes no time.
 */
export function onWorkingClock<S extends Span>(spans: readonly S[]): S[] {
  let [reached, skipped] = [0, 0];
  return spans
    .toSorted((a, b) => a.start - b.start)
    .map((span) => {
      skipped += Math.max(0, span.start - reached);
      reached = Math.max(reached, span.end);
      return { ...span, start: span.start - skipped, end: span.end - skipped };
    });
}
