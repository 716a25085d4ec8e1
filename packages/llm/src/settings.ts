import { Address, type ModelSettings } from "@ancalagon/contracts";
import * as v from "valibot";

/** Environment variables, such as `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** Why settings cannot work. `key` is the key of the model's table to look at. */
export interface SettingsFault {
  readonly key: string;
  readonly message: string;
}

const OPENAI = "https://api.openai.com/v1";
const DEFAULT_KEY = "OPENAI_API_KEY";
/** Masking a placeholder such as "x" would leave no message to read. */
const SHORTEST_SECRET = 4;
/** As in a proxy's address. */
const ADDRESS_LOGIN = /\/\/[^\s/@]+@/g;
const KEY_NAME = /^(authorization|token|(x-(goog-)?)?(api[-_]?)?key)$/i;
const STORED_KEY = "would put a key in the run folder. Name a variable that holds it, in api_key_env or headers_env.";
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t -~]*$/;

/** A variable's value, without the line end that a file saved on Windows leaves on it. */
export function valueOf(env: Environment, name: string): string {
  return env[name]?.trim() ?? "";
}

/** Where the model's server is: `base_url`, then OPENAI_BASE_URL, then OpenAI. */
export function addressOf(settings: ModelSettings, env: Environment): string {
  return settings.base_url ?? (valueOf(env, "OPENAI_BASE_URL") || OPENAI);
}

/** True for an address on this machine. */
export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
}

/** True for OpenAI's own address, in any region. */
export function isOpenAi({ hostname }: URL): boolean {
  return /(^|\.)api\.openai\.com$/.test(hostname);
}

/** The variable that holds the key. */
export function keyVariable(settings: ModelSettings): string {
  return settings.api_key_env ?? DEFAULT_KEY;
}

/** The environment variables whose values must stay secret. */
export function secretVariables(settings: ModelSettings): string[] {
  return [...new Set([keyVariable(settings), ...Object.values(settings.headers_env ?? {})])];
}

/** `text` with every secret of these settings masked. Servers echo keys in their errors. */
export function redacted(text: string, settings: ModelSettings, env: Environment): string {
  // A header's value may be "Bearer <key>", of which a server quotes the last word.
  const secrets = secretVariables(settings).map((name) => valueOf(env, name).split(" ").at(-1) ?? "");
  return secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .toSorted((a, b) => b.length - a.length)
    .reduce((masked, secret) => masked.replaceAll(secret, "[key]"), text.replaceAll(ADDRESS_LOGIN, "//"));
}

function keyFaults(settings: ModelSettings, env: Environment, address: URL): SettingsFault[] {
  const name = keyVariable(settings);
  const key = valueOf(env, name);
  if (!HEADER_VALUE.test(key)) {
    return [{ key: "api_key_env", message: `${name} holds a character that no key has. Copy the key into it again.` }];
  }
  const hasOwnHeader = settings.api_key_env === undefined && Object.keys(settings.headers_env ?? {}).length > 0;
  if (key !== "" || hasOwnHeader || isLoopback(address)) return [];
  const message = `${name} is not set, and ${address.host} needs a key. Run: export ${name}=<your key> (any text, if the server takes no key), or set base_url to a server on this machine.`;
  return [{ key: "api_key_env", message }];
}

function headerFault(name: string, value: string): string | undefined {
  if (!HEADER_NAME.test(name)) return "is not a header's name. Use letters, digits and dashes.";
  return HEADER_VALUE.test(value) ? undefined : "has a value that no header can carry. Use one line of ASCII.";
}

function headerFaults({ headers = {}, headers_env = {} }: ModelSettings, env: Environment): SettingsFault[] {
  const plain = Object.entries(headers).map(([name, value]) => ({
    key: `headers.${name}`,
    message: KEY_NAME.test(name) ? STORED_KEY : headerFault(name, value),
  }));
  const secret = Object.entries(headers_env).map(([name, variable]) => ({
    key: `headers_env.${name}`,
    message:
      valueOf(env, variable) === ""
        ? `${variable} is not set. Run: export ${variable}=<the header's value>`
        : headerFault(name, valueOf(env, variable)),
  }));
  return [...plain, ...secret].flatMap(({ key, message }) => (message === undefined ? [] : [{ key, message }]));
}

/** Everything that keeps these settings from reaching a server, found without calling one. */
export function settingsFaults(settings: ModelSettings, env: Environment): SettingsFault[] {
  if (settings.recording !== undefined) return [];
  const address = v.safeParse(Address, addressOf(settings, env));
  if (!address.success) return [{ key: "base_url", message: `OPENAI_BASE_URL ${address.issues[0].message}.` }];
  const url = new URL(address.output);
  if ([...url.searchParams.keys()].some((name) => KEY_NAME.test(name)))
    return [{ key: "base_url", message: STORED_KEY }];
  return [...keyFaults(settings, env, url), ...headerFaults(settings, env)];
}
