import { setImmediate } from "node:timers/promises";
import { contractOf, type ContractLike } from "@ancalagon/contracts";
import * as v from "valibot";
import { contractsOf, type Reply, type Traversal, type Walk } from "./define.ts";
import { filesOver } from "./file-calls.ts";
import { Lines, Settled, type Asked, type FileRequest, type Misfit, type Response, type Serve } from "./protocol.ts";

const MOST_FAULTS = 10;

/** `value` as its contract parses it. It goes through JSON first, so that nothing passes which would not be stored. */
export function fitted<T>(contract: ContractLike<T>, value: unknown, what: string): T {
  const parsed = contractOf(contract).parse(value === undefined ? value : JSON.parse(JSON.stringify(value)));
  if (parsed.kind === "valid") return parsed.value;
  const { faults } = parsed;
  const more = faults.length > MOST_FAULTS ? `; and ${faults.length - MOST_FAULTS} more` : "";
  throw new TypeError(`${what} breaks its contract: ${faults.slice(0, MOST_FAULTS).join("; ")}${more}`);
}

/**
 * Serves a walk's requests in an order that depends on nothing but the walk. Reads go first, one at a time. Once the walk
 * can get no further without a model, all its asks go out as one round, and their replies arrive together.
 */
function schedule(serve: Serve, fail: (error: unknown) => void) {
  const reads: { request: FileRequest; resolve: (response: Response) => void }[] = [];
  const asks: { asked: Asked; resolve: (settled: Settled) => void }[] = [];
  let open = 0;
  let isPumping = false;

  async function pump(): Promise<void> {
    for (await setImmediate(); reads.length + asks.length > 0; await setImmediate()) {
      const read = reads.shift();
      if (read) {
        read.resolve(await serve(read.request));
        continue;
      }
      const round = asks.splice(0);
      const { value } = await serve({ op: "ask", asks: round.map(({ asked }) => asked) });
      v.parse(v.array(Settled), value).forEach((settled, index) => round[index]?.resolve(settled));
    }
    isPumping = false;
  }

  function enqueue<T>(add: (resolve: (value: T) => void) => void): Promise<T> {
    open++;
    if (!isPumping) pump().catch(fail);
    isPumping = true;
    return new Promise(add).finally(() => open--);
  }

  return {
    read: (request: FileRequest) => enqueue<Response>((resolve) => reads.push({ request, resolve })),
    ask: (asked: Asked) => enqueue<Settled>((resolve) => asks.push({ asked, resolve })),
    open: () => open,
  };
}

/** Runs a traversal's walk from the top, on an input that has been checked. The same code runs in the sandbox and out. */
export async function drive(traversal: Traversal, input: unknown, serve: Serve): Promise<void> {
  const stopped = Promise.withResolvers<never>();
  const queue = schedule(serve, stopped.reject);
  const touchpoints = new Map(Object.keys(traversal.touchpoints).map((name) => [name, traversal.touchpoints[name]]));
  const misfits: Misfit[] = [];
  /** Set once a placeholder has missed its contract, as it does a pattern. What is made of it then proves nothing. */
  let isMakeshift = false;
  const fit = (contract: ContractLike, value: unknown, what: string) =>
    isMakeshift && contractOf(contract).parse(value).kind === "invalid" ? value : fitted(contract, value, what);

  function replyOf(contract: ContractLike, settled: Settled): Reply {
    if (settled.kind === "unanswered") return { kind: "unanswered", reason: settled.reason };
    const parsed = contractOf(contract).parse(settled.answer);
    if (parsed.kind === "valid") return { kind: "answered", answer: parsed.value };
    isMakeshift ||= settled.kind === "placeholder";
    if (settled.kind === "placeholder") return { kind: "answered", answer: settled.answer };
    const reason = `its answer breaks the contract: ${parsed.faults.join("; ")}`;
    misfits.push({ task: settled.task, reason });
    return { kind: "unanswered", reason };
  }

  // Not async: a mistake in the call is thrown at once, from the line that made it.
  function ask(touchpoint: string, given: unknown): Promise<Reply> {
    const point = touchpoints.get(touchpoint);
    if (!point)
      throw new TypeError(`There is no touch point ${touchpoint}, only: ${[...touchpoints.keys()].join(", ")}`);
    const value = fit(point.input, given, `The input of ${touchpoint}`);
    const show = fitted(v.array(Lines), point.show?.(value) ?? [], `What ${touchpoint} shows`);
    return queue.ask({ touchpoint, input: value, show }).then((settled) => replyOf(point.answer, settled));
  }

  const walk: Walk = {
    ...filesOver(queue.read),
    ask,
    askAll: (touchpoint, inputs) => Promise.all(inputs.map((given) => ask(touchpoint, given))),
  };
  await serve({ op: "declare", contracts: contractsOf(traversal) });
  const answer = await Promise.race([stopped.promise, traversal.walk(input, walk)]);
  if (queue.open() > 0) throw new Error(`walk returned with ${queue.open()} of its reads and asks not awaited`);
  await serve({ op: "answer", answer: fit(traversal.answer, answer, "What walk returned"), misfits });
}
