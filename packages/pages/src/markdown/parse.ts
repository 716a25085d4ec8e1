import MarkdownIt, { type StateInline, type Token } from "markdown-it";

// The text is about code, so the rules that would swallow some of its characters are off: `\.` and `&amp;` stay as written.
// Without "newline", a line break and the indentation after it stay in the text.
const parser = new MarkdownIt({ html: false }).disable(["newline", "reference", "escape", "entity", "lheading"]);
parser.validateLink = (url) => /^https?:\/\//i.test(url);

const STAR = 0x2a;
const UNDERSCORE = 0x5f;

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

/** Returns the words of some nodes, without their formatting. */
export const listWords = (nodes: readonly MarkdownNode[]): string =>
  nodes.map(({ token, children }) => (children.length > 0 ? listWords(children) : token.content)).join("");

function makeText(content: string): MarkdownNode {
  return { type: "text", token: Object.assign(new MarkdownIt.Token("text", "", 0), { content }), children: [] };
}

/** Returns whether the stars around some words are emphasis, as opposed to those of pointers, globs or comments. */
function isEmphasis({ type, children }: MarkdownNode): boolean {
  const words = listWords(children.map((child) => (child.type === "code_inline" ? makeText("code") : child)));
  if (type === "em") return /^[\p{L}\p{N}][\p{L}\p{M}\p{N}\s'’-]*[.!?:]?$/u.test(words);
  return !/^[/.*]|[/*]$/.test(words) && words.split("(").length === words.split(")").length;
}

/** Returns a node as it is to be shown. An image would be a request, so it is shown as it was written. */
function settle(node: MarkdownNode): MarkdownNode {
  const { type, token, children } = node;
  if (type === "image") return makeText(`![${token.content}](${token.attrGet("src")})`);
  if ((type !== "em" && type !== "strong") || isEmphasis(node)) return node;
  return { ...makeText(""), type: "inline", children: [makeText(token.markup), ...children, makeText(token.markup)] };
}

/** Reads nodes up to the token that closes their parent. */
function readNodes(tokens: Iterator<Token>): MarkdownNode[] {
  const nodes: MarkdownNode[] = [];
  for (let next = tokens.next(); !next.done && next.value.nesting !== -1; next = tokens.next()) {
    const token = next.value;
    const children = readNodes(token.nesting === 1 ? tokens : (token.children ?? []).values());
    nodes.push(settle({ type: token.type.replace(/_open$/, ""), token, children }));
  }
  return nodes;
}

/** Emphasis can nest without end, and the code that draws it calls itself for each level. */
const MOST_NESTED = 100;

/** Returns whether drawing a token would lose something that its writer may have meant. */
function isLossy(token: Token, index: number, tokens: readonly Token[]): boolean {
  const { type, markup, info, children } = token;
  if (type === "list_item_open") return markup === "+" || /^0\d/.test(info);
  if (type === "blockquote_open") return /^[=\d$€£-]/.test(tokens[index + 2]?.content ?? "");
  if (type === "fence") return /\S\s+\S/.test(info);
  return children?.some((child) => child.level > MOST_NESTED || child.attrGet("title") !== null) ?? false;
}

/** Counts the characters that cannot be the signs of a block. */
const countContent = (text: string) => text.replaceAll(/[\s|#>*+:.)`~_\\-]+/g, "").length;

/** Returns whether the parser kept everything. It drops a row's surplus cells, and whatever is nested too deep. */
function isWhole(text: string, tokens: readonly Token[]): boolean {
  const kept = tokens.reduce((sum, { content, info }) => sum + countContent(content) + countContent(info), 0);
  return kept >= countContent(text);
}

/**
 * Parses a model's text. One line has no blocks, so "> 100" and "- 5" keep their signs. Returns undefined for text that
 * must be shown as it is, because Markdown would lose some of it.
 */
export function parseMarkdown(text: string): MarkdownNode[] | undefined {
  const tokens = text.trim().includes("\n") ? parser.parse(text, {}) : parser.parseInline(text, {});
  return isWhole(text, tokens) && !tokens.some(isLossy) ? readNodes(tokens.values()) : undefined;
}
