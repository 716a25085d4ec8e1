import {
  toOneLine,
  type Clock,
  type Model,
  type ModelFault,
  type ModelReply,
  type ModelRequest,
  type ModelSettings,
  type Usage,
} from "@ancalagon/contracts";
import type { ModelApi, RawReply } from "./apis/api.ts";
import { APIS } from "./apis/index.ts";
import { detectOverflow, RequestError } from "./errors.ts";
import { buildPrompt } from "./prompt.ts";
import { suggestQuirks, type Quirk, type Quirks } from "./quirks.ts";
import { checkForCutReply, findStopError, toSavedContent } from "./reply.ts";
import { chooseRetryWait, describeError, toModelFault, type ServerLabel } from "./retries.ts";
import { maskServerError } from "./secrets.ts";
import { findKeyVariable, isOpenAi, parseAddress, resolveAddress } from "./settings.ts";
import { createBodyWriter, type RequestBody } from "./transport/body.ts";
import type { PostJson } from "./transport/client.ts";
import { exchange, type Transfer } from "./transport/exchange.ts";
import type { Network } from "./transport/http-fetch.ts";
import { checkForCutPrompt, estimatePromptTokens, fillUsage } from "./usage.ts";

const MAX_RETRIES = 5;

/** Unparsed text that is shorter than this is more likely an error or a keep-alive than a torn reply. */
const SHORTEST_TORN_REPLY = 2000;

/** How often the tokens of a reply that is still arriving are counted. */
const COUNT_EVERY_MS = 250;

interface ModelServer extends ServerLabel {
  readonly url: URL;
  readonly settings: ModelSettings;
  readonly clock: Clock;
  readonly getClient: () => Promise<PostJson>;
  readonly writeBody: (body: object) => RequestBody;
  /** What the server's refusals have shown about it. A quirk is kept only once a request has succeeded with it. */
  quirks: Quirks;
  hasWarnedOfCutPrompt: boolean;
}

/** A request as it is sent to a server with `quirks`. */
interface PreparedRequest {
  readonly api: ModelApi;
  readonly json: RequestBody;
  readonly quirks: Quirks;
  /** Names the model, host and API. Saved reasoning is sent back only to the same source. */
  readonly source: string;
  /** An estimate of the prompt's size. */
  readonly tokens: number;
}

function prepare({ settings, url, writeBody }: ModelServer, request: ModelRequest, quirks: Quirks): PreparedRequest {
  const apiName = settings.api ?? (isOpenAi(url) || quirks.has("responses-only") ? "responses" : "chat");
  const api = APIS[apiName];
  const source = `${settings.name} at ${url.hostname} (${apiName})`;
  const prompt = buildPrompt(request, source, quirks);
  const json = writeBody({ ...api.writeRequest(prompt, settings, quirks), ...settings.extra_body });
  return { api, json, quirks, source, tokens: estimatePromptTokens(prompt) };
}

/** Returns the request without what the server seems to object to, or undefined if it holds no such thing. */
function workAround(server: ModelServer, request: ModelRequest, refused: PreparedRequest, error: RequestError) {
  return suggestQuirks(error)
    .map((quirk) => prepare(server, request, new Set([...refused.quirks, quirk])))
    .find(({ json }) => !Buffer.concat(json).equals(Buffer.concat(refused.json)));
}

function accept(
  server: ModelServer,
  request: ModelRequest,
  sent: PreparedRequest,
  reply: RawReply & { usage: Usage },
): ModelReply {
  const { usage } = reply;
  const cutPrompt = server.hasWarnedOfCutPrompt ? undefined : checkForCutPrompt(usage, sent.tokens);
  for (const warning of [cutPrompt, checkForCutReply(reply)]) if (warning !== undefined) request.notify(warning);
  server.hasWarnedOfCutPrompt ||= cutPrompt !== undefined;
  server.quirks = sent.quirks;
  return { kind: "reply", ...toSavedContent(reply, request, sent.source), usage };
}

/** Estimates what an unfinished reply has used. Returns undefined if there is no sign that the model ever began. */
function estimateSoFar({ reader, unparsed }: Transfer, sent: PreparedRequest): Usage | undefined {
  const { usage, characters } = reader.measure();
  const written = Math.max(characters, unparsed < SHORTEST_TORN_REPLY ? 0 : unparsed);
  return written > 0 || usage ? fillUsage(sent.api.readUsage(usage), sent.tokens, written) : undefined;
}

/** Counts a reply as it grows. The function that this returns stops that, and waits for the last count. */
function startCounting({ countSoFar }: ModelRequest, transfer: Transfer, sent: PreparedRequest): () => Promise<void> {
  let counting: Promise<void> | undefined;
  let counted = 0;
  const timer = setInterval(() => {
    const usage = estimateSoFar(transfer, sent);
    if (counting || !usage || usage.output === counted) return;
    counted = usage.output;
    // A count that fails must not cost the reply. The call is counted again when it ends, and that failure is reported.
    const finish = () => (counting = undefined);
    counting = countSoFar?.(usage).then(finish, finish);
  }, COUNT_EVERY_MS);
  return async () => {
    clearInterval(timer);
    await counting;
  };
}

/** Makes one try. If that brings no reply, for whatever reason, the tokens that it used are counted. */
async function send(
  server: ModelServer,
  request: ModelRequest,
  sent: PreparedRequest,
): Promise<ModelReply | RequestError> {
  request.signal.throwIfAborted();
  const transfer = { api: sent.api, json: sent.json, reader: sent.api.createReader(), unparsed: 0 };
  const stopCounting = startCounting(request, transfer, sent);
  let isLost = true;
  try {
    const reply = await exchange(await server.getClient(), transfer, server.settings, request.signal);
    if (reply instanceof RequestError) {
      isLost = reply.kind !== "not_a_model";
      return detectOverflow(reply, sent.tokens);
    }
    const error = findStopError(reply);
    if (error) return error;
    isLost = false;
    const measured = transfer.reader.measure();
    const usage = fillUsage(sent.api.readUsage(measured.usage), sent.tokens, measured.characters);
    return accept(server, request, sent, { ...reply, usage });
  } finally {
    await stopCounting();
    const loss = isLost ? estimateSoFar(transfer, sent) : undefined;
    if (loss) await request.countLost?.(loss);
  }
}

async function complete(server: ModelServer, request: ModelRequest): Promise<ModelReply | ModelFault> {
  const maxRetries = request.isSingleTry ? 0 : (server.settings.max_retries ?? MAX_RETRIES);
  const errors: RequestError[] = [];
  let prepared = prepare(server, request, server.quirks);
  for (;;) {
    const result = await send(server, request, prepared);
    if (!(result instanceof RequestError)) return result;
    const changed = workAround(server, request, prepared, result);
    if (changed) {
      prepared = changed;
    } else {
      errors.push(result);
      const waitMs = chooseRetryWait(errors, maxRetries);
      if (waitMs === undefined) return toModelFault(result, server);
      request.notify(`${describeError(result, server)} Retry ${errors.length} in ${(waitMs / 1000).toFixed(1)} s.`);
      await server.clock.sleep(waitMs, request.signal);
    }
    request.signal.throwIfAborted();
    const objection = await request.checkLimits?.();
    if (objection !== undefined) return { kind: "unavailable", reason: objection };
  }
}

/** Loads the openai client, which is otherwise left until the first request. */
export const loadClient = () => import("./transport/client.ts");

/** A model behind an OpenAI-compatible server. Keys are read now, so `env` may be scrubbed afterwards. */
export function serverModel(settings: ModelSettings, ports: Network & { clock: Clock }): Model {
  const { clock, dial } = ports;
  const env = { ...ports.env };
  const url = parseAddress(resolveAddress(settings, env));
  let client: Promise<PostJson> | undefined;
  const server: ModelServer = {
    url,
    settings,
    clock,
    getClient: () =>
      (client ??= loadClient().then(({ createClient }) => createClient(url, settings, { env, clock, dial }))),
    writeBody: createBodyWriter(),
    address: url.origin + url.pathname,
    keyVariable: findKeyVariable(settings, env),
    quote: (text) => toOneLine(maskServerError(text, settings, env).replaceAll(/[\s\p{Cc}]+/gu, " "), 500),
    quirks: new Set<Quirk>(settings.stream === false ? ["no-stream"] : []),
    hasWarnedOfCutPrompt: false,
  };
  return {
    name: settings.name,
    contextWindow: settings.context_window,
    complete: (request) => complete(server, request),
  };
}
