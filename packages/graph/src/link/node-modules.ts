import { isRecord } from "@ancalagon/contracts";
import JSON5 from "json5";
import * as v from "valibot";
import type { FoundModule, Linker } from "../languages/language.ts";
import { memoize } from "../maps.ts";
import { basename, dirname, findNearest, joinPath, listAncestors, type Folder } from "../resolve/folder.ts";

/** A module exports under this name what `require` gives, if that is not the module itself. */
export const WHOLE_MODULE = "<whole>";

/** By this name, a module finds itself. */
export const OWN_MODULE = "<own>";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts", ".json"];

/** A tsconfig may extend others so many levels deep. */
const MOST_BASES = 10;

const lenient = <S extends v.GenericSchema>(schema: S) => v.fallback(v.optional(schema), undefined);

/** This has what is read of a tsconfig.json and of a package.json. */
const Manifest = v.object({
  extends: lenient(v.union([v.string(), v.array(v.string())])),
  compilerOptions: lenient(
    v.object({ baseUrl: lenient(v.string()), paths: lenient(v.record(v.string(), v.array(v.string()))) }),
  ),
  name: lenient(v.string()),
  main: lenient(v.string()),
  exports: v.optional(v.unknown()),
  imports: v.optional(v.unknown()),
});
type Manifest = v.InferOutput<typeof Manifest>;

function parseManifest(text: string): Manifest {
  try {
    return v.parse(Manifest, JSON5.parse(text));
  } catch (error) {
    // An import that needs a broken manifest is left to be matched by name.
    if (error instanceof SyntaxError || v.isValiError(error)) return {};
    throw error;
  }
}

const listLeaves = (value: unknown, depth = 0): string[] =>
  typeof value === "string"
    ? [value]
    : typeof value === "object" && value && depth < 10
      ? Object.values(value).flatMap((one) => listLeaves(one, depth + 1))
      : [];

/** Returns what a table with keys such as "@app/*" has for a name. The longest key that matches comes first. */
function expand(table: unknown, name: string): string[] {
  const entries = Object.entries(isRecord(table) ? table : {}).toSorted(([a], [b]) => b.length - a.length);
  return entries.flatMap(([key, targets]) => {
    const [start = "", end] = key.split("*");
    if (end === undefined ? name !== key : !name.startsWith(start) || !name.endsWith(end)) return [];
    return listLeaves(targets).map((target) =>
      target.replace("*", () => name.slice(start.length, name.length - (end ?? "").length)),
    );
  });
}

/** Finds modules as Node and TypeScript do: by relative path, by a tsconfig's `paths`, and by a package.json in the folder. */
export function linkNodeModules(folder: Folder): Linker {
  const manifests = new Map([...folder.manifests].map(([path, text]) => [path, parseManifest(text)]));
  const packages = Map.groupBy(
    [...manifests].filter(([path]) => basename(path) === "package.json"),
    ([, { name }]) => name,
  );

  function findFile(path: string): string | undefined {
    const stem = path.replace(/\.(d\.ts|[cm]?jsx?)$/, "");
    const main = manifests.get(joinPath(path, "package.json"))?.main;
    const stems = [stem, ...(main ? [joinPath(path, main).replace(/\.js$/, "")] : []), joinPath(path, "index")];
    // TypeScript names a source file by what it will be compiled to.
    return [path, ...stems.flatMap((one) => EXTENSIONS.map((extension) => one + extension))].find((one) =>
      folder.has(one),
    );
  }

  function findFirst(paths: readonly string[], isSure = true): FoundModule | undefined {
    const path = paths.values().map(findFile).find(Boolean);
    return path === undefined ? undefined : { paths: [path], isSure };
  }

  function listConfigs(path: string, depth = 0): string[] {
    const bases = [manifests.get(path)?.extends ?? []]
      .flat()
      .map((base) => joinPath(dirname(path), base.replace(/(\.json)?$/, ".json")));
    return depth < MOST_BASES && manifests.has(path)
      ? [path, ...bases.flatMap((base) => listConfigs(base, depth + 1))]
      : [];
  }

  /** A folder's other configs, such as tsconfig.app.json, count after its main one. */
  const configsByFolder = Map.groupBy(
    [...manifests.keys()].filter((path) => basename(path) !== "package.json"),
    (path) => dirname(path),
  );
  const listOwnConfigs = memoize((at: string) => [
    ...new Set(
      (configsByFolder.get(at) ?? []).toSorted((a, b) => a.length - b.length).flatMap((path) => listConfigs(path)),
    ),
  ]);

  function findByConfig(name: string, from: string): FoundModule | undefined {
    const configs = listAncestors(from).flatMap(listOwnConfigs);
    return findFirst(
      configs.flatMap((path) => {
        const { baseUrl, paths } = manifests.get(path)?.compilerOptions ?? {};
        const targets = [...expand(paths, name), ...(baseUrl === undefined ? [] : [name])];
        return targets.map((target) => joinPath(dirname(path), baseUrl ?? ".", target));
      }),
    );
  }

  function findInPackage(name: string, from: string): FoundModule | undefined {
    const [, own = "", rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(name) ?? [];
    const around = listAncestors(from).map((at) => joinPath(at, "package.json"));
    const path = name.startsWith("#")
      ? around.find((one) => manifests.has(one))
      : findNearest(packages.get(own) ?? [], ([one]) => one, from)[0]?.[0];
    if (path === undefined) return undefined;
    const { exports, imports } = manifests.get(path) ?? {};
    const listed = name.startsWith("#") ? expand(imports, name) : expand(exports, `.${rest}`);
    const targets = listed.length > 0 ? listed : rest === "" ? [...listLeaves(exports), "."] : [`.${rest}`];
    // What a package publishes is often built from its src folder, and is not there itself.
    const sources = [
      ...targets.map((target) => target.replace(/^(\.\/)?(dist|lib|build|out)\//, "src/")),
      `src${rest}`,
    ];
    const inPackage = (paths: readonly string[]) => paths.map((one) => joinPath(dirname(path), one));
    return findFirst(inPackage(targets)) ?? findFirst(inPackage(sources), false);
  }

  /** A bundler's config may make an alias of any folder, and only code that is run can tell which. */
  function guessAlias(name: string, from: string): FoundModule | undefined {
    const tail = name.replace(/^[@~]\//, "");
    const tails = ["", ...EXTENSIONS].flatMap((extension) => [tail + extension, `${tail}/index${extension}`]);
    const paths = name.includes("/") ? tails.flatMap((one) => folder.listEndingWith(one)) : [];
    return paths.length > 0 ? { paths: findNearest(paths, (path) => path, from), isSure: false } : undefined;
  }

  return {
    nameSubmodule: (module, member) => (member === WHOLE_MODULE || member === "default" ? module : undefined),
    findModule(name, from) {
      if (name === OWN_MODULE) return { paths: [from], isSure: true };
      if (/^\.\.?(\/|$)/.test(name)) return findFirst([joinPath(dirname(from), name)]);
      return findByConfig(name, from) ?? findInPackage(name, from) ?? guessAlias(name, from);
    },
  };
}
