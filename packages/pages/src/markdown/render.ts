import { renderCode } from "../code.ts";
import { html, trust, type Content } from "../html.ts";
import { prose, type Heading } from "../parts.ts";
import { listWords, parseMarkdown, type MarkdownNode } from "./parse.ts";

/** Text with none of these has no Markdown in it. */
const SIGNS = /[*`[<~]/;

/** A page would collapse such white space, which may be the indentation of code or the padding of a field. */
const SPACING = /[\n\t]| {2}/;

/**
 * Renders a model's text as Markdown, and lists its headings, whose ids start with `id`. Every word goes through the
 * template that escapes it, so the text can make no element but those named here.
 */
export function renderMarkdown(text: string, id: string): { content: Content; headings: Heading[] } {
  const headings: Heading[] = [];
  if (!SIGNS.test(text) && !SPACING.test(text)) return { content: text, headings };

  function renderHeading({ token, children }: MarkdownNode, inner: Content): Content {
    const depth = token.markup.length - 1;
    const own = `${id}--${headings.length + 1}`;
    headings.push({ id: own, title: listWords(children), depth });
    // The page's own headings come above a model's.
    const tag = trust(`h${Math.min(6, depth + 4)}`);
    return html`<${tag} id="${own}">${inner}</${tag}>`;
  }

  function render(node: MarkdownNode): Content {
    const { type, token, children } = node;
    const inner = children.map(render);
    switch (type) {
      case "text":
        return SPACING.test(token.content) ? html`<span class="lines">${token.content}</span>` : token.content;
      case "code_inline":
        return html`<code>${token.content}</code>`;
      case "fence":
      case "code_block":
        return renderCode(token.content, { language: token.info.trim().split(/\s/)[0] });
      case "link": {
        const href = token.attrGet("href") ?? "";
        return html`<a href="${href}" title="${href}" rel="noreferrer">${inner}</a>`;
      }
      case "heading":
        return renderHeading(node, inner);
      case "hr":
        return html`<hr />`;
      case "list_item":
        // A step keeps the number that it was written with.
        return token.info === "" ? html`<li>${inner}</li>` : html`<li value="${token.info}">${inner}</li>`;
      case "table":
        return html`<div class="scroll">
          <table>
            ${inner}
          </table>
        </div>`;
      default:
        return token.hidden || token.tag === "" ? inner : html`<${trust(token.tag)}>${inner}</${trust(token.tag)}>`;
    }
  }

  return { content: parseMarkdown(text)?.map(render) ?? prose(text), headings };
}
