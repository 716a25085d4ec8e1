import type { ModelSettings } from "@ancalagon/contracts";
import { OPENAI, DEFAULT_KEY, isLoopback, readVariable, type Environment } from "./settings.ts";

interface Provider {
  readonly base_url: string;
  readonly api_key_env?: string;
  readonly api?: ModelSettings["api"];
}

/** What `PROVIDER:NAME` stands for. A server with no key is on this machine. */
const PROVIDERS: Readonly<Record<string, Provider>> = {
  anthropic: { base_url: "https://api.anthropic.com/v1", api_key_env: "ANTHROPIC_API_KEY" },
  azure: { base_url: "$AZURE_OPENAI_ENDPOINT/openai/v1", api_key_env: "AZURE_OPENAI_API_KEY", api: "responses" },
  deepseek: { base_url: "https://api.deepseek.com", api_key_env: "DEEPSEEK_API_KEY" },
  gemini: { base_url: "https://generativelanguage.googleapis.com/v1beta/openai", api_key_env: "GEMINI_API_KEY" },
  groq: { base_url: "https://api.groq.com/openai/v1", api_key_env: "GROQ_API_KEY" },
  llama: { base_url: "http://127.0.0.1:8080/v1" },
  lmstudio: { base_url: "http://127.0.0.1:1234/v1" },
  mistral: { base_url: "https://api.mistral.ai/v1", api_key_env: "MISTRAL_API_KEY" },
  ollama: { base_url: "http://127.0.0.1:11434/v1" },
  openai: { base_url: OPENAI, api_key_env: DEFAULT_KEY },
  openrouter: { base_url: "https://openrouter.ai/api/v1", api_key_env: "OPENROUTER_API_KEY" },
  vllm: { base_url: "http://127.0.0.1:8000/v1" },
};

/** What follows the colon in the name of a local model, such as "mistral:7b". No hosted model has such a name. */
const LOCAL_TAG = /^(latest|instruct|text|v\d[\d.]*|[\d.]+(x\d+)?[bm])(-|$)/i;

/** The addresses that a user has given already. */
export interface KnownAddresses {
  /** A model that is asked for by name alone goes here: to `base_url`, or else to OPENAI_BASE_URL. */
  readonly own: string | undefined;
  /** This is true if a named model of the config has an address. */
  readonly hasOthers: boolean;
}

/** `settings` has an address only if the name has chosen one. A `reason` follows the words "The model NAME". */
export type ModelName =
  | { readonly kind: "read"; readonly settings: ModelSettings }
  | { readonly kind: "refused"; readonly reason: string };

const accept = (settings: ModelSettings): ModelName => ({ kind: "read", settings });
const refuse = (reason: string): ModelName => ({ kind: "refused", reason });

/** Returns a provider's address, or undefined if it starts with a variable that holds none. */
function findAddress({ base_url }: Provider, env: Environment): string | undefined {
  const [, variable, path] = /^\$(\w+)(.*)/.exec(base_url) ?? [];
  if (variable === undefined) return base_url;
  const endpoint = URL.parse(readVariable(env, variable));
  return endpoint?.host ? `${endpoint.origin}${path}` : undefined;
}

/** Returns whether an address is just what some prefix stands for. */
export function isProviderAddress(address: string, env: Environment): boolean {
  return Object.values(PROVIDERS).some((provider) => findAddress(provider, env) === address);
}

/** A machine has many names for itself, so a server on it is known by its port. */
function nameServer(address = ""): string | undefined {
  const url = URL.parse(address);
  return url && isLoopback(url) ? url.port : url?.origin;
}

const findProvider = (prefix: string) => (Object.hasOwn(PROVIDERS, prefix) ? PROVIDERS[prefix] : undefined);

/** A name with a colon in it, and its two parts. */
interface SplitName {
  readonly given: string;
  readonly prefix: string;
  readonly name: string;
}

/** With an address of the user's, a prefix may repeat it, as when a run is continued. It never leads anywhere else. */
function readForAddress({ given, prefix, name }: SplitName, address: string, env: Environment): ModelName {
  const [meant, url] = [findProvider(prefix), URL.parse(address)];
  if (!meant || !url || LOCAL_TAG.test(name)) return accept({ name: given });
  const isThere = (provider: Provider) => nameServer(findAddress(provider, env)) === nameServer(address);
  if (isThere(meant)) return accept({ name });
  // A gateway may know a model by such a name. No provider does, and a user who names a local server means no other machine.
  const isMistake = !isLoopback(url) && (!meant.api_key_env || Object.values(PROVIDERS).some(isThere));
  if (!isMistake) return accept({ name: given });
  return refuse(
    `would go to ${url.host}, whose address is configured. Leave out "${prefix}:" to ask that server, or unset its base_url or OPENAI_BASE_URL.`,
  );
}

function readForProvider({ given, name }: SplitName, provider: Provider, env: Environment): ModelName {
  const { api_key_env: key } = provider;
  const base_url = findAddress(provider, env);
  if (name === "") return refuse("needs the model's name after the colon.");
  if (base_url === undefined)
    return refuse(`needs an address in ${/\w+/.exec(provider.base_url)?.[0]}, and a key in ${key}.`);
  if (!key || !LOCAL_TAG.test(name)) return accept({ name, ...provider, base_url });
  return refuse(
    `looks like a local one, so it is not sent to ${base_url} with ${key}. For Ollama, write ollama:${given}.`,
  );
}

/** Reads a name such as "anthropic:NAME". Where it is in doubt which server is meant, it refuses, because code would be sent there. */
export function readModelName(given: string, { own, hasOthers }: KnownAddresses, env: Environment): ModelName {
  const colon = given.indexOf(":");
  const split = { given, prefix: given.slice(0, colon).trim().toLowerCase(), name: given.slice(colon + 1).trim() };
  // OpenAI's fine-tuned models have names that start with "ft:".
  if (colon < 0 || split.prefix === "ft") return accept({ name: given });
  if (own !== undefined) return readForAddress(split, own, env);
  if (hasOthers)
    return refuse("is none of the config's [models], and [model] has no base_url. Add it to them, with its address.");
  const provider = findProvider(split.prefix);
  if (provider) return readForProvider(split, provider, env);
  const names = Object.keys(PROVIDERS).join(", ");
  return refuse(
    `names no provider, and no address is configured. Set OPENAI_BASE_URL, or start with one of these and a colon: ${names}.`,
  );
}
