import { pathToFileURL } from "node:url";
import { isRecord, type ModuleReference } from "@ancalagon/contracts";
import { errorCode, errorMessage, type FileSystem, type PurePath } from "@ancalagon/fs";
import { suggestName } from "./faults.ts";
import { importOrFail } from "./import-or-fail.ts";
import { PROVIDED, resolveFrom } from "./module-hooks.ts";
import { listSources, type CodeSource } from "./sources.ts";

export type LoadedExport =
  | { readonly kind: "loaded"; readonly value: unknown }
  | { readonly kind: "fault"; readonly message: string };

/** The modules that one config names. */
export interface Modules {
  load(reference: ModuleReference): Promise<LoadedExport>;
  /** Returns the users' code behind all that has been loaded so far. */
  sources(): readonly CodeSource[];
}

function suggestRemedy(error: unknown): string {
  if (errorCode(error) === "ERR_MODULE_NOT_FOUND")
    return "\nPaths start at the config's folder, and a package must be installed there.";
  const name = /does not provide an export named '(.+)'/.exec(errorMessage(error))?.[1];
  return name ? `\nIf ${name} is a type, pass it on with \`export type { ${name} }\`.` : "";
}

/** Loads `{ module, name }` references from `base`. It touches no file until one is asked for. See `resolveFrom` for `provider`. */
export function openModules(fs: FileSystem, base: PurePath, provider: string): Modules {
  const entries = new Map<string, string>();

  async function importModule(module: string): Promise<unknown> {
    const realBase = fs.realPath(base);
    const from = pathToFileURL(realBase.join("ancalagon.toml").text).href;
    const isPath = /^[./]/.test(module) || (!PROVIDED.test(module) && fs.stat(base.join(module)).kind === "file");
    const specifier = isPath ? pathToFileURL(realBase.join(module).text).href : module;
    const url = await resolveFrom(specifier, from, provider);
    const namespace: unknown = await importOrFail(url);
    entries.set(specifier, url);
    return namespace;
  }

  function explain(module: string, error: unknown): string {
    const reason = errorMessage(error)
      .replaceAll(`${fs.realPath(base).text}/`, "./")
      .replace(" imported from ./ancalagon.toml", "");
    return `cannot load ${module}: ${reason}${suggestRemedy(error)}`;
  }

  return {
    sources: () => listSources(fs, fs.realPath(base), entries),

    async load({ module, name }) {
      if (/[\\\p{Cc}]/u.test(module))
        return { kind: "fault", message: 'write paths with forward slashes, such as "./contracts.ts"' };
      try {
        const namespace = await importModule(module);
        const exports = isRecord(namespace) ? namespace : {};
        if (name in exports) return { kind: "loaded", value: exports[name] };
        return {
          kind: "fault",
          message: `${module} has no export ${name}. ${suggestName(name, Object.keys(exports))}`,
        };
      } catch (error) {
        return { kind: "fault", message: explain(module, error) };
      }
    },
  };
}
