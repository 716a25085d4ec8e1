import { isRunnable, passesControl, type GraphSymbol } from "@ancalagon/graph/query";
import { isStore, listIndirectAccess } from "../data-access.ts";
import { listEntryPoints } from "../entry-points.ts";
import type { MapIndex } from "../map-index.ts";
import { linkToSymbol } from "../site/records.ts";
import { SAID, takeSome, toLine, toSymbol, type Listing } from "./listing.ts";
import { findWhole } from "./programs.ts";

const MOST_CALLED = 10;

const ENTRY_TITLES = { transaction: "Transactions", urimap: "URI maps", job: "Jobs" };

/** Lists the entry points by kind, each with what it runs. */
export function listEntries(index: MapIndex): Listing[] {
  const { outgoing, members, symbols, findPurpose } = index;
  const titles = new Map(Object.entries(ENTRY_TITLES));
  const groups = Map.groupBy(listEntryPoints(index.map.graph), ({ kind }) => titles.get(kind) ?? "Main functions");
  function toRow(symbol: GraphSymbol) {
    const runs = [symbol, ...(members.get(symbol) ?? [])]
      .flatMap(({ id }) => outgoing.get(id) ?? [])
      .filter(({ kind }) => kind === "run");
    const targets = runs.flatMap(({ to }) => to.flatMap((id) => symbols.get(id) ?? []));
    const absent = runs.flatMap(({ to, name }) => (to.length === 0 ? { text: name } : []));
    const said =
      findPurpose(symbol) ?? (symbol.kind === "transaction" && targets[0] ? findPurpose(targets[0]) : undefined);
    return [
      [toSymbol(symbol)],
      takeSome([...targets.map(toSymbol), ...absent]),
      [toLine(symbol.path, symbol.start_line)],
      { said },
    ];
  }
  return [...groups].map(([title, own]) => ({
    key: title.toLowerCase(),
    title,
    columns: ["Name", "Runs", "Defined at", SAID],
    rows: own.map(toRow),
  }));
}

/** Lists the functions that most other files call for sure. In a library, these are the likely ways in. */
export function listMostCalled({ map, incoming, findPurpose }: MapIndex): Listing {
  const counted = map.graph.symbols
    .filter((symbol) => isRunnable(symbol) || symbol.kind === "program")
    .map((symbol) => {
      const calls = (incoming.get(symbol.id) ?? []).filter(
        (call) => passesControl(call) && call.status === "resolved" && call.path !== symbol.path,
      );
      return { symbol, files: new Set(calls.map(({ path }) => path)).size };
    });
  const top = counted
    .filter(({ files }) => files > 0)
    .toSorted((a, b) => b.files - a.files)
    .slice(0, MOST_CALLED);
  return {
    key: "most called",
    title: "Most called from other files",
    columns: ["Name", "Calling files", "Defined at", SAID],
    rows: top.map(({ symbol, files }) => [
      [toSymbol(symbol)],
      files,
      [toLine(symbol.path, symbol.start_line)],
      { said: findPurpose(symbol) },
    ]),
  };
}

/** Lists the tables and the data sets, with who reads and writes each. Those that most touch come first. */
export function listStores(index: MapIndex): Listing[] {
  function toRow(store: GraphSymbol) {
    const all = [
      ...(index.incoming.get(store.id) ?? []),
      ...listIndirectAccess(index, store).map(({ reference }) => reference),
    ];
    const listUsers = (wanted: string) => {
      const users = all
        .filter(({ kind }) => kind === wanted)
        .flatMap(({ from }) => findWhole(index, from) ?? index.symbols.get(from) ?? []);
      return [...new Set(users)].map(toSymbol);
    };
    const [readers, writers] = [listUsers("read"), listUsers("write")];
    return { users: readers.length + writers.length, cells: [[toSymbol(store)], takeSome(readers), takeSome(writers)] };
  }
  return [
    ...Map.groupBy(index.map.graph.symbols.filter(isStore), ({ kind }) => (kind === "table" ? "Tables" : "Data sets")),
  ].map(([title, stores]) => ({
    key: title.toLowerCase(),
    title,
    columns: ["Name", "Read by", "Written by"],
    rows: stores
      .map(toRow)
      .toSorted((a, b) => b.users - a.users)
      .map(({ cells }) => cells),
  }));
}

/** Lists every rule that a model found. */
export function listRules({ map, symbols }: MapIndex): Listing {
  const rows = (map.described?.account.units ?? []).flatMap(({ id, rules }) => {
    const unit = [symbols.get(id)].map((symbol) => (symbol ? toSymbol(symbol) : { text: id, href: linkToSymbol(id) }));
    return rules.map(({ kind, text, evidence: { path, start_line, end_line } }) => [
      unit,
      kind,
      { said: text },
      [toLine(path, start_line, end_line)],
    ]);
  });
  const note =
    "A model wrote each rule. Code checked that its quote is in those lines, and not that the rule follows from it.";
  return { key: "rules", title: "Rules", note, columns: ["In", "Kind", SAID, "Evidence"], rows };
}
