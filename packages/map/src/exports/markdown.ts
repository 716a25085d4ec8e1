import { formatNumber } from "@ancalagon/contracts";
import { escapeMarkdown, indentBlock, writeTable } from "@ancalagon/pages";
import { OUTPUTS } from "../output-folder.ts";
import { readCell, type Listing } from "../overview/listing.ts";
import type { Overview, Section } from "../overview/overview.ts";
import type { Diagram } from "../overview/parts.ts";

const MOST_ROWS = 40;

function writeListing({ title, note, columns, rows }: Omit<Listing, "key">): string[] {
  const cells = rows.slice(0, MOST_ROWS).map((row) => row.map((cell) => escapeMarkdown(readCell(cell))));
  const rest = `These are the first ${MOST_ROWS} of ${formatNumber(rows.length)}. ${OUTPUTS.page} has the rest.`;
  return [
    `### ${title}`,
    ...(note === undefined ? [] : [note]),
    writeTable(columns, cells),
    ...(rows.length > MOST_ROWS ? [rest] : []),
  ];
}

function writeDiagram({ edges }: Diagram): string[] {
  const rows = [...Map.groupBy(edges, ({ from }) => from)].map(([from, own]) => {
    const name = (isDoubtful: boolean) =>
      new Set(own.filter((edge) => Boolean(edge.isDoubtful) === isDoubtful).map(({ to }) => to));
    const sure = name(false);
    return [from, [...sure].join(", "), [...name(true)].filter((to) => !sure.has(to)).join(", ")];
  });
  return writeListing({ title: "The arrows of the diagram", columns: ["From", "To", "Possibly to"], rows });
}

function writeSection({ title, diagram, listings, whenEmpty = "" }: Section): string[] {
  const blocks = [...listings.flatMap(writeListing), ...(diagram ? writeDiagram(diagram) : [])];
  return [`## ${title}`, ...(blocks.length > 0 ? blocks : [whenEmpty])];
}

/** Writes the overview as Markdown, in which every name and every word of a model's stays text. */
export function writeMarkdown({ title, partial, extent, system, sections }: Overview): string {
  const said = system
    ?.split(/\n\s*\n/)
    .map((paragraph) => escapeMarkdown(paragraph.trim()))
    .join("\n\n");
  const blocks = [
    `# Map of ${escapeMarkdown(title)}`,
    ...(partial === undefined ? [] : [`**PARTIAL:** ${escapeMarkdown(partial)}`]),
    ...extent.map(escapeMarkdown),
    ...(said === undefined ? [] : ["A model says:", indentBlock(said, "> ")]),
    ...sections.flatMap(writeSection),
  ];
  return `${blocks.join("\n\n")}\n`;
}
