import { pathToFileURL } from "node:url";
import { isRecord, type Reference } from "@ancalagon/contracts";
import { codeOf, messageOf, type FileSystem, type PurePath } from "@ancalagon/fs";
import { suggestion } from "./faults.ts";
import { importOrFail } from "./import-or-fail.ts";
import { PROVIDED, resolveFrom } from "./module-hooks.ts";
import { sourcesOf, type Source } from "./sources.ts";

export type Loaded =
  | { readonly kind: "loaded"; readonly value: unknown }
  | { readonly kind: "fault"; readonly message: string };

/** The modules that one config names. */
export interface Modules {
  load(reference: Reference): Promise<Loaded>;
  /** The users' code behind all that has been loaded so far. */
  sources(): readonly Source[];
}

function remedyFor(error: unknown): string {
  if (codeOf(error) === "ERR_MODULE_NOT_FOUND")
    return "\nPaths start at the config's folder, and a package must be installed there.";
  const name = /does not provide an export named '(.+)'/.exec(messageOf(error))?.[1];
  return name ? `\nIf ${name} is a type, pass it on with \`export type { ${name} }\`.` : "";
}

/** Loads `{ module, name }` references from `base`. See `resolveFrom` for `host`. */
export function modulesAt(fs: FileSystem, base: PurePath, host: string): Modules {
  const realBase = fs.realPath(base);
  const from = pathToFileURL(realBase.join("ancalagon.toml").text).href;
  const entries = new Map<string, string>();

  async function importModule(module: string): Promise<unknown> {
    const isPath = /^[./]/.test(module) || (!PROVIDED.test(module) && fs.stat(base.join(module)).kind === "file");
    const specifier = isPath ? pathToFileURL(realBase.join(module).text).href : module;
    const url = await resolveFrom(specifier, from, host);
    const namespace: unknown = await importOrFail(url);
    entries.set(specifier, url);
    return namespace;
  }

  function explain(module: string, error: unknown): string {
    const reason = messageOf(error)
      .replaceAll(`${realBase.text}/`, "./")
      .replace(" imported from ./ancalagon.toml", "");
    return `cannot load ${module}: ${reason}${remedyFor(error)}`;
  }

  return {
    sources: () => sourcesOf(fs, realBase, entries),

    async load({ module, name }) {
      if (/[\\\p{Cc}]/u.test(module))
        return { kind: "fault", message: 'write paths with forward slashes, such as "./contracts.ts"' };
      try {
        const namespace = await importModule(module);
        const exports = isRecord(namespace) ? namespace : {};
        if (name in exports) return { kind: "loaded", value: exports[name] };
        return { kind: "fault", message: `${module} has no export ${name}. ${suggestion(name, Object.keys(exports))}` };
      } catch (error) {
        return { kind: "fault", message: explain(module, error) };
      }
    },
  };
}
