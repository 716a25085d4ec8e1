import { findLanguage, isCalled, qualify, type Graph, type GraphSymbol, type LineRules } from "@ancalagon/graph";

/** Where references go by name alone, a call of a class does not lead to a constructor with one of these names. */
const CONSTRUCTORS = new Set(["initialize", "__construct", "init", "constructor"]);

const isConstructor = ({ name, path }: GraphSymbol) => CONSTRUCTORS.has(name) && /\.(rb|php|kts?)$/i.test(path);

/** Returns the symbols that a name, a path or an id means. A name may start with its module's, as in Python and Rust. */
function findNamed({ symbols }: Graph, written: string, lineRules: readonly LineRules[]): GraphSymbol[] {
  const name = written.replace(/^\.\//, "");
  const last =
    name
      .split(/::|[.#]/)
      .at(-1)
      ?.toLowerCase() ?? "";
  const byId = symbols.filter(
    ({ id, kind }) => (kind === "file" || name.includes("#")) && `/${id}`.endsWith(`/${name}`),
  );
  const candidates = symbols.filter((symbol) => symbol.kind !== "file" && symbol.name.toLowerCase().endsWith(last));
  const byName = candidates.filter((symbol) => {
    const language = findLanguage(symbol.path, lineRules);
    return isCalled(symbol, name, typeof language === "object" && language.ignore_case);
  });
  if (byId.length + byName.length > 0) return [...byId, ...byName];
  const nameModule = (path: string) => path.replace(/(\/(__init__|mod|index))?\.\w+$/, "").split("/");
  return candidates.filter((symbol) =>
    isCalled({ name: symbol.name, scope: [...nameModule(symbol.path), ...symbol.scope] }, name),
  );
}

/** Returns the symbols whose references are wanted. Where the wanted paths hold some definitions of a name, it means those. */
export function findSubjects(
  graph: Graph,
  name: string,
  isWanted: (path: string) => boolean,
  lineRules: readonly LineRules[],
) {
  const named = findNamed(graph, name, lineRules);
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
      ?.some((holder) => holder.kind === "file" || qualify(symbol).startsWith(`${qualify(holder)}.`));
  return [...new Set([...subjects, ...symbols.filter(isInside)])];
}
