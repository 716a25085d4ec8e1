import { isRecord } from "@ancalagon/contracts";
import { spellFromRoot } from "@ancalagon/tools";
import type { Excerpt } from "../engine/excerpt.ts";
import type { Ask } from "../engine/pass.ts";
import { digest } from "../stored/digest.ts";
import { countTwinsAbove } from "./twins.ts";

/** Returns a digest of an excerpt that leaves out its line numbers and its padding, and where its root lies. */
export function digestExcerpt(roots: readonly string[], excerpt: Excerpt): string {
  if (excerpt.kind === "note") return digest(spellFromRoot(roots, excerpt.text));
  const content = excerpt.kind === "lines" ? (excerpt.trimmed ?? excerpt.lines) : [excerpt.range.offset, excerpt.text];
  return digest([spellFromRoot(roots, excerpt.range.path), excerpt.encoding, content]);
}

/**
 * Returns what an ask is known by when its lines move, or its root does. All of its input counts, except a `start_line` and an
 * `end_line` that are those of a range which it shows. Those count only as far as they tell that range from its twins.
 * `foundation` has the digests of the text that it rests on.
 */
export function makeReuseKey(
  roots: readonly string[],
  ask: Ask,
  excerpts: readonly Excerpt[],
  foundation: readonly string[],
): string {
  function findShown({ path, start_line, end_line }: Record<string, unknown>): number {
    return ask.show.findIndex((wanted, index) => {
      const excerpt = excerpts[index];
      const forms = excerpt?.kind === "lines" ? [wanted, excerpt.range] : [];
      const isOtherFile = typeof path === "string" && forms.every((form) => !form.path.endsWith(path));
      return !isOtherFile && forms.some((form) => form.start_line === start_line && form.end_line === end_line);
    });
  }

  function unplace(value: unknown): unknown {
    if (typeof value === "string") return spellFromRoot(roots, value);
    if (Array.isArray(value)) return value.map(unplace);
    if (!isRecord(value)) return value;
    const index = typeof value.start_line === "number" && typeof value.end_line === "number" ? findShown(value) : -1;
    const shown = excerpts[index];
    const own =
      shown?.kind === "lines" ? { ...value, start_line: `shown ${index}`, end_line: countTwinsAbove(shown) } : value;
    return Object.fromEntries(Object.entries(own).map(([key, item]) => [key, unplace(item)]));
  }

  return digest([
    ask.touchpoint,
    unplace(ask.input),
    excerpts.map((excerpt) => digestExcerpt(roots, excerpt)),
    foundation,
  ]);
}
