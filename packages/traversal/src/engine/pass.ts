import type { AskRequest, ServeWalk, SettledAsk, TraversalContracts, WalkRequest } from "../program/protocol.ts";
import { digest } from "../stored/digest.ts";
import type { TraversalFiles } from "./traversal-files.ts";

/** An ask is one distinct question. */
export interface Ask extends AskRequest {
  /** This names its task. It comes from the touch point's name, the input and the ranges, so it is the same in every run. */
  readonly task: string;
  readonly contract: TraversalContracts["touchpoints"][string];
}

export interface WalkProgram {
  /** Runs the walk from the top, wherever its code is. It resolves once the answer has been served. */
  walk(serve: ServeWalk, signal: AbortSignal): Promise<void>;
  /** A generated program is held to the contracts that it had when it was checked, whatever it declares now. */
  readonly contracts?: TraversalContracts;
}

export interface FinishedPass {
  readonly contracts: TraversalContracts;
  readonly answer: unknown;
  /** These are in the order in which they were first asked. */
  readonly replies: readonly (SettledAsk & { readonly ask: Ask })[];
  readonly rounds: number;
}

/** Replies to the asks of one round that are new to this pass, in their order. Undefined means that some must be waited for. */
type SettleRound = (asks: readonly Ask[], round: number) => Promise<readonly SettledAsk[] | undefined>;

const WAITING = new Error("The walk has asks pending.");

function identifyAsk(request: AskRequest, contracts: TraversalContracts | undefined): Ask {
  const { touchpoint, input, show } = request;
  const contract = Object.entries(contracts?.touchpoints ?? {}).find(([name]) => name === touchpoint)?.[1];
  // The name becomes part of a folder's, and it came from the program.
  if (!contract || !/^\w{1,40}$/.test(touchpoint)) throw new Error(`The touch point ${touchpoint} was not declared.`);
  return { ...request, contract, task: `${touchpoint}-${digest({ touchpoint, input, show })}` };
}

/** Runs a walk once from the top. Returns undefined if it stopped at asks that are pending, and throws its fault. */
export async function runPass(program: WalkProgram, files: TraversalFiles, settle: SettleRound) {
  const replies = new Map<string, FinishedPass["replies"][number]>();
  let { contracts } = program;
  let rounds = 0;
  let ending: Extract<WalkRequest, { op: "answer" }> | undefined;

  async function serveRound(requests: readonly AskRequest[]): Promise<unknown> {
    const asks = requests.map((request) => identifyAsk(request, contracts));
    const fresh = [...new Map(asks.map((ask) => [ask.task, ask])).values()].filter(({ task }) => !replies.has(task));
    const settled = fresh.length === 0 ? [] : await settle(fresh, ++rounds);
    if (!settled) throw WAITING;
    for (const [index, ask] of fresh.entries()) if (settled[index]) replies.set(ask.task, { ...settled[index], ask });
    return asks.map(({ task }) => ({ ...replies.get(task), ask: undefined }));
  }

  async function serve(request: WalkRequest): ReturnType<ServeWalk> {
    if (request.op === "ask") return { value: await serveRound(request.asks) };
    if (request.op === "declare") contracts ??= request.contracts;
    else if (request.op === "answer") ending = request;
    else return files.serve(request);
    return {};
  }

  try {
    await program.walk(serve, files.signal);
  } catch (error) {
    if (error === WAITING) return undefined;
    throw error;
  }
  if (!contracts) throw new Error("The program declared no contracts.");
  for (const { task, reason } of ending?.rejected ?? []) {
    const ask = replies.get(task)?.ask;
    if (ask) replies.set(task, { kind: "unanswered", task, reason, ask });
  }
  return { contracts, answer: ending?.answer, replies: [...replies.values()], rounds } satisfies FinishedPass;
}
