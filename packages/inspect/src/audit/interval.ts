/** The true rate lies beyond each end with at most this chance. */
const TAIL = 0.025;

interface Draw {
  readonly claims: number;
  readonly sampled: number;
  readonly failures: number;
}

/** Returns the fewest failures among all claims with which a sample could well have as many as this one has. */
function findFewestFailures({ claims, sampled, failures }: Draw, logFactorials: readonly number[]): number {
  const log = (n: number) => logFactorials[n] ?? 0;
  const logChoose = (n: number, k: number) => (k > n ? -Infinity : log(n) - log(k) - log(n - k));
  function findChance(bad: number): number {
    let chance = 0;
    for (let drawn = failures; drawn <= sampled; drawn++)
      chance += Math.exp(logChoose(bad, drawn) + logChoose(claims - bad, sampled - drawn) - logChoose(claims, sampled));
    return chance;
  }
  let [least, most] = [failures, claims - sampled + failures];
  while (least < most) {
    const middle = Math.floor((least + most) / 2);
    if (findChance(middle) > TAIL) most = middle;
    else least = middle + 1;
  }
  return least;
}

/**
 * Returns the exact 95% interval for the share of all claims that fail, from a sample drawn without replacement. It inverts the
 * hypergeometric distribution, so it holds for a small sample or a rare failure too, and is one point if every claim was drawn.
 */
export function findInterval(draw: Draw): { low: number; high: number } {
  const { claims, sampled, failures } = draw;
  const logFactorials = [0];
  for (let n = 1; n <= claims; n++) logFactorials.push((logFactorials[n - 1] ?? 0) + Math.log(n));
  const fewestSound = findFewestFailures({ ...draw, failures: sampled - failures }, logFactorials);
  return { low: findFewestFailures(draw, logFactorials) / claims, high: (claims - fewestSound) / claims };
}
