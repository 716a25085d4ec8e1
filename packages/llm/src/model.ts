import {
  toOneLine,
  type Clock,
  type Model,
  type ModelFault,
  type ModelReply,
  type ModelRequest,
  type ModelSettings,
} from "@ancalagon/contracts";
import { detectOverflow, RequestError } from "./errors.ts";
import { createPacer, type Pacer } from "./pace/pacer.ts";
import { sharePaceInMemory, type SharedPace } from "./pace/shared-pace.ts";
import { prepare, workAround, type PreparedRequest } from "./prepare.ts";
import { chooseRetryWait, describeError, findPushback, toModelFault } from "./retries.ts";
import { maskServerError } from "./secrets.ts";
import { send } from "./send.ts";
import type { ModelServer } from "./server.ts";
import { findKeyVariable, locateApi } from "./settings.ts";
import { createBodyWriter } from "./transport/body.ts";
import type { createClient, PostJson } from "./transport/client.ts";
import type { Network } from "./transport/http-fetch.ts";

const MAX_RETRIES = 5;

/** Sends a request when the shared pace allows it. The person watching is told once if that means waiting. */
async function sendInTurn(server: ModelServer, request: ModelRequest, prepared: PreparedRequest, pacer: Pacer) {
  const onWait = () => request.notify("Waiting for its turn under the model server's rate limit.");
  // The client loads first, or requests that were spaced apart would arrive together.
  await server.getClient();
  const turn = await pacer.awaitTurn(prepared.size.whole, onWait);
  return { turn, result: await send(server, request, prepared, pacer.noteAnswer) };
}

async function complete(server: ModelServer, request: ModelRequest): Promise<ModelReply | ModelFault> {
  const maxRetries = server.settings.max_retries ?? MAX_RETRIES;
  const pacer = createPacer(server.pace, server.clock, request.signal);
  const errors: RequestError[] = [];
  let prepared = prepare(server, request, server.workarounds);
  for (;;) {
    const { turn, result } = await sendInTurn(server, request, prepared, pacer);
    if (!(result instanceof RequestError)) {
      await pacer.noteAnswer();
      return result;
    }
    const changed = workAround(server, request, prepared, result);
    if (changed) {
      prepared = changed;
    } else {
      // What is read from a cache may not count towards a limit, so a request is too large only if waiting has not helped.
      const isAgain = errors.at(-1)?.kind === result.kind || maxRetries === 0;
      const error = isAgain ? detectOverflow(result, prepared.size.least - server.cachedTokens) : result;
      errors.push(error);
      const pushback = findPushback(error);
      const waitMs = pushback
        ? await pacer.noteRefusal(turn, pushback, maxRetries)
        : chooseRetryWait(errors, request.isSingleTry ? 0 : maxRetries);
      if (waitMs === undefined) return toModelFault(error, server);
      request.notify(
        `${describeError(error, server)} Retry ${errors.length} in ${(Math.ceil(waitMs / 100) / 10).toFixed(1)} s.`,
      );
      await pacer.wait(waitMs);
    }
    request.signal.throwIfAborted();
    const objection = await request.checkLimits?.();
    if (objection !== undefined) return { kind: "unavailable", reason: objection };
  }
}

let loading: Promise<{ createClient: typeof createClient }> | undefined;

/** Loads the openai client, which is otherwise left until the first request. */
export const loadClient = () => (loading ??= import("./transport/client.ts"));

/** What a model needs of its surroundings. */
export interface ModelPorts extends Network {
  readonly clock: Clock;
  /** Returns the pace of the rate limit that `limit` names. By default the models in this process share it. */
  readonly sharePace?: (limit: string) => SharedPace;
}

/** A model behind a server. Keys are read now, so `env` may be scrubbed afterwards. */
export function serverModel(settings: ModelSettings, ports: ModelPorts): Model {
  const { clock, dial, sharePace = (limit: string) => sharePaceInMemory(clock, limit) } = ports;
  const env = { ...ports.env };
  const url = locateApi(settings, env);
  const [address, keyVariable] = [url.origin + url.pathname, findKeyVariable(settings, env)];
  let client: Promise<PostJson> | undefined;
  const server: ModelServer = {
    url,
    settings,
    clock,
    // Providers count a limit for each model of each account.
    pace: sharePace(JSON.stringify([address, settings.name, keyVariable])),
    getClient: () =>
      (client ??= loadClient().then((loaded) => loaded.createClient(url, settings, { env, clock, dial }))),
    writeBody: createBodyWriter(),
    address,
    keyVariable,
    quote: (text) => toOneLine(maskServerError(text, settings, env).replaceAll(/[\s\p{Cc}]+/gu, " "), 500),
    workarounds: { quirks: new Set(settings.stream === false ? ["no-stream"] : []), refusedReasoning: new Set() },
    hasWarnedOfCutPrompt: false,
    cachedTokens: 0,
    cutReplies: 0,
  };
  return {
    name: settings.name,
    contextWindow: settings.context_window,
    complete: (request) => complete(server, request),
  };
}
