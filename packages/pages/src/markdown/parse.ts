import MarkdownIt, { type StateInline, type Token } from "markdown-it";

// The text is about code, so the rules that would swallow some of its characters are off: `\.` and `&amp;` stay as written.
// Without "newline", a line break and the indentation after it stay in the text.
const parser = new MarkdownIt({ html: false }).disable(["newline", "reference", "escape", "entity", "lheading"]);
parser.validateLink = (url) => /^https?:\/\//i.test(url);

const [STAR, UNDERSCORE] = [0x2a, 0x5f];

/** Keeps `__init__`, `a*b*c` and `COUNT(*)` from being read as emphasis, which would drop their signs. */
function keepOperators({ delimiters, tokens_meta }: StateInline): boolean {
  for (const delimiter of [...delimiters, ...tokens_meta.flatMap((meta) => meta?.delimiters ?? [])]) {
    const { marker, open, close, length } = delimiter;
    if (marker === UNDERSCORE) delimiter.open = false;
    // Such a star has no space on either side. Two of them may still close, as in "**run()**,".
    if (marker === STAR && open && close) Object.assign(delimiter, { open: false, close: length !== 1 });
  }
  return true;
}
parser.inline.ruler2.before("balance_pairs", "keep_operators", keepOperators);

/** A token, with those that lie between it and its closing one. */
export interface MarkdownNode {
  /** This is markdown-it's type, without "_open". */
  readonly type: string;
  readonly token: Token;
  readonly children: MarkdownNode[];
}

/** An image would be a request, so it is shown as it was written. */
function showAsText(token: Token): MarkdownNode {
  token.content = `![${token.content}](${token.attrGet("src")})`;
  return { type: "text", token, children: [] };
}

function buildTree(tokens: readonly Token[]): MarkdownNode[] {
  const top: MarkdownNode[] = [];
  const open = [top];
  for (const token of tokens) {
    if (token.nesting === -1) {
      open.pop();
      continue;
    }
    const node =
      token.type === "image"
        ? showAsText(token)
        : { type: token.type.replace(/_open$/, ""), token, children: buildTree(token.children ?? []) };
    open.at(-1)?.push(node);
    if (token.nesting === 1) open.push(node.children);
  }
  return top;
}

/** Returns the words of some nodes, without their formatting. */
export const listWords = (nodes: readonly MarkdownNode[]): string =>
  nodes.map(({ token, children }) => (children.length > 0 ? listWords(children) : token.content)).join("");

const countLetters = (text: string) => text.replaceAll(/[^\p{L}\p{N}]+/gu, "").length;

/** Returns whether the parser kept every word. It drops a row's surplus cells, and whatever is nested too deep. */
function isWhole(text: string, tokens: readonly Token[]): boolean {
  const kept = tokens.reduce((sum, { content, info }) => sum + countLetters(content) + countLetters(info), 0);
  return kept >= countLetters(text);
}

/** Emphasis can nest without end, and the code that draws it calls itself for each level. */
const MOST_NESTED = 100;

/**
 * Parses a model's text. One line has no blocks, so "> 100" and "- 5" keep their signs. Returns undefined for text that
 * must be shown as it is, because Markdown would lose some of it.
 */
export function parseMarkdown(text: string): MarkdownNode[] | undefined {
  const isOneLine = !text.trim().includes("\n");
  const tokens = isOneLine ? parser.parseInline(text, {}) : parser.parse(text, {});
  const isTooDeep = tokens.some(({ children }) => children?.some(({ level }) => level > MOST_NESTED));
  return !isTooDeep && (isOneLine || isWhole(text, tokens)) ? buildTree(tokens) : undefined;
}
