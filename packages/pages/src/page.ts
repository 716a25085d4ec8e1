import { createHash } from "node:crypto";
import { script, style } from "#browser";
import { html, trust, type Content, type Html } from "./html.ts";

export interface Page {
  readonly title: string;
  /** This starts the bar that stays at the top. */
  readonly brand: Html;
  readonly links: readonly { readonly href: string; readonly title: string }[];
  readonly content: Content;
  readonly footer: Content;
  /** A page of a site runs the script at `src` in place of the usual one, and that may load others that lie beside it. */
  readonly site?: { readonly src: string; readonly style: string };
}

/** Returns a whole page. Its policy lets it reach no other host, and run no script but ours. It can be read without that. */
export function renderPage({ title, brand, links, content, footer, site }: Page): string {
  const digest = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src ${site ? "'self' file:" : `'sha256-${digest}'`}; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta http-equiv="x-dns-prefetch-control" content="off" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${trust(`<style>${style}${site?.style ?? ""}</style>`)}${site ? html`<script src="${site.src}"></script>` : trust(`<script>${script}</script>`)}
      </head>
      <body>
        <header>
          ${brand}
          <nav aria-label="Sections">${links.map((link) => html`<a href="${link.href}">${link.title}</a>`)}</nav>
          <search>
            <output id="matches" for="search" aria-live="polite"></output>
            <input
              id="search"
              type="search"
              placeholder="Search (press /)"
              aria-label="${site ? "Search the site" : "Search the page"}"
            />
          </search>
          <button type="button" id="theme" aria-label="Switch between light and dark">◐</button>
        </header>
        <main>${content}</main>
        <footer>${footer}</footer>
      </body>
    </html>`.markup;
}
