import type { ModelRequest } from "@ancalagon/contracts";
import type { ModelApi } from "./apis/api.ts";
import { APIS } from "./apis/index.ts";
import type { RequestError } from "./errors.ts";
import { buildPrompt } from "./prompt.ts";
import { suggestQuirks, type Workarounds } from "./quirks.ts";
import { suggestRefused } from "./refused-reasoning.ts";
import type { ModelServer } from "./server.ts";
import { chooseApi } from "./settings.ts";
import type { RequestBody } from "./transport/body.ts";
import { estimatePromptTokens, type PromptSize } from "./usage.ts";

/** A request as it is sent, with `workarounds`. */
export interface PreparedRequest {
  readonly api: ModelApi;
  readonly json: RequestBody;
  readonly workarounds: Workarounds;
  /** Names the model, host and API. Saved reasoning is sent back only to the same source. */
  readonly source: string;
  readonly size: PromptSize;
}

export function prepare(server: ModelServer, request: ModelRequest, workarounds: Workarounds): PreparedRequest {
  const { settings, url, writeBody } = server;
  const { quirks } = workarounds;
  const apiName = settings.api ?? (quirks.has("responses-only") ? "responses" : chooseApi(url));
  const api = APIS[apiName];
  const source = `${settings.name} at ${url.hostname} (${apiName})`;
  const prompt = buildPrompt(request, source, workarounds);
  const json = writeBody({ ...api.writeRequest(prompt, settings, quirks), ...settings.extra_body });
  return { api, json, workarounds, source, size: estimatePromptTokens(prompt, workarounds) };
}

/** Returns the request without what the server seems to object to, or undefined if it holds no such thing. */
export function workAround(server: ModelServer, request: ModelRequest, sent: PreparedRequest, error: RequestError) {
  const { quirks, refusedReasoning } = sent.workarounds;
  const candidates: Workarounds[] = [
    ...suggestRefused(error, request.messages, refusedReasoning).map((more) => ({ quirks, refusedReasoning: more })),
    ...suggestQuirks(error).map((quirk) => ({ quirks: new Set([...quirks, quirk]), refusedReasoning })),
  ];
  return candidates
    .values()
    .map((workarounds) => prepare(server, request, workarounds))
    .find(({ json }) => !Buffer.concat(json).equals(Buffer.concat(sent.json)));
}
