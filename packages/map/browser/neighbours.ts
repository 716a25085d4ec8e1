import { linkToSymbol, type Link, type SymbolRecord } from "../src/site/records.ts";
import { html, type Content } from "./kit.ts";

/** So many neighbours are drawn on either side. The lists below the diagram have them all. */
const MOST_DRAWN = 8;

const BOX = { height: 26, step: 32, character: 7.3, padding: 16 };

/** A page narrower than this has the boxes below each other, and not in three columns. */
const LEAST_FOR_COLUMNS = 700;

const DRAWN_KINDS = new Set(["call", "jump", "transfer", "run", "read", "write", "file"]);

interface Neighbour {
  readonly name: string;
  readonly href?: string;
  readonly status: string;
}

interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

function listNeighbours(links: readonly Link[]): Neighbour[] {
  const distinct = new Map<string, Neighbour>();
  for (const { kind, other, status } of links) {
    if (typeof other !== "string" && DRAWN_KINDS.has(kind) && !distinct.has(other.id))
      distinct.set(other.id, { name: other.name, href: linkToSymbol(other.id), status });
  }
  const all = [...distinct.values()];
  return all.length > MOST_DRAWN
    ? [...all.slice(0, MOST_DRAWN - 1), { name: `and ${all.length - MOST_DRAWN + 1} more`, status: "more" }]
    : all;
}

function drawBox({ name, href }: Pick<Neighbour, "name" | "href">, { x, y, width }: Box, kind: string): Content {
  const room = Math.floor((width - BOX.padding) / BOX.character);
  const box = html`<g class="${kind}"
    ><title>${name}</title><rect x="${x}" y="${y}" width="${width}" height="${BOX.height}" rx="5" /><text
      x="${x + width / 2}"
      y="${y + BOX.height / 2}"
      >${name.length > room ? `…${name.slice(1 - room)}` : name}</text
    ></g
  >`;
  return href === undefined ? box : html`<a href="${href}">${box}</a>`;
}

/** Places the boxes, and gives the path of an arrow between two. */
function layOut(before: number, after: number, width: number) {
  const middle = (box: Box) => box.y + BOX.height / 2;
  if (width < LEAST_FOR_COLUMNS) {
    const place = (row: number, indent: number) => ({ x: indent, y: row * BOX.step + 1, width: width - 50 });
    return {
      height: (before + after + 1) * BOX.step,
      self: place(before, 25),
      placeBefore: (at: number) => place(at, 25),
      placeAfter: (at: number) => place(before + 1 + at, 25),
      into: (from: Box, to: Box) => `M${from.x},${middle(from)}H4V${middle(to)}H${to.x - 8}`,
      outOf: (from: Box, to: Box) =>
        `M${from.x + from.width},${middle(from)}H${width - 4}V${middle(to)}H${to.x + to.width + 8}`,
    };
  }
  const rows = Math.max(before, after, 1);
  const boxWidth = Math.min(290, width * 0.28);
  const place = (column: number, at: number, count: number) => ({
    x: 1 + (column * (width - boxWidth - 2)) / 2,
    y: (at + (rows - count) / 2) * BOX.step + 1,
    width: boxWidth,
  });
  function curve(from: Box, to: Box): string {
    const [start, end] = [from.x + from.width, to.x - 8];
    return `M${start},${middle(from)}C${(start + end) / 2},${middle(from)} ${(start + end) / 2},${middle(to)} ${end},${middle(to)}`;
  }
  return {
    height: rows * BOX.step,
    self: place(1, 0, 1),
    placeBefore: (at: number) => place(0, at, before),
    placeAfter: (at: number) => place(2, at, after),
    into: curve,
    outOf: curve,
  };
}

/** Draws a symbol between what leads to it and what it leads to, in a picture of this width. */
export function drawNeighbours(record: SymbolRecord, width: number): Content {
  const [before, after] = [listNeighbours(record.incoming.items), listNeighbours(record.outgoing.items)];
  if (before.length + after.length === 0) return undefined;
  const { height, self, placeBefore, placeAfter, into, outOf } = layOut(before.length, after.length, width);
  const draw = (neighbour: Neighbour, box: Box, path: string) => [
    html`<g class="edge ${neighbour.status}"><path d="${path}" marker-end="url(#near-tip)" /></g>`,
    drawBox(neighbour, box, `node ${neighbour.status === "more" ? "more" : ""}`),
  ];
  return html`<svg
    class="neighbours"
    viewBox="0 0 ${width} ${height}"
    role="group"
    aria-label="What leads to ${record.name}, and what it leads to"
  >
    <marker id="near-tip" markerUnits="userSpaceOnUse" markerWidth="8" markerHeight="8" refY="4" orient="auto">
      <path d="M0,0.5L8,4L0,7.5z" />
    </marker>
    ${before.map((neighbour, at) => draw(neighbour, placeBefore(at), into(placeBefore(at), self)))}
    ${after.map((neighbour, at) => draw(neighbour, placeAfter(at), outOf(self, placeAfter(at))))}
    ${drawBox(record, self, "node self")}
  </svg>`;
}
