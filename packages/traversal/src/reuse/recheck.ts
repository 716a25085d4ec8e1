import { gist, NO_BUS, NO_CHILDREN, TASK_PREFIX, type Access } from "@ancalagon/contracts";
import type { Role } from "@ancalagon/session";
import { mask } from "@ancalagon/store";
import { callTool, checkEvidence, SUBMIT, type GatedTool, type ToolContext, type Workspace } from "@ancalagon/tools";
import type { Memory, Call } from "../stored/schemas.ts";
import { digestOfAccess, digestOfOutput, withoutSizes } from "./saved-answers.ts";

/** An ask as it would be made now. */
export interface Occasion extends Pick<ToolContext, "task" | "goal" | "input" | "workspace" | "signal" | "read"> {
  readonly role: Role;
  readonly reviewer: Role | undefined;
  readonly secrets: readonly string[];
}

/** A remembered call, with the role that made it. */
interface Look {
  readonly call: Call;
  readonly role: Role | undefined;
  readonly isReviewers: boolean;
}

function contextFor({ task, goal, input, workspace, signal, read }: Occasion, tool: string): ToolContext {
  const id = `recheck-${task}`;
  const alone = { bus: NO_BUS, children: NO_CHILDREN, newsThrough: 0, rounds: [] };
  return { task, goal, input, workspace, signal, read, tool, callId: id, effectId: id, ...alone };
}

function listLooks({ calls, reviewed = [] }: Memory, { role, reviewer }: Occasion): Look[] {
  return [
    ...calls.map((call) => ({ call, role, isReviewers: false })),
    ...reviewed.map((call) => ({ call, role: reviewer, isReviewers: true })),
  ];
}

/** Returns the tool of a call, unless running it again would have an effect or need approval. */
function findHarmlessTool({ call, role }: Look): GatedTool | undefined {
  const gated = role?.tools.get(call.name);
  return gated?.tool.effect === "none" && !role?.approve.includes(call.name) ? gated : undefined;
}

/** Makes a call again. Returns the digest of its output, in the form that `memory` has, and what it opened and found. */
async function callAgain(gated: GatedTool, call: Call, memory: Memory, occasion: Occasion) {
  const accesses: Omit<Access, "agent" | "ts">[] = [];
  const opened: string[] = [];
  const workspace: Workspace = {
    ...occasion.workspace,
    record: (access) => void accesses.push(access),
    existing(path, kind) {
      opened.push(path);
      return occasion.workspace.existing(path, kind);
    },
  };
  const ctx = contextFor({ ...occasion, workspace }, call.name);
  const { text, status } = await callTool(gated, call.arguments, ctx);
  const shown = mask(occasion.secrets, text);
  const isSizeBlind = memory.reviewed === undefined && call.name === "list_dir";
  return {
    output: digestOfOutput(isSizeBlind ? withoutSizes(shown) : shown),
    isError: status !== "ok",
    opened,
    accesses,
  };
}

const describeEffect = ({ call, isReviewers }: Look) =>
  `${isReviewers ? "its reviewer" : "it"} called ${call.name}, which cannot be run again just to compare`;

const describeChange = ({ call, isReviewers }: Look) =>
  `${isReviewers ? "its reviewer's " : ""}${call.name} ${gist(call.arguments, 200)} now gives something else`;

/**
 * Why a remembered answer may no longer hold, if it may not. The model's calls are made again, with no model: when each
 * gives what it gave before, a model would have just the same conversation. That covers whatever any tool read, listed,
 * searched or failed to find. The same goes for its reviewer. Then the answer meets its quotes and its gates once more.
 */
export async function recheck(memory: Memory, occasion: Occasion): Promise<string | undefined> {
  for (const look of listLooks(memory, occasion)) {
    const { call } = look;
    const gated = findHarmlessTool(look);
    if (!gated) return describeEffect(look);
    if ((await callAgain(gated, call, memory, occasion)).output !== call.output) return describeChange(look);
  }
  const quote = (await checkEvidence(memory.answer, occasion.workspace)).find(({ status }) => status !== "intact");
  if (quote) return `its quote of ${quote.evidence?.path ?? "a file"} does not match (${quote.status})`;

  const submit = occasion.role.tools.get(SUBMIT);
  if (!submit || memory.submitted === undefined) return "its answer passed no gate";
  const output = await callTool(submit, memory.submitted, contextFor(occasion, SUBMIT), () =>
    Promise.resolve("passed" as const),
  );
  return output === "passed" ? undefined : `its answer is no longer accepted: ${gist(output.text)}`;
}

/** Returns a test of whether an ask may itself have changed a path. To ask again for that would only repeat its effects. */
export function makeOwnWorkTest(memory: Memory, occasion: Occasion): (path: string) => boolean {
  const { base, writeRoots } = occasion.workspace.boundary;
  const hadEffect = listLooks(memory, occasion).some(({ call, role }) => {
    const tool = role?.tools.get(call.name)?.tool;
    return tool !== undefined && tool.effect !== "none" && !tool.harness;
  });
  const overlaps = (path: string) =>
    writeRoots.some((root) => base.join(path).isWithin(root) || root.isWithin(base.join(path)));
  return (path) => hadEffect && overlaps(path);
}

/** Returns whether the files now contradict what one call gave. */
async function isContradicted(gated: GatedTool, { call, isReviewers }: Look, memory: Memory, occasion: Occasion) {
  const { output, isError, opened, accesses } = await callAgain(gated, call, memory, occasion);
  if (output === call.output) return false;
  const isOwnWork = makeOwnWorkTest(memory, occasion);
  if (accesses.some(({ path }) => isOwnWork(path))) return false;
  // A call records no access when its file is gone, or no longer has the range that it wants.
  if (isError && !call.failed && opened.length > 0) return !opened.some(isOwnWork);
  // An output can also differ by a size, the time or a tool's wording, so what the call found must be new as well.
  const recorded = memory.accesses?.[isReviewers ? "reviewers" : "own"] ?? [];
  return accesses.some((access) => !recorded.includes(digestOfAccess(access)));
}

/**
 * Says which of an answer's reads the files now contradict, if any. `recheck` wants proof that an answer holds. This wants
 * proof that it does not, so it passes over each call that cannot be compared.
 */
export async function findChangedRead(memory: Memory, occasion: Occasion): Promise<string | undefined> {
  for (const look of listLooks(memory, occasion)) {
    const gated = findHarmlessTool(look);
    if (!gated || look.call.arguments.includes(TASK_PREFIX)) continue;
    if (await isContradicted(gated, look, memory, occasion)) return describeChange(look);
  }
  return undefined;
}
