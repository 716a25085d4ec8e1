import { describeRange, type CitedRange } from "@ancalagon/tools";
import { describeCheck, type VerifiedCitation } from "../verify.ts";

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

const RANGE_KEYS = ["start_line", "end_line", "offset", "length"];

/** Returns what an object says beside being a citation. A `length` beside a range of lines is a field like any other. */
export function listOtherFields(claim: Claim): [string, unknown][] {
  const range: Claim = { ...findRange(claim) };
  // Beside other fields, an encoding may well be one of them.
  const isBare = Object.keys(claim).every((key) => ["path", "quote", "encoding", ...RANGE_KEYS].includes(key));
  const isOwn = (key: string, value: unknown) =>
    key === "path" ||
    key === "quote" ||
    (RANGE_KEYS.includes(key) && (value === null || value === range[key])) ||
    (key === "encoding" && (value === null || isBare));
  return Object.entries(claim).filter(([key, value]) => !isOwn(key, value));
}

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

export const formatStatus = ({ status, checked }: Cited) => (checked ? describeCheck(checked) : status);
