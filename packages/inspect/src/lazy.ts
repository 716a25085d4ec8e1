// These load a layout engine, grammars, a zip writer or the traversals' engine, which `status` and `cost` must not wait for.
import type * as terminal from "./answer/terminal.ts";
import type * as byModel from "./audit/by-model.ts";
import type * as audits from "./audit/render.ts";
import type * as formats from "./export/formats.ts";
import type * as report from "./report/report.ts";

export const reportOn: typeof report.reportOn = async (...args) =>
  (await import("./report/report.ts")).reportOn(...args);

export const describeAnswer: typeof terminal.describeAnswer = async (...args) =>
  (await import("./answer/terminal.ts")).describeAnswer(...args);

export const exportCsv: typeof formats.exportCsv = async (...args) =>
  (await import("./export/formats.ts")).exportCsv(...args);

export const exportWorkbook: typeof formats.exportWorkbook = async (...args) =>
  (await import("./export/formats.ts")).exportWorkbook(...args);

export const exportMarkdown: typeof formats.exportMarkdown = async (...args) =>
  (await import("./export/formats.ts")).exportMarkdown(...args);

export const prepareModelAudit = async (...args: Parameters<typeof byModel.prepareModelAudit>) =>
  (await import("./audit/by-model.ts")).prepareModelAudit(...args);

export const renderAudits = async (...args: Parameters<typeof audits.renderAudits>) =>
  (await import("./audit/render.ts")).renderAudits(...args);
