import { formatCount, formatNumber } from "@ancalagon/contracts";
import type { GraphFile } from "@ancalagon/graph/query";
import type { Edge } from "@ancalagon/pages";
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

const MOST_ARROWS = 45;

/** These belong to no file, though the graph gives each the place where it is first named. */
const HOMELESS = new Set(["dataset", "table"]);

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

/** So many references lead from one file to another for sure, and so many may. */
type FileLinks = Map<string, Map<string, { sure: number; possible: number }>>;

/** Counts the references between files. One with several candidates counts for each by its share. */
export function countFileLinks({ map, symbols }: MapIndex): FileLinks {
  const links: FileLinks = new Map();
  const { references } = map.graph;
  const imports = new Set(
    references.flatMap(({ kind, path, to }) => (kind === "import" ? to.map((id) => `${path}\n${id}`) : [])),
  );
  for (const { kind, path, to, status } of references) {
    for (const target of to.flatMap((id) => symbols.get(id) ?? [])) {
      if (target.path === path || kind === "move" || HOMELESS.has(target.kind)) continue;
      // A copybook's statements name the items of each program that copies it, which is no need of the copybook's.
      if (imports.has(`${target.path}\n${path}`) && !imports.has(`${path}\n${target.path}`)) continue;
      const own = links.get(path) ?? new Map<string, { sure: number; possible: number }>();
      const counts = own.get(target.path) ?? { sure: 0, possible: 0 };
      counts[status === "resolved" ? "sure" : "possible"] += status === "resolved" ? 1 : 1 / to.length;
      links.set(path, own.set(target.path, counts));
    }
  }
  return links;
}

/** Draws how parts depend on each other. Names start at `folder`. */
export function linkParts(parts: readonly Part[], fileLinks: FileLinks, folder: string): Diagram {
  const name = ({ path }: Part) => (folder === "" ? path : path.slice(folder.length + 1));
  const owners = new Map(parts.flatMap((part) => part.files.map(({ path }) => [path, part] as const)));
  const arrows = parts.flatMap((from) => {
    const reached = from.files.flatMap(({ path }) => [...(fileLinks.get(path) ?? [])]);
    const byPart = [...Map.groupBy(reached, ([path]) => owners.get(path))];
    const add = (own: typeof reached, key: "sure" | "possible") =>
      Math.ceil(own.reduce((sum, [, counts]) => sum + counts[key], 0));
    const all = byPart.flatMap(([to, own]) =>
      to && to !== from ? { from, to, sure: add(own, "sure"), possible: add(own, "possible") } : [],
    );
    return all
      .toSorted((a, b) => b.sure - a.sure || b.possible - a.possible)
      .map((arrow, rank) => ({ ...arrow, rank }));
  });
  // Each part's strongest arrow comes before any part's second, so that a hub does not crowd the rest out.
  const drawn = arrows.toSorted((a, b) => a.rank - b.rank || b.sure - a.sure).slice(0, MOST_ARROWS);
  const cut =
    arrows.length > drawn.length
      ? ` Of ${formatCount(arrows.length, "arrow")}, the ${drawn.length} that matter most to their part are drawn.`
      : "";
  return {
    edges: drawn.map(({ from, to, sure, possible }) => ({
      from: name(from),
      to: name(to),
      label: formatNumber(sure || possible),
      isDoubtful: sure === 0,
    })),
    links: new Map(parts.map((part) => [name(part), part.href])),
    note: `An arrow counts the references from one part to another. It is dashed if they are only possible.${cut}`,
  };
}
