import { NO_BUS, NO_CHILDREN, TASK_PREFIX, toOneLine, type Access } from "@ancalagon/contracts";
import type { Role } from "@ancalagon/profiles";
import { callTool, checkEvidence, SUBMIT, type GatedTool, type ToolContext, type Workspace } from "@ancalagon/tools";
import { digestAccess, digestOutput } from "../stored/digest.ts";
import { abridgeOutput } from "../stored/format-1.ts";
import type { SavedAnswer, SavedCall } from "../stored/schemas.ts";

type AskContext = Pick<ToolContext, "task" | "goal" | "input" | "workspace" | "signal">;

/** This is a saved call, with its tool as the role that made it has it today. */
interface CallToRepeat extends SavedCall {
  readonly by: "own" | "reviewers";
  readonly gated: GatedTool | undefined;
  readonly needsApproval: boolean | undefined;
}

/** Returns the tool of a call, unless running it again would have an effect or need approval. */
const findHarmlessTool = ({ gated, needsApproval }: CallToRepeat) =>
  gated?.tool.effect === "none" && !needsApproval ? gated : undefined;

const describeEffect = ({ by, name }: CallToRepeat) =>
  `${by === "own" ? "it" : "its reviewer"} called ${name}, which cannot be run again just to compare`;

const describeNewOutput = (call: CallToRepeat) =>
  `${call.by === "own" ? "" : "its reviewer's "}${call.name} ${toOneLine(call.arguments, 200)} now gives something else`;

/** Tests a saved answer against today's files, by making its model's and its reviewer's calls again with no model. */
export function openRecheck(saved: SavedAnswer, role: Role, reviewer: Role | undefined, context: AskContext) {
  const bind = (call: SavedCall, by: CallToRepeat["by"], maker: Role | undefined): CallToRepeat => {
    return { ...call, by, gated: maker?.tools.get(call.name), needsApproval: maker?.approve.includes(call.name) };
  };
  const calls = [
    ...saved.calls.map((call) => bind(call, "own", role)),
    ...saved.reviewed.map((call) => bind(call, "reviewers", reviewer)),
  ];
  const id = `recheck-${context.task}`;
  const alone = { bus: NO_BUS, children: NO_CHILDREN, newsThrough: 0, rounds: [] };
  const ctx = { ...context, ...alone, read: saved.read.map(({ path }) => path), callId: id, effectId: id };

  /** Makes a call again. Returns whether its output is the same, and what it opened and found. */
  async function repeat(gated: GatedTool, call: SavedCall) {
    const accesses: Omit<Access, "agent" | "ts">[] = [];
    const opened: string[] = [];
    const workspace: Workspace = {
      ...ctx.workspace,
      record: (access) => void accesses.push(access),
      existing(path, kind) {
        opened.push(path);
        return ctx.workspace.existing(path, kind);
      },
    };
    const { text, status } = await callTool(gated, call.arguments, { ...ctx, workspace, tool: call.name });
    return { isSame: digestOutput(abridgeOutput(saved, call, text)) === call.output, status, opened, accesses };
  }

  /**
   * Says why the answer may no longer hold, if it may not. When each call gives what it gave before, a model would have just
   * the same conversation. That covers whatever any tool read, listed, searched or failed to find. Then the answer meets its
   * quotes and its gates once more.
   */
  async function findDoubt(): Promise<string | undefined> {
    for (const call of calls) {
      const gated = findHarmlessTool(call);
      if (!gated) return describeEffect(call);
      if (!(await repeat(gated, call)).isSame) return describeNewOutput(call);
    }
    const quote = (await checkEvidence(saved.answer, ctx.workspace)).find(({ status }) => status !== "intact");
    if (quote) return `its quote of ${quote.evidence?.path ?? "a file"} does not match (${quote.status})`;
    const submit = role.tools.get(SUBMIT);
    if (!submit || saved.submitted === undefined) return "its answer passed no gate";
    const output = await callTool(submit, saved.submitted, { ...ctx, tool: SUBMIT }, async () => "passed" as const);
    return output === "passed" ? undefined : `its answer is no longer accepted: ${toOneLine(output.text)}`;
  }

  /** Returns whether the ask may itself have changed a path. To ask again for that would only repeat its effects. */
  function isOwnWork(path: string): boolean {
    const { base, writeRoots } = ctx.workspace.boundary;
    const hadEffect = calls.some(({ gated }) => gated && gated.tool.effect !== "none" && !gated.tool.harness);
    return hadEffect && writeRoots.some((root) => base.join(path).isWithin(root) || root.isWithin(base.join(path)));
  }

  async function isContradicted(gated: GatedTool, call: CallToRepeat): Promise<boolean> {
    const { isSame, status, opened, accesses } = await repeat(gated, call);
    if (isSame || accesses.some(({ path }) => isOwnWork(path))) return false;
    // A call records no access when its file is gone, or no longer has the range that it wants.
    if (status !== "ok" && !call.failed && opened.length > 0) return !opened.some(isOwnWork);
    // An output can also differ by a size, the time or a tool's wording, so what the call found must be new as well.
    return accesses.some((access) => !saved.accesses[call.by].includes(digestAccess(access)));
  }

  /**
   * Says which of the answer's reads the files now contradict, if any. `findDoubt` wants proof that an answer holds. This
   * wants proof that it does not, so it passes over each call that cannot be compared.
   */
  async function findChangedRead(): Promise<string | undefined> {
    for (const call of calls) {
      const gated = call.arguments.includes(TASK_PREFIX) ? undefined : findHarmlessTool(call);
      if (gated && (await isContradicted(gated, call))) return describeNewOutput(call);
    }
    return undefined;
  }

  return { findDoubt, isOwnWork, findChangedRead };
}
