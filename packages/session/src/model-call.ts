import {
  ROOT,
  type CallId,
  type Meter,
  type Model,
  type ModelFault,
  type ModelReply,
  type ModelRequest,
  type Usage,
} from "@ancalagon/contracts";

/** A model, and all that counts a call to it. */
export interface ModelCall {
  readonly id: CallId;
  readonly model: Model;
  readonly meter: Meter;
  /** Hears of the tokens that were used for anything but the reply. */
  readonly onWaste: (usage: Usage) => void;
  /** False on the first occasion that a turn is asked for, when a pause costs a root task nothing. */
  readonly isDecisive: boolean;
}

/** "barred": a limit forbade the call. A reply's call is still open in the meter, to be closed once the reply is saved. */
export type CallResult = ModelReply | ModelFault | { readonly kind: "barred"; readonly reason: string };

/** Makes one request within the limits. A try that used tokens and broke off counts as a call of its own. */
async function send({ id, model, meter, onWaste }: ModelCall, request: ModelRequest): Promise<CallResult> {
  const state: { isOpen: boolean; objection?: string } = { isOpen: false };
  async function checkLimits(): Promise<string | undefined> {
    if (!state.isOpen) state.objection = await meter.open(id);
    state.isOpen = state.objection === undefined;
    return state.objection;
  }
  async function countLost(usage: Usage): Promise<void> {
    onWaste(usage);
    state.isOpen = false;
    await meter.close(id, usage, true);
  }

  const objection = await checkLimits();
  if (objection !== undefined) return { kind: "barred", reason: objection };
  const result = await model.complete({ ...request, checkLimits, countLost });
  if (state.objection !== undefined) return { kind: "barred", reason: state.objection };
  if (result.kind !== "reply") await meter.close(id, undefined);
  return result;
}

const isInDoubt = (result: CallResult): result is ModelFault =>
  result.kind === "unavailable" && result.mayBeRequest === true;

/** Sends a tiny request that holds nothing of the task's, to see whether the server answers at all. */
async function probe(call: ModelCall, { task, turn, signal }: ModelRequest): Promise<CallResult> {
  const messages = [{ role: "user", text: "Reply with the one word OK." }] as const;
  const request = { task, turn, signal, system: "", messages, tools: [], notify: () => undefined };
  const result = await send(call, { ...request, purpose: "probe", isSingleTry: true });
  if (result.kind === "reply") {
    call.onWaste(result.usage);
    await call.meter.close(call.id, result.usage);
  }
  return result;
}

/** A server that refuses the probe is not down, but that alone does not show that other requests succeed. */
function showsServerUp(probed: CallResult, isSuspect: boolean): boolean {
  return probed.kind === "reply" || (probed.kind !== "unavailable" && isSuspect);
}

/**
 * Calls the model, and tells an outage ("unavailable") from a request that fails while others succeed ("failed"). A
 * needless pause is mended by continuing the run, but a needless failure loses a task, so doubt ends in a pause.
 */
export async function callModel(call: ModelCall, request: ModelRequest): Promise<CallResult> {
  const result = await send(call, request);
  if (!isInDoubt(result)) return result;
  const isSuspect = call.isDecisive || (await call.meter.hasAnsweredOthers?.(call.id)) === true;
  if (!isSuspect && request.task === ROOT) return result;

  const probed = await probe(call, request);
  if (probed.kind === "barred") return probed;
  if (!showsServerUp(probed, isSuspect)) return result;

  // The outage may have ended only just now.
  const last = await send(call, { ...request, isSingleTry: true });
  return isInDoubt(last) ? { kind: "failed", reason: `${last.reason} It does answer other requests.` } : last;
}
