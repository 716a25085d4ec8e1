import { describeRange, type CitedRange } from "@ancalagon/tools";
import type { VerifiedCitation } from "../verify.ts";

type Claim = Readonly<Record<string, unknown>>;

/** A citation as the answer has it, which need not be well formed, and what a check found of it. */
export interface Cited {
  readonly id: string;
  readonly path: string;
  readonly range?: CitedRange;
  readonly quote: string;
  readonly status: VerifiedCitation["status"] | "unchecked";
  readonly checked?: VerifiedCitation;
}

const CITATION_KEYS = new Set(["path", "quote", "start_line", "end_line", "offset", "length", "encoding"]);

/** Returns what an object says beside being a citation. */
export const listOtherFields = (claim: Claim) => Object.entries(claim).filter(([key]) => !CITATION_KEYS.has(key));

const toText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

function findRange({ start_line, end_line = start_line, offset, length }: Claim): CitedRange | undefined {
  if (typeof start_line === "number")
    return { start_line, end_line: typeof end_line === "number" ? end_line : start_line };
  return typeof offset === "number" && typeof length === "number" ? { offset, length } : undefined;
}

export function readCitation(claim: Claim, id = "", checked?: VerifiedCitation): Cited {
  const status = checked?.status ?? "unchecked";
  return { id, path: toText(claim.path), range: findRange(claim), quote: toText(claim.quote), status, checked };
}

/** Returns "src/a.c:12" or "src/a.c:12-14", which an editor or a terminal can open, or "a.bin, bytes 0-3". */
export function formatPlace({ path, range }: Pick<Cited, "path" | "range">): string {
  if (!range) return path;
  if ("offset" in range) return `${path}, ${describeRange(range)}`;
  return `${path}:${range.start_line}${range.end_line === range.start_line ? "" : `-${range.end_line}`}`;
}
