import { isRecord } from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import type { ToolContext } from "./tool.ts";

export type Verdict<T = unknown> =
  | { readonly kind: "accept" }
  | { readonly kind: "rewrite"; readonly value: T }
  | { readonly kind: "refuse"; readonly reason: string };

/** A hook judges a tool's checked arguments before it runs, or its output afterwards. */
// It is declared as a method so that a hook written for one tool's arguments fits a list of hooks.
export type Hook<T = unknown> = { hook(value: T, ctx: ToolContext): Verdict<T> | Promise<Verdict<T>> }["hook"];

function isVerdict(value: unknown): value is Verdict {
  if (!isRecord(value)) return false;
  if (value.kind === "refuse") return typeof value.reason === "string";
  return value.kind === "accept" || (value.kind === "rewrite" && "value" in value);
}

/** Returns a hook's verdict. A hook that throws or gives none refuses, so that a broken gate lets nothing through. */
export async function runHook(hook: Hook, value: unknown, ctx: ToolContext): Promise<Verdict> {
  const name = `The hook ${hook.name || `on ${ctx.tool}`}`;
  try {
    const verdict: unknown = await hook(value, ctx);
    if (isVerdict(verdict)) return verdict;
    return { kind: "refuse", reason: `${name} gave no verdict; it must return accept, rewrite or refuse.` };
  } catch (error) {
    ctx.signal.throwIfAborted();
    return { kind: "refuse", reason: `${name} failed: ${errorMessage(error)}` };
  }
}
