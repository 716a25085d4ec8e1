import type { Tool } from "@ancalagon/tools";
import { codeStats } from "./data/code-stats.ts";
import { diffRegions } from "./data/diff-regions.ts";
import { editJson } from "./data/edit-json.ts";
import { fileType } from "./data/file-type.ts";
import { defineQueryJson } from "./data/query-json.ts";
import { gitHistory } from "./git/git-history.ts";
import { defineReadRecords } from "./records/read-records.ts";
import { recordLayout } from "./records/record-layout.ts";
import { parseSettings, type CodeToolOptions } from "./settings.ts";
import { defineQuerySql } from "./sql/query-sql.ts";
import { defineFindReferences } from "./structure/find-references.ts";
import { defineFindSymbol } from "./structure/find-symbol.ts";
import { defineOutline } from "./structure/outline.ts";
import { defineStructuralSearch } from "./structure/structural-search.ts";

/** Returns every tool of this package. None loads its library before it is called. */
export function codeTools(options?: CodeToolOptions): readonly Tool[] {
  const settings = parseSettings(options);
  const definers = [defineFindSymbol, defineFindReferences, defineOutline, defineStructuralSearch];
  const records = [recordLayout, defineReadRecords(settings)];
  return [
    ...definers.map((define) => define(settings)),
    ...records,
    defineQueryJson(settings),
    defineQuerySql(settings),
    editJson,
    codeStats,
    fileType,
    diffRegions,
    gitHistory,
  ];
}
