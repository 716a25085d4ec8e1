import { formatCount, formatNumber } from "@ancalagon/contracts";
import { passesControl, type GraphFile, type GraphReference, type GraphSymbol } from "@ancalagon/graph/query";
import type { Edge } from "@ancalagon/pages";
import { isStore } from "../data-access.ts";
import type { MapIndex } from "../map-index.ts";
import { linkToFolder, linkToSymbol } from "../site/records.ts";
import { countLines, listFilesBelow, type Folder } from "../tree.ts";

/** A diagram's edges go by the names of its nodes. `note` says what an arrow means, and what is not drawn. */
export interface Diagram {
  readonly edges: readonly Edge[];
  readonly links: ReadonlyMap<string, string>;
  readonly note: string;
}

/** A part is a file, or a folder with all the source below it. */
export interface Part {
  readonly path: string;
  readonly href: string;
  readonly files: readonly GraphFile[];
  readonly folder?: Folder;
}

/** A folder is opened up while the parts are no more than this. */
const MOST_PARTS = 16;

const MOST_NODES = 24;
const MOST_ARROWS = 40;

const isRead = ({ status }: GraphFile) => status !== "skipped";

function listChildren({ folders, files }: Folder): Part[] {
  return [
    ...folders.map((folder) => ({
      path: `${folder.path}/`,
      href: linkToFolder(folder.path),
      files: listFilesBelow(folder).filter(isRead),
      folder,
    })),
    ...files.filter(isRead).map((file) => ({ path: file.path, href: linkToSymbol(file.path), files: [file] })),
  ].filter((part) => part.files.length > 0);
}

/** Divides a folder into parts, by opening the largest folders for as long as the parts stay few. The largest come first. */
export function divideFolder(top: Folder): Part[] {
  const bySize = (parts: readonly Part[]) =>
    parts
      .map((part) => ({ part, lines: countLines(part.files) }))
      .toSorted((a, b) => b.lines - a.lines)
      .map(({ part }) => part);
  let parts = bySize(listChildren(top));
  for (;;) {
    const room = Math.max(1, MOST_PARTS - parts.length + 1);
    const fits = ({ folder, files }: Part) =>
      folder && (parts.length === 1 || (files.length > 1 && listChildren(folder).length <= room));
    // A folder of nothing but files stays whole, unless it is all that there is.
    const next = parts.find((part) => fits(part) && (parts.length === 1 || part.folder?.folders.length));
    if (!next?.folder) return parts;
    parts = bySize([...parts.filter((part) => part !== next), ...listChildren(next.folder)]);
  }
}

/** So many references lead from one place to another for sure, and so many may. `weight` says how much they tell a reader. */
export interface Counts {
  sure: number;
  possible: number;
  weight: number;
}

type FileLinks = Map<string, Map<string, Counts>>;

/** A call says more of how a system works than the use of a type or a constant does. */
const CALL_WEIGHT = 50;

/** Counts the references between files. One with several candidates counts for each by its share. */
export function countFileLinks({ map: { graph }, symbols, findKind }: MapIndex): FileLinks {
  const links: FileLinks = new Map();
  const imports = new Set(
    graph.references.flatMap(({ kind, path, to }) => (kind === "import" ? to.map((id) => `${path}\n${id}`) : [])),
  );
  // A copybook's statements name the items of each program that copies it, which is no need of the copybook's.
  const isIncluder = (path: string, other: string) =>
    imports.has(`${other}\n${path}`) && !imports.has(`${path}\n${other}`);

  function count(reference: GraphReference, target: GraphSymbol): void {
    const { path, to, status } = reference;
    const own = links.get(path) ?? new Map<string, Counts>();
    const counts = own.get(target.path) ?? { sure: 0, possible: 0, weight: 0 };
    const isCall = passesControl({ ...reference, kind: findKind(reference, target) });
    if (status === "resolved") counts.sure++;
    else counts.possible += 1 / to.length;
    counts.weight += status === "resolved" ? (isCall ? CALL_WEIGHT : 1) : 0.1 / to.length;
    links.set(path, own.set(target.path, counts));
  }

  for (const reference of graph.references.filter(({ kind }) => kind !== "move")) {
    for (const target of reference.to.flatMap((id) => symbols.get(id) ?? [])) {
      if (target.path !== reference.path && !isStore(target) && !isIncluder(reference.path, target.path))
        count(reference, target);
    }
  }
  return links;
}

function listArrows(parts: readonly Part[], fileLinks: FileLinks): (Counts & { from: Part; to: Part })[] {
  const owners = new Map(parts.flatMap((part) => part.files.map(({ path }) => [path, part] as const)));
  return parts.flatMap((from) => {
    const reached = from.files.flatMap(({ path }) => [...(fileLinks.get(path) ?? [])]);
    const add = (own: typeof reached, key: keyof Counts) => own.reduce((sum, [, counts]) => sum + counts[key], 0);
    return [...Map.groupBy(reached, ([path]) => owners.get(path))].flatMap(([to, own]) =>
      to && to !== from
        ? { from, to, sure: add(own, "sure"), possible: Math.ceil(add(own, "possible")), weight: add(own, "weight") }
        : [],
    );
  });
}

/** Draws how parts depend on each other. Names start at `folder`. */
export function linkParts(parts: readonly Part[], fileLinks: FileLinks, folder: string): Diagram {
  const name = ({ path }: Part) => (folder === "" ? path : path.slice(folder.length + 1));
  const arrows = listArrows(parts, fileLinks).toSorted((a, b) => b.weight - a.weight);
  const weights = new Map<Part, number>();
  for (const { from, to, weight } of arrows)
    for (const part of [from, to]) weights.set(part, (weights.get(part) ?? 0) + weight);
  const busiest = new Set(
    [...weights]
      .toSorted((a, b) => b[1] - a[1])
      .slice(0, MOST_NODES)
      .map(([part]) => part),
  );
  const among = arrows.filter(({ from, to }) => busiest.has(from) && busiest.has(to));
  // Each part's strongest arrow comes before any part's second, so that a hub does not crowd the rest out.
  const ranked = [...Map.groupBy(among, ({ from }) => from).values()].flatMap((own) =>
    own.map((arrow, rank) => ({ ...arrow, rank })),
  );
  const drawn = ranked.toSorted((a, b) => a.rank - b.rank || b.weight - a.weight).slice(0, MOST_ARROWS);
  const cut = ` Of ${formatCount(arrows.length, "arrow")}, only ${drawn.length} are drawn: the strongest of the busiest parts.`;
  return {
    edges: drawn.map(({ from, to, sure, possible }) => ({
      from: name(from),
      to: name(to),
      label: formatNumber(sure || possible),
      isDoubtful: sure === 0,
    })),
    links: new Map(parts.map((part) => [name(part), part.href])),
    note: `An arrow counts the references from one part to another. It is dashed if they are only possible.${arrows.length > drawn.length ? cut : ""}`,
  };
}
