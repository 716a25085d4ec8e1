import { Address, type ModelSettings } from "@ancalagon/contracts";
import * as v from "valibot";
import { APIS } from "./apis/index.ts";

/** Environment variables, such as `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** Why settings cannot work. `key` is the key of the model's table to look at. */
export interface SettingsFault {
  readonly key: string;
  readonly message: string;
}

export const OPENAI = "https://api.openai.com/v1";
export const DEFAULT_KEY = "OPENAI_API_KEY";
/** What to do about a server that wants a key, when the settings name none for it. */
export const NAME_THE_KEY = `${DEFAULT_KEY} goes only to OpenAI or to OPENAI_BASE_URL, so name the variable that holds this server's key in api_key_env`;
const KEY_NAME = /^(authorization|token|(x-(goog-)?)?(api[-_]?)?key)$/i;
const STORED_KEY = "would put a key in the run folder. Name a variable that holds it, in api_key_env or headers_env.";
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t -~]*$/;

/** Reads a variable, without the line end that a file saved on Windows leaves on it. */
export function readVariable(env: Environment, name: string): string {
  return env[name]?.trim() ?? "";
}

/** Returns the address of the model's server: `base_url`, then OPENAI_BASE_URL, then OpenAI. */
export function resolveAddress(settings: ModelSettings, env: Environment): string {
  return settings.base_url ?? (readVariable(env, "OPENAI_BASE_URL") || OPENAI);
}

/** Returns true for an address on this machine. */
export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
}

/** Returns true for OpenAI's own address, in any region. */
export function isOpenAi({ hostname }: URL): boolean {
  return /(^|\.)api\.openai\.com$/.test(hostname);
}

/** Returns the API that is spoken at an address, where the settings name none. */
export function chooseApi(url: URL): NonNullable<ModelSettings["api"]> {
  if (url.hostname === "api.anthropic.com") return "messages";
  return isOpenAi(url) ? "responses" : "chat";
}

/** Parses an address and drops its endpoint. Providers' pages show the address of the endpoint, and people paste that. */
export function parseAddress(address: string): URL {
  const url = new URL(address);
  const endpoints = Object.values(APIS).map(({ path }) => path);
  url.pathname = url.pathname.replace(new RegExp(`(${endpoints.join("|")})?/*$`), "");
  return url;
}

/** Returns the address that the API's endpoint is below. It gains the API's version, if that API's users often leave it out. */
export function locateApi(settings: ModelSettings, env: Environment): URL {
  const url = parseAddress(resolveAddress(settings, env));
  const { version } = APIS[settings.api ?? chooseApi(url)];
  if (version !== undefined && !/\/v\d\w*$/.test(url.pathname)) url.pathname = url.pathname.replace(/\/?$/, version);
  return url;
}

function isSameAddress(url: URL, other: string): boolean {
  return (
    URL.canParse(other) && url.origin === parseAddress(other).origin && url.pathname === parseAddress(other).pathname
  );
}

/** Returns the variable whose key this server is sent. Unless it is named, OPENAI_API_KEY goes only to OpenAI or OPENAI_BASE_URL. */
export function findKeyVariable(settings: ModelSettings, env: Environment): string | undefined {
  const url = parseAddress(resolveAddress(settings, env));
  const isItsServer =
    (isOpenAi(url) && url.protocol === "https:") || isSameAddress(url, readVariable(env, "OPENAI_BASE_URL"));
  return settings.api_key_env ?? (isItsServer ? DEFAULT_KEY : undefined);
}

/** Lists the environment variables whose values must stay secret. */
export function listKeyVariables(settings: ModelSettings): string[] {
  return [...new Set([settings.api_key_env ?? DEFAULT_KEY, ...Object.values(settings.headers_env ?? {})])];
}

function checkKey(settings: ModelSettings, env: Environment, address: URL): SettingsFault[] {
  const fault = (message: string) => [{ key: "api_key_env", message }];
  const name = findKeyVariable(settings, env);
  const key = name === undefined ? "" : readVariable(env, name);
  if (!HEADER_VALUE.test(key)) return fault(`${name} holds a character that no key has. Copy the key into it again.`);
  const hasOwnHeader = settings.api_key_env === undefined && Object.keys(settings.headers_env ?? {}).length > 0;
  if (key !== "" || hasOwnHeader || isLoopback(address)) return [];
  const otherwise = "(any text, if the server takes no key), or set base_url to a server on this machine.";
  return name === undefined
    ? fault(`${address.host} needs a key. ${NAME_THE_KEY} ${otherwise}`)
    : fault(`${name} is not set, and ${address.host} needs a key. Run: export ${name}=<your key> ${otherwise}`);
}

function checkHeader(name: string, value: string): string | undefined {
  if (!HEADER_NAME.test(name)) return "is not a header's name. Use letters, digits and dashes.";
  return HEADER_VALUE.test(value) ? undefined : "has a value that no header can carry. Use one line of ASCII.";
}

function checkHeaders({ headers = {}, headers_env = {} }: ModelSettings, env: Environment): SettingsFault[] {
  const plain = Object.entries(headers).map(([name, value]) => ({
    key: `headers.${name}`,
    message: KEY_NAME.test(name) ? STORED_KEY : checkHeader(name, value),
  }));
  const secret = Object.entries(headers_env).map(([name, variable]) => ({
    key: `headers_env.${name}`,
    message:
      readVariable(env, variable) === ""
        ? `${variable} is not set. Run: export ${variable}=<the header's value>`
        : checkHeader(name, readVariable(env, variable)),
  }));
  return [...plain, ...secret].flatMap(({ key, message }) => (message === undefined ? [] : [{ key, message }]));
}

/** Lists everything that keeps these settings from reaching a server, without calling one. */
export function findSettingsFaults(settings: ModelSettings, env: Environment): SettingsFault[] {
  if (settings.recording !== undefined) return [];
  const address = v.safeParse(Address, resolveAddress(settings, env));
  if (!address.success) return [{ key: "base_url", message: `OPENAI_BASE_URL ${address.issues[0].message}.` }];
  const url = new URL(address.output);
  if ([...url.searchParams.keys()].some((name) => KEY_NAME.test(name)))
    return [{ key: "base_url", message: STORED_KEY }];
  return [...checkKey(settings, env, url), ...checkHeaders(settings, env)];
}
