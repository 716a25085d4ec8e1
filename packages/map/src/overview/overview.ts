import { formatCount, formatNumber } from "@ancalagon/contracts";
import type { MapIndex } from "../map-index.ts";
import { countDescribed, countGraph, listLanguages } from "../summary.ts";
import { countLines } from "../tree.ts";
import { listEntries, listMostCalled, listRules, listStores } from "./findings.ts";
import { dropEmptyColumns, SAID, type Listing } from "./listing.ts";
import { listMissing, listNotUnderstood, listUnused } from "./omissions.ts";
import { countFileLinks, divideFolder, linkParts, type Diagram, type Part } from "./parts.ts";
import { linkPrograms } from "./programs.ts";

export interface Section {
  readonly key: string;
  readonly title: string;
  readonly diagram?: Diagram;
  readonly listings: readonly Listing[];
  /** This stands in for listings that are all empty. A section with neither is left out. */
  readonly whenEmpty?: string;
}

export type Overview = ReturnType<typeof listOverview>;

type Totals = ReturnType<typeof countGraph>;

function listParts({ symbols, folderSummaries, findPurpose }: MapIndex, parts: readonly Part[]): Listing {
  const rows = parts.map(({ path, href, files, folder }) => {
    const file = symbols.get(path);
    const said = folder ? folderSummaries.get(folder.path) : file && findPurpose(file);
    return [[{ text: path, href }], files.length, countLines(files), { said }];
  });
  return { key: "parts", title: "Parts, the largest first", columns: ["Part", "Files", "Lines", SAID], rows };
}

function listInventory({ map }: MapIndex, { symbols }: Totals): Listing[] {
  const languages = listLanguages(map).map(({ language, files, lines }) => [language, files, lines]);
  return [
    { key: "languages", title: "Languages", columns: ["Language", "Files", "Lines"], rows: languages },
    { key: "kinds", title: "Symbols by kind", columns: ["Kind", "Symbols"], rows: Object.entries(symbols) },
  ];
}

/** Says in a few sentences how much the map covers, and who made it. */
function describeExtent({ map }: MapIndex, totals: Totals): string[] {
  const { files } = map.graph;
  const read = files.filter(({ status }) => status !== "skipped");
  const partly = files.filter(({ status }) => status === "partly").length;
  const references = Object.entries(totals.references).map(([status, count]) => `${formatNumber(count)} ${status}`);
  const described = countDescribed(map);
  return [
    `Code read ${formatCount(countLines(read), "line")} in ${formatNumber(read.length)} of ${formatCount(files.length, "file")}` +
      `${partly > 0 ? `, and understood ${formatNumber(partly)} of those only in part` : ""}. References: ${references.join(", ")}.`,
    described
      ? `The model ${described.model} described ${formatNumber(described.units.described)} of ${formatCount(described.units.total, "unit")}, and gave ${formatCount(described.rules, "rule")}.` +
        `${described.dropped > 0 ? ` ${formatCount(described.dropped, "more claim")} had no true quote of their own unit, and so no place here.` : ""} Its words are marked, and all else is from code.`
      : "No model was asked. With --model, one describes every function, file and folder.",
    ...(map.source ? [`Code derived all of this text from ${map.source.name}.`] : []),
    ...(map.hasSource ? [] : ["The source is left out."]),
  ];
}

/** Gathers all that the overview says, for the site and for the exports. */
export function listOverview(index: MapIndex) {
  const { folder, described } = index.map;
  const totals = countGraph(index.map);
  const fileLinks = countFileLinks(index);
  const parts = divideFolder(index.tree);
  const all: Section[] = [
    {
      key: "parts",
      title: "Parts",
      diagram: linkParts(parts, fileLinks, ""),
      listings: [listParts(index, parts)],
      whenEmpty: "No file here is in a language that code can read.",
    },
    { key: "programs", title: "What starts what", diagram: linkPrograms(index), listings: [] },
    {
      key: "entries",
      title: "Entry points",
      listings: [...listEntries(index), listMostCalled(index)],
      whenEmpty: "No main function, job or transaction was found.",
    },
    { key: "data", title: "Data", listings: listStores(index) },
    { key: "inventory", title: "Inventory", listings: listInventory(index, totals) },
    {
      key: "missing",
      title: "Missing or unused",
      listings: [...listMissing(index), listUnused(index)],
      whenEmpty: "Nothing was found to be missing or unused.",
    },
    {
      key: "gaps",
      title: "Not understood",
      listings: listNotUnderstood(index),
      whenEmpty: "Every file was parsed in full, and no call was left unresolved.",
    },
  ];
  const sections = all
    .map((section) => ({
      ...section,
      diagram: section.diagram?.edges.length ? section.diagram : undefined,
      listings: section.listings.filter(({ rows }) => rows.length > 0).map(dropEmptyColumns),
    }))
    .filter(({ diagram, listings, whenEmpty }) => (diagram ?? listings[0] ?? whenEmpty) !== undefined);
  return {
    title: folder.name,
    partial: described?.partial,
    extent: describeExtent(index, totals),
    system: described?.account.system ?? undefined,
    sections,
    rules: listRules(index),
    fileLinks,
  };
}
