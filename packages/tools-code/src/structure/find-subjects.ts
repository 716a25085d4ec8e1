import { isCalled, isSourceFile, nameLanguage, qualify, type Graph, type GraphSymbol } from "@ancalagon/graph";
import type { CodeSettings } from "../settings.ts";
import { findMainframeSubjects } from "./find-members.ts";

type Languages = CodeSettings["languages"];

/** Where references go by name alone, a call of a class does not lead to a constructor with one of these names. */
const CONSTRUCTORS = new Set(["initialize", "__construct", "init", "constructor"]);

const isConstructor = ({ name, path }: GraphSymbol) => CONSTRUCTORS.has(name) && /\.(rb|php|kts?)$/i.test(path);

/** Returns the symbols that a name, a path or an id means. A name may start with its module's, as in Python and Rust. */
function findNamed(graph: Graph, written: string, languages: Languages): GraphSymbol[] {
  const { symbols, files } = graph;
  const name = written.replace(/^\.\//, "");
  const last =
    name
      .split(/::|[.#]/)
      .at(-1)
      ?.toLowerCase() ?? "";
  const byId = symbols.filter(
    (symbol) => (isSourceFile(symbol) || name.includes("#")) && `/${symbol.id}`.endsWith(`/${name}`),
  );
  const candidates = symbols.filter((symbol) => !isSourceFile(symbol) && symbol.name.toLowerCase().endsWith(last));
  const caseless = new Set(languages.filter(({ ignore_case }) => ignore_case).map(nameLanguage));
  const paths = new Set(files.filter(({ language }) => caseless.has(language ?? "")).map(({ path }) => path));
  const byName = candidates.filter((symbol) => isCalled(symbol, name, paths.has(symbol.path)));
  const found = [...new Set([...byId, ...byName, ...findMainframeSubjects(graph, name, byName.length > 0)])];
  if (found.length > 0) return found;
  const nameModule = (path: string) => path.replace(/(\/(__init__|mod|index))?\.\w+$/, "").split("/");
  return candidates.filter((symbol) =>
    isCalled({ name: symbol.name, scope: [...nameModule(symbol.path), ...symbol.scope] }, name),
  );
}

/** Returns the symbols whose references are wanted. Where the wanted paths hold some definitions of a name, it means those. */
export function findSubjects(graph: Graph, name: string, isWanted: (path: string) => boolean, languages: Languages) {
  const named = findNamed(graph, name, languages);
  const near = named.filter(({ path, kind }) => isWanted(path) && kind !== "prototype");
  const subjects = near.length > 0 ? [...near, ...named.filter(({ kind }) => kind === "prototype")] : named;
  const classes = new Set(subjects.filter(isConstructor).map(({ path, scope }) => `${path}#${scope.join(".")}`));
  return [...subjects, ...graph.symbols.filter(({ id }) => classes.has(id))];
}

/** What a symbol refers to includes what those inside it do. */
export function addMembers({ symbols }: Graph, subjects: readonly GraphSymbol[]): GraphSymbol[] {
  const holders = Map.groupBy(subjects, ({ path }) => path);
  const isInside = (symbol: GraphSymbol) =>
    holders
      .get(symbol.path)
      ?.some((holder) => isSourceFile(holder) || qualify(symbol).startsWith(`${qualify(holder)}.`));
  return [...new Set([...subjects, ...symbols.filter(isInside)])];
}
