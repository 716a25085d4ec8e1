import { setImmediate } from "node:timers/promises";
import { toContract, type ContractLike } from "@ancalagon/contracts";
import * as v from "valibot";
import { makeAskBottomUp } from "./bottom-up.ts";
import { describeContracts, type AskReply, type Traversal, type Walk } from "./define.ts";
import { makeFileCalls } from "./file-calls.ts";
import {
  AskExtras,
  Selection,
  SettledAsk,
  type AskRequest,
  type FileRequest,
  type ServeWalk,
  type WalkResponse,
} from "./protocol.ts";

const MOST_FAULTS = 10;

/** Returns `value` as its contract parses it, or throws. It goes through JSON first, as it would to be stored. */
export function parseStrictly<T>(contract: ContractLike<T>, value: unknown, what: string): T {
  const parsed = toContract(contract).parse(value === undefined ? value : JSON.parse(JSON.stringify(value)));
  if (parsed.kind === "valid") return parsed.value;
  const { faults } = parsed;
  const more = faults.length > MOST_FAULTS ? `; and ${faults.length - MOST_FAULTS} more` : "";
  throw new TypeError(`${what} breaks its contract: ${faults.slice(0, MOST_FAULTS).join("; ")}${more}`);
}

/**
 * Serves a walk's requests in an order that depends on nothing but the walk. Reads go first, one at a time. Once the walk
 * can get no further without a model, all its asks go out as one round, and their replies arrive together.
 */
function makeScheduler(serve: ServeWalk, fail: (error: unknown) => void) {
  const reads: { request: FileRequest; resolve: (response: WalkResponse) => void }[] = [];
  const asks: { asked: AskRequest; resolve: (settled: SettledAsk) => void }[] = [];
  let open = 0;
  let isPumping = false;

  // This is apart from `pump`, which would otherwise keep each response in memory while the walk works on it.
  async function serveNext(): Promise<void> {
    const read = reads.shift();
    if (read) return read.resolve(await serve(read.request));
    const round = asks.splice(0);
    const { value } = await serve({ op: "ask", asks: round.map(({ asked }) => asked) });
    v.parse(v.array(SettledAsk), value).forEach((settled, index) => round[index]?.resolve(settled));
  }

  async function pump(): Promise<void> {
    for (await setImmediate(); reads.length + asks.length > 0; await setImmediate()) await serveNext();
    isPumping = false;
  }

  function enqueue<T>(add: (resolve: (value: T) => void) => void): Promise<T> {
    open++;
    if (!isPumping) pump().catch(fail);
    isPumping = true;
    return new Promise(add).finally(() => open--);
  }

  return {
    read: (request: FileRequest) => enqueue<WalkResponse>((resolve) => reads.push({ request, resolve })),
    ask: (asked: AskRequest) => enqueue<SettledAsk>((resolve) => asks.push({ asked, resolve })),
    open: () => open,
  };
}

/** Runs a traversal's walk from the top, on an input that has been checked. The same code runs in the sandbox and out. */
export async function driveWalk(traversal: Traversal, input: unknown, serve: ServeWalk): Promise<void> {
  const stopped = Promise.withResolvers<never>();
  const queue = makeScheduler(serve, stopped.reject);
  const touchpoints = new Map(
    Object.keys(traversal.touchpoints ?? {}).map((name) => [name, traversal.touchpoints?.[name]]),
  );
  const rejected: { task: string; reason: string }[] = [];
  // A placeholder may break its contract, as it does any pattern. From then on, a broken contract is not the walk's fault.
  let hasBadPlaceholder = false;
  const fit = (contract: ContractLike, value: unknown, what: string) =>
    hasBadPlaceholder && toContract(contract).parse(value).kind === "invalid"
      ? value
      : parseStrictly(contract, value, what);

  function parseReply(contract: ContractLike, settled: SettledAsk): AskReply {
    if (settled.kind === "unanswered") return { kind: "unanswered", reason: settled.reason };
    const parsed = toContract(contract).parse(settled.answer);
    if (parsed.kind === "valid") return { kind: "answered", answer: parsed.value };
    hasBadPlaceholder ||= settled.kind === "placeholder";
    if (settled.kind === "placeholder") return { kind: "answered", answer: settled.answer };
    const reason = `its answer breaks the contract: ${parsed.faults.join("; ")}`;
    rejected.push({ task: settled.task, reason });
    return { kind: "unanswered", reason };
  }

  // This is not async, so that a mistake in the call is thrown from the line that made it.
  function ask(touchpoint: string, given: unknown, more?: AskExtras): Promise<AskReply> {
    const point = touchpoints.get(touchpoint);
    if (!point)
      throw new TypeError(`There is no touch point ${touchpoint}, only: ${[...touchpoints.keys()].join(", ")}`);
    const value = fit(point.input, given, `The input of ${touchpoint}`);
    const show = parseStrictly(v.array(Selection), point.show?.(value) ?? [], `What ${touchpoint} shows`);
    const extras =
      more && parseStrictly(v.strictObject(AskExtras.entries), more, `The third argument of an ask of ${touchpoint}`);
    const asked = { ...extras, touchpoint, input: value, show: [...show, ...(extras?.show ?? [])] };
    return queue.ask(asked).then((settled) => parseReply(point.answer, settled));
  }

  const walk: Walk = {
    ...makeFileCalls(queue.read),
    ask,
    askAll: (touchpoint, inputs) => Promise.all(inputs.map((given) => ask(touchpoint, given))),
    askBottomUp: makeAskBottomUp(ask),
  };
  await serve({ op: "declare", contracts: describeContracts(traversal) });
  const answer = await Promise.race([stopped.promise, traversal.walk(input, walk)]);
  if (queue.open() > 0) throw new Error(`walk returned with ${queue.open()} of its reads and asks not awaited`);
  await serve({ op: "answer", answer: fit(traversal.answer, answer, "What walk returned"), rejected });
}
