/** Keeps the candidates that pass a test, unless none does. */
export function prefer<T>(candidates: readonly T[], test: (candidate: T) => boolean): readonly T[] {
  const passed = candidates.length > 1 ? candidates.filter(test) : candidates;
  return passed.length > 0 ? passed : candidates;
}
