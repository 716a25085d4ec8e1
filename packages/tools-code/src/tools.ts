import { LineRules } from "@ancalagon/contracts";
import type { Tool } from "@ancalagon/tools";
import * as v from "valibot";
import { codeStats } from "./data/code-stats.ts";
import { diffRegions } from "./data/diff-regions.ts";
import { editJson } from "./data/edit-json.ts";
import { fileType } from "./data/file-type.ts";
import { queryJson } from "./data/query-json.ts";
import { gitHistory } from "./git/git-history.ts";
import { LIMITS, type Limits } from "./helper.ts";
import { findSymbol } from "./structure/find-symbol.ts";
import { outlineTool } from "./structure/outline.ts";
import { structuralSearch } from "./structure/structural-search.ts";

export interface CodeToolOptions {
  /** For languages that have no parser. COBOL's are built in. */
  readonly lineRules?: readonly v.InferInput<typeof LineRules>[];
  /** On the parsers and jq, for one call. */
  readonly limits?: Partial<Limits>;
}

/** Every tool of this package. None loads its library before it is called. */
export function codeTools(options: CodeToolOptions = {}): readonly Tool[] {
  const limits = { ...LIMITS, ...options.limits };
  const settings = { lineRules: v.parse(v.array(LineRules), options.lineRules ?? []), limits };
  const structure = [findSymbol, outlineTool, structuralSearch].map((make) => make(settings));
  return [...structure, queryJson(limits), editJson, codeStats, fileType, diffRegions, gitHistory];
}
