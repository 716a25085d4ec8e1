import type { ModelSettings } from "@ancalagon/contracts";
import { OPENAI, DEFAULT_KEY, parseAddress, readVariable, type Environment } from "./settings.ts";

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

function findProviderAt(address: string, env: Environment): [string, Provider] | undefined {
  const isThere = (other = "") => URL.canParse(other) && parseAddress(other).origin === URL.parse(address)?.origin;
  return Object.entries(PROVIDERS).find(([, provider]) => isThere(findAddress(provider, env)));
}

/** A name with a colon in it, and its two parts. */
interface SplitName {
  readonly given: string;
  readonly prefix: string;
  readonly name: string;
}

/** With an address of the user's, a provider's name may only repeat it, as when a run is continued. */
function readForAddress({ given, prefix, name }: SplitName, address: string, env: Environment): ModelName {
  const [key, provider] = findProviderAt(address, env) ?? [];
  if (key === prefix && !LOCAL_TAG.test(name)) return accept({ name });
  if (!provider?.api_key_env || !Object.hasOwn(PROVIDERS, prefix)) return accept({ name: given });
  const advice = "To change that, give --config a file whose [model] has no base_url.";
  return refuse(`is not one of ${key}, whose address is configured. ${advice}`);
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
  const provider = Object.hasOwn(PROVIDERS, split.prefix) ? PROVIDERS[split.prefix] : undefined;
  if (provider) return readForProvider(split, provider, env);
  const names = Object.keys(PROVIDERS).join(", ");
  return refuse(
    `names no provider, and no address is configured. Set OPENAI_BASE_URL, or start with one of these and a colon: ${names}.`,
  );
}
