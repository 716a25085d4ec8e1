export { renderCitation } from "./citation.ts";
export { renderCode, renderInlineCode } from "./code.ts";
export { loadDiagrams, type DrawDiagram } from "./diagram/diagram.ts";
export type { Edge } from "./diagram/graph.ts";
export { guessLanguage } from "./highlight.ts";
export { html, trust, type Content, type Html } from "./html.ts";
export { renderMarkdown } from "./markdown/render.ts";
export {
  escapeMarkdown,
  indentBlock,
  rewriteInlineMarkdown,
  rewriteMarkdown,
  writeCodeBlock,
  writeInlineCode,
  writeTable,
} from "./markdown/write.ts";
export { renderPage } from "./page.ts";
export {
  badge,
  defer,
  fold,
  linkTo,
  notice,
  prose,
  renderContents,
  verbatim,
  type Heading,
  type Tone,
} from "./parts.ts";
export { writeCsv, writeCsvFiles, writeCsvRows } from "./sheets/csv.ts";
export type { Sheet, SheetValue } from "./sheets/sheet.ts";
export { writeWorkbook } from "./sheets/workbook.ts";
export { renderTable, type TableCell } from "./table.ts";
