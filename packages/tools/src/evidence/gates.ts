import { counted } from "@ancalagon/contracts";
import { submittedAnswer } from "../tasks/submit-tools.ts";
import type { Verdict } from "../core/hook.ts";
import type { ToolContext } from "../core/tool.ts";
import { checkEvidence, type Checked } from "./check-evidence.ts";
import { describeRange } from "./range.ts";

function describe({ at, evidence, fault, actual }: Checked): string {
  const place = evidence ? ` (${evidence.path}, ${describeRange(evidence)})` : "";
  const real = actual === undefined ? [] : ["  The range holds:", ...actual.split("\n").map((line) => `  |${line}`)];
  const hint = actual?.includes("\uFFFD")
    ? ["  If you read it with an encoding, give the Evidence that encoding."]
    : [];
  return [`- ${at}${place}: ${fault}`, ...real, ...hint].join("\n");
}

/** A gate for either submit tool: the quote of every Evidence in the answer must lie within its range of its file. */
export async function evidenceResolves(value: unknown, ctx: ToolContext): Promise<Verdict<never>> {
  const checked = await checkEvidence(submittedAnswer(value, ctx), ctx.workspace);
  const faulty = checked.filter(({ status }) => status !== "intact");
  if (faulty.length === 0) return { kind: "accept" };
  const reason = [
    `${faulty.length} of ${counted(checked.length, "quote")} did not match. ` +
      "Copy each exactly, without line numbers, or drop the claim; then submit again.",
    ...faulty.map(describe),
  ].join("\n");
  return { kind: "refuse", reason };
}
