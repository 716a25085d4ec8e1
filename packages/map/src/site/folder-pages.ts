import { html, type DrawDiagram } from "@ancalagon/pages";
import type { MapIndex } from "../map-index.ts";
import { dropEmptyColumns, SAID } from "../overview/listing.ts";
import type { Overview } from "../overview/overview.ts";
import { divideFolder, linkParts } from "../overview/parts.ts";
import { countLines, getName, listFilesBelow, type Folder } from "../tree.ts";
import { linkToFolder, linkToSymbol } from "./records.ts";
import { paginate, renderDiagram, renderSaid, type StoredPage } from "./render-listing.ts";

function listEntries({ symbols, folderSummaries, findPurpose }: MapIndex, { folders, files }: Folder) {
  return [
    ...folders.map((inner) => {
      const link = { text: `${getName(inner.path)}/`, href: linkToFolder(inner.path) };
      return [[link], "folder", countLines(listFilesBelow(inner)), "", { said: folderSummaries.get(inner.path) }];
    }),
    ...files
      .toSorted((a, b) => Number(a.status === "skipped") - Number(b.status === "skipped"))
      .map(({ path, language, lines, status, reason = "" }) => {
        const symbol = status === "skipped" ? undefined : symbols.get(path);
        const link = { text: getName(path), href: symbol && linkToSymbol(path) };
        return [
          [link],
          language ?? "",
          symbol ? lines : "",
          language === null ? "no parser" : reason,
          { said: symbol && findPurpose(symbol) },
        ];
      }),
  ];
}

/** Returns a page for each folder, with what it holds and how those depend on each other. */
export function renderFolders(index: MapIndex, { title, fileLinks }: Overview, draw: DrawDiagram): StoredPage[] {
  const pages: StoredPage[] = [];
  // The outer folders come first, since a site has room for only so many diagrams.
  const folders = [index.tree];
  for (const folder of folders) {
    for (const inner of folder.folders) folders.push(inner);
    const { path } = folder;
    const names = path === "" ? [] : path.split("/");
    const above = [title, ...names]
      .slice(0, -1)
      .map((name, depth) => html`<a href="${linkToFolder(names.slice(0, depth).join("/"))}">${name}</a> / `);
    const diagram = path !== "" && renderDiagram(draw, linkParts(divideFolder(folder), fileLinks, path), "folder");
    const heading = html`<nav class="trail">${above}</nav>
      <h1>${names.at(-1) ?? title}/</h1>
      ${renderSaid(index.folderSummaries.get(path))} ${diagram}`;
    const columns = ["Name", "Kind", "Lines", "Not understood", SAID];
    pages.push(
      ...paginate(
        dropEmptyColumns({
          key: `files/${path}`,
          title: `${path || title}/`,
          columns,
          rows: listEntries(index, folder),
        }),
        heading,
      ),
    );
  }
  return pages;
}
