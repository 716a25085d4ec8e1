import { callsIn, parseJson } from "@ancalagon/contracts";
import { openTaskFolder } from "@ancalagon/store";
import * as v from "valibot";
import type { Verdict } from "../core/hook.ts";
import type { ToolContext } from "../core/tool.ts";
import { submittedAnswer } from "../tasks/submit-tools.ts";
import { evidenceIn } from "./find-evidence.ts";

const REASON =
  "the answer has no evidence. Add a quote for each claim, with its file and lines. " +
  "If there is truly nothing to quote, submit it again as it is, and it will be marked as having none.";

function lacksEvidence(args: string): boolean {
  const parsed = parseJson(v.unknown(), args);
  return parsed.kind === "valid" && evidenceIn(parsed.value).length === 0;
}

/** A gate for either submit tool: it refuses the first answer that has no evidence, unless no turn is left to mend it. */
export function asksForEvidence(value: unknown, ctx: ToolContext): Verdict<never> {
  if (evidenceIn(submittedAnswer(value, ctx)).length > 0) return { kind: "accept" };
  const { fs, taskDir } = ctx.workspace;
  const replies = openTaskFolder(fs, taskDir)
    .transcript.read()
    .filter((message) => message.role === "assistant");
  const earlier = replies.slice(0, -1).flatMap(callsIn);
  const wasAsked = earlier.some((call) => call.name === ctx.tool && lacksEvidence(call.arguments));
  return wasAsked || replies.at(-1)?.forced ? { kind: "accept" } : { kind: "refuse", reason: REASON };
}
