import { unpackAll } from "./deferred.ts";

/** Every match costs the browser time on each change to the page, so only the first so many are kept. */
export const MOST_MATCHES = 2000;

/** A match can run through these elements, as it does through the coloured words of a line of code. */
const INLINE = ":is(pre, code) span, mark, strong, em, s, a, .text code, td > code, .folder, .lines";

/** A diagram only repeats the table beside it, and the contents only repeat the headings. */
const SKIPPED = "svg, .contents, .tools";

/** All the text of an element, with a NUL between its blocks, and the index at which each node's text starts. */
export interface TextIndex {
  readonly text: string;
  readonly nodes: readonly { readonly node: Node; readonly start: number }[];
}

/** The text keeps its length, so that an index into it still holds. */
const dropAccents = (text: string) =>
  text.replaceAll(/[\u00C0-\u024F]/g, (letter) => letter.normalize("NFD").charAt(0));

export function indexText(content: Element): TextIndex {
  unpackAll();
  const nodes: { node: Node; start: number }[] = [];
  const [inline, skipped] = [INLINE, SKIPPED].map((selector) => new Set(content.querySelectorAll(selector)));
  let text = "";
  function visit(parent: Node): void {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (!(node instanceof Element)) {
        nodes.push({ node, start: text.length });
        text += node.nodeValue;
      } else if (!skipped?.has(node)) {
        const gap = inline?.has(node) ? "" : "\0";
        text += gap;
        visit(node);
        text += gap;
      }
    }
  }
  visit(content);
  return { text: dropAccents(text), nodes };
}

/** Finds `words` whatever their letter case, accents and white space. */
export function findMatches({ text, nodes }: TextIndex, words: string): Range[] {
  const literal = dropAccents(words).replaceAll(/[\\^$.*+?()[\]{}|]/g, String.raw`\$&`);
  const pattern = new RegExp(literal.replaceAll(/\s+/g, String.raw`\s+`), "gi");
  let reached = 0;
  /** Returns the node that holds the character at `index`, and its place there. Indexes must not decrease. */
  function locate(index: number): [Node, number] {
    while ((nodes[reached + 1]?.start ?? Infinity) <= index) reached++;
    const { node, start } = nodes[reached] ?? { node: document.body, start: index };
    return [node, index - start];
  }
  const matches: Range[] = [];
  for (const { index, 0: found } of text.matchAll(pattern)) {
    const range = new Range();
    range.setStart(...locate(index));
    const [node, last] = locate(index + found.length - 1);
    range.setEnd(node, last + 1);
    if (matches.push(range) === MOST_MATCHES) break;
  }
  return matches;
}
