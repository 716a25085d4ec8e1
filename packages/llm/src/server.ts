import type { Clock, ModelSettings } from "@ancalagon/contracts";
import type { SharedPace } from "./pace/shared-pace.ts";
import type { Workarounds } from "./quirks.ts";
import type { ServerLabel } from "./retries.ts";
import type { RequestBody } from "./transport/body.ts";
import type { PostJson } from "./transport/client.ts";

/** One model at one server, and what has been learned of it. */
export interface ModelServer extends ServerLabel {
  readonly url: URL;
  readonly settings: ModelSettings;
  readonly clock: Clock;
  readonly pace: SharedPace;
  readonly getClient: () => Promise<PostJson>;
  readonly writeBody: (body: object) => RequestBody;
  /** A workaround is kept only once a request has succeeded with it. */
  workarounds: Workarounds;
  hasWarnedOfCutPrompt: boolean;
  /** So many tokens of the last request are in the server's cache. */
  cachedTokens: number;
  /** So many replies in a row have run out of tokens before they made a call. */
  cutReplies: number;
}
