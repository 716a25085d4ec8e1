import { toOneLine } from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";
import { html, loadDiagrams } from "@ancalagon/pages";
import { script } from "#site";
import type { MapIndex } from "../map-index.ts";
import { nameBriefly } from "../names.ts";
import { OUTPUTS } from "../output-folder.ts";
import type { Overview } from "../overview/overview.ts";
import { groupByFile } from "../symbols-by-file.ts";
import { renderFolders } from "./folder-pages.ts";
import { nameShard, RECEIVER, SEARCH_INDEX, type PieceName, type SearchEntry, type Shard } from "./records.ts";
import { paginate } from "./render-listing.ts";
import { isCutShort, renderIndex, SCRIPT_NAME } from "./render-overview.ts";
import { cutSource } from "./source-pieces.ts";
import { makeSymbolRecord } from "./symbol-record.ts";

const SYMBOLS_IN_A_SHARD = 80;

type WriteData = (name: string, data: unknown) => void;

/** Writes each file's source, one file at a time, and returns the names of its pieces. */
async function writeSources({ map }: MapIndex, write: WriteData): Promise<Map<string, PieceName[]>> {
  const { files, symbols, references } = map.graph;
  const symbolsIn = groupByFile(symbols);
  const referencesIn = Map.groupBy(references, ({ path }) => path);
  const written = new Map<string, PieceName[]>();
  for (const [number, { path, status }] of files.entries()) {
    const text = status === "skipped" ? undefined : await map.readSource(path);
    if (text === undefined) continue;
    const pieces = cutSource(text, symbolsIn.get(path) ?? [], referencesIn.get(path) ?? []);
    const names = pieces.map(({ first, ...piece }) => {
      const name = `source-${number}-${first}`;
      write(name, piece);
      return { name, first };
    });
    written.set(path, names);
  }
  return written;
}

function listSearchEntries({ map, descriptions, findPurpose }: MapIndex): SearchEntry[] {
  return map.graph.symbols
    .filter(({ kind }) => kind !== "filler" && kind !== "division")
    .map((symbol) => {
      const words = [
        findPurpose(symbol) ?? [],
        descriptions.get(symbol.id)?.rules.map(({ text }) => text) ?? [],
      ].flat();
      const [id, kind, name] = [symbol.id, symbol.kind, nameBriefly(symbol)];
      return words.length > 0
        ? [id, kind, name, words.map((text) => toOneLine(text, 400)).join("\n")]
        : [id, kind, name];
    });
}

/** Writes index.html, and the folder of scripts that it loads. A page from disk may load a script, though it may fetch nothing. */
export async function writeSite(fs: FileSystem, output: PurePath, index: MapIndex, overview: Overview): Promise<void> {
  const folder = output.join(OUTPUTS.site);
  // An earlier map may have had source that this one must not.
  for (const { name, kind } of fs.list(folder))
    if (kind !== "folder" && name.endsWith(".js")) fs.remove(folder.join(name));
  const write: WriteData = (name, data) =>
    fs.writeCopy(folder.join(`${name}.js`), `${RECEIVER}(${JSON.stringify(name)},${JSON.stringify(data)});\n`);
  fs.writeCopy(folder.join(SCRIPT_NAME), script);

  const pieces = index.map.hasSource ? await writeSources(index, write) : undefined;
  write(SEARCH_INDEX, listSearchEntries(index));
  const { symbols } = index.map.graph;
  const draw = await loadDiagrams();
  const count = Math.ceil(symbols.length / SYMBOLS_IN_A_SHARD) || 1;
  const page = renderIndex(overview, draw, count);
  const listings = [overview.rules, ...overview.sections.flatMap((section) => section.listings).filter(isCutShort)];
  const pages = [
    ...listings.flatMap((listing) => paginate(listing, html`<h1>${listing.title}</h1>`)),
    ...renderFolders(index, overview, draw),
  ];
  const [symbolsIn, pagesIn] = [
    Map.groupBy(symbols, ({ id }) => nameShard(id, count)),
    Map.groupBy(pages, ({ key }) => nameShard(key, count)),
  ];
  for (let number = 0; number < count; number++) {
    const name = `records-${number}`;
    const records = (symbolsIn.get(name) ?? []).map((symbol) =>
      makeSymbolRecord(index, symbol, pieces?.get(symbol.id)),
    );
    write(name, { symbols: records, pages: pagesIn.get(name) ?? [] } satisfies Shard);
  }
  fs.write(output.join(OUTPUTS.page), page);
}
