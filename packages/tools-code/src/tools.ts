import type { Tool } from "@ancalagon/tools";
import { codeStats } from "./data/code-stats.ts";
import { diffRegions } from "./data/diff-regions.ts";
import { editJson } from "./data/edit-json.ts";
import { fileType } from "./data/file-type.ts";
import { queryJson } from "./data/query-json.ts";
import { gitHistory } from "./git/git-history.ts";
import { settingsOf, type CodeToolOptions } from "./settings.ts";
import { findSymbol } from "./structure/find-symbol.ts";
import { outlineTool } from "./structure/outline.ts";
import { structuralSearch } from "./structure/structural-search.ts";

/** Every tool of this package. None loads its library before it is called. */
export function codeTools(options?: CodeToolOptions): readonly Tool[] {
  const settings = settingsOf(options);
  const structure = [findSymbol, outlineTool, structuralSearch].map((make) => make(settings));
  return [...structure, queryJson(settings.limits), editJson, codeStats, fileType, diffRegions, gitHistory];
}
