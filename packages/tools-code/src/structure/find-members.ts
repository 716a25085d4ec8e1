import { isSourceFile, type Graph, type GraphSymbol } from "@ancalagon/graph";
import { MAINFRAME, nameMember, splitName } from "@ancalagon/mainframe";

/** Returns whether a symbol lies in groups of these names, outermost first, whatever others are between them. */
function isWithin({ scope }: GraphSymbol, groups: readonly string[]): boolean {
  return scope.reduce((next, name) => next + Number(name.toUpperCase() === groups[next]), 0) >= groups.length;
}

/**
 * Returns what else a name means on a mainframe: a member such as a copybook, an item that COPY … REPLACING gives that name,
 * or one that is qualified as in "AMOUNT OF INVOICE". `isFound` says that some symbol has the name itself.
 */
export function findMainframeSubjects(
  { files, symbols, references }: Graph,
  written: string,
  isFound: boolean,
): GraphSymbol[] {
  const languages = new Set(MAINFRAME.map(({ name }) => name));
  const paths = new Set(files.filter(({ language }) => languages.has(language ?? "")).map(({ path }) => path));
  if (paths.size === 0) return [];
  const parts = splitName(written.toUpperCase());
  const [name, groups] = [parts.at(-1), parts.slice(0, -1)];
  const named = references.filter((one) => paths.has(one.path) && one.name.toUpperCase() === name);
  const copied = new Set(named.filter(({ kind }) => kind === "import" && groups.length === 0).flatMap(({ to }) => to));
  const renamed = new Set(
    named
      .filter(({ status, to, values }) => status === "resolved" && !values && to.length === 1)
      .flatMap(({ to }) => to),
  );
  const items = new Map(symbols.filter(({ storage }) => storage).map((item) => [item.id, item]));
  const isInGroup = (symbol: GraphSymbol): boolean =>
    isWithin(symbol, groups) ||
    (symbol.storage?.within ?? []).some(({ id }) => {
      const group = items.get(id);
      return group !== undefined && isWithin({ ...group, scope: [...group.scope, group.name] }, groups);
    });
  return symbols.filter((symbol) => {
    if (!paths.has(symbol.path)) return false;
    if (isSourceFile(symbol))
      return copied.has(symbol.id) || (!isFound && groups.length === 0 && nameMember(symbol.path) === name);
    const hasName = symbol.name.toUpperCase() === name;
    return (
      (hasName ? !isFound : renamed.has(symbol.id) && (!isFound || symbol.storage !== undefined)) && isInGroup(symbol)
    );
  });
}
