import type { Trouble } from "./errors.ts";

/** The ways in which a server departs from OpenAI's, each with the words by which its refusal gives it away. */
const SIGNS = [
  ["responses-only", /v1\/responses|responses api/i],
  ["no-required-choice", /tool.?choice|function.?calling.?(mode|config)/i],
  ["no-named-choice", /tool.?choice|function.?calling.?(mode|config)/i],
  ["max-completion-tokens", /max_(completion_)?tokens/i],
  ["no-stream-options", /stream_options|include_usage/i],
  ["no-stream", /\bstream(ing)?\b/i],
  ["no-cache-markers", /cache_control/i],
  ["no-encrypted-reasoning", /\binclude\b|encrypted.content/i],
  ["reasoning-in-every-reply", /reasoning_content.*(passed back|missing)|missing.*reasoning_content/i],
  ["no-reasoning-back", /reasoning(?!.effort)|extra_content|encrypted.content|signature|\brs_/i],
  ["nine-character-ids", /(call|tool.use)[ ._]?ids?\b|tool_calls\W+\d+\W+id\b/i],
  ["no-system-role", /system (role|message|prompt)|developer instruction|support\W+system|roles must alternate/i],
] as const;

export type Quirk = (typeof SIGNS)[number][0];
export type Quirks = ReadonlySet<Quirk>;

/** Forcing is refused in too many different words to list, so it is suspected whenever nothing else is. */
const LAST_RESORT: readonly Quirk[] = ["no-required-choice", "no-named-choice"];

/** The quirks that may explain `trouble`, likeliest first. */
export function suspects({ kind, words }: Trouble): Quirk[] {
  const named = SIGNS.filter(([, sign]) => sign.test(words)).map(([quirk]) => quirk);
  if (kind === "refused") return [...named, ...LAST_RESORT];
  // Routers answer 404, and local servers 500, for a field that they cannot honour.
  return (kind === "missing" || kind === "broken") && /support|cannot|must/i.test(words) ? named : [];
}
