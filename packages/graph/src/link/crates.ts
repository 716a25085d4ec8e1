import type { Linker } from "../languages/language.ts";
import { dirname, findNearest, joinPath, listAncestors, type Folder } from "../resolve/folder.ts";

/** Finds Rust's modules by the tree that `mod` declarations make, and its crates by the names in each Cargo.toml. */
export function linkCrates(folder: Folder): Linker {
  const findFirst = (paths: readonly string[]) => paths.find((path) => folder.has(path));

  /** The children of a.rs lie in a/, but those of mod.rs and of a crate's root lie beside it. */
  function findChild(name: string, from: string): string | undefined {
    const starts = [from.replace(/\.rs$/i, ""), dirname(from)].map((start) => joinPath(start, name));
    return findFirst(starts.flatMap((start) => [`${start}.rs`, `${start}/mod.rs`]));
  }

  const parents = new Map<string, string>();
  for (const [path, { sites }] of folder.facts) {
    for (const { term } of sites) {
      const child = term.kind === "module" && term.name.startsWith("./") ? findChild(term.name, path) : undefined;
      if (child !== undefined && child !== path && !parents.has(child)) parents.set(child, path);
    }
  }

  function findRoot(from: string): string {
    const chain = new Set([from]);
    for (const path of chain) chain.add(parents.get(path) ?? path);
    const top = [...chain].at(-1) ?? from;
    // A module that a macro declares has no parent here.
    const isLoose = !/(^|\/)(lib|main|build)\.rs$|(^|\/)(bin|tests|examples|benches)\/[^/]+$/.test(top);
    return (
      (isLoose && findFirst(listAncestors(top).flatMap((at) => [joinPath(at, "lib.rs"), joinPath(at, "main.rs")]))) ||
      top
    );
  }

  const crates = [...folder.manifests].map(([path, text]) => {
    const read = (table: string, key: string) =>
      new RegExp(String.raw`^\s*${key}\s*=\s*["']([^"']+)`, "m").exec(
        text.split(/^(?=\[)/m).find((part) => part.startsWith(`[${table}]`)) ?? "",
      )?.[1];
    const name = (read("lib", "name") ?? read("package", "name"))?.replaceAll("-", "_");
    return { name, path: joinPath(dirname(path), read("lib", "path") ?? "src/lib.rs") };
  });
  const byName = Map.groupBy(
    crates.filter(({ path }) => folder.has(path)),
    ({ name }) => name,
  );

  function find(name: string, from: string): string | undefined {
    if (name.startsWith("./")) return findChild(name, from);
    if (name === "self") return from;
    if (name === "crate") return findRoot(from);
    if (/^super(::super)*$/.test(name))
      return name.split("::").reduce<string | undefined>((path) => parents.get(path ?? ""), from);
    return findNearest(byName.get(name) ?? [], ({ path }) => path, from)[0]?.path;
  }

  return {
    findModule(name, from) {
      const path = find(name, from);
      return path === undefined ? undefined : { paths: [path], isSure: true };
    },
    nameSubmodule: (module, member) => `${module}::${member}`,
    choose: (candidates, from) => findNearest(candidates, ({ path }) => path, from),
  };
}
