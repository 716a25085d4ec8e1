import * as fc from "fast-check";
import { expect, test } from "vitest";
import { renderCode } from "./code.ts";

const readText = (markup) =>
  markup
    .replaceAll(/<[^>]*>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&amp;", "&");

const PIECES = ["if", " ", "\n", "/*", "*/", '"', "'", "<b>", "&amp;", "12", "`${", "}", "      * ", "MOVE"];

test("colours, lines and the mark leave the code as it is, and the mark holds just the quote", () => {
  const code = fc.array(fc.constantFrom(...PIECES), { maxLength: 20 }).map((pieces) => pieces.join(""));
  const language = fc.constantFrom("ts", "CBL", "html", "py", "constructor", undefined);
  const property = fc.property(code, language, fc.nat(30), fc.nat(30), (text, name, start, length) => {
    const { markup } = renderCode(text, { language: name, first: 1, quote: { start, end: start + length } });
    expect(readText(markup)).toBe(`\n${text}`);
    expect(readText((markup.match(/<mark>.*?<\/mark>/gs) ?? []).join(""))).toBe(
      text.slice(start, start + length).replaceAll("\n", ""),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("knows a language by its files' extension", () => {
  expect(renderCode("       MOVE A TO B", { language: "CPY" }).markup).toContain('<span class="keyword">MOVE</span>');
});
