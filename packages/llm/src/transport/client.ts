import { isRecord, type Clock, type ModelSettings } from "@ancalagon/contracts";
import { APIError, OpenAI, type ClientOptions } from "openai";
import type { ModelApi } from "../apis/api.ts";
import { diagnose, readRetryAfter, RequestError } from "../errors.ts";
import { findKeyVariable, isOpenAi, readVariable } from "../settings.ts";
import type { RequestBody } from "./body.ts";
import { fetchByRoute, findRoute, type Network } from "./http-fetch.ts";

/** Posts JSON to an API's endpoint, and returns the body of a success as it arrives. Throws `RequestError` otherwise. */
export type PostJson = (
  api: ModelApi,
  json: RequestBody,
  signal: AbortSignal,
) => Promise<AsyncIterable<Uint8Array> | null>;

/** The longest that a timer can hold. The client's own time limit never fires, because exchange.ts sets the limits. */
const NO_TIMEOUT = 2 ** 31 - 1;

class Client extends OpenAI {
  constructor(options: ClientOptions) {
    super(options);
    // The client adds the headers in OPENAI_CUSTOM_HEADERS, which may hold a key for quite another server.
    this._options.defaultHeaders = options.defaultHeaders;
  }

  /** Keeps an error's body as it came, because few servers put the message where OpenAI does. */
  protected override makeStatusError(status: number, body: object, text: string | undefined, headers: Headers) {
    return new APIError(status, { body: text ?? body }, undefined, headers);
  }
}

/** Turns a status error of the client into a `RequestError`, and unwraps an error that came from our `fetch`. */
function translateError(error: unknown, now: number): unknown {
  if (!(error instanceof APIError)) return error;
  const status: unknown = error.status;
  const headers: unknown = error.headers;
  const detail: unknown = error.error;
  if (typeof status !== "number" || !(headers instanceof Headers)) return error.cause ?? error;
  if (status < 400) return new RequestError("not_found", `HTTP ${status}: moved to ${headers.get("location")}`);
  return diagnose(isRecord(detail) ? detail.body : "", { status, waitMs: readRetryAfter(headers, now) });
}

/** Attempts that share a process share its clients, which hold no key and are slow to make. */
const clients = new Map<string, Client>();

function openClient({ href }: URL, organization: string | null, project: string | null): Client {
  const name = JSON.stringify([href, organization, project]);
  const client =
    clients.get(name) ??
    new Client({
      baseURL: href,
      // The client insists on a key. It never sends this one, because each API writes its own header.
      apiKey: "unused",
      defaultHeaders: { authorization: null },
      adminAPIKey: null,
      organization,
      project,
      fetch: fetchByRoute,
      maxRetries: 0,
      timeout: NO_TIMEOUT,
      logLevel: "off",
    });
  clients.set(name, client);
  return client;
}

/** Returns a function that posts to the server at `address`, with the key and headers of `settings`. */
export function createClient(address: URL, settings: ModelSettings, ports: Network & { clock: Clock }): PostJson {
  const { env, clock } = ports;
  const variable = findKeyVariable(settings, env);
  const key = variable === undefined ? "" : readVariable(env, variable);
  const secrets = Object.entries(settings.headers_env ?? {}).map(
    ([name, from]) => [name, readVariable(env, from)] as const,
  );
  const ownHeaders = { ...settings.headers, ...Object.fromEntries(secrets), "content-type": "application/json" };
  const readIfOpenAi = (name: string) => (isOpenAi(address) && readVariable(env, name)) || null;
  const client = openClient(address, readIfOpenAi("OPENAI_ORG_ID"), readIfOpenAi("OPENAI_PROJECT_ID"));
  const route = findRoute(address, ports);
  return async (api, json, signal) => {
    try {
      const headers = { ...api.writeHeaders(key), ...ownHeaders };
      const fetchOptions = { redirect: "manual", json, route } as const;
      return (await client.post(api.path, { headers, signal, fetchOptions }).asResponse()).body;
    } catch (error) {
      throw translateError(error, clock.now());
    }
  };
}
