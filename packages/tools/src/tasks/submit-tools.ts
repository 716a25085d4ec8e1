import { gist, isRecord, jsonOf, parseGivenJson, Refusal, type Contract } from "@ancalagon/contracts";
import * as v from "valibot";
import { acceptEvidence } from "../evidence/accept-evidence.ts";
import { Path, textOf } from "../files/file-content.ts";
import { listFaults } from "../core/call-tool.ts";
import { Finish, type Tool, type ToolContext } from "../core/tool.ts";
import { ANSWER_FILE } from "../workspace/workspace.ts";
import { harnessTool } from "./harness-tool.ts";
import { namesOf, uncollected, working } from "./child-tools.ts";

export const SUBMIT = "submit_answer";
export const SUBMIT_AS_FILE = "submit_answer_as_file";

const ACCEPTED = "Your answer is accepted.";

/** Refuses while an awaited child is working or uncollected. */
export async function requireChildrenSettled(ctx: ToolContext): Promise<void> {
  const children = (await ctx.children.list()).filter((child) => child.awaited);
  const [busy, waiting] = [working(children), uncollected(children)];
  const reasons = [
    ...(busy.length > 0 ? [`Still working: ${namesOf(busy)}. Call idle to wait.`] : []),
    ...(waiting.length > 0 ? [`Not yet collected: ${namesOf(waiting)}. Call collect_task.`] : []),
  ];
  if (reasons.length > 0) throw new Refusal(`You cannot answer before your tasks are in. ${reasons.join(" ")}`);
}

function summaryOf(answer: unknown): string {
  const prose = isRecord(answer) ? (answer.summary ?? answer.text) : answer;
  return gist(typeof prose === "string" ? prose : jsonOf(answer));
}

/** `submit_answer`, whose arguments are the answer. */
export function submitAnswer(answer: Contract): Tool {
  return harnessTool("free", {
    name: SUBMIT,
    description: "Give your final answer. It is checked; if it is refused, mend it and submit again.",
    input: answer,
    async run(value, ctx) {
      await requireChildrenSettled(ctx);
      await acceptEvidence(value, ctx.workspace);
      return new Finish(ACCEPTED, { kind: "completed", summary: summaryOf(value), value });
    },
  });
}

const FileAnswer = v.object({
  status: v.pipe(v.string(), v.description('"complete", or "partial" if something is missing')),
  summary: v.pipe(v.string(), v.description("What the file says, in a sentence or two")),
  path: v.pipe(Path, v.description("The JSON file that holds your answer")),
});

/** The arguments of `submit_answer_as_file`, and the value of its outcome. */
export type FileAnswer = v.InferOutput<typeof FileAnswer>;

function checkedFile(answer: Contract, path: string, { workspace }: ToolContext): { text: string; value: unknown } {
  const text = textOf(workspace, workspace.existing(path, "file"));
  const parsed = parseGivenJson(answer, text);
  if (parsed.kind === "valid") return { text, value: parsed.value };
  throw new Refusal(`${path} is not a valid answer. Mend these and submit again:\n${listFaults(parsed.faults)}`);
}

/** Keeps a number that parsing would round as it was written. */
function keepDigits(_: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  return typeof value === "number" && source.length > 15 ? JSON.rawJSON(source) : value;
}

/** `submit_answer_as_file`. The task's folder keeps a copy of the file as it was checked. */
export function submitAnswerAsFile(answer: Contract): Tool<FileAnswer> {
  return harnessTool("free", {
    name: SUBMIT_AS_FILE,
    description:
      "Give your final answer as a JSON file. It is checked; if it is refused, mend the file and submit again.",
    input: FileAnswer,
    async run(value, ctx) {
      await requireChildrenSettled(ctx);
      const { text } = checkedFile(answer, value.path, ctx);
      const { workspace } = ctx;
      const copy = workspace.writable(ANSWER_FILE).real;
      const content: unknown = JSON.parse(text, keepDigits);
      const isMended = await acceptEvidence(content, workspace);
      workspace.fs.write(copy, isMended ? `${JSON.stringify(content, null, 2)}\n` : text);
      return new Finish(ACCEPTED, { kind: "completed", summary: gist(value.summary), value, file: copy.name });
    },
  });
}

/** For a hook on either submit tool: the answer itself, read from its file if that is how it came. */
export function submittedAnswer(value: unknown, ctx: ToolContext): unknown {
  if (ctx.tool !== SUBMIT_AS_FILE || !v.is(FileAnswer, value)) return value;
  return checkedFile({ jsonSchema: {}, parse: (content) => ({ kind: "valid", value: content }) }, value.path, ctx)
    .value;
}
