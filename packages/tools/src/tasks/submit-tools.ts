import {
  isRecord,
  listFaults,
  normaliseHypothesis,
  parseGivenJson,
  Receipt,
  Forbidden,
  toJson,
  toOneLine,
  type Contract,
  type ContractLike,
} from "@ancalagon/contracts";
import * as v from "valibot";
import { Path } from "../core/argument-schemas.ts";
import { defineHarnessTool } from "../core/define-tool.ts";
import { Finish, type Tool, type ToolContext } from "../core/tool.ts";
import { acceptEvidence } from "../evidence/accept-evidence.ts";
import { decodeExactly } from "../files/codec.ts";
import { readWholeFile } from "../files/file-content.ts";
import { ANSWER_FILE } from "../workspace/workspace.ts";
import { findUncollected, findWorking, listChildNames } from "./children.ts";

export const SUBMIT = "submit_answer";
export const SUBMIT_AS_FILE = "submit_answer_as_file";

const ACCEPTED = "Your answer is accepted.";

/** Refuses while an awaited child is working or uncollected. */
async function requireChildrenSettled(ctx: ToolContext): Promise<void> {
  const children = (await ctx.children.list()).filter((child) => child.awaited);
  const [busy, waiting] = [findWorking(children), findUncollected(children)];
  const reasons = [
    ...(busy.length > 0 ? [`Still working: ${listChildNames(busy)}. Call idle to wait.`] : []),
    ...(waiting.length > 0 ? [`Not yet collected: ${listChildNames(waiting)}. Call collect_task.`] : []),
  ];
  if (reasons.length > 0) throw new Forbidden(`You cannot answer before your tasks are in. ${reasons.join(" ")}`);
}

function summarise(answer: unknown): string {
  const prose = isRecord(answer) ? (answer.summary ?? answer.text) : answer;
  return toOneLine(typeof prose === "string" ? prose : toJson(answer));
}

/** Makes `submit_answer`, whose arguments are the answer. */
export function defineSubmitAnswer(answer: Contract): Tool {
  return defineHarnessTool("free", {
    name: SUBMIT,
    description: "Give your final answer. It is checked; if it is refused, mend it and submit again.",
    input: answer,
    async run(value, ctx) {
      await requireChildrenSettled(ctx);
      await acceptEvidence(value, ctx.workspace);
      return new Finish(ACCEPTED, { kind: "completed", summary: summarise(value), value });
    },
  });
}

const FileAnswer = v.object({
  status: v.pipe(v.string(), v.description('"complete", or "partial" if something is missing')),
  summary: v.pipe(v.string(), v.description("What the file says, in a sentence or two")),
  path: v.pipe(Path, v.description("The JSON file that holds your answer")),
});

type FileAnswer = v.InferOutput<typeof FileAnswer>;

function readAnswerFile(answer: ContractLike, path: string, { workspace }: ToolContext) {
  const place = workspace.existing(path, "file");
  const { text } = decodeExactly(readWholeFile(workspace, place), place.shown);
  const parsed = parseGivenJson(answer, text);
  if (parsed.kind === "valid") return { text, value: parsed.value };
  throw new Forbidden(`${path} is not a valid answer. Mend these and submit again:\n${listFaults(parsed.faults)}`);
}

/** Keeps a number that parsing would round as it was written. */
function keepDigits(_: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  return typeof value === "number" && source.length > 15 ? JSON.rawJSON(source) : value;
}

/** Makes `submit_answer_as_file`. The task's folder keeps a copy of the file as it was checked. */
export function defineSubmitAnswerAsFile(answer: Contract): Tool<FileAnswer> {
  return defineHarnessTool("free", {
    name: SUBMIT_AS_FILE,
    description:
      "Give your final answer as a JSON file. It is checked; if it is refused, mend the file and submit again.",
    input: FileAnswer,
    async run(value, ctx) {
      await requireChildrenSettled(ctx);
      const { text } = readAnswerFile(answer, value.path, ctx);
      const { workspace } = ctx;
      const copy = workspace.writable(ANSWER_FILE).real;
      const content: unknown = JSON.parse(text, keepDigits);
      const isMended = await acceptEvidence(content, workspace);
      workspace.fs.write(copy, isMended ? `${JSON.stringify(content, null, 2)}\n` : text);
      return new Finish(ACCEPTED, { kind: "completed", summary: toOneLine(value.summary), value, file: copy.name });
    },
  });
}

/** Gives a hook on either submit tool the answer itself, read from its file if that is how it came. */
export function submittedAnswer(value: unknown, ctx: ToolContext): unknown {
  const isFile = ctx.tool === SUBMIT_AS_FILE && v.is(FileAnswer, value);
  return isFile ? readAnswerFile(v.unknown(), value.path, ctx).value : value;
}

export const submitReceipt = defineHarnessTool("free", {
  name: "submit_receipt",
  description: "End this round by saying what you tried. Code then measures it, and tells you the verdict.",
  input: Receipt,
  async run(receipt, ctx) {
    await requireChildrenSettled(ctx);
    const hypothesis = normaliseHypothesis(receipt.hypothesis);
    const earlier = ctx.rounds.find(
      (round) => round.receipt && normaliseHypothesis(round.receipt.hypothesis) === hypothesis,
    );
    if (earlier)
      throw new Forbidden(`Round ${earlier.number} tried that, and a repeat does not count. Try something new.`);
    return new Finish("Your receipt is recorded.", { kind: "idling", summary: "it submitted a receipt", receipt });
  },
});
