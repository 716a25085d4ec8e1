import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { html } from "../html.ts";
import { renderMarkdown } from "./render.ts";
import { escapeMarkdown, rewriteInlineMarkdown, rewriteMarkdown, writeInlineCode, writeTable } from "./write.ts";

const render = (text) => html`${renderMarkdown(text, "t").content}`.markup;
const readText = (markup) =>
  markup
    .replaceAll(/<[^>]*>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&amp;", "&");

test.for([
  "__proto__ and _private_",
  "a*b*c, COUNT(*) and SUM(*), src/**/*.c and lib/*.h",
  String.raw`\\server\share\_dir matches \. and \*`,
  "&amp; &#65; <b>bold</b>",
  "> 100",
  "Bands:\n> 1000: 2%\n>= 500: 1%",
  "Change:\n- limit = 25\n+ limit = 30",
  "Codes:\n\n00. ok",
  "char *p = (char*) q, int **r = (int**) s",
  "SELECT *, t.* FROM t",
  "/* a */ x = 1; /* b */ /** c */",
  "*.java or com.acme.*, */* and **/*.ts or src/**",
  '[doc](http://a.example "only after 2020")',
  "|a|\n|-|\n|x|<=|",
  "- 5",
  "table[i](x) and [a](javascript:alert(1))",
  "![a](http://127.0.0.1:9/a.png)",
  "[1]: a note\nif a:\n  b()",
  "| a |\n|---|\n| kept | surplus |",
])("%j loses no sign", (text) => {
  expect(readText(render(text))).toBe(text);
  expect(render(text)).not.toMatch(/<(img|a|b|em|strong)\b/);
});

test("draws what Markdown has, and keeps the numbers of steps", () => {
  const { content, headings } = renderMarkdown("## A `b`\n\n2. **run()**,\n7. [*x*](https://a.example/)", "t");
  expect(headings).toEqual([{ id: "t--1", title: "A b", depth: 1 }]);
  expect(html`${content}`.markup).toBe(
    '<h5 id="t--1">A <code>b</code></h5><ol><li value="2"><strong>run()</strong>,</li>' +
      '<li value="7"><a href="https://a.example/" title="https://a.example/" rel="noreferrer"><em>x</em></a></li></ol>',
  );
});

const PIECES = [
  "<img src=x>",
  "!",
  "[",
  "]",
  "(http://a/b)",
  "`",
  "```",
  "~~~",
  "\\",
  "|",
  "\n",
  "\n\n",
  "    ",
  " ",
  "> ",
  "- ",
  "1. ",
  "*",
  "**",
  "#",
  "a",
  "\n|-|-|\n",
  "&lt;",
  "\r",
];
const markdown = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((pieces) => pieces.join(""));

test("a reader that allows HTML finds no tag or image of the model's in what is written", () => {
  const reader = new MarkdownIt({ html: true });
  const property = fc.property(markdown, (text) => {
    const cells = [rewriteInlineMarkdown(text), writeInlineCode(text), escapeMarkdown(text)];
    const table = reader.render(writeTable(["a", "b", "c", "d"], [[...cells, "last"]]));
    expect(table).toContain("<td>last</td>");
    expect(table + reader.render(rewriteMarkdown(text)) + render(text)).not.toContain("<img");
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
