import http, { type Agent, type ClientRequest, type IncomingMessage } from "node:http";
import https from "node:https";
import type { Duplex } from "node:stream";
import { codeOf, messageOf } from "@ancalagon/fs";
import type { Body } from "./body.ts";
import { isLoopback, type Environment } from "../settings.ts";
import { Trouble } from "../errors.ts";

/** A model that never stops is cut off here. */
const LARGEST_BODY = 128 * 2 ** 20;
const CONNECT_MS = 10_000;
/** Servers close idle connections, commonly after five seconds. */
const KEEP_ALIVE_MS = 4000;

/** Attempts that share a process share its connections, or each would leave one open behind it. */
const agents = new Map<string, Agent>();

async function* bodyOf(incoming: IncomingMessage): AsyncGenerator<Uint8Array> {
  const chunks: AsyncIterable<Uint8Array> = incoming.iterator({ destroyOnReturn: false });
  let size = 0;
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > LARGEST_BODY) throw new Trouble("endless", `the reply is over ${LARGEST_BODY / 2 ** 20} MiB`);
      yield chunk;
    }
  } finally {
    // A response that has wholly arrived leaves its connection fit for the next request.
    if (incoming.complete) incoming.resume();
    else incoming.destroy();
  }
}

function responseOf(incoming: IncomingMessage): Response {
  const { statusCode: status = 0 } = incoming;
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
  if (status >= 200 && status <= 599 && ![204, 205, 304].includes(status)) {
    return new Response(bodyOf(incoming), { status, headers });
  }
  incoming.destroy();
  throw new Trouble("stranger", `HTTP ${status}`);
}

function troubleOf(error: unknown, isConnected: boolean): Trouble {
  if (error instanceof Trouble) return error;
  const code = codeOf(error);
  const detail = messageOf(error) || code;
  if (code.startsWith("HPE_")) return new Trouble("stranger", `not HTTP: ${detail}`);
  if (isConnected || code === "ECONNRESET") return new Trouble("broken", `the connection was lost: ${detail}`);
  return new Trouble(/CERT|SIGNATURE/.test(code) ? "untrusted" : "unreachable", detail);
}

function answerTo(request: ClientRequest): Promise<IncomingMessage> {
  let isConnected = false;
  const late = () => new Trouble("unanswered", `no connection within ${CONNECT_MS / 1000} s`);
  const timer = setTimeout(() => request.destroy(late()), CONNECT_MS).unref();
  const connected = () => {
    isConnected = true;
    clearTimeout(timer);
  };
  const ready = request.protocol === "https:" ? "secureConnect" : "connect";
  request.once("socket", (socket) => (socket.connecting ? socket.once(ready, connected) : connected()));
  return new Promise<IncomingMessage>((resolve, reject) => {
    request.once("response", resolve).on("error", (error) => reject(troubleOf(error, isConnected)));
  }).finally(() => clearTimeout(timer));
}

/** What a request goes through. */
export interface Network {
  readonly env: Environment;
  /** Gives a connection, in place of one to the address. */
  readonly dial?: () => Duplex;
}

/** The client takes a `body` only whole or as a web stream, so the pieces go past it under a name of their own. */
type Init = RequestInit & { readonly json?: Body };

/**
 * A `fetch` for one server, over node:http. Unlike the built-in one it starts quickly, sets no limit of its own on the
 * wait for headers, and follows no redirect, so a key goes only where it was meant to. It rejects with `Trouble`.
 */
export function httpFetch(address: URL, { env, dial }: Network) {
  const protocol = address.protocol === "https:" ? https : http;
  const proxies = isLoopback(address) ? [] : Object.entries(env).filter(([name]) => /_proxy$/i.test(name));
  const route = JSON.stringify([address.protocol, proxies]);
  return async (url: string | URL | Request, init: Init = {}): Promise<Response> => {
    try {
      const agent =
        agents.get(route) ??
        new protocol.Agent({ keepAlive: true, timeout: KEEP_ALIVE_MS, proxyEnv: Object.fromEntries(proxies) });
      agents.set(route, agent);
      const { json = [] } = init;
      const headers = {
        ...Object.fromEntries(new Headers(init.headers)),
        "accept-encoding": "identity",
        "content-length": json.reduce((sum, piece) => sum + piece.length, 0),
      };
      const way = dial ? { createConnection: dial } : { agent, timeout: CONNECT_MS };
      const options = { method: init.method, headers, signal: init.signal ?? undefined, ...way };
      const request = protocol.request(typeof url === "string" || url instanceof URL ? url : url.url, options);
      for (const piece of json) request.write(piece);
      return responseOf(await answerTo(request.end()));
    } catch (error) {
      throw troubleOf(error, false);
    }
  };
}
