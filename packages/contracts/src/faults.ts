import { toOneLine } from "./text.ts";

/** A contract's fault starts with a place. This one stands for the whole value. */
export const TOP_LEVEL = "(top level)";

const MOST_FAULTS = 50;

/** Returns the faults of a value as faults of an object that holds it under `key`. */
export function nestFaults(key: string, faults: readonly string[]): string[] {
  return faults.map((fault) => key + (fault.startsWith(TOP_LEVEL) ? fault.slice(TOP_LEVEL.length) : `.${fault}`));
}

/** Returns faults as text, one a line. */
export function listFaults(faults: readonly string[]): string {
  const more = faults.length > MOST_FAULTS ? [`…and ${faults.length - MOST_FAULTS} more`] : [];
  return [...faults.slice(0, MOST_FAULTS).map((fault) => toOneLine(fault, 400)), ...more].join("\n");
}
