import { isRecord, TOP_LEVEL } from "@ancalagon/contracts";

/** This part of an answer looks like Evidence, and has not been parsed yet. */
export interface UncheckedEvidence {
  /** This is its place in the answer, such as "findings[2].evidence". */
  readonly at: string;
  readonly value: Readonly<Record<string, unknown>>;
}

/** Returns the place of an item or a field of what is at `at`, which is "" for the answer itself. */
export function joinPlace(at: string, key: string | number): string {
  if (typeof key === "number" || !/^[\w$]+$/.test(key)) return `${at}[${JSON.stringify(key)}]`;
  return at === "" ? key : `${at}.${key}`;
}

/** Returns whether a value is an object with a `path` and a `quote`. */
export function looksLikeEvidence(value: unknown): value is Readonly<Record<"path" | "quote", unknown>> {
  return isRecord(value) && value.path !== undefined && value.quote !== undefined;
}

/** Finds each object that looks like Evidence, at any depth. It keeps a bad one too, for a gate to refuse. */
export function findEvidence(value: unknown, at = ""): UncheckedEvidence[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => findEvidence(item, joinPlace(at, index)));
  if (!isRecord(value)) return [];
  const inner = Object.entries(value).flatMap(([key, item]) => findEvidence(item, joinPlace(at, key)));
  return looksLikeEvidence(value) ? [{ at: at || TOP_LEVEL, value }, ...inner] : inner;
}
