import type { Anthropic } from "@anthropic-ai/sdk";
import * as v from "valibot";
import { OptionalText } from "../fields.ts";

/** A block of reasoning, in the form in which it comes and in which it must go back. */
export const Thinking = v.variant("type", [
  v.object({ type: v.literal("thinking"), thinking: OptionalText, signature: OptionalText }),
  v.object({ type: v.literal("redacted_thinking"), data: v.string() }),
]) satisfies v.GenericSchema<unknown, Anthropic.ThinkingBlockParam | Anthropic.RedactedThinkingBlockParam>;
export type Thinking = v.InferOutput<typeof Thinking>;

/** What a text or a call carries: the reasoning that came just before it. */
export const CarriedThinking = v.object({ thinking: v.fallback(v.optional(v.array(Thinking), []), []) });
