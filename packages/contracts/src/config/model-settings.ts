import * as v from "valibot";
import { Count } from "../contract.ts";
import { described } from "./described.ts";

const Text = v.pipe(v.string(), v.nonEmpty("must not be empty"));
const Price = v.pipe(v.number(), v.minValue(0));

/** A time limit. The cap keeps it within what a timer can hold. */
export const Seconds = v.pipe(v.number(), v.gtValue(0), v.maxValue(2_000_000));

function isPlainAddress(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && url.username === "" && url.password === "";
}

/** Where a model server is. */
export const Address = v.pipe(
  v.string(),
  v.check(isPlainAddress, 'must be an http(s) address with no password in it, such as "http://127.0.0.1:8080/v1"'),
);

/** The name of an environment variable. */
export const Variable = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable, such as "OPENAI_API_KEY", never the key'),
);

const Fields = v.record(v.string(), v.unknown());

const Prices = v.strictObject({
  input: described("For a million tokens sent.", Price),
  output: described("For a million tokens received.", Price),
  cached: described("For a million tokens read from the provider's cache.", v.optional(Price)),
  cache_write: described("For a million tokens written to that cache. Default: 1.25 times input.", v.optional(Price)),
});

/** The headers whose values are secrets. */
export const SecretHeaders = v.record(v.string(), Variable);

/** A `[model]` or `[models.<name>]` table. It holds no secret, only the names of variables that do. */
export const ModelSettings = v.strictObject({
  name: described("The name that the server knows the model by.", Text),
  base_url: described("The server's address. Default: OPENAI_BASE_URL, then OpenAI.", v.optional(Address)),
  api: described(
    'Default: "responses" at OpenAI, "messages" at Anthropic, and "chat" elsewhere.',
    v.optional(v.picklist(["chat", "responses", "messages"])),
  ),
  api_key_env: described("The variable that holds the key. A local server needs none.", v.optional(Variable)),
  headers: described(
    "More HTTP headers. They are stored with the run, so put secrets in headers_env.",
    v.optional(v.record(v.string(), v.string())),
  ),
  headers_env: described("A header's name, and the variable that holds its value.", v.optional(SecretHeaders)),
  extra_body: described("Fields that are added to every request.", v.optional(Fields)),
  stream: described("Whether replies are streamed. Default: true.", v.optional(v.boolean())),
  timeout_s: described("The longest wait for a response's headers. Default: 600.", v.optional(Seconds)),
  idle_timeout_s: described(
    "The longest silence after the headers. Default: 300, or timeout_s if less.",
    v.optional(Seconds),
  ),
  max_retries: described("How often one turn's request is sent again after a failure. Default: 5.", v.optional(Count)),
  max_output_tokens: described("The longest reply.", v.optional(Count)),
  context_window: described("The model's window, in tokens.", v.optional(Count)),
  reasoning_effort: described("Sent as it is written, to a model that reasons.", v.optional(Text)),
  reasoning_off: described("The fields that switch reasoning off, for a review's second try.", v.optional(Fields)),
  concurrent_requests: described("Declares that the server answers several at once.", v.optional(v.boolean())),
  cache_markers: described("Whether requests mark where to cache the prompt.", v.optional(v.boolean())),
  price: described("Money for a million tokens, in any one currency.", v.optional(Prices)),
  recording: described("A run folder whose replies are played back in place of a server's.", v.optional(Text)),
});
export type ModelSettings = v.InferOutput<typeof ModelSettings>;
