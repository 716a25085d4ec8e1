import type { RequestError } from "./errors.ts";
import type { RefusedReasoning } from "./refused-reasoning.ts";

/** The ways in which a server departs from OpenAI's, each with a pattern for the error that such a server sends. */
const SIGNS = [
  ["responses-only", /v1\/responses|responses api/i],
  ["no-required-choice", /tool.?choice|function.?calling.?(mode|config)/i],
  ["no-named-choice", /tool.?choice|function.?calling.?(mode|config)/i],
  ["max-completion-tokens", /max_(completion_)?tokens/i],
  ["short-replies", /max_tokens(?!.{0,20}greater)/i],
  ["no-stream-options", /stream_options|include_usage/i],
  ["no-stream", /\bstream(ing)?\b/i],
  ["no-cache-markers", /cache_control/i],
  ["no-encrypted-reasoning", /\binclude\b|encrypted.content/i],
  ["reasoning-in-every-reply", /reasoning_content.*(passed back|missing)|missing.*reasoning_content/i],
  // Gemini says only that an argument is invalid once the history is long.
  ["signature-in-every-reply", /missing.{0,10}thought.?signature|request contains an invalid argument/i],
  [
    "no-thinking-setting",
    /thinking\.(type|adaptive|disabled)|(adaptive|disabled?)\W+thinking|thinking\W+(is|input tag|extra)/i,
  ],
  ["no-reasoning-back", /reasoning(?!.effort)|thinking|extra_content|encrypted.content|signature|\brs_/i],
  ["names-start-with-a-letter", /invalid function name|start with a letter/i],
  ["nine-character-ids", /(call|tool.use)[ ._]?ids?\b|tool_calls\W+\d+\W+id\b/i],
  ["no-system-role", /system (role|message|prompt)|developer instruction|support\W+system|roles must alternate/i],
] as const;

type Quirk = (typeof SIGNS)[number][0];
export type Quirks = ReadonlySet<Quirk>;

/** All that a server's refusals have shown a request must do without, or do otherwise. */
export interface Workarounds {
  readonly quirks: Quirks;
  readonly refusedReasoning: RefusedReasoning;
}

/** Forcing is refused in too many different words to list, so these are tried after any refusal. */
const LAST_RESORT: readonly Quirk[] = ["no-required-choice", "no-named-choice"];

/** Returns the quirks that may explain a server's error, likeliest first. */
export function suggestQuirks({ kind, serverText }: RequestError): Quirk[] {
  const named = SIGNS.filter(([, sign]) => sign.test(serverText)).map(([quirk]) => quirk);
  if (kind === "refused") return [...named, ...LAST_RESORT];
  // Routers answer 404, and local servers 500, for a field that they cannot honour.
  return (kind === "not_found" || kind === "broken") && /support|cannot|must/i.test(serverText) ? named : [];
}
