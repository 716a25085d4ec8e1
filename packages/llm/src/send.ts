import type { ModelReply, ModelRequest, Usage } from "@ancalagon/contracts";
import type { RawReply } from "./apis/api.ts";
import { RequestError } from "./errors.ts";
import { skipInlineThought } from "./inline-thought.ts";
import type { PreparedRequest } from "./prepare.ts";
import { checkForCutReply, findStopError, isCutBeforeCall, toSavedContent } from "./reply.ts";
import { findPushback } from "./retries.ts";
import type { ModelServer } from "./server.ts";
import { exchange, type Transfer } from "./transport/exchange.ts";
import { checkForCutPrompt, fillUsage } from "./usage.ts";

/** Unparsed text that is shorter than this is more likely an error or a keep-alive than a torn reply. */
const SHORTEST_TORN_REPLY = 2000;

/** Each of these costs as much as a reply can, so an attempt ends at this many in a row. */
const MOST_CUT_REPLIES = 3;

/** How often the tokens of a reply that is still arriving are counted. */
const COUNT_EVERY_MS = 250;

function accept(
  server: ModelServer,
  request: ModelRequest,
  sent: PreparedRequest,
  reply: RawReply & { usage: Usage },
): ModelReply {
  const { usage } = reply;
  const cutPrompt = server.hasWarnedOfCutPrompt ? undefined : checkForCutPrompt(usage, sent.size.least);
  for (const warning of [cutPrompt, checkForCutReply(reply)]) if (warning !== undefined) request.notify(warning);
  server.hasWarnedOfCutPrompt ||= cutPrompt !== undefined;
  server.cachedTokens = usage.cached + (usage.cache_write ?? 0);
  server.workarounds = sent.workarounds;
  return { kind: "reply", ...toSavedContent(reply, request, sent.source), usage };
}

/** Estimates what an unfinished reply has used. Returns undefined if there is no sign that the model ever began. */
function estimateSoFar({ reader, unparsed }: Transfer, sent: PreparedRequest): Usage | undefined {
  const { usage, characters } = reader.measure();
  const written = Math.max(characters, unparsed < SHORTEST_TORN_REPLY ? 0 : unparsed);
  return written > 0 || usage ? fillUsage(sent.api.readUsage(usage), sent.size.whole, written) : undefined;
}

/** Counts a reply as it grows. The function that this returns stops that, and waits for the last count. */
function startCounting(
  count: (usage: Usage) => Promise<unknown>,
  transfer: Transfer,
  sent: PreparedRequest,
): () => Promise<void> {
  let counting: Promise<void> | undefined;
  let counted = 0;
  const timer = setInterval(() => {
    const usage = estimateSoFar(transfer, sent);
    if (counting || !usage || usage.output === counted) return;
    counted = usage.output;
    // A count that fails must not cost the reply. The call is counted again when it ends, and that failure is reported.
    const finish = () => (counting = undefined);
    counting = count(usage).then(finish, finish);
  }, COUNT_EVERY_MS);
  return async () => {
    clearInterval(timer);
    await counting;
  };
}

/** Makes one try. If that brings no reply, for whatever reason, the tokens that it used are counted. `onGrowth` is called while the reply grows. */
export async function send(
  server: ModelServer,
  request: ModelRequest,
  sent: PreparedRequest,
  onGrowth: () => Promise<void>,
): Promise<ModelReply | RequestError> {
  request.signal.throwIfAborted();
  const reader = sent.api.createReader(skipInlineThought((text) => request.onText?.(text)));
  const transfer = { api: sent.api, json: sent.json, reader, unparsed: 0 };
  const stopCounting = startCounting((usage) => Promise.all([request.countSoFar?.(usage), onGrowth()]), transfer, sent);
  let isLost = true;
  try {
    const reply = await exchange(await server.getClient(), transfer, server.settings, request.signal);
    if (reply instanceof RequestError) {
      isLost = reply.kind !== "not_a_model";
      // Being told to slow down is retried without end, which must not hold for tries that each cost a part of a reply.
      if (findPushback(reply) && reader.measure().characters > 0)
        return new RequestError("broken", reply.message, reply);
      return reply;
    }
    server.cutReplies = isCutBeforeCall(reply) ? server.cutReplies + 1 : 0;
    if (server.cutReplies >= MOST_CUT_REPLIES) return new RequestError("cut_off", `${server.cutReplies} in a row`);
    const error = findStopError(reply);
    if (error) return error;
    isLost = false;
    const measured = reader.measure();
    const usage = fillUsage(sent.api.readUsage(measured.usage), sent.size.whole, measured.characters);
    return accept(server, request, sent, { ...reply, usage });
  } finally {
    await stopCounting();
    const loss = isLost ? estimateSoFar(transfer, sent) : undefined;
    if (loss) await request.countLost?.(loss);
  }
}
