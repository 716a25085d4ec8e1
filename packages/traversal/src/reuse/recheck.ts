import { NO_BUS, NO_CHILDREN, TASK_PREFIX, toOneLine, type Access } from "@ancalagon/contracts";
import type { Role } from "@ancalagon/profiles";
import { callTool, SUBMIT, type GatedTool, type ToolContext, type Workspace } from "@ancalagon/tools";
import { digestAccess, digestOutput } from "../stored/digest.ts";
import { abridgeOutput } from "../stored/format-1.ts";
import type { SavedAnswer, SavedCall } from "../stored/schemas.ts";
import { relocateJson, type Relocation } from "./relocate.ts";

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

  const isSameOutput = (call: SavedCall, text: string) =>
    digestOutput(abridgeOutput(saved, call, text)) === call.output;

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
    return { isSame: isSameOutput(call, text), text, status, opened, accesses };
  }

  /** Makes a call again where its lines now are. Returns it as it is today, if it finds what it found before. */
  async function renew(gated: GatedTool, call: CallToRepeat, { apply, moves }: Relocation) {
    const args = relocateJson(call.arguments, apply);
    const { isSame, text, status, accesses } = await repeat(gated, { ...call, arguments: args });
    const asBefore = moves.reduce(
      (output, { from, to }) => output.replaceAll(`${to}/`, from === "." ? "" : `${from}/`),
      text,
    );
    const isExact = isSame || isSameOutput(call, asBefore);
    const isFound = ({ findings }: (typeof accesses)[number]) =>
      findings !== undefined && saved.findings?.includes(findings);
    if (!isExact && !(status === "ok" && !call.failed && accesses.length > 0 && accesses.every(isFound)))
      return undefined;
    const { name, failed, by } = call;
    return {
      by,
      isExact,
      accesses,
      call: { name, arguments: args, output: digestOutput(abridgeOutput(saved, call, text)), failed },
    };
  }

  /**
   * Returns the saved calls as they are today, or why the answer may no longer hold. When each call finds what it found before,
   * a model would have the same conversation. That covers whatever any tool read, listed, searched or failed to find.
   */
  async function renewCalls(relocation: Relocation) {
    const renewed: NonNullable<Awaited<ReturnType<typeof renew>>>[] = [];
    for (const call of calls) {
      const gated = findHarmlessTool(call);
      const now = gated && (await renew(gated, call, relocation));
      if (!now) return { kind: "doubted", why: gated ? describeNewOutput(call) : describeEffect(call) } as const;
      renewed.push(now);
    }
    const { own = [], reviewers = [] } = Object.groupBy(renewed, ({ by }) => by);
    const listAccesses = (made: typeof renewed) => [
      ...new Set(made.flatMap(({ accesses }) => accesses.map(digestAccess))),
    ];
    const update = {
      calls: own.map(({ call }) => call),
      reviewed: reviewers.map(({ call }) => call),
      accesses: { own: listAccesses(own), reviewers: listAccesses(reviewers) },
      findings: renewed.flatMap(({ accesses }) => accesses.flatMap(({ findings }) => findings ?? [])),
    };
    return { kind: "renewed", update, isExact: renewed.every(({ isExact }) => isExact) } as const;
  }

  /** Puts the arguments of a submit to the role's gates once more. Returns why they are refused, if they are. */
  async function findRefusal({ submitted, read: ranges }: SavedAnswer): Promise<string | undefined> {
    const submit = role.tools.get(SUBMIT);
    if (!submit || submitted === undefined) return "its answer passed no gate";
    const read = ranges.map(({ path }) => path);
    const output = await callTool(submit, submitted, { ...ctx, read, tool: SUBMIT }, async () => "passed" as const);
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
   * Says which of the answer's reads the files now contradict, if any. `renewCalls` wants proof that an answer holds. This
   * wants proof that it does not, so it passes over each call that cannot be compared.
   */
  async function findChangedRead(): Promise<string | undefined> {
    for (const call of calls) {
      const gated = call.arguments.includes(TASK_PREFIX) ? undefined : findHarmlessTool(call);
      if (gated && (await isContradicted(gated, call))) return describeNewOutput(call);
    }
    return undefined;
  }

  return { renewCalls, findRefusal, isOwnWork, findChangedRead };
}
