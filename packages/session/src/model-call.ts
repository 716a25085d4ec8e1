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
  /** This hears of the tokens that were used for anything but the reply. */
  readonly onWaste: (usage: Usage) => void;
  /** This is false the first time that a turn is asked for, when a pause costs a root task nothing. */
  readonly isDecisive: boolean;
}

/** "barred" means that a limit forbade the call. A reply's call is still open in the meter, to be closed once the reply is saved. */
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
  const countSoFar = async (usage: Usage) => meter.estimate?.(id, usage);
  const metered: ModelRequest = { ...request, checkLimits, countLost, countSoFar };
  const result = await model.complete(metered).catch(async (error: unknown) => {
    await meter.close(id, undefined);
    throw error;
  });
  if (state.objection !== undefined) return { kind: "barred", reason: state.objection };
  if (result.kind !== "reply") await meter.close(id, undefined);
  return result;
}

const isInDoubt = (result: CallResult): result is ModelFault =>
  "mayBeRequest" in result && result.mayBeRequest === true;

const PROBE_TEXT = "Reply with the one word OK.";

/** Some settings, such as `parallel_tool_calls`, are refused in a request that has no tools. */
const PROBE_TOOL = {
  name: "report",
  description: "Not needed.",
  parameters: { type: "object", properties: { word: { type: "string" } } },
};

/**
 * Returns a request that holds nothing of the conversation. It is tiny, except for a rate limit, which a tiny request may slip
 * under. Then it is as long as the real one, and made of digits, which take more tokens than most text does.
 */
function draftProbe({ task, turn, signal, system, messages, tools }: ModelRequest, fault: ModelFault): ModelRequest {
  const common = { task, turn, signal, purpose: "probe", isSingleTry: true, notify: () => undefined } as const;
  if (!fault.isRateLimit)
    return { ...common, system: "", tools: [PROBE_TOOL], messages: [{ role: "user", text: PROBE_TEXT }] };
  const padding = "".padEnd(Buffer.byteLength(JSON.stringify(messages)), "123 ");
  return { ...common, system, tools, messages: [{ role: "user", text: `${padding}\n${PROBE_TEXT}` }] };
}

async function sendProbe(call: ModelCall, probe: ModelRequest): Promise<CallResult> {
  const result = await send(call, probe);
  if (result.kind === "reply") {
    call.onWaste(result.usage);
    await call.meter.close(call.id, result.usage);
  }
  return result;
}

/** Returns whether the probe failed too, or could not be sent. One that is refused in other words has a fault of its own. */
function showsOutage(probed: CallResult, fault: ModelFault): boolean {
  if (probed.kind === "reply") return false;
  if (probed.kind === "barred") return true;
  // Amounts, times and request ids differ from one refusal to the next.
  const stripNumbers = ({ reason }: ModelFault) => reason.split(" ").filter((word) => !/\d/.test(word));
  const isSame = stripNumbers(probed).join(" ") === stripNumbers(fault).join(" ");
  return probed.kind === "unavailable" || fault.isRateLimit === true || isSame;
}

/** Returns the result that pauses the run. */
function reportOutage(fault: ModelFault, probed: CallResult): CallResult {
  if (probed.kind === "barred") return probed;
  if (fault.kind === "unavailable") return fault;
  const advice = "A tiny test request failed too, so check the server, the account and the model's settings.";
  return { kind: "unavailable", reason: `${fault.reason} ${advice}` };
}

/** Returns whether anything points at the request: the server's own word, an earlier pause, or answers to others meanwhile. */
async function isSuspected({ id, meter, isDecisive }: ModelCall, fault: ModelFault): Promise<boolean> {
  // Most rate limits pass by themselves, and are used up by the very requests that are answered.
  if (fault.isRateLimit) return isDecisive;
  return fault.kind === "failed" || isDecisive || (await meter.hasAnsweredOthers?.(id)) === true;
}

/**
 * Calls the model, and tells an outage ("unavailable") from a request that fails while others succeed ("failed"). A
 * needless pause is mended by continuing the run, but a needless failure loses a task, so doubt ends in a pause.
 */
export async function callModel(call: ModelCall, request: ModelRequest): Promise<CallResult> {
  const fault = await send(call, request);
  if (!isInDoubt(fault)) return fault;
  const isSuspect = await isSuspected(call, fault);
  if (!isSuspect && (fault.isRateLimit || request.task === ROOT)) return fault;

  const probe = draftProbe(request, fault);
  const probed = await sendProbe(call, probe);
  if (showsOutage(probed, fault)) return reportOutage(fault, probed);
  // A server that refuses the probe in other words is not down, but that alone does not show that others succeed.
  if (probed.kind !== "reply" && !isSuspect) return fault;

  // The outage may have ended only just now.
  const last = await send(call, { ...request, isSingleTry: !fault.isRateLimit });
  return isInDoubt(last) ? confirm(call, probe, fault, last) : last;
}

/** Blames the request only if a probe gets through after its last failure too, as an outage may have begun meanwhile. */
async function confirm(call: ModelCall, probe: ModelRequest, first: ModelFault, last: ModelFault): Promise<CallResult> {
  if (last.isRateLimit && !first.isRateLimit) return last;
  const probed = await sendProbe(call, probe);
  if (showsOutage(probed, last)) return reportOutage(last, probed);
  const reason = probed.kind === "reply" ? `${last.cause ?? last.reason} It does answer other requests.` : last.reason;
  return { kind: "failed", reason };
}
