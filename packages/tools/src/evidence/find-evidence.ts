import { isRecord } from "@ancalagon/contracts";

/** Something in an answer that passes for Evidence. */
export interface Claim {
  /** Its place in the answer, as "findings[2].evidence". */
  readonly at: string;
  readonly value: Readonly<Record<string, unknown>>;
}

/** The place of an item or a field of what is at `at`, which is "" for the answer itself. */
export function placeOf(at: string, key: string | number): string {
  if (typeof key === "number" || !/^[\w$]+$/.test(key)) return `${at}[${JSON.stringify(key)}]`;
  return at === "" ? key : `${at}.${key}`;
}

function claimsIn(value: unknown, at: string): Claim[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => claimsIn(item, placeOf(at, index)));
  if (!isRecord(value)) return [];
  const inner = Object.entries(value).flatMap(([key, item]) => claimsIn(item, placeOf(at, key)));
  const isClaim = value.path !== undefined && value.quote !== undefined;
  return isClaim ? [{ at: at || "(top level)", value }, ...inner] : inner;
}

/** Every object with a `path` and a `quote`, at any depth. One with a bad range is among them, so that it is refused. */
export function evidenceIn(answer: unknown): Claim[] {
  return claimsIn(answer, "");
}
