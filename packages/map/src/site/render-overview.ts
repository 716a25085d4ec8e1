import { formatNumber } from "@ancalagon/contracts";
import { html, notice, renderPage, trust, type Content, type DrawDiagram } from "@ancalagon/pages";
import { REPORT_MARK } from "@ancalagon/tools";
import { style } from "#site";
import { OUTPUTS } from "../output-folder.ts";
import type { Listing } from "../overview/listing.ts";
import type { Overview, Section } from "../overview/overview.ts";
import { AUDIT_SLOT } from "./audit-slot.ts";
import { linkToFolder, linkToPage } from "./records.ts";
import { renderDiagram, renderRows, renderSaid } from "./render-listing.ts";

export const SCRIPT_NAME = "site.js";

/** The overview has so many rows of a longer listing, whose own page has them all. */
const FIRST_ROWS = 8;
export const isCutShort = ({ rows }: Listing) => rows.length > FIRST_ROWS * 2;

function renderListing(listing: Listing): Content {
  const { key, title, note, rows } = listing;
  const rest = html`<p class="tally"><a href="${linkToPage(key)}">Show all ${formatNumber(rows.length)}</a></p>`;
  return html`<h3>${title} <span class="aside">${formatNumber(rows.length)}</span></h3>
    ${note !== undefined && html`<p class="tally">${note}</p>`}
    ${isCutShort(listing) ? [renderRows(listing, rows.slice(0, FIRST_ROWS)), rest] : renderRows(listing, rows)}`;
}

function renderSection({ key, title, diagram, listings, whenEmpty }: Section, draw: DrawDiagram): Content {
  return html`<section id="${key}">
    <h2>${title}</h2>
    ${diagram && renderDiagram(draw, diagram, key)}
    ${listings.length > 0 || diagram ? listings.map(renderListing) : html`<p class="tally">${whenEmpty}</p>`}
  </section>`;
}

/** Returns index.html. It holds the overview, and its script puts every other page in the overview's place. */
export function renderIndex(overview: Overview, draw: DrawDiagram, shards: number): string {
  const { title, partial, extent, system, sections, rules } = overview;
  const hasRules = rules.rows.length > 0;
  const files = [
    OUTPUTS.workbook,
    OUTPUTS.symbols,
    OUTPUTS.references,
    ...(hasRules ? [OUTPUTS.rules] : []),
    OUTPUTS.overview,
    OUTPUTS.map,
  ];
  return renderPage({
    title: `Map of ${title}`,
    brand: html`${trust(REPORT_MARK)} ${title}</span>${partial !== undefined && html`<a class="badge warn" href="#top">partial</a>`}`,
    links: [
      { href: "#top", title: "Overview" },
      { href: linkToFolder(""), title: "Files" },
      ...(hasRules ? [{ href: linkToPage(rules.key), title: "Rules" }] : []),
      { href: "#gaps", title: "Gaps" },
    ],
    content: html`<div id="overview" data-shards="${shards}" data-folder="${OUTPUTS.site}">
        <h1>Map of ${title}</h1>
        ${partial !== undefined && notice("warn", html`<b>Partial.</b> ${partial}`)}
        ${extent.map((sentences) => html`<p class="tally">${sentences}</p>`)}
        <nav class="facts" aria-label="Contents">
          ${sections.map((section) => html`<a href="#${section.key}">${section.title}</a>`)}
        </nav>
        ${renderSaid(system)} ${AUDIT_SLOT} ${sections.map((section) => renderSection(section, draw))}
      </div>
      <div id="page" hidden></div>
      <noscript>${notice("warn", "The pages of files and symbols need JavaScript.")}</noscript>`,
    footer: html`<p class="facts">Beside this page: ${files.map((name) => html`<a href="${name}">${name}</a>`)}</p>`,
    site: { src: `${OUTPUTS.site}/${SCRIPT_NAME}`, style },
  });
}
