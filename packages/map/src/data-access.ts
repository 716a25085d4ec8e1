import type { GraphReference, GraphSymbol } from "@ancalagon/graph/query";
import type { MapIndex } from "./map-index.ts";

export const isStore = ({ kind }: GraphSymbol) => kind === "dataset" || kind === "table";

/** Lists the reads and writes of a data set that go through a CICS file, each with that file's name. */
export function listIndirectAccess(
  { incoming, symbols }: MapIndex,
  store: GraphSymbol,
): { reference: GraphReference; via: string }[] {
  if (!isStore(store)) return [];
  const files = (incoming.get(store.id) ?? [])
    .flatMap(({ from }) => symbols.get(from) ?? [])
    .filter(({ kind, id, path }) => kind === "file" && id !== path);
  return [...new Set(files)].flatMap(({ id, name }) =>
    (incoming.get(id) ?? [])
      .filter(({ kind }) => kind === "read" || kind === "write")
      .map((reference) => ({ reference, via: name })),
  );
}
