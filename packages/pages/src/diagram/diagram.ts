import { formatCount, formatNumber, toOneLine } from "@ancalagon/contracts";
import { html, type Html } from "../html.ts";
import { drawGraph, type DrawOptions } from "./draw.ts";
import { buildGraph, type Edge, type Graph } from "./graph.ts";
import { groupNodes, type Group } from "./group.ts";

/** A graph with more nodes or arrows than this is grouped. */
const MOST_NODES = 300;
const MOST_ARROWS = 1000;

/** The overview of a grouped graph shows only this many of its arrows, the heaviest. */
const MOST_IN_OVERVIEW = 40;

/** One page lays out this many arrows, of which each picture counts as at least `LEAST_CHARGE`. */
const ARROWS_IN_A_PAGE = 6000;
const LEAST_CHARGE = 20;

const isDrawable = ({ names, arrows }: Graph) => names.length <= MOST_NODES && arrows.length <= MOST_ARROWS;

const describeSize = ({ names, arrows }: Graph) =>
  `${formatCount(names.length, "node")}, ${formatCount(arrows.length, "arrow")}`;

function nameGroup({ members: [first = "", ...others], isRest }: Group, index: number): string {
  if (isRest) return `${index + 1}. The other ${formatCount(others.length + 1, "node")}`;
  return `${index + 1}. ${toOneLine(first, 200)}${others.length > 0 ? ` and ${formatNumber(others.length)} more` : ""}`;
}

/** Joins the groups by one arrow for each pair that has edges, labelled with their count. */
function buildOverview(groups: readonly Group[], between: readonly { from: number; to: number }[]) {
  const arrows = [...Map.groupBy(between, ({ from, to }) => `${from} ${to}`).values()]
    .flatMap((same) =>
      same.slice(0, 1).map((ends) => ({ ...ends, count: same.length, labels: [formatNumber(same.length)] })),
    )
    .toSorted((a, b) => b.count - a.count);
  const cut =
    arrows.length > MOST_IN_OVERVIEW ? `, of which the heaviest ${MOST_IN_OVERVIEW} of ${arrows.length} are drawn` : "";
  const caption = `in ${formatCount(groups.length, "group")} of closely linked nodes. ${arrows.length === 0 ? "No edge joins two groups" : "An arrow counts the edges between two groups"}${cut}.`;
  return { graph: { names: groups.map(nameGroup), arrows: arrows.slice(0, MOST_IN_OVERVIEW) }, caption };
}

/** Draws edges as a diagram, whose ids start with `id`. `findLink` gives the address that a node leads to, by its name. */
export type DrawDiagram = (edges: readonly Edge[], id: string, findLink?: (name: string) => string | undefined) => Html;

/** Loads the layout engine, and returns a function that draws the diagrams of one page. */
export async function loadDiagrams(): Promise<DrawDiagram> {
  const viz = await (await import("@viz-js/viz")).instance();
  let room = ARROWS_IN_A_PAGE;

  function draw(graph: Graph, caption: string, options: DrawOptions): Html {
    const skip = (why: string) => html`<p class="aside">This is not drawn, because ${why}: ${describeSize(graph)}.</p>`;
    if (!isDrawable(graph)) return skip("it is too large to read");
    const charge = Math.max(LEAST_CHARGE, graph.arrows.length);
    if (charge > room) return skip("the page has reached its limit of diagrams");
    room -= charge;
    return drawGraph(viz, graph, caption, options);
  }

  function drawGrouped(graph: Graph, edges: readonly Edge[], { id, findLink }: DrawOptions): Html {
    const groups = groupNodes(graph, MOST_NODES);
    const indexes = new Map(groups.flatMap(({ members }, index) => members.map((name) => [name, index])));
    const placed = edges.map((edge) => ({ edge, from: indexes.get(edge.from) ?? 0, to: indexes.get(edge.to) ?? 0 }));
    const inside = Map.groupBy(placed, ({ from, to }) => (from === to ? from : "between"));
    const makeId = (index: number) => `${id}-${index + 1}`;
    const overview = buildOverview(groups, inside.get("between") ?? []);
    const caption = `${describeSize(graph)}, ${overview.caption}`;
    const top =
      overview.graph.arrows.length === 0
        ? html`<p class="tally">${caption}</p>`
        : draw(overview.graph, caption, { id, findLink: (_, index) => `#${makeId(index)}` });
    const folds = groups.map((group, index) => {
      const own = buildGraph((inside.get(index) ?? []).map(({ edge }) => edge));
      const picture =
        own.arrows.length > 0 && draw(own, `Within the group: ${describeSize(own)}`, { id: makeId(index), findLink });
      const members = html`<p class="aside">${group.members.join(", ")}</p>`;
      return html`<details class="fold" id="${makeId(index)}">
        <summary><b>${nameGroup(group, index)}</b></summary>
        ${picture}${members}
      </details>`;
    });
    return html`${top}
      <div class="groups">${folds}</div>`;
  }

  return (edges, id, findLink) => {
    const graph = buildGraph(edges);
    return isDrawable(graph)
      ? draw(graph, describeSize(graph), { id, findLink })
      : drawGrouped(graph, edges, { id, findLink });
  };
}
