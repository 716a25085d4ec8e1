import type { ModelSettings } from "@ancalagon/contracts";
import { DEFAULT_KEY, secretVariables, readVariable, type Environment } from "./settings.ts";

/** A shorter value, such as "1" or "ollama", is no secret, and taking it out would garble other text. */
const SHORTEST_SECRET = 8;
/** A server's error is only read by a person, so there it costs little to mask more. */
const SHORTEST_IN_ERROR = 4;
/** What people give a server that takes no key, or a database on their own machine. */
const PLACEHOLDER = /^(anything|changeme|lm-studio|not-needed|password|placeholder|postgres)$/i;
/** As in a proxy's address. */
const ADDRESS_LOGIN = /\/\/[^\s/@]+@/g;

/** The key in a value such as "Bearer KEY" or "postgres://user:KEY@host", or else the value itself. */
function findKey(value: string): string {
  return /^[\w-]+\s+(\S+)$/.exec(value)?.[1] ?? (URL.parse(value)?.password || value);
}

/** The texts to mask, given the variables that a config names. OPENAI_API_KEY counts even where it is not in use. */
export function readSecrets(variables: readonly string[], env: Environment): string[] {
  const values = [DEFAULT_KEY, ...variables].map((name) => readVariable(env, name));
  const secrets = new Set(values.flatMap((value) => [value, findKey(value)]));
  return [...secrets].filter((secret) => secret.length >= SHORTEST_SECRET && !PLACEHOLDER.test(secret));
}

/** A server's `text` with every key of these settings masked. Servers echo keys in their errors. */
export function redacted(text: string, settings: ModelSettings, env: Environment): string {
  return secretVariables(settings)
    .map((name) => findKey(readVariable(env, name)))
    .filter((secret) => secret.length >= SHORTEST_IN_ERROR)
    .toSorted((a, b) => b.length - a.length)
    .reduce((masked, secret) => masked.replaceAll(secret, "[key]"), text.replaceAll(ADDRESS_LOGIN, "//"));
}
