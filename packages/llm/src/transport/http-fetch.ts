import http, { type Agent, type ClientRequest, type IncomingMessage, type RequestOptions } from "node:http";
import https from "node:https";
import type { Duplex } from "node:stream";
import { errorCode, errorMessage } from "@ancalagon/fs";
import { RequestError } from "../errors.ts";
import { isLoopback, type Environment } from "../settings.ts";
import type { RequestBody } from "./body.ts";

/** A model that never stops is cut off here. */
const LARGEST_BODY = 128 * 2 ** 20;
const CONNECT_MS = 10_000;
/** Servers close idle connections, commonly after five seconds. */
const KEEP_ALIVE_MS = 4000;

/** Attempts that share a process share its connections, or each would leave one open behind it. */
const agents = new Map<string, Agent>();

const chooseProtocol = ({ protocol }: URL) => (protocol === "https:" ? https : http);

async function* readBody(incoming: IncomingMessage): AsyncGenerator<Uint8Array> {
  const chunks: AsyncIterable<Uint8Array> = incoming.iterator({ destroyOnReturn: false });
  let size = 0;
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > LARGEST_BODY)
        throw new RequestError("reply_too_large", `the reply is over ${LARGEST_BODY / 2 ** 20} MiB`);
      yield chunk;
    }
  } finally {
    // A response that has wholly arrived leaves its connection fit for the next request.
    if (incoming.complete) incoming.resume();
    else incoming.destroy();
  }
}

function toResponse(incoming: IncomingMessage): Response {
  const { statusCode: status = 0 } = incoming;
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
  if (status >= 200 && status <= 599 && ![204, 205, 304].includes(status)) {
    return new Response(readBody(incoming), { status, headers });
  }
  incoming.destroy();
  throw new RequestError("not_a_model", `HTTP ${status}`);
}

function classifyNetworkError(error: unknown, isConnected: boolean): RequestError {
  if (error instanceof RequestError) return error;
  const code = errorCode(error);
  const detail = errorMessage(error) || code;
  if (code.startsWith("HPE_")) return new RequestError("not_a_model", `not HTTP: ${detail}`);
  if (isConnected || code === "ECONNRESET") return new RequestError("broken", `the connection was lost: ${detail}`);
  return new RequestError(/CERT|SIGNATURE/.test(code) ? "untrusted" : "unreachable", detail);
}

function awaitResponse(request: ClientRequest): Promise<IncomingMessage> {
  let isConnected = false;
  const late = () => new RequestError("connect_timeout", `no connection within ${CONNECT_MS / 1000} s`);
  const timer = setTimeout(() => request.destroy(late()), CONNECT_MS).unref();
  const connected = () => {
    isConnected = true;
    clearTimeout(timer);
  };
  const ready = request.protocol === "https:" ? "secureConnect" : "connect";
  request.once("socket", (socket) => (socket.connecting ? socket.once(ready, connected) : connected()));
  return new Promise<IncomingMessage>((resolve, reject) => {
    request.once("response", resolve).on("error", (error) => reject(classifyNetworkError(error, isConnected)));
  }).finally(() => clearTimeout(timer));
}

/** What a request goes through. */
export interface Network {
  readonly env: Environment;
  /** Gives a connection in place of one to the address. With it, a test stays on this machine whatever the address. */
  readonly dial?: () => Duplex;
}

/** Returns the options by which a request reaches its server. */
type Route = () => RequestOptions;

/** Returns the route to `address`. Unlike the built-in `fetch`, it takes its proxy from `env`. */
export function findRoute(address: URL, { env, dial }: Network): Route {
  if (dial) return () => ({ createConnection: dial });
  const proxies = isLoopback(address) ? [] : Object.entries(env).filter(([name]) => /_proxy$/i.test(name));
  const name = JSON.stringify([address.protocol, proxies]);
  return () => {
    const options = { keepAlive: true, timeout: KEEP_ALIVE_MS, proxyEnv: Object.fromEntries(proxies) };
    const agent = agents.get(name) ?? new (chooseProtocol(address).Agent)(options);
    agents.set(name, agent);
    return { agent, timeout: CONNECT_MS };
  };
}

/** The client takes a `body` only whole or as a web stream, so the pieces come in `fetchOptions`, which it passes on. So does the route. */
type RoutedInit = RequestInit & { readonly json?: RequestBody; readonly route?: Route };

/**
 * A `fetch` over node:http. Unlike the built-in one, it waits for headers as long as `timeout_s` allows. It follows no
 * redirect, so a key goes only where it was meant to.
 */
export async function fetchByRoute(url: string | URL | Request, init: RoutedInit = {}): Promise<Response> {
  try {
    const { json = [], route } = init;
    const address = new URL(url instanceof Request ? url.url : url);
    const headers = {
      ...Object.fromEntries(init.headers instanceof Headers ? init.headers : new Headers(init.headers)),
      "accept-encoding": "identity",
      "content-length": json.reduce((sum, piece) => sum + piece.length, 0),
    };
    const options = { method: init.method, headers, signal: init.signal ?? undefined, ...route?.() };
    const request = chooseProtocol(address).request(address, options);
    for (const piece of json) request.write(piece);
    return toResponse(await awaitResponse(request.end()));
  } catch (error) {
    throw classifyNetworkError(error, false);
  }
}
