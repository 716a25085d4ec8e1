import * as v from "valibot";
import { LineRules } from "./syntax/line-rules.ts";

const LIMITS = { seconds: 60, memoryBytes: 3 * 2 ** 30, outputBytes: 64 * 2 ** 20 };

/** The parsers and jq may use so much in one call of a tool. */
export type HelperLimits = typeof LIMITS;

export interface CodeToolOptions {
  /** These stand in for a parser in languages that have none. COBOL's are built in. */
  readonly lineRules?: readonly v.InferInput<typeof LineRules>[];
  readonly limits?: Partial<HelperLimits>;
}

export type CodeSettings = ReturnType<typeof parseSettings>;

/** Checks the options, and fills in their defaults. */
export function parseSettings({ lineRules = [], limits }: CodeToolOptions = {}) {
  return { lineRules: v.parse(v.array(LineRules), lineRules), limits: { ...LIMITS, ...limits } };
}
