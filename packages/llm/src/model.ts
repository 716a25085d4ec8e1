import {
  gist,
  type Clock,
  type Model,
  type ModelFault,
  type ModelReply,
  type ModelRequest,
  type ModelSettings,
  type Usage,
} from "@ancalagon/contracts";
import { bodyWriter, type Body } from "./transport/body.ts";
import { chatListener } from "./apis/chat/reply.ts";
import { chatRequest } from "./apis/chat/request.ts";
import type { connect, Post } from "./transport/client.ts";
import { exchange, type Transfer } from "./transport/exchange.ts";
import type { Network } from "./transport/http-fetch.ts";
import { promptFor } from "./prompt.ts";
import { suspects, type Quirk, type Quirks } from "./quirks.ts";
import { contentOf, cutReplyWarning, troubleIn } from "./reply.ts";
import { responsesListener } from "./apis/responses/reply.ts";
import { responsesRequest } from "./apis/responses/request.ts";
import { describe, faultOf, waitAfter, type Speaker } from "./retries.ts";
import { redacted } from "./secrets.ts";
import { addressOf, isOpenAi, keyVariable, parseAddress } from "./settings.ts";
import { Trouble, weighAgainst } from "./errors.ts";
import { cutPromptWarning, sizeOf, usageOf } from "./usage.ts";
import type { Heard, Received, Wire } from "./apis/api.ts";

const MAX_RETRIES = 5;

/** Fewer characters than this, when they cannot be read, are more likely an error or a keep-alive than a reply. */
const LEAST_TORN = 2000;

/** How often the tokens of a reply that is still arriving are counted. */
const COUNT_EVERY_MS = 250;

const WIRES: Readonly<Record<"chat" | "responses", Wire>> = {
  chat: { path: "/chat/completions", write: chatRequest, listen: chatListener },
  responses: { path: "/responses", write: responsesRequest, listen: responsesListener },
};

interface Server extends Speaker {
  readonly url: URL;
  readonly settings: ModelSettings;
  readonly clock: Clock;
  readonly post: () => Promise<Post>;
  readonly writeBody: (body: object) => Body;
  /** What its refusals have taught, kept once a request has succeeded with it. */
  quirks: Quirks;
  hasWarned: boolean;
}

/** `request` as it would be sent to a server with `quirks`. */
function draft({ settings, url, writeBody }: Server, request: ModelRequest, quirks: Quirks) {
  const api = settings.api ?? (isOpenAi(url) || quirks.has("responses-only") ? "responses" : "chat");
  const source = `${settings.name} at ${url.hostname} (${api})`;
  const prompt = promptFor(request, source, quirks);
  const wire = WIRES[api];
  const json = writeBody({ ...wire.write(prompt, settings, quirks), ...settings.extra_body });
  return { wire, json, source, prompt, quirks };
}
type Draft = ReturnType<typeof draft>;

/** The request without what the server seems to object to, if there is any such thing in it. */
function redraft(server: Server, request: ModelRequest, refused: Draft, trouble: Trouble): Draft | undefined {
  return suspects(trouble)
    .map((quirk) => draft(server, request, new Set([...refused.quirks, quirk])))
    .find(({ json }) => !Buffer.concat(json).equals(Buffer.concat(refused.json)));
}

function accept(server: Server, request: ModelRequest, sent: Draft, heard: Heard & Received): ModelReply {
  const size = sizeOf(sent.prompt);
  const usage = usageOf(heard, size);
  const cutPrompt = server.hasWarned ? undefined : cutPromptWarning(usage, size);
  for (const warning of [cutPrompt, cutReplyWarning(heard)]) if (warning !== undefined) request.notify(warning);
  server.hasWarned ||= cutPrompt !== undefined;
  server.quirks = sent.quirks;
  return { kind: "reply", ...contentOf(heard, request, sent.source), usage };
}

/** What a try used before it broke off. Undefined when there is no sign that the model ever began. */
function estimateLoss({ listener, unread }: Transfer, sent: Draft): Usage | undefined {
  const { usage, characters } = listener.measure();
  const written = Math.max(characters, unread < LEAST_TORN ? 0 : unread);
  return written > 0 || usage ? usageOf({ usage, characters: written }, sizeOf(sent.prompt)) : undefined;
}

/** Counts a reply as it grows. The function that this returns stops that, and waits for the last count. */
function startCounting({ countSoFar }: ModelRequest, transfer: Transfer, sent: Draft): () => Promise<void> {
  let counting: Promise<void> | undefined;
  let counted = 0;
  const timer = setInterval(() => {
    const usage = estimateLoss(transfer, sent);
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
async function send(server: Server, request: ModelRequest, sent: Draft): Promise<ModelReply | Trouble> {
  request.signal.throwIfAborted();
  const transfer = { path: sent.wire.path, json: sent.json, listener: sent.wire.listen(), unread: 0 };
  const stopCounting = startCounting(request, transfer, sent);
  let isLost = true;
  try {
    const heard = await exchange(await server.post(), transfer, server.settings, request.signal);
    if (heard instanceof Trouble) {
      isLost = heard.kind !== "stranger";
      return weighAgainst(sizeOf(sent.prompt), heard);
    }
    const trouble = troubleIn(heard);
    isLost = trouble !== undefined;
    return trouble ?? accept(server, request, sent, { ...heard, ...transfer.listener.measure() });
  } finally {
    await stopCounting();
    const loss = isLost ? estimateLoss(transfer, sent) : undefined;
    if (loss) await request.countLost?.(loss);
  }
}

/** Waits before a retry. False when there is to be none. */
async function waitToRetry(server: Server, request: ModelRequest, earlier: Trouble[], last: Trouble): Promise<boolean> {
  const troubles = [...earlier, last];
  const wait = waitAfter(troubles, request.isSingleTry ? 0 : (server.settings.max_retries ?? MAX_RETRIES));
  if (wait === undefined) return false;
  request.notify(`${describe(last, server)} Retry ${troubles.length} in ${(wait / 1000).toFixed(1)} s.`);
  await server.clock.sleep(wait, request.signal);
  return true;
}

async function complete(server: Server, request: ModelRequest): Promise<ModelReply | ModelFault> {
  const troubles: Trouble[] = [];
  let sent = draft(server, request, server.quirks);
  for (;;) {
    const result = await send(server, request, sent);
    if (!(result instanceof Trouble)) return result;
    const mended = redraft(server, request, sent, result);
    if (mended) sent = mended;
    else if (await waitToRetry(server, request, troubles, result)) troubles.push(result);
    else return faultOf(result, server);
    request.signal.throwIfAborted();
    const objection = await request.checkLimits?.();
    if (objection !== undefined) return { kind: "unavailable", reason: objection };
  }
}

/** Loads what a request needs, which is otherwise left until the first one. */
export function loadClient(): Promise<{ connect: typeof connect }> {
  return import("./transport/client.ts");
}

/** A model behind an OpenAI-compatible server. Keys are read now, so `env` may be scrubbed afterwards. */
export function serverModel(settings: ModelSettings, ports: Network & { clock: Clock }): Model {
  const { clock, dial } = ports;
  const env = { ...ports.env };
  const url = parseAddress(addressOf(settings, env));
  let post: Promise<Post> | undefined;
  const server: Server = {
    url,
    settings,
    clock,
    post: () => (post ??= loadClient().then(({ connect }) => connect(url, settings, { env, clock, dial }))),
    writeBody: bodyWriter(),
    address: url.origin + url.pathname,
    keyVariable: keyVariable(settings, env),
    quote: (text) => gist(redacted(text, settings, env).replaceAll(/[\s\p{Cc}]+/gu, " "), 500),
    quirks: new Set<Quirk>(settings.stream === false ? ["no-stream"] : []),
    hasWarned: false,
  };
  return {
    name: settings.name,
    contextWindow: settings.context_window,
    complete: (request) => complete(server, request),
  };
}
