import {
  gist,
  type Clock,
  type Model,
  type ModelFault,
  type ModelReply,
  type ModelRequest,
  type ModelSettings,
} from "@ancalagon/contracts";
import { bodyWriter, type Body } from "./body.ts";
import { chatListener } from "./chat-reply.ts";
import { chatRequest } from "./chat-request.ts";
import type { connect, Post } from "./client.ts";
import { exchange } from "./exchange.ts";
import type { Network } from "./http-fetch.ts";
import { promptFor } from "./prompt.ts";
import { suspects, type Quirk, type Quirks } from "./quirks.ts";
import { contentOf, cutReplyWarning, troubleIn } from "./reply.ts";
import { responsesListener } from "./responses-reply.ts";
import { responsesRequest } from "./responses-request.ts";
import { describe, faultOf, waitAfter, type Speaker } from "./retries.ts";
import { addressOf, isOpenAi, keyVariable, redacted } from "./settings.ts";
import { Trouble } from "./trouble.ts";
import { cutPromptWarning, sizeOf, usageOf } from "./usage.ts";
import type { Heard, Wire } from "./wire.ts";

const MAX_RETRIES = 5;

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

function accept(server: Server, request: ModelRequest, sent: Draft, heard: Heard): ModelReply {
  const size = sizeOf(sent.prompt);
  const usage = usageOf(heard.usage, size, heard);
  const cutPrompt = server.hasWarned ? undefined : cutPromptWarning(usage, size);
  for (const warning of [cutPrompt, cutReplyWarning(heard)]) if (warning !== undefined) request.notify(warning);
  server.hasWarned ||= cutPrompt !== undefined;
  server.quirks = sent.quirks;
  return { kind: "reply", ...contentOf(heard, request, sent.source), usage };
}

async function send(server: Server, sent: Draft, signal: AbortSignal): Promise<Heard | Trouble> {
  signal.throwIfAborted();
  const heard = await exchange(await server.post(), sent, server.settings, signal);
  return heard instanceof Trouble ? heard : (troubleIn(heard) ?? heard);
}

async function complete(server: Server, request: ModelRequest): Promise<ModelReply | ModelFault> {
  const troubles: Trouble[] = [];
  let sent = draft(server, request, server.quirks);
  for (;;) {
    const result = await send(server, sent, request.signal);
    if (!(result instanceof Trouble)) return accept(server, request, sent, result);
    const mended = redraft(server, request, sent, result);
    if (mended) {
      sent = mended;
      continue;
    }
    troubles.push(result);
    const wait = waitAfter(troubles, server.settings.max_retries ?? MAX_RETRIES);
    if (wait === undefined) return faultOf(result, server);
    request.notify(`${describe(result, server)} Retry ${troubles.length} in ${(wait / 1000).toFixed(1)} s.`);
    await server.clock.sleep(wait, request.signal);
  }
}

/** Loads what a request needs, which is otherwise left until the first one. */
export function loadClient(): Promise<{ connect: typeof connect }> {
  process.getBuiltinModule("http");
  return import("./client.ts");
}

/** A model behind an OpenAI-compatible server. Keys are read now, so `env` may be scrubbed afterwards. */
export function serverModel(settings: ModelSettings, ports: Network & { clock: Clock }): Model {
  const { clock, dial } = ports;
  const env = { ...ports.env };
  const url = new URL(addressOf(settings, env));
  // Providers' pages show the address of the endpoint, and people paste that.
  url.pathname = url.pathname.replace(/(\/chat\/completions|\/responses)?\/*$/, "");
  let post: Promise<Post> | undefined;
  const server: Server = {
    url,
    settings,
    clock,
    post: () => (post ??= loadClient().then(({ connect }) => connect(url, settings, { env, clock, dial }))),
    writeBody: bodyWriter(),
    address: url.origin + url.pathname,
    keyVariable: keyVariable(settings),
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
