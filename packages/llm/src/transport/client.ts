import { isRecord, type Clock, type ModelSettings } from "@ancalagon/contracts";
import { OpenAI, type ClientOptions } from "openai/client";
import { APIError } from "openai/core/error";
import type { Body } from "./body.ts";
import { httpFetch, type Network } from "./http-fetch.ts";
import { isOpenAi, keyVariable, valueOf } from "../settings.ts";
import { diagnose, Trouble, waitAskedBy } from "../errors.ts";

/** Posts JSON, and gives the body of a success as it arrives. Throws `Trouble` for anything else. */
export type Post = (path: string, json: Body, signal: AbortSignal) => Promise<AsyncIterable<Uint8Array> | null>;

/** The longest that a timer can hold: time limits are the exchange's business. */
const NO_TIMEOUT = 2 ** 31 - 1;

/** The client, but with an error's body read as it came: few servers put it where OpenAI does. */
class Client extends OpenAI {
  constructor(options: ClientOptions) {
    super(options);
    // The client adds the headers in OPENAI_CUSTOM_HEADERS, which may hold a key for quite another server.
    this._options.defaultHeaders = options.defaultHeaders;
  }

  protected override makeStatusError(status: number, body: object, text: string | undefined, headers: Headers) {
    return new APIError(status, { body: text ?? body }, undefined, headers);
  }
}

function troubleOf(error: unknown, now: number): unknown {
  if (!(error instanceof APIError)) return error;
  const status: unknown = error.status;
  const headers: unknown = error.headers;
  const detail: unknown = error.error;
  if (typeof status !== "number" || !(headers instanceof Headers)) return error.cause ?? error;
  if (status < 400) return new Trouble("missing", `HTTP ${status}: moved to ${headers.get("location")}`);
  return diagnose(isRecord(detail) ? detail.body : "", { status, waitMs: waitAskedBy(headers, now) });
}

/** A connection to the server at `address`. */
export function connect(address: URL, settings: ModelSettings, ports: Network & { clock: Clock }): Post {
  const { env, clock } = ports;
  const variable = keyVariable(settings, env);
  const key = variable === undefined ? "" : valueOf(env, variable);
  const secret = Object.entries(settings.headers_env ?? {}).map(([name, from]) => [name, valueOf(env, from)] as const);
  const forOpenAi = (name: string) => (isOpenAi(address) && valueOf(env, name)) || null;
  const client = new Client({
    baseURL: address.href,
    // The client insists on a key, even when told to send none.
    apiKey: key || "unused",
    adminAPIKey: null,
    organization: forOpenAi("OPENAI_ORG_ID"),
    project: forOpenAi("OPENAI_PROJECT_ID"),
    defaultHeaders: { ...(key === "" && { authorization: null }), ...settings.headers, ...Object.fromEntries(secret) },
    fetch: httpFetch(address, ports),
    maxRetries: 0,
    timeout: NO_TIMEOUT,
    logLevel: "off",
  });
  return async (path, json, signal) => {
    try {
      const headers = { "content-type": "application/json" };
      const fetchOptions = { redirect: "manual", json } as const;
      return (await client.post(path, { headers, signal, fetchOptions }).asResponse()).body;
    } catch (error) {
      throw troubleOf(error, clock.now());
    }
  };
}
