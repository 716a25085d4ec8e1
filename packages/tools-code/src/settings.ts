import { findUserFolder, PurePath, type PathLike } from "@ancalagon/fs";
import { NamedLineRules } from "@ancalagon/graph/line-rules";
import { MAINFRAME } from "@ancalagon/mainframe";
import { DISASSEMBLY } from "@ancalagon/views/language";
import * as v from "valibot";

export const ADDED_LANGUAGES = [...MAINFRAME, DISASSEMBLY];

/** `seconds` is for a whole call, and `processSeconds` for each process that it starts. */
const LIMITS = { seconds: 60, processSeconds: Infinity, memoryBytes: 3 * 2 ** 30, outputBytes: 64 * 2 ** 20 };

/** The parsers and jq may use so much in one call of a tool. */
export type HelperLimits = typeof LIMITS;

export interface CodeToolOptions {
  /** These stand in for a parser in languages that have none. */
  readonly lineRules?: readonly v.InferInput<typeof NamedLineRules>[];
  /** Parsed files are kept in this folder. The default is under XDG_CACHE_HOME. */
  readonly cacheDir?: PathLike;
  readonly limits?: Partial<HelperLimits>;
}

export type CodeSettings = ReturnType<typeof parseSettings>;

/** Checks the options, and fills in their defaults. */
export function parseSettings({ lineRules = [], limits, cacheDir }: CodeToolOptions = {}) {
  return {
    languages: [...v.parse(v.array(NamedLineRules), lineRules), ...ADDED_LANGUAGES],
    limits: { ...LIMITS, ...limits },
    cacheDir: PurePath.of(cacheDir ?? findUserFolder(process.env, "XDG_CACHE_HOME")),
  };
}
