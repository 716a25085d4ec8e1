import { linkToLines, linkToSymbol, type Brief, type Cut, type Link, type Quote } from "../src/site/records.ts";
import { badge, html, type Content, type Html } from "./kit.ts";

/** These head the lists of what leads to a symbol and of what it leads to, by the kind of reference, in the order of the page. */
const HEADINGS = [
  ["call", "Called by", "Calls"],
  ["run", "Run by", "Runs"],
  ["transfer", "Gets control from", "Passes control to"],
  ["jump", "Jumped to from", "Jumps to"],
  ["read", "Read by", "Reads"],
  ["write", "Written by", "Writes"],
  ["file", "Used by", "Depends on"],
  ["inherit", "Inherited by", "Inherits"],
  ["import", "Imported by", "Imports"],
  ["move", "Set by", "Sets"],
  ["use", "Used by", "Uses"],
] as const;

/** A list that is longer than this starts folded. */
const LONGEST_OPEN = 12;

export const linkBrief = ({ id, name }: Pick<Brief, "id" | "name">): Html =>
  html`<a href="${linkToSymbol(id)}">${name}</a>`;

/** Shows a quote under a link to its lines. */
export function renderQuote({ path, start_line, end_line, quote }: Quote): Html {
  const place = `${path.slice(path.lastIndexOf("/") + 1)}:${start_line}${end_line > start_line ? `-${end_line}` : ""}`;
  return html`<div class="quote">
    <a href="${linkToLines(path, start_line, end_line)}">${place}</a
    >${quote !== "" && html`<code>${quote.trim()}</code>`}
  </div>`;
}

function renderStatus(status: string): Content {
  if (status === "model") return html`<span class="badge model">a model's guess</span>`;
  return status !== "resolved" && badge(status === "external" ? "calm" : "warn", status);
}

function renderLink({ status, other, path, lines, count, via, evidence }: Link, here: string): Html {
  const file = typeof other !== "string" && other.path !== here && other.path;
  const places = lines.map((line) => html` <a href="${linkToLines(path, line)}" title="${path}">${line}</a>`);
  return html`<li class="${status}">
    <span class="name">${typeof other === "string" ? other : linkBrief(other)}</span> ${renderStatus(status)}
    <span class="aside"
      >${file && `${file} · `}${via !== undefined && `through ${via} · `}at
      line${places}${count > lines.length && ` and ${count - lines.length} more`}</span
    >
    ${evidence && renderQuote(evidence)}
  </li>`;
}

/** Renders the links of one direction, a list for each kind. `here` is the path of the page's symbol. */
export function renderLinks({ items, total }: Cut<Link>, direction: "in" | "out", here: string): Content {
  const byKind = Map.groupBy(items, ({ kind }) => kind);
  const lists = HEADINGS.map(([kind, into, outOf]) => {
    const own = byKind.get(kind) ?? [];
    const isOpen = own.length <= LONGEST_OPEN || !["use", "move", "import"].includes(kind);
    const list = html`<ul>
      ${own.map((link) => renderLink(link, here))}
    </ul>`;
    return (
      own.length > 0 &&
      html`<details class="links" ${isOpen && "open"}>
        <summary>
          <h3>${direction === "in" ? into : outOf} <span class="aside">${own.length}</span></h3>
        </summary>
        ${list}
      </details>`
    );
  });
  if (total === 0)
    return html`<p class="tally">
      ${direction === "in" ? "Code found nothing in the folder that refers to it." : "It refers to nothing."}
    </p>`;
  return [
    lists,
    total > items.length && html`<p class="tally">These are ${items.length} of ${total}. references.csv has all.</p>`,
  ];
}
