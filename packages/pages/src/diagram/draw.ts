import { formatCount, head, toOneLine, visible } from "@ancalagon/contracts";
import type { Viz } from "@viz-js/viz";
import stringWidth from "string-width";
import { html, type Content, type Html } from "../html.ts";
import type { Arrow, Graph } from "./graph.ts";
import { layOut, NODE_HEIGHT, type Point } from "./layout.ts";

/** Labels are in a font of fixed width, so that their size is known before a browser draws them. */
const CHARACTER_WIDTH = 7.3;
const NODE_PADDING = 18;
const MARGIN = 12;

const LONGEST_NAME = 40;
const LONGEST_LABEL = 24;

/** In a graph with more arrows than this, their labels show only as tooltips. */
const MOST_LABELLED = 60;

/** A long name loses its middle, because paths and qualified names differ most at their ends. */
function shortenName(name: string): string {
  const line = visible(name.replaceAll(/\s+/g, " "));
  if (line.length <= LONGEST_NAME) return line;
  return `${head(line, 12)}…${line.slice(13 - LONGEST_NAME).replace(/^[\uDC00-\uDFFF]/, "")}`;
}

const formatPoint = ({ x, y }: Point) => `${x},${y}`;

export interface DrawOptions {
  /** The picture's ids start with this. */
  readonly id: string;
  /** If this gives an address for a node, the node is a link to it. */
  readonly findLink?: (name: string, node: number) => string | undefined;
}

function drawPicture(viz: Viz, { names, arrows }: Graph, { id, findLink }: DrawOptions): Html {
  const shown = names.map(shortenName);
  const widths = shown.map((name) => Math.ceil(stringWidth(name) * CHARACTER_WIDTH) + NODE_PADDING);
  const isLabelled = arrows.length <= MOST_LABELLED;
  const getLabel = ({ labels }: Arrow) => (isLabelled ? visible(toOneLine(labels.join(", "), LONGEST_LABEL)) : "");
  const layout = layOut(viz, widths, arrows, (arrow) => stringWidth(getLabel(arrow)));

  const lines = layout.arrows.map(({ arrow, points, label }) => {
    const [start, ...rest] = points.map(formatPoint);
    const tip = toOneLine([`${shown[arrow.from]} → ${shown[arrow.to]}`, ...arrow.labels].join("; "), 300);
    const words = label && html`<text x="${label.x}" y="${label.y}">${getLabel(arrow)}</text>`;
    const curve = start !== undefined && html`<path d="M${start}C${rest.join(" ")}" marker-end="url(#${id}-tip)" />`;
    return html`<g
      class="${arrow.isDoubtful ? "edge possible" : "edge"}"
      data-from="${arrow.from}"
      data-to="${arrow.to}"
      ><title>${tip}</title>${curve}${words}</g
    >`;
  });
  const boxes = layout.nodes.map(({ x, y }, node): Content => {
    const width = widths[node] ?? 0;
    const box = html`<rect
      x="${x - width / 2}"
      y="${y - NODE_HEIGHT / 2}"
      width="${width}"
      height="${NODE_HEIGHT}"
      rx="5"
    />`;
    const drawn = html`<g class="node" data-node="${node}"
      ><title>${names[node]}</title>${box}<text x="${x}" y="${y}">${shown[node]}</text></g
    >`;
    const link = findLink?.(names[node] ?? "", node);
    return link === undefined ? drawn : html`<a href="${link}">${drawn}</a>`;
  });

  const [width, height] = [layout.width + 2 * MARGIN, layout.height + 2 * MARGIN];
  const label = `A diagram of ${formatCount(names.length, "node")} and ${formatCount(arrows.length, "arrow")}`;
  return html`<svg
    viewBox="${-MARGIN} ${-MARGIN} ${width} ${height}"
    style="--width:${width}px;--aspect:${(width / height).toFixed(3)}"
    role="group"
    aria-label="${label}"
  >
    <marker id="${id}-tip" markerUnits="userSpaceOnUse" markerWidth="8" markerHeight="8" refY="4" orient="auto">
      <path d="M0,0.5L8,4L0,7.5z" />
    </marker>
    ${lines}${boxes}
  </svg>`;
}

/** Draws a graph as inline SVG, in a box that scrolls and zooms. */
export function drawGraph(viz: Viz, graph: Graph, caption: string, options: DrawOptions): Html {
  return html`<figure class="diagram">
    <figcaption class="tools">
      <span>${caption}</span>
      <button type="button" data-zoom="out" aria-label="Zoom out">−</button>
      <button type="button" data-zoom="in" aria-label="Zoom in">+</button>
      <button type="button" data-zoom="fit">Fit</button>
    </figcaption>
    <div class="picture">${drawPicture(viz, graph, options)}</div>
  </figure>`;
}
