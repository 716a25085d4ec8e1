import { registerHooks, type LoadHookSync, type ResolveFnOutput, type ResolveHookSync } from "node:module";
import { fileURLToPath } from "node:url";
import { DISK, PurePath } from "@ancalagon/fs";
import type { transformSync } from "oxc-transform";

/** Packages that users' code may import without installing them. */
export const PROVIDED = /^(valibot$|@ancalagon\/)/;

/** `import()` cannot be told where to resolve from, so that travels in a specifier of this scheme. */
const SCHEME = "ancalagon-from:";

/** What each module imported: its URL, then each specifier with the URL that it led to. */
const graph = new Map<string, Map<string, string>>();
let transform: typeof transformSync | undefined;
let isInstalled = false;

/** Returns the spellings of a path that TypeScript allows: with no extension, or with ".js" for a ".ts" file. */
function listSpellings(specifier: string): string[] {
  if (!/^(\.|\/|file:)/.test(specifier)) return [specifier];
  const endings = [".ts", ".mts", ".js", ".mjs", "/index.ts", "/index.js"];
  return [specifier, specifier.replace(/\.(m?)js$/, ".$1ts"), ...endings.map((ending) => specifier + ending)];
}

function firstToResolve(tries: readonly (() => ResolveFnOutput)[]): ResolveFnOutput {
  const errors: unknown[] = [];
  for (const attempt of tries) {
    try {
      return attempt();
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors[0];
}

/** Returns what is being imported and from where, whether a module asked or `resolveFrom` did. */
function parseRequest(given: string, parentURL = ""): { specifier: string; parentURL: string } {
  if (!given.startsWith(SCHEME)) return { specifier: given, parentURL };
  const request = new URLSearchParams(given.slice(SCHEME.length));
  return { specifier: request.get("module") ?? "", parentURL: request.get("from") ?? "" };
}

/**
 * Returns whether the importer gets its own copies of the provided packages, which only an installed package does. A config
 * may lie in the folder under study, whose node_modules must not stand in for our packages.
 */
function keepsOwnCopies(given: string, parentURL: string): boolean {
  return !given.startsWith(SCHEME) && parentURL.includes("/node_modules/");
}

function createResolver(provider: string): ResolveHookSync {
  return (given, context, next) => {
    const { specifier, parentURL } = parseRequest(given, context.parentURL);
    if (specifier === given && !graph.has(parentURL)) return next(given, context);

    const isProvided = PROVIDED.test(specifier);
    const installed = listSpellings(specifier).map((spelling) => () => next(spelling, { ...context, parentURL }));
    const ours = isProvided ? [() => next(`#provided/${specifier}`, { ...context, parentURL: provider })] : [];
    const found = firstToResolve(keepsOwnCopies(given, parentURL) ? [...installed, ...ours] : [...ours, ...installed]);
    graph.get(parentURL)?.set(specifier, found.url);
    if (!isProvided && !graph.has(found.url)) graph.set(found.url, new Map());
    const isJson = found.url.endsWith(".json") && !context.conditions.includes("require");
    return isJson ? { ...found, importAttributes: { type: "json" } } : found;
  };
}

/** Compiles users' TypeScript in full: Node's own stripping refuses enums, and keeps imports that are only types. */
const load: LoadHookSync = (url, context, next) => {
  if (!transform || !graph.has(url) || !/\.m?ts$/.test(url)) return next(url, context);
  const path = PurePath.of(fileURLToPath(url));
  const { code, map, errors } = transform(path.text, DISK.readText(path), { sourceType: "module", sourcemap: true });
  if (errors[0]) throw new SyntaxError((errors[0].codeframe ?? errors[0].message).trim());
  const sourceMap = `//# sourceMappingURL=data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString("base64")}`;
  return { format: "module", source: `${code}\n${sourceMap}`, shortCircuit: true };
};

/**
 * Returns the URL of a module as `from` would import it. `provider` is a module whose package.json maps `#provided/*` to the
 * packages that stand in for ones not installed. The hooks touch only what is reached from here.
 */
export async function resolveFrom(specifier: string, from: string, provider: string): Promise<string> {
  if (!isInstalled) registerHooks({ resolve: createResolver(provider), load });
  isInstalled = true;
  if (!PROVIDED.test(specifier) && !transform) {
    process.setSourceMapsEnabled(true);
    transform = (await import("oxc-transform")).transformSync;
  }
  return import.meta.resolve(SCHEME + new URLSearchParams({ module: specifier, from }).toString());
}

/** Returns what a loaded module imported, as specifier and URL. */
export function listImports(url: string): ReadonlyMap<string, string> {
  return graph.get(url) ?? new Map<string, string>();
}
