// The script of a site is bundled from these, to render its pages in the browser as a report's are rendered in Node.
export { renderCode, type CodeSpan } from "../src/code.ts";
export { html, trust, type Content, type Html } from "../src/html.ts";
export { badge, notice } from "../src/parts.ts";
export { renderTable } from "../src/table.ts";
export { enableDiagrams, showFirstNodes } from "./diagrams.ts";
export { findElement } from "./find-element.ts";
export { bringIntoView, reveal } from "./reveal.ts";
export { enableSearchKey } from "./search-key.ts";
export { enableTables } from "./tables.ts";
export { restoreTheme, switchTheme } from "./theme.ts";
