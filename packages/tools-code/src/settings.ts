import { LineRules } from "@ancalagon/contracts";
import * as v from "valibot";
import { LIMITS, type Limits } from "./run-helper.ts";
import type { Settings } from "./structure/parse-files.ts";

export interface CodeToolOptions {
  /** For languages that have no parser. COBOL's are built in. */
  readonly lineRules?: readonly v.InferInput<typeof LineRules>[];
  /** On the parsers and jq, for one call. */
  readonly limits?: Partial<Limits>;
}

/** The options, checked and with their defaults. */
export function settingsOf({ lineRules = [], limits }: CodeToolOptions = {}): Settings {
  return { lineRules: v.parse(v.array(LineRules), lineRules), limits: { ...LIMITS, ...limits } };
}
