import type { Candidate, FoundModule, Linker } from "../languages/language.ts";
import { anyOf } from "../languages/language.ts";
import { addTo, memoize } from "../maps.ts";
import { dirname, findNearest, joinPath, type Folder } from "../resolve/folder.ts";
import { PlainBuild } from "./plain-build.ts";

/** In angle brackets these mean the system's header, even if the folder has a file of the name somewhere. */
const STANDARD_HEADERS = anyOf(`
  (?:assert|ctype|dirent|errno|fcntl|float|inttypes|limits|locale|math|pthread|setjmp|signal|std\\w+|strings?|time|unistd|windows)\\.h
  sys/.* [^.]+`);

const isMacro = ({ term }: Candidate) => term.definition?.kind === "macro";

/** A function or a variable that is not static can be reached from any file, through the linker. */
const isExtern = ({ term }: Candidate) => !term.isStatic && /^(function|variable)$/.test(term.definition?.kind ?? "");

/** Links C and C++: a file sees what it includes, and what other files define with external linkage. */
export function linkIncludes(folder: Folder): Linker {
  function findModule(written: string, from: string): FoundModule | undefined {
    const name = written.replace(/^</, "").replaceAll("\\", "/");
    const beside = joinPath(dirname(from), name);
    if (!written.startsWith("<") && folder.has(beside)) return { paths: [beside], isSure: true };
    if (written.startsWith("<") && STANDARD_HEADERS.test(name)) return undefined;
    // The compiler's include path is not known, so any folder may be on it.
    const all = folder.listEndingWith(joinPath(name).replace(/^(\.\.\/)+/, ""));
    return all.length > 0 ? { paths: findNearest(all, (path) => path, from), isSure: all.length === 1 } : undefined;
  }

  const includes = new Map<string, string[]>();
  const includers = new Map<string, string[]>();
  for (const [path, { sites }] of folder.facts) {
    for (const other of sites.flatMap(
      ({ term }) => (term.kind === "module" && findModule(term.name, path)?.paths) || [],
    )) {
      addTo(includes, path, other);
      addTo(includers, other, path);
    }
  }

  function reach(edges: ReadonlyMap<string, readonly string[]>, starts: Iterable<string>): Set<string> {
    const reached = new Set(starts);
    for (const path of reached) for (const other of edges.get(path) ?? []) reached.add(other);
    return reached;
  }

  const build = new PlainBuild(folder.facts, (name, from) => findModule(name, from)?.paths.slice(0, 1) ?? []);
  const listIncluded = memoize((from: string) => reach(includes, [from]));
  /** A header also sees what was declared before it in the files that include it. */
  const listAround = memoize((from: string) => reach(includes, reach(includers, [from])));

  function choose(candidates: readonly Candidate[], from: string): readonly Candidate[] {
    const included = candidates.filter(({ path }) => listIncluded(from).has(path));
    const seen =
      included.length > 0 || !includers.has(from)
        ? included
        : candidates.filter(({ path }) => listAround(from).has(path));
    const hasBody = seen.some((one) => !isMacro(one) && !one.term.isPrototype);
    const isBuilt = ({ path, term }: Candidate) => !build.leavesOut(path, term.definition?.start_line ?? 0);
    const linked = hasBody || (seen.every(isMacro) && seen.some(isBuilt)) ? [] : candidates.filter(isExtern);
    const all = [...new Set([...seen, ...linked])];
    // A macro with no parameters beside a function of its name renames that function, and its definition too.
    // It stands for itself only where it is built in the function's place.
    const functions = all.filter((one) => one.term.kind === "function" && !isMacro(one));
    const isRenaming = (one: Candidate) => isMacro(one) && one.term.kind === "function" && one.term.most === 0;
    return all.filter((one) => !(isRenaming(one) && functions.some((fn) => isBuilt(fn) || !isBuilt(one))));
  }

  const hasCpp = [...folder.facts.keys()].some((path) => !/\.[ch]$/i.test(path));
  const hasC = [...folder.facts.keys()].some((path) => /\.c$/i.test(path));
  return {
    findModule,
    choose,
    build,
    nameLanguage: (path) => (hasC && !hasCpp && /\.h$/i.test(path) ? "c" : undefined),
  };
}
