import { head, visible } from "@ancalagon/contracts";

export type SheetValue = string | number | boolean | null;

/** A table of plain values. Each row has a value for each title. */
export interface Sheet {
  readonly name: string;
  readonly titles: readonly string[];
  readonly rows: readonly (readonly SheetValue[])[];
}

/** Returns a cell's text with its unseen characters as escapes, as a page shows them. */
export const toCellText = (text: string): string => visible(text.replaceAll("\r\n", "\n"));

/** Cuts names to `length`, and numbers those that would then differ from an earlier one only in letter case. */
export function makeNamesUnique(names: readonly string[], length = Infinity): string[] {
  const fold = (name: string) => name.normalize("NFC").toLowerCase();
  const counts = new Map<string, number>();
  return names.map((name) => {
    const start = head(name, length);
    let [unique, count] = [start, counts.get(fold(start)) ?? 1];
    while (counts.has(fold(unique))) unique = `${head(name, length - String(++count).length - 1)}-${count}`;
    counts.set(fold(start), count).set(fold(unique), unique === start ? count : 1);
    return unique;
  });
}
