import { formatCount, isRecord, isRefusal, listCalls, parseJson } from "@ancalagon/contracts";
import { openTaskFolder } from "@ancalagon/store";
import * as v from "valibot";
import type { Verdict } from "../core/hook.ts";
import type { ToolContext } from "../core/tool.ts";
import { submittedAnswer } from "../tasks/submit-tools.ts";
import { checkEvidence, type CheckedEvidence } from "./check-evidence.ts";
import { findEvidence } from "./find-evidence.ts";
import { describeRange } from "./range.ts";

// Each gate is a hook for either submit tool.

const ACCEPT: Verdict<never> = { kind: "accept" };

const refuse = (...lines: string[]): Verdict<never> => ({ kind: "refuse", reason: lines.join("\n") });

/** Says what is wrong with one quote, and what its range holds. */
export function describeMismatch({ at, evidence, fault, actual }: CheckedEvidence): string {
  const place = evidence ? ` (${evidence.path}, ${describeRange(evidence)})` : "";
  const lines = [`- ${at}${place}: ${fault}`];
  if (actual !== undefined) lines.push("  The range holds:", ...actual.split("\n").map((line) => `  |${line}`));
  if (actual?.includes("\uFFFD")) lines.push("  If you read it with an encoding, give the Evidence that encoding.");
  return lines.join("\n");
}

/** Refuses an answer unless the quote of every Evidence in it lies within its range of its file. */
export async function evidenceResolves(value: unknown, ctx: ToolContext): Promise<Verdict<never>> {
  const checked = await checkEvidence(submittedAnswer(value, ctx), ctx.workspace);
  const faulty = checked.filter(({ status }) => status !== "intact");
  if (faulty.length === 0) return ACCEPT;
  const count = `${faulty.length} of ${formatCount(checked.length, "quote")} did not match.`;
  const advice = "Copy each exactly, without line numbers, or drop the claim; then submit again.";
  return refuse(`${count} ${advice}`, faulty.map(describeMismatch).join("\n"));
}

function lacksEvidence(args: string): boolean {
  const parsed = parseJson(v.unknown(), args);
  return parsed.kind === "valid" && findEvidence(parsed.value).length === 0;
}

/** Refuses the first answer that has no evidence, unless no turn is left to mend it. */
export function asksForEvidence(value: unknown, ctx: ToolContext): Verdict<never> {
  if (findEvidence(submittedAnswer(value, ctx)).length > 0) return ACCEPT;
  const { transcript } = openTaskFolder(ctx.workspace.fs, ctx.workspace.taskDir);
  const messages = transcript.read();
  // Each follow-up is asked for its own evidence.
  const start = messages.findLastIndex((message) => message.role === "user" && message.follow_up) + 1;
  const replies = messages.slice(start).filter((message) => message.role === "assistant");
  const earlier = replies.slice(0, -1).flatMap(listCalls);
  const wasAsked = earlier.some((call) => call.name === ctx.tool && lacksEvidence(call.arguments));
  if (wasAsked || replies.at(-1)?.forced) return ACCEPT;
  return refuse(
    "the answer has no evidence. Add a quote for each claim, with its file and lines. " +
      "If there is truly nothing to quote, submit it again as it is, and it will be marked as having none.",
  );
}

function findPathFaults(cited: unknown, { workspace }: ToolContext): string[] {
  const path = isRecord(cited) ? cited.path : cited;
  if (typeof path !== "string") return [`${JSON.stringify(cited)} is not a path.`];
  try {
    workspace.existing(path, "file");
    return [];
  } catch (error) {
    if (isRefusal(error)) return [error.message];
    throw error;
  }
}

/** Refuses an answer unless each of its `files`, a path or `{ path }`, is a file inside the roots. */
export function citedFilesExist(value: unknown, ctx: ToolContext): Verdict<never> {
  const answer = submittedAnswer(value, ctx);
  const files = isRecord(answer) ? answer.files : undefined;
  if (!Array.isArray(files)) return refuse("the answer must list what it cites in `files`.");
  const faults = files.flatMap((cited) => findPathFaults(cited, ctx));
  if (faults.length === 0) return ACCEPT;
  return refuse("cite only files that exist, by the paths that read_file takes.", faults.join("\n"));
}
