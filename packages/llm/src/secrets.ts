import type { ModelSettings } from "@ancalagon/contracts";
import { mask } from "@ancalagon/store";
import { DEFAULT_KEY, listKeyVariables, readVariable, type Environment } from "./settings.ts";

/** A shorter value, such as "1" or "ollama", is no secret, and taking it out would garble other text. */
const SHORTEST_SECRET = 8;
/** A server's error is only read by a person, so there it costs little to mask more. */
const SHORTEST_IN_ERROR = 4;
/** People give these to a server that takes no key, or to a database on their own machine. */
const PLACEHOLDER = /^(anything|changeme|lm-studio|not-needed|password|placeholder|postgres)$/i;
/** The user and password in an address, such as a proxy's. */
const ADDRESS_LOGIN = /\/\/[^\s/@]+@/g;

/** Returns the key in a value such as "Bearer KEY" or "postgres://user:KEY@host", or else the value itself. */
function findKey(value: string): string {
  return /^[\w-]+\s+(\S+)$/.exec(value)?.[1] ?? (URL.parse(value)?.password || value);
}

/** Lists the texts to mask, given the variables that a config names. OPENAI_API_KEY counts even where it is not in use. */
export function readSecrets(variables: readonly string[], env: Environment): string[] {
  const values = [DEFAULT_KEY, ...variables].map((name) => readVariable(env, name));
  const secrets = new Set(values.flatMap((value) => [value, findKey(value)]));
  return [...secrets].filter((secret) => secret.length >= SHORTEST_SECRET && !PLACEHOLDER.test(secret));
}

/** Masks the keys of these settings in a server's error, since servers echo them, and drops the login of any address. */
export function maskServerError(text: string, settings: ModelSettings, env: Environment): string {
  const keys = listKeyVariables(settings)
    .map((name) => findKey(readVariable(env, name)))
    .filter((key) => key.length >= SHORTEST_IN_ERROR);
  return mask(keys, text.replaceAll(ADDRESS_LOGIN, "//"));
}
