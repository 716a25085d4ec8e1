import { expect, test } from "vitest";
import { html } from "./html.ts";

test("a value cannot leave its attribute or its element, and nested markup is not escaped twice", () => {
  const value = '"><b>&\r\n\u001B\u202E';
  const inert = "&lt;b>&amp;\n\\u001b\\u202e";
  expect(html`<i id="${1}" title="${value}">${[html`<u>${value}</u>`, false]}</i>`.markup).toBe(
    `<i id="1" title="&quot;>${inert}"><u>">${inert}</u></i>`,
  );
});
