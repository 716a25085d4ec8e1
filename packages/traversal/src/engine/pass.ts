import { createHash } from "node:crypto";
import { isRecord } from "@ancalagon/contracts";
import type { Asked, Contracts, Misfit, Settled, Touchpoint, Walker } from "../program/protocol.ts";
import type { Territory } from "./traversal-files.ts";

/** One distinct question. */
export interface Ask extends Asked {
  /** The name of its task. It comes from the touch point's name, the input and the ranges, so it is the same in every run. */
  readonly task: string;
  readonly contract: Touchpoint;
}

/** A digest of JSON that ignores the order of keys. */
export function digest(value: unknown): string {
  const sorted = (_: string, item: unknown) =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).toSorted(([a], [b]) => (a < b ? -1 : 1))) : item;
  return createHash("sha256")
    .update(JSON.stringify(value, sorted) ?? "")
    .digest("hex")
    .slice(0, 16);
}

/** Replies to the asks of one round that are new to this pass, in their order. Undefined means that some must be waited for. */
export type Settle = (asks: readonly Ask[], round: number) => Promise<readonly Settled[] | undefined>;

/** A walk that reached its end. */
export interface Walked {
  readonly contracts: Contracts;
  readonly answer: unknown;
  /** In the order in which they were first asked. */
  readonly replies: readonly (Settled & { readonly ask: Ask })[];
  readonly rounds: number;
}

export interface PassOptions {
  readonly walker: Walker;
  readonly territory: Territory;
  readonly settle: Settle;
  /** In place of those that the walk declares. */
  readonly contracts?: Contracts;
}

const WAITING = new Error("The walk has asks pending.");

function identify(asked: Asked, contracts: Contracts | undefined): Ask {
  const { touchpoint } = asked;
  const contract = Object.entries(contracts?.touchpoints ?? {}).find(([name]) => name === touchpoint)?.[1];
  // The name becomes part of a folder's, and it came from the program.
  if (!contract || !/^\w{1,40}$/.test(touchpoint)) throw new Error(`The touch point ${touchpoint} was not declared.`);
  return { ...asked, contract, task: `${touchpoint}-${digest(asked)}` };
}

/** Runs a walk once from the top. Gives undefined if it stopped at asks that are pending, and throws its fault. */
export async function pass({ walker, territory, settle, contracts }: PassOptions): Promise<Walked | undefined> {
  const replies = new Map<string, Walked["replies"][number]>();
  let rounds = 0;
  let answer: unknown;

  async function round(asked: readonly Asked[]): Promise<unknown> {
    const asks = asked.map((one) => identify(one, contracts));
    const fresh = [...new Map(asks.map((ask) => [ask.task, ask])).values()].filter(({ task }) => !replies.has(task));
    const settled = fresh.length === 0 ? [] : await settle(fresh, ++rounds);
    if (!settled) throw WAITING;
    for (const [index, ask] of fresh.entries()) if (settled[index]) replies.set(ask.task, { ...settled[index], ask });
    return asks.map(({ task }) => ({ ...replies.get(task), ask: undefined }));
  }

  function retract({ task, reason }: Misfit): void {
    const ask = replies.get(task)?.ask;
    if (ask) replies.set(task, { kind: "unanswered", task, reason, ask });
  }

  try {
    await walker(async (request) => {
      if (request.op === "ask") return { value: await round(request.asks) };
      if (request.op === "declare") contracts ??= request.contracts;
      else if (request.op !== "answer") return territory.serve(request);
      else {
        answer = request.answer;
        request.misfits.forEach(retract);
      }
      return {};
    });
  } catch (error) {
    if (error === WAITING) return undefined;
    throw error;
  }
  if (!contracts) throw new Error("The program declared no contracts.");
  return { contracts, answer, replies: [...replies.values()], rounds };
}
