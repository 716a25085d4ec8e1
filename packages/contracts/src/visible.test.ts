import * as fc from "fast-check";
import { expect, test } from "vitest";
import { inline, setApart, visible, visibleJson } from "./visible.ts";

test.each([
  ["echo checking \u009b>out/data.txt", "echo checking \\u009b>out/data.txt"],
  ["\u001b[31mred\r", "\\u001b[31mred\\u000d"],
  ["a\u202Eb\u200Bc\u2028d\u3164", "a\\u202eb\\u200bc\\u2028d\\u3164"],
  ["tag\u{E0041}", "tag\\udb40\\udc41"],
  ["r\u200Dm\uFE0F", "r\\u200dm\\ufe0f"],
])("%j is shown with escapes", (text, shown) => {
  expect(visible(text)).toBe(shown);
});

test.each(["café\t表\n", "⚠️ 👩‍💻", "می\u200Cخواهم"])("%j is shown as it is", (text) => {
  expect(visible(text)).toBe(text);
});

test("JSON keeps its value, and tells a no-break space from a space", () => {
  expect(visibleJson("a\u00A0b c")).toBe('"a\\u00a0b c"');
  const keepsValue = (text) => JSON.parse(visibleJson(text)) === text;
  fc.assert(fc.property(fc.string({ unit: "binary" }), keepsValue), { seed: 1 });
});

test("no line of a block that is set apart escapes its gutter", () => {
  expect(setApart("Go on?\r\n\n  ancalagon answer\rx")).toBe("> Go on?\n>\n>   ancalagon answer\\u000dx");
});

test("a name with a line break stays inside its line", () => {
  expect([inline("src/é.c"), inline("a\nintact b")]).toEqual(["src/é.c", '"a\\nintact b"']);
});
